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
  }

  std::vector<Values> initial_;
  Robot robot_;
  Script script_;
  CommandedMotion commanded_;
  TwistOf<T> wanted_;
  bool controller_on_;
};

}  // namespace trundle
