// libFuzzer's entry. TRUNDLE_READER names the reader. Whatever the bytes, it must give a result or
// throw InputError: any other exception, a broken rule below, or a sanitizer's report is a finding.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "core/analysis/calibrate/calibration_runs.h"
#include "core/export/ros/settings.h"
#include "core/files/mesh.h"
#include "core/import/logs/log.h"
#include "core/import/urdf/import.h"
#include "core/import/urdf/yaml_value.h"
#include "core/study/format/configuration_table.h"
#include "core/study/format/route_format.h"
#include "core/study/format/study_editor.h"
#include "core/study/format/study_reader.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

void require(bool holds, const char* rule) {
  if (!holds) throw std::logic_error(rule);
}

void or_refusal(auto read) {
  try {
    read();
  } catch (const InputError& error) {
    require(!error.cause().empty(), "a refusal gives its cause");
  }
}

/// In the working folder, which is the fuzzer's own.
std::filesystem::path saved(const char* name, std::string_view bytes) {
  std::filesystem::remove(name);  // overwriting makes some file systems wait for the disk
  std::ofstream(name, std::ios::binary) << bytes;
  return name;
}

void fuzz_units(std::string_view bytes) {
  for (const auto value : {parse_number(bytes), parse_any_quantity(bytes)}) {
    if (value) require(parse_number(format_exact(*value)) == value, "a number reads back");
  }
  const auto dimension = static_cast<Dimension>(bytes.size() % static_cast<int>(Dimension::area));
  require(std::isfinite(parse_quantity(bytes, dimension).si), "a quantity is finite");
}

void fuzz_study(std::string_view bytes) {
  const Study study = load_study(saved("input.toml", bytes).string());
  StudyEditor editor(study);
  editor.write_in_si();
  require(editor.result().robot == study.robot, "a study in SI is the same robot");
}

void fuzz_csv(std::string_view bytes) {
  static const Study study = load_study("diff-drive");
  const auto file = saved("input.csv", bytes);
  or_refusal([&] { read_configurations(study, file); });
  or_refusal([&] { read_waypoints(file); });
  CalibrationFiles files{.files = {file}, .side = 1};
  read_calibration_runs(study, files);
}

/// Its first bytes choose among the readers of tables, prints, bags and WPILib's logs.
void fuzz_logs(std::string_view bytes) {
  for (const Log& log : read_logs(std::array{saved("input.log", bytes)})) {
    const std::vector<double>& times = log[role::time];
    require(times.front() == 0 && std::ranges::is_sorted(times), "time rises from zero");
    for (const std::vector<double>& column : log.columns) {
      require(column.empty() || column.size() == times.size(), "columns are as long as time");
      require(std::ranges::none_of(column, [](double value) { return std::isinf(value); }),
              "no value is infinite");
    }
  }
}

void fuzz_bags(std::string_view bytes) {
  or_refusal([&] { fuzz_logs(bytes); });
  read_logs(std::array{saved("metadata.yaml", bytes)});
}

void fuzz_mesh(std::string_view bytes) {
  for (const char* name : {"input.stl", "input.dae", "input.obj"}) {
    or_refusal(
        [&] { require(!read_mesh(saved(name, bytes)).triangles.empty(), "a mesh has triangles"); });
  }
}

void fuzz_xacro(std::string_view bytes) {
  urdf::import_robot({.file = saved("input.xacro", bytes)});
}

void fuzz_yaml(std::string_view bytes) { urdf::read_yaml(saved("input.yaml", bytes)); }

/// A user's own ROS parameters, which both exports are merged into.
void fuzz_settings(std::string_view bytes) {
  static const Study study = load_study("warehouse");
  const ros::StatedLimits limits{
      .study = &study,
      .bounds = command_bounds({1, 1.5, 0.5, 0.6, 2}, LimitStyle::strict, 0, false)};
  ros::Target target;
  target.user_file.emplace("input.yaml", std::string(bytes));
  for (const auto settings_of : {ros::nav2_settings, ros::ros2_control_settings}) {
    std::string merged;
    or_refusal(
        [&] { merged = ros::settings_text(settings_of(limits, target).file, limits, target); });
    if (merged.empty()) continue;
    try {
      ros::UserFile("merged.yaml", merged);
    } catch (const InputError& error) {
      throw std::logic_error("a merged file reads back: " + error.cause());
    }
  }
}

using Reader = void (*)(std::string_view);

Reader chosen_reader() {
  // Those that share a function differ in their seeds.
  constexpr auto readers =
      std::to_array<std::pair<std::string_view, Reader>>({{"units", fuzz_units},
                                                          {"study", fuzz_study},
                                                          {"csv", fuzz_csv},
                                                          {"logs", fuzz_logs},
                                                          {"bags", fuzz_bags},
                                                          {"wpilog", fuzz_logs},
                                                          {"prints", fuzz_logs},
                                                          {"mesh", fuzz_mesh},
                                                          {"xacro", fuzz_xacro},
                                                          {"yaml", fuzz_yaml},
                                                          {"settings", fuzz_settings}});
  const char* const wanted = std::getenv("TRUNDLE_READER");
  for (const auto& [name, reader] : readers) {
    if (wanted != nullptr && name == wanted) return reader;
  }
  throw std::invalid_argument("set TRUNDLE_READER to the name of a folder in tests/fuzz/seeds");
}

}  // namespace
}  // namespace trundle

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const trundle::Reader reader = trundle::chosen_reader();
  trundle::or_refusal([&] { reader({reinterpret_cast<const char*>(data), size}); });
  return 0;
}
