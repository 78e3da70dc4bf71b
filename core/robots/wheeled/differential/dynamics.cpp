#include <memory>
#include <span>
#include <vector>

#include "core/robots/operating_points.h"
#include "core/robots/wheeled/differential/kind.h"
#include "core/robots/wheeled/differential/lumped.h"
#include "core/robots/wheeled/differential/model.h"
#include "core/robots/wheeled/drivetrain.h"
#include "core/run/dual_loop.h"
#include "core/run/loop_simulation.h"
#include "core/study/model.h"

namespace trundle::wheeled::differential {
namespace {

/// The torque to ask of each wheel, τ = r·F/2 ∓ r·M/b.
std::vector<double> regressor_matrix(const Values& /*nominal*/, std::span<const double> s,
                                     std::span<const double> a) {
  const double speed = s[Lumped<double>::speed];
  const double turn_rate = s[Lumped<double>::turn_rate];
  // clang-format off
  return {a[0], speed, -a[1], -turn_rate, 0, 0, 0, 0,
          0, 0, 0, 0, a[0], speed, a[1], turn_rate};
  // clang-format on
}

std::vector<Interval> regressor_theta(const Layout& layout, std::span<const Interval> robot) {
  const auto p = intervals_from(robot, Parameters<Interval>::blank(layout));
  const LadenBody<Interval> body(p, p.gravity);
  const auto radius = side_radii(p.wheel_radius, p.radius_mismatch);
  const auto [mass, inertia] = driven_inertias(p, body, p.geared_rotor());
  std::vector<Interval> theta;
  for (std::size_t side = 0; side < 2; ++side) {
    const Interval lever = radius[side] / motor_strength(p, side);
    const Interval driving = lever * body.mass * Interval(0.5);
    const Interval turning = lever * body.yaw_inertia / p.track;
    theta.insert(theta.end(), {lever * mass * Interval(0.5), driving * p.linear_damping,
                               lever * inertia / p.track, turning * p.yaw_damping});
  }
  return theta;
}

double torque_limit(const Parameters<double>& p, std::span<const double> s) {
  return torque_at(
      p, std::abs(s[Lumped<double>::speed]) + std::abs(s[Lumped<double>::turn_rate]) * p.track / 2);
}

std::unique_ptr<DualLoop> start_either(const Study& study, const Scenario& scenario, Crew crew,
                                       Dynamics::Steps steps) {
  const auto start = steps == Dynamics::Steps::fine ? start_dual<LumpedLoop<Dual, true>>
                                                    : start_dual<LumpedLoop<Dual>>;
  return start(study, scenario, std::move(crew), steps);
}

}  // namespace

Dynamics make_dynamics(const Layout& layout) {
  using namespace unit;
  return {.states = {{"x", m, channel::x},
                     {"y", m, channel::y},
                     {"heading", deg, channel::yaw},
                     {"speed", m_s, channel::speed},
                     {"turn rate", rad_s, channel::yaw_rate}},
          .inputs = {{"left torque", n_m}, {"right torque", n_m}},
          .outputs = {{"speed", m_s}, {"turn rate", rad_s}},
          .loops = {{"speed", {1, 1}, Lumped<double>::speed},
                    {"turn", {-1, 1}, Lumped<double>::turn_rate}},
          .regressor = {
              {"left wheel", "right wheel"},
              {"left r·m/2", "left r·m·cv/2", "left r·Iz/b", "left r·Iz·cω/b", "right r·m/2",
               "right r·m·cv/2", "right r·Iz/b", "right r·Iz·cω/b"},
              regressor_matrix,
              [&layout](std::span<const Interval> robot) { return regressor_theta(layout, robot); },
              [&layout](const Values& robot, std::span<const double> states) {
                return torque_limit(parameters_from(layout, robot), states);
              },
              {{.key = "rolling_resistance", .is_whole_force = true},
               {"wheel_mass"},
               {"tread_width"},
               {"caster_mass"}}},
          .bypassed = {{"disturbance", 0}, {"gyro_noise", 0}, {"encoder_counts", 1e15}},
          .steady = {{"gyro_bias", 0}, {"ideal_wheels", 0}},
          .points = rolling_and_at_rest,
          .start = start_either,
          .simulate = simulate<LumpedLoop<double>>,
          .simulate_finely = simulate<LumpedLoop<double, true>>};
}

}  // namespace trundle::wheeled::differential
