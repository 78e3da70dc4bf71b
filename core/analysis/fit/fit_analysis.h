#pragma once

#include <filesystem>

#include "core/analysis/analysis.h"
#include "core/analysis/fit/fit.h"

namespace trundle {

// clang-format off
namespace option {
inline constexpr Option logs{"LOG", "", "Tables, serial prints, ROS 2 bags, or WPILib logs", Option::Kind::repeated};
inline constexpr Option fitted_key{"--fit", "KEY", "A robot key to fit; may be repeated (default: the usual ones)", Option::Kind::repeated};
inline constexpr Option log_column{"--column", "ROLE=NAME[:UNIT]", "Say what a column holds, as in speed=vel:mm/s; may be repeated", Option::Kind::repeated};
inline constexpr Option met_scenario{"--scenario", "NAME", "The scenario whose ground, pushes and events the robot met", Option::Kind::repeated};
inline constexpr Option fit_source{"--from", "SOURCE", "commands, efforts, drive or motor (default: what the logs' columns suggest)"};
inline constexpr Option held_out_logs{"--hold-out", "LOG", "A log that the fit does not see, and is tested on; may be repeated (default: the last quarter of each)", Option::Kind::repeated};
}  // namespace option
// clang-format on

std::vector<std::filesystem::path> paths_given(const Arguments& arguments, const Option& option);
/// Records the files as inputs, and refuses a folder whose study.toml is the user's own.
void record_logs(ResultFolder& folder, const std::vector<std::filesystem::path>& logs);

}  // namespace trundle
