#include "core/export/firmware/c_controller.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/files/built_in_studies.h"
#include "core/report/words.h"
#include "core/robots/balancer/controller.h"
#include "core/robots/wheeled/differential/controller.h"
#include "core/study/guesses.h"
#include "core/study/input_error.h"
#include "core/version.h"

namespace trundle {
namespace {

std::string_view c_piece(std::string_view name) {
  return std::ranges::find(built_in_plugin(), name, &BuiltInStudy::name)->text;
}

std::string c_constant(std::string_view name, double value, std::string_view meaning) {
  std::string ascii;
  for (std::string_view rest = meaning; !rest.empty();) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> spelt{
        {{"·", "*"}, {"²", "^2"}, {"−", "-"}, {"°", "deg"}}};
    const auto* found =
        std::ranges::find_if(spelt, [&](const auto& each) { return rest.starts_with(each.first); });
    ascii += found == spelt.end() ? rest.substr(0, 1) : found->second;
    rest.remove_prefix(found == spelt.end() ? 1 : found->first.size());
  }
  return fmt::format("/* {} */\nstatic const double {} = {};\n", ascii, name, format_exact(value));
}

std::string c_constants(const Schema& schema, const Values& values,
                        std::initializer_list<std::string_view> keys) {
  std::string text;
  for (const std::string_view key : keys) {
    const std::size_t index = schema.index(key);
    text += c_constant(key, values[index],
                       fmt::format("{}: {}", schema[index].label, schema[index].help));
  }
  return text;
}

std::string balancer_in_c(const Study& study) {
  const auto nominal = record_from<balancer::Parameters<double>>(study.robot);
  if (takes_speed(nominal.drive))
    throw InputError("C is exported for a torque or a voltage drive", "robot.drive",
                     study.source.name);
  const balancer::Effort effort(nominal);
  const auto own = [&](std::initializer_list<std::string_view> keys) {
    return c_constants(study.model->controller, study.controller, keys);
  };
  const bool is_cascade = study.controller_type() == "pid";
  std::string text = fmt::format(
      "/* Effort is {}. in->trim is {} rad.\n * The study's speed is the wheels' mean, filtered by "
      "speed += {} * (sample - speed), and its\n * distance integrates that.",
      nominal.drive == DriveKind::voltage ? "a duty from -1 to 1" : "a torque in N*m",
      format_exact(balancer::trim_pitch(nominal, nominal.leg_angle)), nominal.speed_filter);
  if (nominal.imu != balancer::ImuKind::estimate) {
    const auto settings = record_from<balancer::ControllerSettings>(study.controller);
    const EstimatorGains gains = estimator_gains(settings, 1 / nominal.control_rate);
    text += fmt::format(
        " Its pitch is filtered by pitch += rate * period, and then\n * pitch += {:.6g} * "
        "(accelerometer_pitch - pitch).",
        gains.angle);
    if (gains.bias != 0)
      text += fmt::format(
          " The rate is the gyro's less a bias, which\n * gains {:.6g} times that same difference.",
          gains.bias);
  }
  text +=
      " */\n\n" +
      (is_cascade ? own({"angle_kp", "angle_ki", "angle_kd", "integral_limit", "d_filter",
                         "speed_kp", "speed_ki", "speed_kf", "max_lean"})
                  : own({"k_distance", "k_speed", "k_pitch", "k_rate", "k_command", "k_integral"}));
  text += own(
      {"k_yaw_rate", "k_heading", "distance_clamp", "heading_clamp", "pwm_range", "pwm_offset"});
  text += c_constant("effort_per_torque", effort.per_torque, "Effort for each N*m, on paper") +
          c_constant("full_effort", effort.full, "The effort that pwm_range stands for");
  text +=
      "\nstatic double clip(double value, double limit) {\n  return value < -limit ? -limit : "
      "value > limit ? limit : value;\n}\n\n";
  return text.append(c_piece(is_cascade ? "cascade" : "state_feedback"))
      .append("\n")
      .append(c_piece("balancer"));
}

std::string diff_drive_in_c(const Study& study) {
  const auto p = wheeled::parameters_from(study.model->get<wheeled::Layout>(), study.robot);
  if (takes_speed(p.drive) && study.controller_type() == "kinematic")
    return "/* Effort is a wheel's speed in rad/s, for its drive to hold. */\n\n" +
           c_constants(study.model->robot, study.robot, {"wheel_radius", "track"}) + '\n' +
           std::string(c_piece("kinematic"));
  if (p.drive != DriveKind::torque || study.controller_type() != "pi")
    throw InputError(
        "C is exported for the PI law on a torque drive, and for the kinematic one on a drive that "
        "takes a speed",
        {}, study.source.name);
  const wheeled::LadenBody<double> body(p, p.gravity);
  const auto [mass, inertia] = wheeled::differential::driven_inertias(p, body, p.geared_rotor());
  return c_constants(
             study.model->controller, study.controller,
             {"kp_speed", "ki_speed", "kp_yaw", "ki_yaw", "k_acceleration", "anti_windup"}) +
         c_constants(study.model->robot, study.robot, {"wheel_radius", "track"}) +
         c_constant("linear_damping", p.linear_damping * (body.mass / mass), "1/s, of the drag") +
         c_constant("yaw_damping", p.yaw_damping * (body.yaw_inertia / inertia), "1/s, likewise") +
         c_constant("mass", mass, "kg, with the payload on paper and the rotors") +
         c_constant("yaw_inertia", inertia, "kg*m^2, likewise") + '\n' +
         std::string(c_piece("diff_drive"));
}

}  // namespace

std::string_view controller_header() { return c_piece("trundle_controller"); }

std::string controller_in_c(const Study& study) {
  const Model& model = *study.model;
  if (model.name != "balancer" && model.name != "diff-drive") {
    throw InputError(
        fmt::format("C is exported for balancer and diff-drive, and not for {}", model.name), {},
        study.source.name);
  }
  if (study.runs_own_code())
    throw InputError("this controller is your own C already", "controller.type", study.source.name);
  for (const char* key : {"observer", "low_pass", "notch"}) {
    const auto index = model.controller.find(key);
    if (index && study.controller[*index] != model.controller[*index].nominal)
      throw InputError(
          "the exported C has no observer or filters; switch this off to export the rest",
          fmt::format("controller.{}", key), study.source.name);
  }
  const std::string guesses = guesses_caveat(study);
  const auto setting = [&](KeyRole role) { return study.controller[model.controller.index(role)]; };
  return fmt::format(
      "/* The {} controller of a {}, written by Trundle {}. C99, with no dependencies. Values are "
      "SI.\n"
      " * Call trundle_controller_step at {:g} Hz, with commands that change by no more than\n * "
      "{:g} m/s^2 and {:g} rad/s^2.{} */\n\n{}\n{}\n"
      "int trundle_controller_version(void) {{ return TRUNDLE_CONTROLLER_VERSION; }}\n",
      study.controller_type(), model.name, version(),
      study.robot[model.robot.index(KeyRole::control_rate)], setting(KeyRole::acceleration),
      setting(KeyRole::yaw_acceleration), guesses.empty() ? "" : "\n * " + as_sentence(guesses),
      controller_header(),
      model.name == "balancer" ? balancer_in_c(study) : diff_drive_in_c(study));
}

}  // namespace trundle
