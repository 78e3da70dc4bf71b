#pragma once

#include <memory>

#include "core/analysis/analysis.h"
#include "core/export/firmware/c_template.h"
#include "core/export/ros/settings.h"

namespace trundle {

struct Limits;

/// One way of taking a study back to its robot.
struct ExportFormat {
  std::string_view name;  ///< as `--format` takes it
  std::string_view title;
  std::string_view file;
  /// Throws InputError, saying why, if it cannot be written for this study.
  void (*require)(const Study&) = nullptr;
  /// One of these is set. The second needs the limits to be found and proved first.
  std::string (*from_study)(const Study&, Precision) = nullptr;
  ros::Settings (*from_limits)(const ros::StatedLimits&, const ros::Target&) = nullptr;
  /// If set, it gives the file's path in place of `file`.
  std::string (*path_for)(const Study&) = nullptr;
  bool takes_precision = false;

  bool takes_planner() const { return from_limits == ros::nav2_settings; }
};

std::span<const ExportFormat> export_formats();

/// Those that can be written for this study.
std::vector<Choice> format_choices(const Study& study);
std::vector<Choice> precision_choices(const Study& study);
std::vector<Choice> release_choices(const Study& study);
std::vector<Choice> planner_choices(const Study& study);

// clang-format off
namespace option {
inline constexpr Option format = listed({"--format", "NAME", "nav2, ros2-control, c, arduino, or c-header for the header that a plug-in includes"}, "Format", format_choices);
inline constexpr Option precision = listed({"--precision", "TYPE", "double or float, for the numbers of --format c; double unless given"}, "Numbers", precision_choices);
inline constexpr Option ros = listed({"--ros", "RELEASE", "humble, jazzy or lyrical; jazzy unless given"}, "ROS release", release_choices);
inline constexpr Option planner = listed({"--planner", "NAME", "For Nav2: mppi, rpp (Regulated Pure Pursuit) or dwb; mppi unless given"}, "Planner", planner_choices);
inline constexpr Option merge{"--merge", "FILE", "Your own YAML to put the settings in. It prints the difference, and --out gets the merged file"};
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
  std::shared_ptr<const Limits> limits{};
  std::optional<std::string> difference{};  ///< from the user's own file, if this is a merge
};

/// The analysis's work. It proves the limits that it needs, unless `proved` has them.
Findings export_findings(Job& job, std::shared_ptr<const Limits> proved = nullptr);

}  // namespace trundle
