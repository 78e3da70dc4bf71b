#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "core/study/parameter.h"

namespace trundle {

struct Study;

/// One instant of driving on a level floor, at the middle of the axle.
struct Motion {
  double speed = 0;             ///< m/s
  double turn_rate = 0;         ///< rad/s
  double acceleration = 0;      ///< m/s²; negative when braking
  double yaw_acceleration = 0;  ///< rad/s²
  double cornering = 0;  ///< m/s² to the left, beyond speed × turn rate: a bend too wide to notice
  double sideways = 0;   ///< m/s, to the left
  /// Of a skid-steered base: the factor that its wheels are driven by, or else its own at even
  /// loads.
  std::optional<double> track_factor{};
  double skidding = 1;  ///< the share that is counted of the force that such a base takes to turn
};

namespace constraint {
enum : std::size_t { motor, traction, sliding, tipping, count };
inline constexpr std::array<std::string_view, count> names{"motor", "traction", "sliding",
                                                           "tipping"};
}  // namespace constraint

/// By constraint, the share of what the robot has that a motion takes. Past 1 it cannot be done.
using Usage = std::array<double, constraint::count>;

/// What one robot can do.
using Capability = std::function<Usage(const Motion&)>;

/// How a kind of robot gets its limits. Its controller has the roles `acceleration`, `braking` and
/// `yaw_acceleration`, and the robot `friction`, `track` and `reaction_time`.
struct MotionLimits {
  std::function<Capability(const Values& robot)> of;
  /// By the usual short formulas, to show what they leave out.
  std::function<Capability(const Values& robot)> lumped;
  /// The gates that must hold when the robot is driven at its limits.
  std::vector<std::string_view> proving_gates;
  std::size_t stopping_metric = 0;  ///< the distance of a run's last stop
  /// Gives it the loop that ros2_control makes: wheel speeds from kinematics alone, each held by
  /// its drive. A controller that is such a loop already, or is the user's own code, stays.
  void (*drive_as_ros_does)(Study& study) = nullptr;
  std::optional<std::size_t> track_factor_metric{};  ///< of a skid-steered base
};

}  // namespace trundle
