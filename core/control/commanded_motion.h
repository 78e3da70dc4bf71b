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

template <class T>
struct PoseOf {
  T x{0};    ///< m
  T y{0};    ///< m
  T yaw{0};  ///< rad, not wrapped
};
using Pose = PoseOf<double>;

/// `now`, moved toward `wanted` for `period` seconds no faster than `slew`.
inline Twist slewed(const Twist& now, const Twist& wanted, const Slew& slew, double period) {
  const auto approach = [&](double value, double target, double rate) {
    return std::clamp(target, value - rate * period, value + rate * period);
  };
  const auto drive = [&](double value, double target) {
    const bool brakes = (target - value) * value < 0;
    const bool reverses = target * value < 0 && slew.braking != slew.acceleration;
    return approach(value, reverses ? 0 : target, brakes ? slew.braking : slew.acceleration);
  };
  return {drive(now.speed, wanted.speed),
          approach(now.turn_rate, wanted.turn_rate, slew.yaw_acceleration),
          drive(now.sideways, wanted.sideways)};
}

/// The command after slewing, and the path that a perfect robot would drive under it.
class CommandedMotion {
 public:
  CommandedMotion(const Pose& start, const Twist& moving)
      : pose_(start), twist_(moving), cos_(std::cos(start.yaw)), sin_(std::sin(start.yaw)) {}

  void advance(const Twist& wanted, const Slew& slew, double period) {
    twist_ = slewed(twist_, wanted, slew, period);
    if (twist_.turn_rate != 0) {
      const double mid_step = pose_.yaw + twist_.turn_rate * period / 2;
      cos_ = std::cos(mid_step);
      sin_ = std::sin(mid_step);
      pose_.yaw += twist_.turn_rate * period;
    }
    pose_.x += twist_.speed * period * cos_ - twist_.sideways * period * sin_;
    pose_.y += twist_.speed * period * sin_ + twist_.sideways * period * cos_;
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
