#include "core/robots/teaching/oscillator/model.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/control/design.h"
#include "core/robots/teaching/oscillator/dynamics.h"
#include "core/robots/teaching/oscillator/parameters.h"
#include "core/study/capabilities.h"
#include "core/study/looks.h"
#include "core/study/reach.h"

namespace trundle::oscillator {
namespace {

using namespace unit;

template <bool Swings>
std::vector<Metric> metrics() {
  constexpr Unit place = Swings ? deg : m;
  // clang-format off
  return {
    {Swings ? "peak_angle_deg" : "peak_position_m", Swings ? "peak angle" : "peak position", place, "Farthest from zero"},
    {"overshoot_pct", "overshoot", percent, "Past the target, as a share of the way there"},
    {"settling_time_s", "settling time", s, "Until it stays near the target; empty if it never does", false, "it never settles"},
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
    {{"settling", "Settling time", s, Swings ? 4 : 4.5, positive, {0.2, 10}, "From the start of the run, with the controller on"}, at_most, metric::settling, is_controlled, true},
    {{"final_error", "Final error", place, Swings ? degree : 0.003, positive, Swings ? Span{0.1 * degree, 10 * degree} : Span{0.0005, 0.02}, "With the controller on"}, at_most, metric::final_error, is_controlled, true},
    {{"saturation", "Time saturated", percent, 0.1, {1e-6, 1}, {0.01, 1}, "Share of the run with the request clipped"}, at_most, metric::saturation, is_controlled, true},
  };
  // clang-format on
}

/// `slope` is that of the shape, where it is linearised.
template <bool Swings>
LinearSystem linear_model(const Parameters<double, Swings>& p, double slope) {
  return {Eigen::MatrixXd{{0, 1}, {-p.stiffness() * slope / p.inertia(), -p.damping / p.inertia()}},
          Eigen::Vector2d(0, 1 / p.inertia())};
}

template <bool Swings>
Values design_controller(const Values& nominal, const Values& controller) {
  using enum ControllerType;
  auto own = record_from<ControllerSettings<Swings>>(controller);
  const auto p = record_from<Parameters<double, Swings>>(nominal);
  observer_model(p, own, p.time_step);
  if (own.type == pid || own.type == plugin) return controller;
  own.kp = own.ki = own.kd = 0;
  if (own.type == open_loop) return values_of(own);
  const LinearSystem plant = linear_model(p, Swings ? std::cos(own.design_angle) : 1);
  const Eigen::Vector2d q(own.q_position, own.q_velocity);
  const Eigen::VectorXd k = own.type == poles ? design_poles(plant, p.time_step, own.poles.all())
                            : own.type == lqi
                                ? design_lqi(plant, p.time_step, q, own.q_integral, own.r_effort)
                                : design_lqr(plant, p.time_step, q, own.r_effort);
  own.kp = k[0];
  own.kd = k[1];
  if (own.type == lqi) own.ki = k[2];
  return values_of(own);
}

template <bool Swings>
std::vector<std::string_view> signals() {
  // clang-format off
  if (Swings) return {
      "measured_angle_rad", "measured_rate_rad_s", "estimated_angle_rad", "estimated_rate_rad_s",
      "p_term_n_m", "i_term_n_m", "d_term_n_m", "feed_forward_term_n_m", "request_n_m",
      "filtered_request_n_m", "saturated_ratio"};
  return {
      "measured_position_m", "measured_velocity_m_s", "estimated_position_m", "estimated_velocity_m_s",
      "p_term_n", "i_term_n", "d_term_n", "feed_forward_term_n", "request_n",
      "filtered_request_n", "saturated_ratio"};
  // clang-format on
}

template <bool Swings>
KeyReach reach() {
  return {{{.keys = {"pushes.force_y", Swings ? "commands.speed" : "commands.turn_rate"}},
           {.keys = {"controller.observer_acceleration", "controller.observer_noise"},
            .setting = "observer",
            .choices = {"none"},
            .is_part = true},
           {.keys = {"sensor_noise", "sensor_delay", "controller.observer",
                     "controller.observer_acceleration", "controller.observer_noise"},
            .setting = "controller.type",
            .choices = {"open-loop"}},
           {.keys = {"controller.feed_forward", "controller.observer",
                     "controller.observer_acceleration", "controller.observer_noise"},
            .setting = "controller.type",
            .choices = {"plugin"},
            .is_part = true},
           {.keys = {"controller.design_angle"},
            .setting = "controller.type",
            .choices = {"pid", "open-loop", "plugin"},
            .is_part = true}}};
}

template <bool Swings>
Looks looks() {
  using Own = Words<Swings>;
  return {.charts = {{Swings ? "Angle" : "Position",
                      Own::position.unit,
                      {{channel::position, "true"}, {channel::target, "target", true}}},
                     {Swings ? "Torque" : "Force",
                      Own::effort.unit,
                      {{channel::effort, "of the drive"}}},
                     {"Energy", joule, {{channel::energy, "kinetic and stored"}}, {}, false}},
          .plane = {channel::position, channel::velocity},
          .solids = Swings ? pendulum_solids : spring_solids,
          .free_drive = {.speed = 0.15, .turn_rate = 1.5},
          .shove =
              [](const Values& robot) {
                return Push{.duration = 0.1,
                            .force_x = (Swings ? 8 : 3) *
                                       record_from<Parameters<double, Swings>>(robot).mass};
              },
          .assumptions = {"Damping is in proportion to velocity.",
                          "The controller measures velocity directly, and runs once in each step."},
          .not_modelled = {"Dry friction", "End stops",
                           Swings ? "The rod's mass" : "The spring's mass"}};
}

template <bool Swings>
Model make_model() {
  Model model{
      .name = Swings ? "pendulum" : "mass-spring-damper",
      .title = Swings ? "Pendulum" : "Mass, spring and damper",
      .robot = schema_of<Parameters<double, Swings>>(),
      .controller = schema_of<ControllerSettings<Swings>>(),
      .start = schema_of<Start<Swings>>(),
      .metrics = metrics<Swings>(),
      .gates = gates<Swings>(),
      .channels =
          Swings
              ? channels_with({"angle_rad", "rate_rad_s", "target_rad", "torque_n_m", "energy_j"})
              : channels_with({"position_m", "velocity_m_s", "target_m", "force_n", "energy_j"}),
      .check_robot = check_time_step<Swings>,
      .design_controller = design_controller<Swings>,
      .dynamics = std::make_shared<const Dynamics>(make_dynamics<Swings>()),
      .looks = std::make_shared<const Looks>(looks<Swings>())};
  std::ranges::copy(signals<Swings>(), std::back_inserter(model.channels));
  model.capabilities.put(
      Tunable{{"kp", "ki", "kd", "q_position", "q_velocity", "q_integral", "pole_1", "pole_2"}});
  model.capabilities.put(reach<Swings>());
  add_pid_forms(model, {{{"controller.kp", "controller.ki", "controller.kd"},
                         {"controller.kp", "controller.ki_per_sample", "controller.kd_per_sample"},
                         {"controller.kc", "controller.ti", "controller.td"}}});
  add_filters(model);
  return model;
}

}  // namespace

template <bool Swings>
ObserverModel observer_model(const Parameters<double, Swings>& nominal,
                             const ControllerSettings<Swings>& settings, double period) {
  if (settings.observer == ObserverKind::none) return {};
  return design_observer(linear_model(nominal, Swings ? 0 : 1), period,
                         nominal.sensor_delay + nominal.drive_lag, Eigen::MatrixXd::Identity(2, 2),
                         Eigen::Vector2d(0, settings.observer_acceleration),
                         Eigen::Vector2d(settings.observer_noise, 0));
}

template ObserverModel observer_model(const Parameters<double, false>& nominal,
                                      const ControllerSettings<false>& settings, double period);
template ObserverModel observer_model(const Parameters<double, true>& nominal,
                                      const ControllerSettings<true>& settings, double period);

Model spring_model() { return make_model<false>(); }
Model pendulum_model() { return make_model<true>(); }

}  // namespace trundle::oscillator
