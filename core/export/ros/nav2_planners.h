#pragma once

#include "core/export/ros/settings.h"

namespace trundle::ros {

/// As Nav2's `plugin` key names each.
inline constexpr std::array<std::string_view, 3> planner_plugins{
    "nav2_mppi_controller::MPPIController",
    "nav2_regulated_pure_pursuit_controller::RegulatedPurePursuitController",
    "dwb_core::DWBLocalPlanner"};

/// Adds a planner's parameters under the group that is open, so that it commands nothing outside
/// the limits.
void add_planner(ParameterFile& file, Planner planner, const StatedLimits& limits, Release release);

}  // namespace trundle::ros
