#pragma once

#include <array>

#include "core/robots/diff_drive/body.h"
#include "core/run/script.h"
#include "core/study/terrain.h"

namespace trundle::textbook {

/// One mass and one inertia on a plane, whose force and moment are each clipped by friction.
class LumpedDiffDrive {
 public:
  using Robot = diff_drive::Parameters<double>;
  static constexpr bool is_lumped = true;
  static double step_rate(const Robot& robot) { return robot.control_rate; }

  /// Throws InputError if the scenario has bumps or slabs.
  LumpedDiffDrive(const Robot& robot, const Scenario& scenario, const diff_drive::Start& start);

  void set_robot(const Robot& robot);
  void step(const std::array<double, 2>& torques, const Load& load);
  /// Takes a step with the wheels at exactly these speeds, rad/s.
  void turn_wheels(const std::array<double, 2>& speeds);
  const diff_drive::TrueState<double>& state() const { return state_; }

 private:
  enum : std::size_t { x, y, yaw, speed, turn_rate };
  using Vector = std::array<double, 5>;

  void report(bool slips);

  Robot robot_;
  diff_drive::Body<double> body_;
  Terrain terrain_;
  Vector now_;  // in the floor's frame
  diff_drive::TrueState<double> state_;
};

}  // namespace trundle::textbook
