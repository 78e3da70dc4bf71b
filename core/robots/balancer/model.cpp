#include "core/robots/balancer/model.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/robots/balancer/bare_model.h"
#include "core/robots/balancer/controller.h"
#include "core/robots/power/model.h"
#include "core/robots/solids.h"
#include "core/run/script.h"
#include "core/study/capabilities.h"
#include "core/study/input_error.h"
#include "core/study/model.h"

namespace trundle::balancer {
namespace {

using namespace unit;

std::vector<Metric> metrics() {
  // clang-format off
  return {
      {"peak_pitch_deg", "peak pitch", deg, "Greatest lean from trim"},
      {"peak_roll_deg", "peak roll", deg, "Greatest sideways tilt"},
      {"peak_speed_m_s", "peak speed", m_s, "Of the body's centre of mass, along the heading"},
      {"peak_current_a", "peak current", ampere, "Of either motor; the drive clips it"},
      {"rms_current_a", "RMS current", ampere, "Of the worse motor, over the run"},
      {"endpoint_error_m", "endpoint error", m, "From the end of the commanded path"},
      {"heading_error_deg", "heading error", deg, "At the end, not wrapped"},
      {"travel_m", "travel", m, "Farthest from the start"},
      {"settled_s", "time settled", s, "How long it has been settled at the end", true},
      {"recovery_s", "recovery time", s, "From a push's end until it settles and stays so; empty if it never does", false, "it never settles"},
      {"separation_ms", "time airborne", ms, "A wheel's longest spell off the ground"},
      {"saturation_s", "time saturated", s, "Spent with the torque request clipped"},
  };
  // clang-format on
}

std::vector<Gate> gates() {
  using enum Gate::Rule;
  constexpr Span positive{1e-6, 1e4};
  const auto is_standing = [](const Scenario& scenario) { return !scenario.has_command(); };
  // clang-format off
  return {
      {on_off("body_contact", "Body stays clear", true, "The body touches nothing"), no_contact},
      {on_off("fall", "Does not fall", true, "The run reaches its end"), completes},
      {{"pitch", "Peak pitch", deg, 12 * degree, {0.001 * degree, 180 * degree}, {degree, 30 * degree}, "Greatest lean from trim"}, at_most, metric::pitch},
      {{"roll", "Peak roll", deg, 10 * degree, {0.001 * degree, 180 * degree}, {degree, 30 * degree}, "Greatest sideways tilt"}, at_most, metric::roll},
      {{"separation", "Time airborne", ms, 0.08, positive, {0.005, 0.3}, "A wheel's longest spell off the ground"}, at_most, metric::separation, nullptr, false, "separation_after"},
      {{"peak_current", "Peak current", ampere, 2.5, positive, {0.5, 6}, "Of either motor"}, clipped, metric::peak_current},
      {{"rms_current", "RMS current", ampere, 1.2, positive, {0.2, 3}, "Of the worse motor, over the run"}, at_most, metric::rms_current},
      {{"speed", "Peak speed", m_s, 0.65, positive, {0.1, 2}, "Of the body's centre of mass"}, at_most, metric::speed},
      {{"endpoint", "Endpoint error", m, 0.12, positive, {0.01, 0.5}, "From the end of the commanded path"}, at_most, metric::endpoint},
      {{"heading", "Heading error", deg, 5 * degree, {0.001 * degree, 3600 * degree}, {0.5 * degree, 20 * degree}, "At the end of the run"}, at_most, metric::heading},
      {{"settle", "Time settled", s, 1, positive, {0.1, 5}, "The least time for which it must be settled at the end"}, at_least, metric::settled},
      {{"recovery", "Recovery time", s, 3, positive, {0.2, 6}, "After a push, in scenarios with no command"}, at_most, metric::recovery, is_standing_push},
      {{"travel", "Travel", m, 0.35, positive, {0.02, 1}, "Farthest from the start, in scenarios with no command"}, at_most, metric::travel, is_standing, true},
  };
  // clang-format on
}

void check_robot(const Values& values) {
  const auto p = record_from<Parameters<double>>(values);
  const Body body(p);
  if (body.mass < 0.01 * p.mass) {
    throw InputError(fmt::format("{} leaves nothing for the body after two wheels of {}",
                                 format_quantity(p.mass, kg), format_quantity(p.wheel_mass, kg)),
                     "mass");
  }
  if (body.com_z < 0.001) {
    throw InputError("this puts the centre of mass at or below the axle", "leg_angle");
  }
  if (body.com_z + p.body_rise - p.body_height / 2 <= -p.wheel_radius) {
    throw InputError("the shell reaches into the floor; shorten it, or raise body_rise",
                     "body_height");
  }
  if (p.free_current >= std::min(p.stall_current, p.current_limit)) {
    throw InputError("must be under both stall_current and current_limit", "free_current");
  }
  if (p.wheel_width >= p.track) throw InputError("the tyres overlap", "wheel_width");
  check_rates(p.physics_rate, p.control_rate);
  power::check_parts(p, p.motor_on_paper(), p.wheel_inertia, p.physics_rate);
  if (p.imu != ImuKind::chip) return;
  power::check_chip(p.gyro_chip.gyro, "gyro_delay", p.gyro_chip.imu_rate, p.physics_rate);
  power::check_chip(p.accelerometer_chip.accelerometer, "accelerometer_delay", p.gyro_chip.imu_rate,
                    p.physics_rate);
}

Values design_controller(const Values& nominal, const Values& controller) {
  auto settings = record_from<ControllerSettings>(controller);
  try {
    estimator_gains(settings, 1 / record_from<Parameters<double>>(nominal).control_rate);
  } catch (const InputError&) {
    throw InputError("with these variances the Kalman filter never settles", "estimator");
  }
  using Type = ControllerSettings::Type;
  const auto p = record_from<Parameters<double>>(nominal);
  observer_model(p, settings, 1 / p.control_rate);
  if (settings.type == Type::gains) return controller;
  // Types that do not use K still show it, and a change to `gains` starts from it.
  std::array<double, 5> k{};
  try {
    k = design_gains(p, settings);
  } catch (const InputError&) {
    if (settings.type != Type::pid && settings.type != Type::plugin &&
        settings.type != Type::firmware)
      throw;
  }
  settings.k_distance = k[0];
  settings.k_speed = k[1];
  settings.k_pitch = k[2];
  settings.k_rate = k[3];
  settings.k_integral = k[4];
  settings.k_command = back_emf_per_speed(p);
  return values_of(settings);
}

std::vector<Solid> solids(const Values& robot, std::span<const double> row) {
  const auto p = record_from<Parameters<double>>(robot);
  const Body body(p);
  const double middle = body.com_z + p.body_rise;
  const double bar = p.wheel_radius / 3;
  const double leg = middle - p.body_height / 2 - bar / 2;

  SolidBuilder builder(row);
  builder.box(Solid::Finish::body, {body.leg_x, 0, middle},
              {p.body_length, p.body_width, p.body_height});
  // A visor marks the front.
  builder.box(Solid::Finish::hub,
              {body.leg_x + 0.52 * p.body_length, 0, middle + p.body_height / 4},
              {0.04 * p.body_length, 0.7 * p.body_width, p.body_height / 6});
  builder.box(Solid::Finish::frame, {}, {bar, p.track - p.wheel_width, bar});
  for (std::size_t side = 0; side < 2; ++side) {
    const double left = side == 0 ? 1 : -1;
    builder.wheel({0, left * p.track / 2, 0}, p.wheel_radius, p.wheel_width,
                  row[channel::left_angle + side]);
    if (leg <= 0) continue;
    builder.box(Solid::Finish::frame, {0, left * 0.35 * p.body_width, (bar + leg) / 2},
                {bar, bar, leg});
  }
  return builder.solids();
}

Push shove(const Values& robot) {
  const auto p = record_from<Parameters<double>>(robot);
  return {.duration = 0.1, .force_x = 3.2 * p.mass, .height = p.com_height};
}

Looks looks() {
  return {
      .shelf = Looks::Shelf::two_wheels,
      .charts = {{"Pitch", deg, {{channel::lean, "from trim"}}, {"pitch"}},
                 {"Current",
                  ampere,
                  {{channel::left_current, "left"}, {channel::right_current, "right"}},
                  {"peak_current", "rms_current"},
                  false},
                 {"Speed",
                  m_s,
                  {{channel::speed, "true"}, {channel::commanded_speed, "commanded", true}},
                  {"speed"}}},
      .solids = solids,
      .free_drive = {.speed = 0.4, .turn_rate = 1.2},
      .shove = shove,
      .assumptions = {"A torque drive follows its request. A plain H-bridge does not: for one, set "
                      "drive = \"voltage\".",
                      "With imu = \"estimate\", the measured pitch stands for the output of an "
                      "attitude estimator.",
                      "Tyres are rigid.",
                      "Gear friction, backlash, the pack, heat and the IMU chip count only where "
                      "the study turns them on."},
      .not_modelled = {"Moving legs", "A frame that flexes"}};
}

}  // namespace

bool is_standing_push(const Scenario& scenario) {
  return !scenario.has_command() && scenario.last_push_end().has_value();
}

Model make_bare_model() {
  Model model{
      .name = "balancer",
      .title = "Two-wheeled balancer",
      .robot = schema_of<Parameters<double>>(),
      .controller = schema_of<ControllerSettings>(),
      .start = schema_of<Start>(),
      .metrics = metrics(),
      .gates = gates(),
      .channels = channels_with({"pitch_from_trim_rad", "pitch_rate_rad_s", "left_wheel_angle_rad",
                                 "right_wheel_angle_rad", "left_torque_n_m", "right_torque_n_m",
                                 "left_current_a", "right_current_a", "battery_v"}),
      .check_robot = check_robot,
      .design_controller = design_controller,
      .dynamics = std::make_shared<const Dynamics>(make_dynamics()),
      .looks = std::make_shared<const Looks>(looks())};
  model.capabilities.put(Balances{});
  model.capabilities.put(make_reach());
  model.capabilities.put(Tunable{{"q_distance", "q_speed",  "q_pitch",  "q_rate",     "k_distance",
                                  "k_speed",    "k_pitch",  "k_rate",   "angle_kp",   "angle_ki",
                                  "angle_kd",   "speed_kp", "speed_ki", "k_yaw_rate", "k_heading",
                                  "q_integral", "pole_1",   "pole_2",   "pole_3",     "pole_4"}});
  model.capabilities.put(FitsMotion{{"mass", "com_height", "com_offset"}});
  model.capabilities.put(SteersBySides{});
  add_fitting(model, [](const Values& robot) {
    return power::motor_line(record_from<Parameters<double>>(robot));
  });
  return model;
}

void add_fitting(Model& model, std::function<power::MotorLine(const Values&)> line_of) {
  model.capabilities.put(
      power::driven_wheels(model.robot, {{"left", 0}, {"right", 1}}, std::move(line_of)));
  model.capabilities.put(power::fits_efforts(
      model.robot,
      {"com_height", "com_offset", "inertia_scale", "motor_scale", "free_speed", "gear_friction",
       "duty_deadband"},
      {"mass", "com_height", "com_offset", "inertia_scale", "rolling_resistance"}));
}

void complete_model(Model& model, const std::vector<std::string>& more) {
  std::vector<std::string> signals = power::wheel_signals("left");
  std::ranges::move(power::wheel_signals("right"), std::back_inserter(signals));
  // clang-format off
  signals.insert(signals.end(), {
      "saturated_ratio",
      "measured_speed_m_s", "measured_pitch_rad", "measured_pitch_rate_rad_s", "measured_yaw_rate_rad_s",
      "estimated_distance_m", "estimated_speed_m_s", "estimated_pitch_rad", "estimated_pitch_rate_rad_s",
      "estimated_yaw_rad", "estimated_yaw_rate_rad_s", "estimated_gyro_bias_rad_s",
      "reference_distance_m", "reference_yaw_rad",
      "distance_term_n_m", "speed_term_n_m", "pitch_term_n_m", "pitch_rate_term_n_m", "integral_term_n_m",
      "feed_forward_term_n_m", "balance_request_n_m",
      "yaw_rate_term_n_m", "heading_term_n_m", "steering_request_n_m",
      "lean_p_term_rad", "lean_i_term_rad", "lean_request_rad"});
  add_pid_forms(model, {
      {{"controller.angle_kp", "controller.angle_ki", "controller.angle_kd"},
       {"controller.angle_kp", "controller.angle_ki_per_sample", "controller.angle_kd_per_sample"},
       {"controller.angle_kc", "controller.angle_ti", "controller.angle_td"}},
      {{"controller.speed_kp", "controller.speed_ki"},
       {"controller.speed_kp", "controller.speed_ki_per_sample"},
       {"controller.speed_kp", "controller.speed_ti"}}});
  // clang-format on
  signals.insert(signals.end(), more.begin(), more.end());
  add_filters(model);
  add_power_parts(model, std::move(signals));
}

Model make_model() {
  Model model = make_bare_model();
  complete_model(model);
  return model;
}

}  // namespace trundle::balancer
