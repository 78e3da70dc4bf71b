#include "core/robots/teaching/cart_pole/model.h"

#include <algorithm>
#include <cmath>

#include "core/control/design.h"
#include "core/robots/teaching/cart_pole/parameters.h"
#include "core/robots/teaching/exact_step.h"
#include "core/study/capabilities.h"
#include "core/study/dynamics.h"
#include "core/study/looks.h"
#include "core/study/reach.h"

namespace trundle::cart_pole {
namespace {

std::vector<Metric> metrics() {
  using namespace unit;
  // clang-format off
  return {
      {"peak_angle_deg", "peak angle", deg, "Greatest lean from upright"},
      {"peak_position_m", "travel", m, "Farthest that the cart goes from the middle of the rail"},
      {"settling_time_s", "settling time", s, "Until the cart stays near its target; empty if it never does", false, "it never settles"},
      {"final_error_m", "final error", m, "From the target, at the end"},
      {"peak_force_n", "peak force", newton, "Of the drive"},
      {"saturation_pct", "time saturated", percent, "Share of the run with the request clipped"},
  };
  // clang-format on
}

std::vector<Gate> gates() {
  using namespace unit;
  using enum Gate::Rule;
  constexpr Span positive{1e-9, 1e6};
  // clang-format off
  return {
      {on_off("fall", "Does not fall", true, "The run reaches its end"), completes},
      {{"angle", "Peak angle", deg, 15 * degree, positive, {2 * degree, 45 * degree}, "Greatest lean from upright"}, at_most, metric::angle},
      {{"travel", "Travel", m, 0.5, positive, {0.05, 2}, "From the middle of the rail to its end"}, at_most, metric::travel},
      {{"settling", "Settling time", s, 4, positive, {0.5, 10}, "From the start of the run"}, at_most, metric::settling},
      {{"final_error", "Final error", m, 0.02, positive, {0.001, 0.1}, "From the target, at the end"}, at_most, metric::final_error},
      {{"saturation", "Time saturated", percent, 0.05, {1e-6, 1}, {0.01, 1}, "Share of the run with the request clipped"}, at_most, metric::saturation},
  };
  // clang-format on
}

/// The equations of Lumped, about upright.
LinearSystem upright_model(const Parameters<double>& p) {
  const double determinant = p.mass() * p.inertia() - p.moment() * p.moment();
  const Eigen::MatrixXd per_inertia{{p.inertia() / determinant, -p.moment() / determinant},
                                    {-p.moment() / determinant, p.mass() / determinant}};
  LinearSystem system{Eigen::MatrixXd::Zero(4, 4), Eigen::MatrixXd::Zero(4, 1)};
  for (Eigen::Index i = 0; i < 2; ++i) {
    system.a(i, 2 + i) = 1;
    system.a(2 + i, 1) = per_inertia(i, 1) * p.moment() * p.gravity;
    system.a(2 + i, 2) = -per_inertia(i, 0) * p.cart_damping;
    system.a(2 + i, 3) = -per_inertia(i, 1) * p.pivot_damping;
    system.b(2 + i, 0) = per_inertia(i, 0);
  }
  return system;
}

Values design_controller(const Values& nominal, const Values& controller) {
  auto s = record_from<ControllerSettings>(controller);
  using Type = ControllerSettings::Type;
  const auto p = record_from<Parameters<double>>(nominal);
  observer_model(p, s, p.time_step);
  if (s.type == Type::gains || s.type == Type::plugin) return controller;
  const LinearSystem plant = upright_model(p);
  const Eigen::Vector4d q(s.q_position, s.q_angle, s.q_velocity, s.q_rate);
  const Eigen::VectorXd k = s.type == Type::poles ? design_poles(plant, p.time_step, s.poles.all())
                            : s.type == Type::lqi
                                ? design_lqi(plant, p.time_step, q, s.q_integral, s.r_force)
                                : design_lqr(plant, p.time_step, q, s.r_force);
  s.k_position = k[0];
  s.k_angle = k[1];
  s.k_velocity = k[2];
  s.k_rate = k[3];
  s.k_integral = s.type == Type::lqi ? k[4] : 0;
  return values_of(s);
}

/// Linear analysis steps exactly, which takes a step short beside the quickest motion.
void check_robot(const Values& robot) {
  const auto p = record_from<Parameters<double>>(robot);
  const double determinant = p.mass() * p.inertia() - p.moment() * p.moment();
  const double damping = (p.inertia() * p.cart_damping + p.mass() * p.pivot_damping) / determinant;
  check_exact_step(p.time_step,
                   std::max(damping, std::sqrt(p.mass() * p.moment() * p.gravity / determinant)));
}

}  // namespace

ObserverModel observer_model(const Parameters<double>& nominal, const ControllerSettings& s,
                             double period) {
  if (s.observer == ObserverKind::none) return {};
  return design_observer(
      upright_model(nominal), period, nominal.sensor_delay + nominal.drive_lag,
      Eigen::MatrixXd::Identity(4, 4),
      Eigen::Vector4d(0, 0, s.observer_acceleration, s.observer_angular_acceleration),
      Eigen::Vector4d(s.observer_position_noise, s.observer_angle_noise, 0, 0));
}

Model make_model() {
  Model model{.name = "cart-pole",
              .title = "Cart and pole",
              .robot = schema_of<Parameters<double>>(),
              .controller = schema_of<ControllerSettings>(),
              .start = schema_of<Start>(),
              .metrics = metrics(),
              .gates = gates(),
              .channels = channels_with({"position_m", "angle_rad", "velocity_m_s", "rate_rad_s",
                                         "target_m", "force_n", "energy_j"}),
              .check_robot = check_robot,
              .design_controller = design_controller,
              .dynamics = std::make_shared<const Dynamics>(make_dynamics()),
              .looks = std::make_shared<const Looks>(make_looks())};
  // clang-format off
  model.channels.insert(model.channels.end(), {
      "measured_position_m", "measured_angle_rad", "measured_velocity_m_s", "measured_rate_rad_s",
      "estimated_position_m", "estimated_angle_rad", "estimated_velocity_m_s", "estimated_rate_rad_s",
      "position_term_n", "angle_term_n", "velocity_term_n", "rate_term_n", "integral_term_n",
      "request_n", "filtered_request_n", "saturated_ratio"});
  // clang-format on
  model.capabilities.put(
      Tunable{{"q_position", "q_angle", "q_velocity", "q_rate", "k_position", "k_angle",
               "k_velocity", "k_rate", "q_integral", "pole_1", "pole_2", "pole_3", "pole_4"}});
  model.capabilities.put(KeyReach{
      {{.keys = {"pushes.force_y", "commands.turn_rate"}},
       {.keys = {"controller.observer_acceleration", "controller.observer_angular_acceleration",
                 "controller.observer_position_noise", "controller.observer_angle_noise"},
        .setting = "observer",
        .choices = {"none"},
        .is_part = true},
       {.keys = {"controller.observer", "controller.observer_acceleration",
                 "controller.observer_angular_acceleration", "controller.observer_position_noise",
                 "controller.observer_angle_noise"},
        .setting = "controller.type",
        .choices = {"plugin"},
        .is_part = true}}});
  add_filters(model);
  return model;
}

}  // namespace trundle::cart_pole
