#include "core/run/firmware/loading.h"

#include <fmt/format.h>

#include <cstdlib>
#include <set>

#include "core/files/files.h"
#include "core/files/sha256.h"
#include "core/run/consent.h"
#include "core/run/firmware/running_firmware.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

/// As the Arduino tools require, it has its folder's name; failing that, it is the only one there.
std::filesystem::path main_sketch_file(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> found;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() != ".ino") continue;
    if (entry.path().stem() == folder.filename()) return entry.path();
    found.push_back(entry.path());
  }
  if (found.size() == 1) return found.front();
  throw InputError(fmt::format("is no sketch: it has no {}.ino", path_text(folder.filename())), {},
                   path_text(folder));
}

std::vector<std::string> compiling_arguments(const Study& study,
                                             const std::filesystem::path& folder) {
  const auto& wiring = study.table<Wiring>();
  const auto& firmware = study.table<Firmware>();
  if (wiring.board == nullptr || wiring.board->tools_name.empty())
    throw InputError(
        wiring.board == nullptr
            ? "a sketch is compiled for a board, and the study names none"
            : "the Arduino tools do not come with this board; use its .elf or .hex file",
        "firmware.board", study.source.name);
  std::vector<std::string> words{
      path_text(main_sketch_file(folder)), std::string(wiring.board->tools_name),
      fmt::format("{:.0f}", wiring.clock), firmware.uses_lto ? "lto" : "no-lto"};
  std::error_code ignored;
  if (const char* home = std::getenv("HOME")) {
    const auto usual = path_from(home) / "Arduino" / "libraries";
    if (is_directory(usual, ignored)) words.push_back(path_text(usual));
  }
  for (const std::string& name : firmware.libraries) {
    const auto libraries = beside_study(study.source, name);
    if (!is_directory(libraries, ignored))
      throw InputError("there is no folder " + path_text(libraries), "firmware.libraries",
                       study.source.name);
    words.push_back(path_text(libraries));
  }
  return words;
}

struct SketchSettings {
  explicit SketchSettings(const Study& study)
      : board(study.table<Wiring>().board),
        clock(study.table<Wiring>().clock),
        uses_lto(study.table<Firmware>().uses_lto),
        libraries(study.table<Firmware>().libraries) {}
  bool operator==(const SketchSettings&) const = default;

  const Board* board;
  double clock;
  bool uses_lto;
  std::vector<std::string> libraries;
};

}  // namespace

bool needs_compiling_again(const Study& study) {
  const auto* built_for = trusted_code(study)->learnt.find<SketchSettings>();
  return built_for != nullptr && *built_for != SketchSettings(study);
}

std::vector<std::filesystem::path> sketch_sources(const std::filesystem::path& folder) {
  const std::set<std::string> endings{".ino", ".h", ".hpp", ".c", ".cpp", ".S"};
  std::set<std::filesystem::path> files;
  std::error_code ignored;
  for (const auto& place : {folder, folder / "src"}) {
    for (const auto& entry : std::filesystem::directory_iterator(place, ignored)) {
      if (endings.contains(path_text(entry.path().extension()))) files.insert(entry.path());
    }
  }
  return {files.begin(), files.end()};
}

std::filesystem::path sketch_folder(const std::filesystem::path& file) {
  std::error_code ignored;
  if (is_directory(file, ignored)) return file;
  return lower_case(path_text(file.extension())) == ".ino" ? file.parent_path() : "";
}

TrustedCode load_firmware(const Study& study, const std::filesystem::path& file) {
  const auto own = resolved(file);
  const auto folder = sketch_folder(own);
  std::error_code ignored;
  if (!is_regular_file(own, ignored) && own != folder)
    throw InputError("no such file", {}, path_text(file));
  auto [image, fault] = read_in_host(folder.empty() ? std::vector{path_text(own)}
                                                    : compiling_arguments(study, folder));
  if (!fault.empty()) throw InputError(fault, {}, path_text(file));
  TrustedCode code{path_text(own), sha256(image.flash + image.eeprom)};
  code.learnt.put(std::move(image));
  code.learnt.put(std::make_shared<StartedFirmwares>());
  if (!folder.empty()) code.learnt.put(SketchSettings(study));
  return code;
}

}  // namespace trundle
