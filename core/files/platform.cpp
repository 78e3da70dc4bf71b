#include "core/files/platform.h"

#define BOOST_DLL_USE_STD_FS  // so that no library of Boost is linked
#include <boost/dll/runtime_symbol_info.hpp>

#include <fstream>
#include <utility>

#ifdef __linux__
#include <unistd.h>
#endif

namespace trundle {
namespace {

std::filesystem::path& given_program_folder() {
  static std::filesystem::path folder;
  return folder;
}

}  // namespace

std::filesystem::path program_folder() {
  const std::filesystem::path& given = given_program_folder();
  return given.empty() ? boost::dll::program_location().parent_path() : given;
}

void set_program_folder(std::filesystem::path folder) {
  given_program_folder() = std::move(folder);
}

std::size_t mapped_bytes() {
#ifdef __linux__
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
#else
  return 0;
#endif
}

}  // namespace trundle
