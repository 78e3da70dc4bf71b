#pragma once

#include <array>

#include "core/control/commanded_motion.h"
#include "core/robots/diff_drive/body.h"

namespace trundle::diff_drive {

/// All that the controller sees of the robot's motion.
template <class T>
struct Measurement {
  T speed, turn_rate;

  void take_where(const Mask<T>& lanes, const Measurement& other) {
    speed = select(lanes, other.speed, speed);
    turn_rate = select(lanes, other.turn_rate, turn_rate);
  }
  void memory(auto visit) {
    visit(speed);
    visit(turn_rate);
  }
};

/// PI on speed and on turn rate, scaled by the mass and inertia of the robot on paper.
template <class T>
class Controller {
 public:
  Controller(const ControllerSettings& settings, const Parameters<double>& nominal,
             const Twist& start, double period)
      : settings_(settings),
        nominal_(nominal),
        body_(nominal),
        last_command_{T(start.speed), T(start.turn_rate)},
        period_(period) {}

  void retune(const ControllerSettings& settings) { settings_ = settings; }
  const ControllerSettings& settings() const { return settings_; }

  /// The torque wanted of each wheel, before any clipping.
  std::array<T, 2> request(const TwistOf<T>& command, const Measurement<T>& seen) {
    const ControllerSettings& s = settings_;
    const T ahead(s.k_acceleration / period_);
    speed_error_ = command.speed - seen.speed;
    turn_error_ = command.turn_rate - seen.turn_rate;
    force_ = T(body_.mass) * (T(s.kp_speed) * speed_error_ + T(s.ki_speed) * distance_error_ +
                              T(nominal_.linear_damping) * seen.speed +
                              ahead * (command.speed - last_command_.speed));
    moment_ = T(body_.yaw_inertia) * (T(s.kp_yaw) * turn_error_ + T(s.ki_yaw) * heading_error_ +
                                      T(nominal_.yaw_damping) * seen.turn_rate +
                                      ahead * (command.turn_rate - last_command_.turn_rate));
    last_command_ = command;
    const T common = T(nominal_.wheel_radius / 2) * force_;
    const T difference = T(nominal_.wheel_radius / nominal_.track) * moment_;
    return {common - difference, common + difference};
  }

  /// Call after `request`, once the drives have said whether they clipped it.
  void integrate(const Mask<T>& is_clipped) {
    const auto gain = [&](const T& error, const T& request) {
      const T step = error * T(period_);
      return settings_.anti_windup ? select(is_clipped && error * request > T(0), T(0), step)
                                   : step;
    };
    distance_error_ += gain(speed_error_, force_);
    heading_error_ += gain(turn_error_, moment_);
  }

  void memory(auto visit) {
    visit(distance_error_);
    visit(heading_error_);
    if (settings_.k_acceleration == 0) return;
    visit(last_command_.speed);
    visit(last_command_.turn_rate);
  }

 private:
  ControllerSettings settings_;
  Parameters<double> nominal_;
  Body<double> body_;
  TwistOf<T> last_command_;
  double period_;
  T speed_error_{0}, turn_error_{0}, distance_error_{0}, heading_error_{0};
  T force_{0}, moment_{0};
};

}  // namespace trundle::diff_drive
