#pragma once

#include <vector>

#include "core/run/loop.h"

namespace trundle {

/// What every kind of robot's loop is built on: the true robots, the clock and the command.
/// A loop adds `take_events`, `command`, `control` and `move`, which `step_loop` calls in turn.
template <class T, class Robot>
class LoopFrame {
 public:
  Script& script() { return script_; }
  const Script& script() const { return script_; }

 protected:
  /// `rates(robot)` gives the physics rate and the control rate.
  LoopFrame(const Scenario& scenario, std::vector<Values> robots, auto rates, const Pose& start,
            double speed, const Robot& blank = {})
      : initial_(std::move(robots)),
        robot_(lanes_from<T>(initial_, blank)),
        script_(scenario, rates(robot_).first, rates(robot_).second),
        commanded_(start, {speed, 0}),
        wanted_{T(speed)},
        reference_{T(start.x), T(start.y), T(start.yaw)},
        controller_on_(scenario.options.controller_on) {}

  /// Whether an event has just changed `robot_`.
  bool reload_robot() {
    if (!script_.robot_changes()) return false;
    robot_ = lanes_from<T>(script_.robots_now(initial_), robot_);
    return true;
  }

  void follow_script(const Slew& slew) {
    commanded_.advance(script_.command(), slew, script_.control_period());
    const Twist& twist = commanded_.twist();
    wanted_ = {T(twist.speed), T(twist.turn_rate), T(twist.sideways)};
    const Pose& pose = commanded_.pose();
    reference_ = {T(pose.x), T(pose.y), T(pose.yaw)};
  }

  /// Fills the channels that every model's trace has.
  void sample_common(std::span<T> row, const auto& state) const {
    row[channel::time] = T(script_.time());
    row[channel::x] = state.x;
    row[channel::y] = state.y;
    row[channel::yaw] = state.yaw;
    row[channel::z] = state.z;
    row[channel::pitch] = state.pitch;
    row[channel::roll] = state.roll;
    row[channel::speed] = state.speed;
    row[channel::yaw_rate] = state.yaw_rate;
    row[channel::commanded_x] = reference_.x;
    row[channel::commanded_y] = reference_.y;
    row[channel::commanded_speed] = wanted_.speed;
    row[channel::commanded_yaw_rate] = wanted_.turn_rate;
    row[channel::push_x] = T(script_.load().force_x);
    row[channel::push_y] = T(script_.load().force_y);
  }

  std::vector<Values> initial_;
  Robot robot_;
  Script script_;
  CommandedMotion commanded_;
  TwistOf<T> wanted_;
  PoseOf<T> reference_;  ///< where it should be
  bool controller_on_;
};

}  // namespace trundle
