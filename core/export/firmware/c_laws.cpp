#include "core/export/firmware/c_laws.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numbers>

#include "core/control/control_period.h"
#include "core/files/files.h"
#include "core/report/words.h"
#include "core/robots/balancer/controller.h"
#include "core/robots/balancer/model.h"
#include "core/robots/legged/model.h"
#include "core/robots/legged/parameters.h"
#include "core/robots/teaching/cart_pole/parameters.h"
#include "core/robots/teaching/oscillator/parameters.h"
#include "core/robots/wheeled/base/settings.h"
#include "core/robots/wheeled/differential/controller.h"
#include "core/robots/wheeled/kinematics.h"
#include "core/study/guesses.h"
#include "core/study/input_error.h"
#include "core/version.h"

namespace trundle {
namespace {

using NumberRows = std::vector<std::vector<double>>;

double period_of(const Study& study) { return control_period_of(study.model->robot, study.robot); }

void offer_gains(const Study& study, std::initializer_list<std::string_view> keys, CTemplate& c) {
  c.gains(study.model->controller, study.controller, keys);
}

void describe_filters(const FilterSettings& s, double period, CTemplate& c) {
  const FilterGains gains = filter_gains(s, period);
  c.set("notch", s.notch);
  c.set("low_pass", s.low_pass != FilterSettings::LowPass::none);
  c.set("second_order", s.low_pass == FilterSettings::LowPass::second_order);
  c.gain("cut_off", gains.cut_off,
         fmt::format("Of the low-pass filter: tan(pi * {:g} Hz * period)", s.low_pass_frequency));
  c.gain("notch_centre", gains.notch,
         fmt::format("Of the notch: tan(pi * {:g} Hz * period)", s.notch_frequency));
  c.gain("notch_damping", gains.notch_damping,
         fmt::format("Its width: tan(pi * {:g} Hz * period) * (notch_centre + 1 / notch_centre)",
                     s.notch_width));
  c.gain("notch_depth", gains.notch_depth, "The share that it takes out at its frequency");
  c.figure("butterworth_damping", std::numbers::sqrt2, "Twice the low-pass filter's damping ratio");
}

void describe_observer(const ObserverModel& model, std::initializer_list<std::string_view> states,
                       CTemplate& c) {
  const auto square = [&](const auto& whole) {
    NumberRows rows;
    for (const ObserverModel::Row& row : std::span(whole).first(states.size()))
      rows.emplace_back(row.begin(), row.begin() + std::ssize(states));
    return rows;
  };
  c.set("observer", model.is_on);
  c.word("state_count", std::to_string(states.size()));
  c.word("state_names", fmt::format("{}", fmt::join(std::span(states), ", ")));
  c.table("observer_a", square(model.a),
          "The observer's model: next state = a * state + b * input");
  c.list("observer_b", std::span(model.b).first(states.size()), "That b");
  c.table("observer_c", square(model.c), "The sensors read c * state");
  c.table("observer_gain", square(model.gain), "What each surprise in a reading adds to the state");
  c.figure("observer_response", model.response,
           "The share of a change in the request that arrives in one period");
}

void describe_drive(const DriveOnPaper& drive, CTemplate& c) {
  const bool is_duty = drive.kind == DriveKind::voltage;
  c.set(fmt::format("{}_drive", drive_kinds.at(static_cast<std::size_t>(drive.kind))));
  c.set("drive_reports", drive.kind == DriveKind::torque || drive.kind == DriveKind::velocity);
  c.word("full_effort", c.literal(drive.full()));
  c.word("effort", is_duty ? "a duty from -1 to 1" : "a torque in N*m");
  if (takes_speed(drive.kind)) c.word("effort", "a wheel's speed in rad/s");
  c.figure("drive_lag", drive.lag, "s, of the drive's own speed loop");
  c.figure("back_emf", drive.motor.back_emf, "N*m that a motor loses for each rad/s");
  c.figure("torque_per_duty", drive.torque_per_duty, "N*m of a motor at rest, at a full duty");
}

void describe_estimator(const balancer::ControllerSettings& s, double period, CTemplate& c) {
  using enum EstimatorSettings::Type;
  c.set("mahony", s.estimator == mahony);
  c.set("learns_bias", c.has("fuses") && s.estimator != complementary);
  if (s.estimator != kalman) return;
  const EstimatorGains gains = estimator_gains(s, period);
  c.gain(
      "kalman_angle_gain", gains.angle,
      fmt::format("The gain that a Kalman filter settles at, with Q = {:g} and {:g}, and R = {:g}",
                  s.kalman_q_angle, s.kalman_q_bias, s.kalman_r));
  c.gain("kalman_bias_gain", gains.bias, "The same for the gyro's bias, 1/s");
}

void describe_balancer(const Study& study, const balancer::Parameters<double>& p, CTemplate& c) {
  const auto s = record_from<balancer::ControllerSettings>(study.controller);
  const balancer::Effort effort(p);
  const balancer::WheelResponse response = balancer::wheel_response(p);
  const bool is_cascade = s.type == balancer::ControllerSettings::Type::pid;
  c.set("balances");
  if (p.imu != balancer::ImuKind::estimate) c.set("fuses");
  c.set("cascade", is_cascade);
  c.set("integrates", !is_cascade && s.k_integral != 0);
  c.set("asks_speed", takes_speed(p.drive));
  c.word("law_limit", takes_speed(p.drive) ? "full_effort" : "limit");
  offer_gains(
      study,
      {"k_distance",    "k_speed",   "k_pitch",    "k_rate",         "k_command", "k_integral",
       "angle_kp",      "angle_ki",  "angle_kd",   "integral_limit", "d_filter",  "speed_kp",
       "speed_ki",      "speed_kf",  "max_lean",   "k_yaw_rate",     "k_heading", "distance_clamp",
       "heading_clamp", "pwm_range", "pwm_offset", "filter_time",    "mahony_kp", "mahony_ki"},
      c);
  c.gains(study.model->robot, study.robot, {"speed_filter"});
  c.figures(study.model->robot, study.robot, {"wheel_radius"});
  c.figure("effort_per_torque", effort.per_torque, "Effort for each N*m");
  c.figure("full_effort", effort.full, "The effort that pwm_range stands for");
  c.figure("degrees_per_radian", 1 / degree, "The cascade's gains are in degrees");
  c.figure("gaining_per_lean", response.per_lean, "rad/s^2 of the wheels for each radian of lean");
  c.figure("gaining_per_torque", response.per_torque, "The same for each N*m on both wheels");
  c.figure("gaining_per_steering", response.per_steering,
           "The same for each N*m more on one wheel, and less on the other");
  describe_estimator(s, period_of(study), c);
  describe_drive(DriveOnPaper(p, response.wheel), c);
  describe_observer(balancer::observer_model(p, s, period_of(study)),
                    {"distance", "speed", "lean", "pitch rate"}, c);
  describe_filters(s.filters, period_of(study), c);
}

void describe_legs(const Study& study, const legged::Parameters<double>& p, CTemplate& c) {
  const auto s = record_from<legged::ControllerSettings>(study.controller);
  c.set("legs");
  c.set("levels", s.levelling);
  c.set("subtracts_trim_rate", s.trim_rate);
  offer_gains(study,
              {"leg_speed", "trim_filter", "level_time", "tall_distance", "tall_speed",
               "tall_pitch", "tall_rate", "low_distance", "low_speed", "low_pitch", "low_rate"},
              c);
  c.figures(study.model->robot, study.robot,
            {"track", "leg_length", "leg_tall_angle", "leg_low_angle"});
  c.figure("fold_sign", p.fold_sign(), "1 if folding a leg moves the body forward, and -1 if back");
  c.figure("hip_to_com_ahead", -p.leg_length * std::sin(p.leg_reference_angle),
           "m from the hips to the centre of mass, the way that folding moves the body");
  c.figure("hip_to_com_up", p.com_height - p.leg_length * std::cos(p.leg_reference_angle),
           "The same, upward");
}

/// What the differential drive and the bases share.
void describe_wheeled(const Study& study, const wheeled::Parameters<double>& p,
                      const wheeled::CommonSettings& s, CTemplate& c) {
  using enum wheeled::CommonSettings::Type;
  const DriveOnPaper drive(p, wheeled::wheel_on_paper(p));
  // A base's other laws see only its wheels.
  const bool sees_body = s.type == pi || (s.type == wheel_pid && p.layout->has_casters());
  c.set("pi", s.type == pi);
  c.set("kinematic", s.type == kinematic);
  c.set("wheel_pid", s.type == wheel_pid);
  c.set("true_feedback", sees_body && s.feedback == wheeled::Feedback::truth);
  c.set("gyro", sees_body && s.feedback == wheeled::Feedback::encoders_and_gyro);
  c.set("asks_speed", s.type == pi && takes_speed(p.drive));
  c.set("brakes");
  offer_gains(study,
              {"kp", "ki", "kp_speed", "ki_speed", "kp_yaw", "ki_yaw", "k_acceleration", "wheel_kf",
               "wheel_kp", "wheel_ki", "wheel_kd", "wheel_filter", "pwm_range", "pwm_offset",
               "top_wheel_speed", "park_after"},
              c);
  c.figures(study.model->robot, study.robot, {"wheel_radius", "track", "free_speed"});
  c.figure("full_effort", drive.full(), "The effort that pwm_range stands for");
  c.figure("crawl", 0.05, "rad/s; pwm_offset fades out under this, to leave a resting wheel alone");
  describe_drive(drive, c);
  describe_filters(s.filters, period_of(study), c);
}

void describe_diff_drive(const Study& study, const wheeled::Parameters<double>& p, CTemplate& c) {
  const auto s = record_from<wheeled::differential::ControllerSettings>(study.controller);
  describe_wheeled(study, p, s, c);
  const wheeled::LadenBody<double> body(p, p.gravity);
  const auto [mass, inertia] = wheeled::differential::driven_inertias(p, body, p.geared_rotor());
  // A drive that holds a speed overcomes the drag itself.
  const double drags = takes_speed(p.drive) ? 0 : 1;
  c.set("anti_windup", s.anti_windup);
  c.figure("mass", mass, "kg, with the payload and the rotors");
  c.figure("yaw_inertia", inertia, "kg*m^2, likewise");
  c.figure("linear_drag", drags * p.linear_damping * (body.mass / mass), "1/s, to feed forward");
  c.figure("yaw_drag", drags * p.yaw_damping * (body.yaw_inertia / inertia), "1/s, likewise");
}

void name_wheels(const wheeled::Layout& layout, CTemplate& c) {
  const auto name = [&](const std::string& which, auto is_one) {
    std::vector<std::string_view> names;
    for (const wheeled::Mount& mount : layout.wheels) {
      if (is_one(mount)) names.push_back(mount.name);
    }
    c.word(which + "_count", std::to_string(names.size()));
    c.word(which + "_names",
           fmt::format("{}: {}", which == "wheel" ? "in order" : which, fmt::join(names, ", ")));
  };
  name("wheel", [](const wheeled::Mount& /*mount*/) { return true; });
  name("driven", [](const wheeled::Mount& mount) { return mount.is_driven; });
  name("steered", [](const wheeled::Mount& mount) { return mount.is_steered; });
}

void describe_kinematics(const wheeled::Parameters<double>& p, double track_factor, CTemplate& c) {
  const wheeled::Layout& layout = *p.layout;
  const wheeled::Kinematics<double> kinematics(p, track_factor);
  NumberRows rolling;
  std::vector<double> ahead;
  std::vector<double> left;
  ThreeByThree<double> normal{};
  for (std::size_t i = 0; i < kinematics.size(); ++i) {
    rolling.emplace_back(kinematics.rolling(i).begin(), kinematics.rolling(i).end());
    ahead.push_back(kinematics.across(i)[2]);
    left.push_back(-kinematics.rolling(i)[2]);
    add_square(normal, kinematics.rolling(i), 1.0);
    if (layout.steers()) add_square(normal, kinematics.across(i), 1.0);
  }
  if (layout.steering == wheeled::Steering::skid) normal[1][1] += 1;
  NumberRows fitting;
  for (const Three<double>& row : symmetric_inverse(normal))
    fitting.emplace_back(row.begin(), row.end());
  c.table("fitting", fitting,
          "The inverse of the normal matrix, for the twist with the least slip");
  if (!layout.steers()) {
    return c.table("rolling", rolling,
                   layout.steering == wheeled::Steering::skid
                       ? fmt::format("A wheel's rim speed is its row times the twist; the track "
                                     "counts {:g} times over, for the skidding",
                                     track_factor)
                       : "A wheel's rim speed is its row times the twist");
  }
  c.list("wheel_x", ahead, "m, of each wheel ahead of the point whose twist is commanded");
  c.list("wheel_y", left, "The same, to the left");
  c.figure("most_curvature", kinematics.most_curvature(), "1/m, of the tightest turn");
  c.figure("steering_stop", layout.is_holonomic() ? p.max_steer : std::numbers::pi / 2,
           "rad; past this, a wheel turns the other way round");
  c.figure("half_turn", std::numbers::pi, "rad");
  c.figure("still_speed", 1e-3, "m/s; a slower wheel is not steered");
  c.figure("tiny_speed", 1e-9, "m/s, in place of zero as a divisor");
  c.figure("resting_twist", 1e-4, "A smaller twist counts as rest");
}

void describe_base(const Study& study, const wheeled::Parameters<double>& p, CTemplate& c) {
  const wheeled::Layout& layout = *p.layout;
  const auto s = record_from(study.controller, wheeled::base::ControllerSettings::blank(layout));
  describe_wheeled(study, p, s, c);
  c.set("steers", layout.steers());
  c.set("holonomic", layout.is_holonomic());
  c.set("ackermann", layout.steering == wheeled::Steering::ackermann);
  c.set("swerve", layout.steering == wheeled::Steering::swerve);
  c.figure("laden_inertia", wheeled::wheel_on_paper(p).laden_inertia,
           "kg*m^2 that one wheel moves");
  name_wheels(layout, c);
  describe_kinematics(p, s.track_factor, c);
}

void describe_cart_pole(const Study& study, CTemplate& c) {
  const auto p = record_from<cart_pole::Parameters<double>>(study.robot);
  const auto s = record_from<cart_pole::ControllerSettings>(study.controller);
  offer_gains(study, {"k_position", "k_angle", "k_velocity", "k_rate", "k_integral"}, c);
  c.word("full_effort", c.literal(p.most_effort));
  describe_observer(cart_pole::observer_model(p, s, p.time_step),
                    {"position", "angle", "velocity", "rate"}, c);
  describe_filters(s.filters, p.time_step, c);
}

template <bool Swings>
void describe_oscillator(const Study& study, CTemplate& c) {
  const auto p = record_from<oscillator::Parameters<double, Swings>>(study.robot);
  const auto s = record_from<oscillator::ControllerSettings<Swings>>(study.controller);
  c.set("slews", false);
  c.set("swings", Swings);
  c.set("feeds_forward", s.feed_forward);
  offer_gains(study, {"kp", "ki", "kd"}, c);
  c.word("full_effort", c.literal(p.most_effort));
  c.figure("stiffness", p.stiffness(), Swings ? "N*m that hold it level" : "N/m, of the spring");
  describe_observer(oscillator::observer_model(p, s, p.time_step), {"position", "velocity"}, c);
  describe_filters(s.filters, p.time_step, c);
}

std::string_view describe_law(const Study& study, CTemplate& c) {
  const Model& model = *study.model;
  if (model.has<legged::HasLegs>()) {
    const auto p = record_from<legged::Parameters<double>>(study.robot);
    describe_balancer(study, p.pinned(), c);
    describe_legs(study, p, c);
    return "balancer";
  }
  if (model.has<balancer::Balances>()) {
    const auto p = record_from<balancer::Parameters<double>>(study.robot);
    describe_balancer(study, p, c);
    c.gain("trim", balancer::trim_pitch(p, p.leg_angle), "rad, the pitch at which it balances");
    return "balancer";
  }
  if (model.has<wheeled::Layout>()) {
    const auto p = record_from(study.robot, wheeled::Parameters<double>::blank(model));
    (p.layout->has_casters() ? describe_diff_drive : describe_base)(study, p, c);
    return p.layout->has_casters() ? "diff_drive" : "base";
  }
  if (model.name == "cart-pole") {
    describe_cart_pole(study, c);
    return "cart_pole";
  }
  if (model.name != "pendulum" && model.name != "mass-spring-damper")
    throw InputError(fmt::format("a {} has no controller in C", model.name), {}, study.source.name);
  (model.name == "pendulum" ? describe_oscillator<true> : describe_oscillator<false>)(study, c);
  return "oscillator";
}

void describe_origin(const Study& study, CTemplate& c) {
  std::string remarks;
  for (const std::string& clause : {study.description, guesses_caveat(study)}) {
    if (!clause.empty()) remarks += fmt::format(" * {}\n", comment_text(as_sentence(clause)));
  }
  c.word("remarks", remarks);
  c.word("study", comment_text(path_text(path_from(study.source.name).filename())));
  c.word("type", std::string(study.controller_type()));
  c.word("model", std::string(study.model->name));
  c.word("version", std::string(version()));
  c.word("rate", fmt::format("{:g}", 1 / period_of(study)));
}

}  // namespace

std::string_view describe_controller(const Study& study, CTemplate& c) {
  if (study.runs_own_code()) {
    throw InputError("this controller is your own code already; choose a built-in type to export",
                     "controller.type", study.source.name);
  }
  describe_origin(study, c);
  c.figure("period", period_of(study), "s between steps");
  c.set("slews");
  const std::string_view law = describe_law(study, c);
  offer_gains(study, {"acceleration", "braking", "yaw_acceleration"}, c);
  return law;
}

}  // namespace trundle
