#pragma once

#include <algorithm>
#include <cmath>

namespace trundle {

template <class T>
struct TwistOf {
  T speed{0};      ///< m/s
  T turn_rate{0};  ///< rad/s, left positive
  T sideways{0};   ///< m/s, to the left
};
using Twist = TwistOf<double>;

/// The fastest that a command may change.
struct Slew {
  double acceleration = 0;      ///< m/s², away from rest
  double braking = 0;           ///< m/s², toward rest
  double yaw_acceleration = 0;  ///< rad/s²
};

struct Pose {
  double x = 0;    ///< m
  double y = 0;    ///< m
  double yaw = 0;  ///< rad, not wrapped
};

/// The command after slewing, and the path that a perfect robot would drive under it.
class CommandedMotion {
 public:
  CommandedMotion(const Pose& start, const Twist& moving)
      : pose_(start), twist_(moving), cos_(std::cos(start.yaw)), sin_(std::sin(start.yaw)) {}

  /// Moves toward `wanted` for `period` seconds, no faster than `slew`.
  void advance(const Twist& wanted, const Slew& slew, double period) {
    const auto approach = [&](double& value, double target, double rate) {
      value = std::clamp(target, value - rate * period, value + rate * period);
    };
    const bool brakes = (wanted.speed - twist_.speed) * twist_.speed < 0;
    const bool reverses = wanted.speed * twist_.speed < 0 && slew.braking != slew.acceleration;
    approach(twist_.speed, reverses ? 0 : wanted.speed, brakes ? slew.braking : slew.acceleration);
    approach(twist_.turn_rate, wanted.turn_rate, slew.yaw_acceleration);
    if (twist_.turn_rate != 0) {
      const double mid_step = pose_.yaw + twist_.turn_rate * period / 2;
      cos_ = std::cos(mid_step);
      sin_ = std::sin(mid_step);
      pose_.yaw += twist_.turn_rate * period;
    }
    pose_.x += twist_.speed * period * cos_;
    pose_.y += twist_.speed * period * sin_;
  }

  const Pose& pose() const { return pose_; }
  const Twist& twist() const { return twist_; }

 private:
  Pose pose_;
  Twist twist_;
  double cos_;
  double sin_;
};

}  // namespace trundle
