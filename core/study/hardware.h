#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace trundle {

/// What ties a study to a real robot: its [hardware] table.
struct Hardware {
  /// Joints as its URDF names them, in the order of the model's wheels: left before right, and
  /// front before rear.
  std::vector<std::string> wheel_joints;
  std::vector<std::string> steering_joints;
  /// m, as drawn, where calibration has since corrected the robot's own.
  std::optional<double> drawn_track, drawn_wheel_radius;
  /// m, as calibrated; the robot's `wheel_radius` is their mean.
  std::optional<double> left_wheel_radius, right_wheel_radius;
  /// The user's own controller, a shared library. Naming it here loads nothing.
  std::string plugin;
  /// m, as `footprint_of` gives it; empty for the rectangle round the robot as it is drawn.
  std::vector<std::array<double, 2>> footprint{};
};

}  // namespace trundle
