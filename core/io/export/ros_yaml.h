#pragma once

#include <string>

#include "core/analysis/limits/limits.h"

namespace trundle {

// Parameter files for ROS 2 Jazzy, with the reason for each value in a comment.

/// These throw InputError, naming what is supported, if the format has no place for this robot.
void require_nav2(const Study& study);
void require_ros2_control(const Study& study);

/// The MPPI controller and the velocity smoother, with the same limits.
std::string nav2_yaml(const Limits& limits);
/// The base's controller, with its sizes as calibrated.
std::string ros2_control_yaml(const Limits& limits);

}  // namespace trundle
