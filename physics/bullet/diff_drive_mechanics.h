#pragma once

#include <array>
#include <vector>

#include "core/robots/diff_drive/body.h"
#include "physics/bullet/laden_vehicle.h"

namespace trundle::bullet {

/// A floating chassis with two driven wheels, a fixed payload, and casters that swivel and roll.
class DiffDriveMechanics {
 public:
  using Robot = diff_drive::Parameters<double>;
  static constexpr bool is_lumped = false;
  static double step_rate(const Robot& robot) { return robot.physics_rate; }

  DiffDriveMechanics(const Robot& robot, const Scenario& scenario, const diff_drive::Start& start);

  void set_robot(const Robot& robot);
  void step(const std::array<double, 2>& torques, const Load& load);
  const diff_drive::TrueState<double>& state() const { return state_; }

 private:
  static constexpr int payload_link = 2;
  static constexpr int first_fork = 3;  // each fork is followed by its wheel

  Tyre add_wheel(int link);
  Tyre add_caster(int fork, double x);
  void set_rolling(double speed);
  void apply_drag();
  void read_state();

  Robot robot_;
  diff_drive::Body<double> whole_;
  std::vector<double> caster_places_;
  LadenVehicle vehicle_;
  diff_drive::TrueState<double> state_;
};

}  // namespace trundle::bullet
