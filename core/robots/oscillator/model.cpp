#include "core/robots/oscillator/model.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <span>
#include <string>
#include <vector>

#include "core/control/lqr.h"
#include "core/robots/oscillator/loop.h"
#include "core/robots/oscillator/solids.h"
#include "core/run/dual_loop.h"
#include "core/study/input_error.h"

namespace trundle::oscillator {
namespace {

using namespace unit;

/// What the two systems call things.
template <bool Swings>
struct Words {
  static constexpr Signal position{Swings ? "angle" : "position", Swings ? deg : mm,
                                   channel::position};
  static constexpr Signal velocity{Swings ? "rate" : "velocity", Swings ? rad_s : m_s,
                                   channel::velocity};
  static constexpr Signal effort{Swings ? "torque" : "force", Swings ? n_m : newton,
                                 channel::effort};
};

template <bool Swings>
std::vector<Metric> metrics() {
  constexpr Unit place = Swings ? deg : m;
  // clang-format off
  return {
    {Swings ? "peak_angle_deg" : "peak_position_m", Swings ? "peak angle" : "peak position", place, "Farthest from zero"},
    {"overshoot_pct", "overshoot", percent, "Past the target, as a share of the way there"},
    {"settling_time_s", "settling time", s, "Until it stays near the target; empty if it never does"},
    {Swings ? "final_error_deg" : "final_error_m", "final error", place, "From the target, at the end"},
    {Swings ? "rms_error_deg" : "rms_error_m", "RMS error", place, "From the target, over the run"},
    {Swings ? "peak_torque_n_m" : "peak_force_n", Swings ? "peak torque" : "peak force", Words<Swings>::effort.unit, "Of the drive"},
    {"saturation_pct", "time saturated", percent, "Share of the run with the request clipped"},
  };
  // clang-format on
}

template <bool Swings>
std::vector<Gate> gates() {
  using enum Gate::Rule;
  constexpr Unit place = Swings ? deg : m;
  constexpr Span positive{1e-9, 1e6};
  const auto is_controlled = [](const Scenario& scenario) {
    return scenario.options.controller_on;
  };
  const auto is_step = [](const Scenario& scenario) {
    const auto start = record_from<Start<Swings>>(scenario.start);
    return scenario.options.controller_on && start.target != start.position;
  };
  // clang-format off
  return {
    {{"travel", "Travel", place, Swings ? 220 * degree : 0.2, positive, Swings ? Span{10 * degree, 360 * degree} : Span{0.02, 0.5}, "Farthest from zero"}, at_most, metric::peak},
    {{"overshoot", "Overshoot", percent, Swings ? 0.4 : 0.25, positive, {0.01, 1}, "In scenarios that start away from the target"}, at_most, metric::overshoot, is_step},
    {{"settling", "Settling time", s, Swings ? 4 : 4.5, positive, {0.2, 10}, "From the start of the run, with the controller on"}, at_most, metric::settling, is_controlled},
    {{"final_error", "Final error", place, Swings ? degree : 0.003, positive, Swings ? Span{0.1 * degree, 10 * degree} : Span{0.0005, 0.02}, "With the controller on"}, at_most, metric::final_error, is_controlled},
    {{"saturation", "Time saturated", percent, 0.1, {1e-6, 1}, {0.01, 1}, "Share of the run with the request clipped"}, at_most, metric::saturation, is_controlled},
  };
  // clang-format on
}

template <bool Swings>
Values design_controller(const Values& nominal, const Values& controller) {
  auto settings = record_from<ControllerSettings<Swings>>(controller);
  if (settings.type == ControllerType::pid) return controller;
  settings.kp = settings.ki = settings.kd = 0;
  if (settings.type == ControllerType::lqr) {
    const auto p = record_from<Parameters<double, Swings>>(nominal);
    LinearSystem plant{Eigen::MatrixXd(2, 2), Eigen::MatrixXd(2, 1)};
    plant.a << 0, 1, -p.stiffness() * (Swings ? std::cos(settings.design_angle) : 1) / p.inertia(),
        -p.damping / p.inertia();
    plant.b << 0, 1 / p.inertia();
    const Eigen::MatrixXd k =
        lqr_gain(zero_order_hold(plant, p.time_step),
                 Eigen::Vector2d(settings.q_position, settings.q_velocity).asDiagonal(),
                 Eigen::MatrixXd::Constant(1, 1, settings.r_effort));
    settings.kp = k(0, 0);
    settings.kd = k(0, 1);
  }
  return values_of(settings);
}

/// A pendulum hangs or stands upright. The opening scenario's target comes first.
template <bool Swings>
std::vector<OperatingPoint> points(const Study& study) {
  const auto held_at = [](std::string name, double position) {
    OperatingPoint point{std::move(name), {}};
    point.scenario.options.duration = longest_run;
    point.scenario.start = values_of(Start<Swings>{position, 0, position, 0});
    return point;
  };
  if (!Swings) return {held_at("at rest", 0)};

  std::vector all{held_at("hanging", 0), held_at("upright", std::numbers::pi)};
  const double target =
      record_from<Start<Swings>>(study.scenario(study.opening_scenario).start).target;
  if (std::cos(target) < 0) std::swap(all[0], all[1]);
  if (std::abs(std::sin(target)) > 1e-3)
    all.insert(all.begin(), held_at("at " + format_quantity(target, deg), target));
  return all;
}

/// The other integrators may blow up, which is a lesson. The one that they are judged by may not.
template <bool Swings>
void check_robot(const Values& robot) {
  const auto p = record_from<Parameters<double, Swings>>(robot);
  const double fastest = std::max(std::sqrt(p.stiffness() / p.inertia()), p.damping / p.inertia());
  constexpr double most_in_a_step = 16;  // time constants: one to each part of the exact step
  if (p.integrator == Integrator::exact && fastest * p.time_step > most_in_a_step) {
    throw InputError("is too long to follow so quick a system exactly; it may be at most " +
                         format_quantity(most_in_a_step / fastest, ms, 2),
                     "time_step");
  }
}

template <bool Swings>
Dynamics make_dynamics() {
  using Own = Words<Swings>;
  return {.states = {Own::position, Own::velocity},
          .inputs = {Own::effort},
          .outputs = {Own::position, Own::velocity},
          .loops = {{Own::position.name, {1}, 0}},
          .regressor = {
              {Own::effort.name},
              {"inertia", "damping", "stiffness"},
              [](const Values& /*nominal*/, std::span<const double> q, std::span<const double> a) {
                return std::vector{a[0], q[1], Parameters<double, Swings>::shape(q[0])};
              },
              [](std::span<const Interval> robot) {
                const auto p = intervals_from<Parameters<Interval, Swings>>(robot);
                return std::vector{p.inertia(), p.damping, p.stiffness()};
              },
              [](const Values& robot) {
                return record_from<Parameters<double, Swings>>(robot).most_effort;
              }},
          .bypassed = {{"sensor_noise", 0}},
          .steady = {{"integrator", static_cast<double>(Integrator::exact)}},
          .points = points<Swings>,
          .start = [](const Study& study, const Scenario& scenario, Crew crew,
                      Dynamics::Steps /*steps*/) -> std::unique_ptr<DualLoop> {
            check_robot<Swings>(crew.robots[0]);  // its integrator may have been overridden
            return std::make_unique<DualLoopOf<Loop<Dual, Swings>>>(study, scenario,
                                                                    std::move(crew));
          }};
}

template <bool Swings>
Model make_model() {
  using Own = Words<Swings>;
  static const Dynamics dynamics = make_dynamics<Swings>();
  return {
      .name = Swings ? "pendulum" : "mass-spring-damper",
      .title = Swings ? "Pendulum" : "Mass, spring and damper",
      .robot = schema_of<Parameters<double, Swings>>(),
      .controller = schema_of<ControllerSettings<Swings>>(),
      .gains = {"kp", "ki", "kd", "q_position", "q_velocity"},
      .start = schema_of<Start<Swings>>(),
      .metrics = metrics<Swings>(),
      .gates = gates<Swings>(),
      .channels =
          Swings
              ? channels_with({"angle_rad", "rate_rad_s", "target_rad", "torque_n_m", "energy_j"})
              : channels_with({"position_m", "velocity_m_s", "target_m", "force_n", "energy_j"}),
      .charts = {{Swings ? "Angle" : "Position",
                  Own::position.unit,
                  {{channel::position, "true"}, {channel::target, "target", true}}},
                 {Swings ? "Torque" : "Force",
                  Own::effort.unit,
                  {{channel::effort, "of the drive"}}},
                 {"Energy", joule, {{channel::energy, "kinetic and stored"}}, {}, false}},
      .paths = {},
      .assumptions = {"Damping is in proportion to velocity.",
                      "The controller measures velocity directly, and runs once in each step."},
      .not_modelled = {"Dry friction", "End stops",
                       Swings ? "The rod's mass" : "The spring's mass"},
      .free_drive = {.speed = 0.15, .turn_rate = 1.5},
      .shove =
          [](const Values& robot) {
            return Push{
                .duration = 0.1,
                .force_x = (Swings ? 8 : 3) * record_from<Parameters<double, Swings>>(robot).mass};
          },
      .check_robot = check_robot<Swings>,
      .design_controller = design_controller<Swings>,
      .solids = Swings ? pendulum_solids : spring_solids,
      .dynamics = &dynamics,
      .plane = {channel::position, channel::velocity},
  };
}

}  // namespace

const Model& spring_model() {
  static const Model instance = make_model<false>();
  return instance;
}

const Model& pendulum_model() {
  static const Model instance = make_model<true>();
  return instance;
}

}  // namespace trundle::oscillator
