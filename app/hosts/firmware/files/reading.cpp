#include "app/hosts/firmware/files/reading.h"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace trundle::emulation {
namespace {

namespace fs = std::filesystem;

class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name = (fs::temp_directory_path() / "trundle-sketch-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr)
      throw std::runtime_error("cannot be compiled, as no temporary folder can be made");
    path = name;
  }
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  fs::path path;
};

/// Every AVR program begins with a jump over its other interrupt vectors.
bool starts_with_jump(const std::string& flash) {
  if (flash.size() < 4) return false;
  const unsigned word =
      static_cast<unsigned char>(flash[0]) + 256U * static_cast<unsigned char>(flash[1]);
  return (word & 0xfe0eU) == 0x940cU || (word & 0xf000U) == 0xc000U;
}

Image read_file(const fs::path& file) {
  std::string bytes = bytes_of(file);
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  const bool is_elf = bytes.starts_with("\177ELF");
  const std::size_t first = bytes.find_first_not_of(" \t\r\n");
  if (!is_elf && (first == std::string::npos || bytes[first] != ':'))
    throw std::runtime_error("is no firmware: it is neither an ELF file nor Intel HEX");
  Image image = is_elf ? read_elf(std::move(bytes)) : read_hex(bytes);
  if (!starts_with_jump(image.flash))
    throw std::runtime_error("is no AVR firmware: it has no reset vector at address 0");
  return image;
}

}  // namespace

std::string bytes_of(const fs::path& file) {
  constexpr std::uintmax_t largest = std::uintmax_t{32} << 20U;
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot be read");
  if (fs::file_size(file) > largest) throw std::runtime_error("is larger than 32 MB");
  return (std::ostringstream() << stream.rdbuf()).str();
}

Image read_image(const std::vector<std::string>& arguments) {
  if (arguments.size() < 4) return read_file(arguments[0]);
  const ScratchFolder scratch;
  return read_file(compile({arguments[0],
                            arguments[1],
                            arguments[2],
                            arguments[3] == "lto",
                            {arguments.begin() + 4, arguments.end()}},
                           scratch.path));
}

}  // namespace trundle::emulation
