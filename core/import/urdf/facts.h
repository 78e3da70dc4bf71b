#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <vector>

#include "core/import/urdf/tree.h"

namespace trundle::urdf {

/// What the user has said of the motors. Each figure is of one wheel, after its gears.
struct DataSheet {
  std::optional<double> wheel_speed{};     ///< rad/s, with no load
  std::optional<double> torque{};          ///< N·m
  std::optional<double> encoder_counts{};  ///< in a turn
};

/// What the robot's ros2_control and Nav2 files say. Each figure is positive, and where two files
/// limit one thing it is the lower.
struct Settings {
  std::optional<double> control_rate{};                  ///< Hz, of the wheels' controller
  std::optional<double> command_rate{};                  ///< Hz, of the path follower
  std::optional<double> speed{}, reverse_speed{};        ///< m/s
  std::optional<double> acceleration{}, deceleration{};  ///< m/s²
  std::optional<double> turn_rate{};                     ///< rad/s
  std::optional<double> turn_acceleration{};             ///< rad/s²
  /// What the controller takes the track and the radius for, over what the description gives.
  std::optional<double> separation_multiplier{}, radius_multiplier{};

  bool operator==(const Settings&) const = default;
};

/// The whole robot from above, in metres from the middle of the base.
struct Footprint {
  double length = 0, width = 0;
  std::array<double, 2> centre{};
  std::vector<std::array<double, 2>> corners{};  ///< of a convex outline, anticlockwise; 3 to 16
};

/// One shape of the robot as it is drawn.
struct Visual {
  Shape::Kind kind = Shape::Kind::box;
  Vector size = Vector::Zero();  ///< of the box round a primitive; a cylinder's axis is its own z
  std::filesystem::path mesh{};  ///< a file that was read without fault
  Vector scale = Vector::Ones();
  Pose pose = Pose::Identity();  ///< from the middle of the base, with x forward and z up
  std::optional<Colour> colour{};
  std::optional<std::size_t> wheel{};  ///< of all the base's, that it turns with
  bool only_steers = false;            ///< with that wheel, as a knuckle does
};

/// What is known of a robot beyond its wheels and masses. Any of it may be missing.
struct Facts {
  DataSheet data_sheet{};
  Settings settings{};
  std::optional<Footprint> footprint{};
  std::vector<Visual> visuals{};
};

}  // namespace trundle::urdf
