#pragma once

#include "core/analysis/analysis.h"
#include "core/export/firmware/c_template.h"
#include "core/export/ros/parameter_files.h"

namespace trundle {

/// One way of taking a study back to its robot.
struct ExportFormat {
  std::string_view name;  ///< as `--format` takes it
  std::string_view title;
  std::string_view file;
  /// Throws InputError, saying why, if it cannot be written for this study.
  void (*require)(const Study&) = nullptr;
  /// One of these is set. The second needs the limits to be found and proved first.
  std::string (*from_study)(const Study&, Precision) = nullptr;
  std::string (*from_limits)(const ros::StatedLimits&) = nullptr;
  /// If set, it gives the file's path in place of `file`.
  std::string (*path_for)(const Study&) = nullptr;
  bool takes_precision = false;
};

std::span<const ExportFormat> export_formats();

/// Those that can be written for this study.
std::vector<Choice> format_choices(const Study& study);
std::vector<Choice> precision_choices(const Study& study);

// clang-format off
namespace option {
inline constexpr Option format = listed({"--format", "NAME", "nav2, ros2-control, c, arduino, or c-header for the header that a plug-in includes"}, "Format", format_choices);
inline constexpr Option precision = listed({"--precision", "TYPE", "double or float, for the numbers of --format c; double unless given"}, "Numbers", precision_choices);
}  // namespace option
// clang-format on

/// Throws InputError unless --format names one.
const ExportFormat& chosen_format(const Arguments& arguments);

/// Throws InputError for a --precision that is unknown.
Precision chosen_precision(const Arguments& arguments);

struct ExportedFile {
  const ExportFormat* format = nullptr;
  std::string path;  ///< within a folder of results
  std::string text;
  Precision precision = Precision::twice;
  std::string verdict{};  ///< on the limits, if it has any
  bool is_proved = true;
  std::vector<std::string> caveats{};
};

}  // namespace trundle
