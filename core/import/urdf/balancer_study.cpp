#include <fmt/format.h>

#include <algorithm>

#include "core/import/draft/balancers.h"
#include "core/import/urdf/draft.h"

namespace trundle::urdf {
namespace {

/// m, of the body's centre of mass above the axle, when it balances
double balanced_height(const Base& base) {
  return std::hypot(base.chassis.centre.x(), base.chassis.centre.z() - base.radius);
}

/// The built-in balancer's design is carried over too.
struct BalancerScale : drafting::Similarity {
  explicit BalancerScale(const Base& base)
      : Similarity(balanced_height(base) + base.radius),
        height(balanced_height(base)),
        torque(base.whole.kg * base.radius / (2.5 * 0.05)),
        // Without a gearbox's inertia, a wheel spins up faster than a sampled loop can follow.
        wheel_inertia(
            std::max(base.wheel_inertia, 0.035 * base.whole.kg * base.radius * base.radius)) {}

  double height, torque;
  double wheel_inertia;  ///< kg·m²
};

/// m/s², at a steady lean of 4°
double leaning_acceleration(const Base& base, const BalancerScale& scale) {
  const double toppling = base.chassis.kg * scale.height;
  const double rolling = base.whole.kg * base.radius + 2 * scale.wheel_inertia / base.radius;
  return 4 * degree * gravity * toppling / (rolling + toppling);
}

void write_balancer_body(Draft& draft, const Base& base, const BalancerScale& scale, Notes& notes) {
  const Mass& body = base.chassis;
  const double lean = std::atan2(body.centre.x(), body.centre.z() - base.radius);
  if (std::abs(lean) > 0.1 * degree) {
    notes.read.push_back(
        fmt::format("It balances leaning {} by {}. The study measures pitch from there.",
                    lean > 0 ? "back" : "forward", format_quantity(std::abs(lean), unit::deg, 3)));
  }
  draft.read("com_height", scale.height, "m, of the body's centre of mass above the axle");
  draft.read("com_lateral", body.centre.y(), "m");
  const double diagonal = 12 * body.inertia(1, 1) / body.kg;  // squared
  const double along =
      std::clamp(diagonal / 2 + 6 * (body.inertia(2, 2) - body.inertia(0, 0)) / body.kg,
                 0.05 * diagonal, 0.95 * diagonal);
  draft.read("inertia_length", std::sqrt(along), "m; a box with the body's pitch inertia");
  draft.read("inertia_height", std::sqrt(diagonal - along), "m");
  draft.read("yaw_inertia_ratio", body.inertia(2, 2) / std::max(body.inertia(1, 1), 1e-12), "");
  draft.read("leg_length", 0, "any legs are locked, and part of the body");
  const bool has_mass = base.wheel_mass > 0;
  draft.read_or_guess(has_mass, "wheel_mass", has_mass ? base.wheel_mass : 0.03 * base.whole.kg,
                      "kg, each");
  draft.guess("wheel_inertia", scale.wheel_inertia, "kg·m², with motor and gearbox");
  draft.guess("wheel_side_inertia",
              std::max(base.wheel_mass, 0.03 * base.whole.kg) * base.radius * base.radius / 4,
              "kg·m²");
  const double width = base.wheels[0].width;
  draft.guess("wheel_width", std::min(width > 0 ? width : base.radius / 2, base.track / 2), "m");
  draft.guess("body_length", std::min(std::sqrt(along), scale.height),
              "m; the shell that must not touch");
  draft.guess("body_width", 0.7 * base.track, "m");
  draft.guess("body_height", std::min(std::sqrt(diagonal - along), 1.6 * scale.height), "m");
  draft.guess("body_rise", 0, "m");
}

void write_balancer_controller(Draft& draft, const Base& base, const BalancerScale& scale,
                               double acceleration) {
  draft.table("controller", "A start, scaled from the built-in balancer. `tune` improves it.");
  draft.put("type", "\"lqr\"");
  draft.number("q_distance", 64 / (scale.length * scale.length));
  draft.number("q_speed", 12 / scale.length);
  draft.number("q_pitch", 120);
  draft.number("q_rate", 0.5 * scale.length);
  draft.number("r_torque", 6 / (scale.torque * scale.torque));
  const double turning = turning_inertia(draft, base.whole.inertia(2, 2), scale.wheel_inertia);
  draft.number("k_yaw_rate", 40 * turning);
  // Wide tyres on a narrow track stick when the heading is still far off, unless this is stiff.
  const double scrubbing = draft.value("friction") * base.whole.kg * gravity *
                           draft.value("wheel_width") / 4 * base.radius / base.track;
  draft.number("k_heading", std::clamp(scrubbing / (2 * degree), 200 * turning, 1000 * turning));
  draft.number("acceleration", acceleration, "m/s²");
  draft.number("yaw_acceleration", 3 / scale.length, "rad/s²");
  draft.number("distance_clamp", 0.2 * scale.length, "m");
}

void write_balancer_scenarios(Draft& draft, const BalancerScale& scale, const drafting::Gait& gait,
                              double strength) {
  draft.start_gates();
  draft.number("pitch", 12 * degree, "rad");
  draft.number("speed", 0.65 * scale.time, "m/s");
  draft.number("endpoint", 0.12 * std::max(scale.length, 0.5), "m");
  draft.number("travel", 0.35 * scale.length, "m, with no command");
  draft.number("recovery", 3 * scale.slow, "s, after a push");

  write_release(draft, 0.035, scale);
  write_push(draft, 0.2 * scale.time * strength, 0.2, scale);
  write_cruise(draft, "forward", gait, scale);
  write_turn(draft, gait, scale);
}

}  // namespace

std::string balancer_study(const Base& base, const Tree& tree, std::string_view robot,
                           Notes& notes) {
  const BalancerScale scale(base);
  Draft draft(base, tree, robot, "balance", notes);
  write_balancer_body(draft, base, scale, notes);
  // At the default currents, the drive's limit is this share of the stall torque.
  constexpr double limit_share = (2.5 - 0.2) / (5.5 - 0.2);
  const double usual_torque = 0.6 * scale.torque;
  const double torque = draft.known_torque(usual_torque).value_or(usual_torque);
  draft.read_or_guess(base.facts.data_sheet.torque.has_value(), "stall_torque",
                      torque / limit_share,
                      fmt::format("so that the current limit gives {:.3g} N·m", torque));
  const double usual_speed = 1.75 * scale.time / base.radius;
  const auto known_speed = draft.known_speed();
  const double speed = known_speed.value_or(usual_speed);
  draft.read_or_guess(known_speed.has_value(), "free_speed", speed, "rad/s");
  draft.guess("torque_deadband", 0.01 * std::min(torque, usual_torque), "N·m");
  draft.guess("friction", 0.65, "");
  draft.write_encoders(4000 * std::ceil(base.radius / 0.05));

  write_balancer_ranges(draft);
  draft.range("motor_scale", 0.85, 1);
  draft.range("sensor_delay", 0.002, 0.006);
  const double strength = std::min({1.0, torque / usual_torque, speed / usual_speed});
  const drafting::Gait gait{speed * base.radius, strength * leaning_acceleration(base, scale), 0.4};
  write_balancer_controller(draft, base, scale, gait.acceleration);
  write_balancer_scenarios(draft, scale, gait, strength);
  return draft.finish_import();
}

}  // namespace trundle::urdf
