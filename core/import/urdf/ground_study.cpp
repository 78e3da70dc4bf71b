#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/import/draft/bases.h"
#include "core/import/urdf/draft.h"
#include "core/import/urdf/driving.h"

namespace trundle::urdf {
namespace {

using drafting::Pace;

void write_masses(Draft& draft, const Base& base) {
  const Mass& whole = base.whole;
  draft.read("yaw_inertia", whole.inertia(2, 2), "kg·m²");
  draft.read("com_height", whole.centre.z(), "m, above the floor");
  draft.read("com_offset", whole.centre.x(), "m, ahead of the middle of the wheels");
  draft.read("com_lateral", whole.centre.y(), "m, to the left");
  const auto& body = base.chassis.inertia;
  draft.read("tilt_inertia_ratio",
             std::max(0.5, (body(0, 0) + body(1, 1)) / (2 * std::max(body(2, 2), 1e-12))), "");
  // The model takes its wheels out of the whole, and must have a chassis left over.
  double spread = 0;
  for (const Wheel& wheel : base.wheels)
    spread += (wheel.centre - base.middle - whole.centre).head<2>().squaredNorm() +
              base.radius * base.radius / 4;
  const double most = std::min(0.8 * whole.inertia(2, 2) / spread,
                               0.8 * whole.kg / static_cast<double>(base.wheels.size()));
  if (base.wheel_mass >= 0.002 * whole.kg && base.wheel_mass <= most) {
    draft.read("wheel_mass", base.wheel_mass, "kg, each");
  } else {
    draft.guess("wheel_mass", std::min(std::max(base.wheel_mass, 0.03 * whole.kg), 0.8 * most),
                "kg, each");
  }
  guess_payload(draft);
}

/// Returns how it stands on them.
Poise write_casters(Draft& draft, const Base& base, Pace& pace, Notes& notes) {
  Poise poise;
  double front = 0;
  double rear = 0;
  double radius = base.radius / 3;
  for (const Caster& caster : base.casters) {
    front = std::max(front, caster.centre.x());
    rear = std::max(rear, -caster.centre.x());
    if (caster.radius > 0) radius = caster.radius;
  }
  const Vector& centre = base.whole.centre;
  const double resting = front > 0 ? centre.x() : -centre.x();  // toward a single caster
  const bool has_one = (front > 0) != (rear > 0);
  double distance = has_one ? front + rear : (front + rear) / 2;
  if (has_one && resting > 0.02 * centre.z() && resting < 0.9 * distance) {
    draft.put("casters", front > 0 ? "\"front\"" : "\"rear\"");
    pace.com_play = std::min(pace.com_play, resting / 5);
    poise = {distance - resting, resting, 1 - resting / distance};
    if (rear > 0) std::swap(poise.ahead, poise.behind);
  } else {
    if (has_one) {
      notes.warnings.emplace_back(
          "Its centre of mass is not clearly between the axle and the caster, so it "
          "would rock. The study has a caster at each end.");
    }
    if (distance == 0)
      notes.guessed.emplace_back("A caster at each end, since the file shows none.");
    draft.put("casters", "\"both\"");
    distance = std::max(distance > 0 ? distance : 0.6 * base.track, 2 * std::abs(centre.x()));
    draft.guess("caster_stiffness", 3000 * base.whole.kg, "N/m");
    poise = {distance - centre.x(), distance + centre.x(), 0.9 - std::abs(centre.x()) / distance};
  }
  draft.read_or_guess(!base.casters.empty(), "caster_distance", distance, "m");
  guess_casters(draft, radius);
  return poise;
}

void write_steering(Draft& draft, const Base& base, const Tree& tree, Pace& pace) {
  std::optional<double> stop;
  for (const Wheel& wheel : base.wheels) {
    if (!wheel.swivel) continue;
    const Joint& joint = tree[*wheel.swivel].joint;
    if (joint.lower && joint.upper && *joint.upper > *joint.lower)
      stop = std::max(std::abs(*joint.lower), std::abs(*joint.upper));
  }
  if (base.kind == "ackermann") {
    double steer = 30 * degree;
    if (stop && Span{5 * degree, 85 * degree}.contains(*stop)) {
      steer = std::atan(1 / (1 / std::tan(*stop) + base.track / (2 * base.wheelbase)));
      draft.read("max_steer", steer, "rad, midway, when the inner wheel is at its stop");
    } else {
      draft.guess("max_steer", steer, "rad");
    }
    pace.size = std::max(pace.size, 1.3 * base.wheelbase / std::tan(steer));
  } else if (stop) {
    draft.read("max_steer", *stop, "rad");
  }
  const double scrub = base.radius / 10;
  draft.guess("scrub_radius", scrub, "m");
  draft.guess("steering_torque", 3 * base.whole.kg * gravity * scrub, "N·m");
}

/// A URDF leaves out the motors. These run at about 4,800 rpm, and their rotors add a third to the
/// mass that the wheels move, which is usual for gearmotors that suit their robot.
void write_rotors(Draft& draft, const Base& base, double free_speed, double driven) {
  constexpr double motor_speed = 500;  // rad/s
  const double rolling_inertia = base.whole.kg * base.radius * base.radius;
  const double ratio = std::clamp(std::round(motor_speed / free_speed), 1.0, 500.0);
  draft.put("drive", "\"velocity\"", "each wheel holds the speed that it is given");
  draft.guess("gear_ratio", ratio, "");
  draft.guess("rotor_inertia", rolling_inertia / (3 * driven * ratio * ratio),
              "kg·m², before the gears");
  if (base.kind == "diff-drive") return;
  // A wheel with no motor would chatter if it were much lighter. A far heavier one is a
  // placeholder.
  const double least = 0.05 * rolling_inertia / static_cast<double>(base.wheels.size());
  draft.guess("wheel_inertia", std::clamp(base.wheel_inertia, least, 20 * least),
              "kg·m², without its motor");
}

/// A URDF cannot tell, but a large skid-steer mostly has a belt on each side, and a small one a
/// motor at each wheel. Returns the most that one motor must give in a turn, over its even share.
double guess_linking(Draft& draft, const Base& base) {
  const bool is_belted = base.whole.kg > 12;
  draft.copy(false, "linked_wheels", is_belted ? 1 : 0, is_belted ? "true" : "false",
             "whether a belt joins each side's wheels");
  return is_belted ? 1 : 1 + 2 * std::abs(base.whole.centre.x()) / base.wheelbase;
}

Motors write_motors(Draft& draft, const Base& base, const Pace& pace, Notes& notes) {
  constexpr double friction = 0.7;
  const double driven = base.kind == "ackermann" ? 2 : static_cast<double>(base.wheels.size());
  const double weight_torque = base.whole.kg * gravity * base.radius / driven;
  const bool skids = base.kind == "skid-steer";
  const double skidding = skids ? friction * weight_torque * skidding_share(draft) : 0;
  const double uneven = skids ? guess_linking(draft, base) : 1;
  // The guessed ranges, and the margin of `limits`, ask for about twice what skidding takes.
  const double usual_torque =
      skids ? std::max(1.2 * weight_torque, 2.2 * uneven * skidding) : 0.6 * weight_torque;
  const auto torque = draft.known_torque(usual_torque);
  draft.read_or_guess(torque.has_value(), "max_torque", torque.value_or(usual_torque),
                      "N·m a wheel");
  if (torque && *torque < 2 * skidding) {
    notes.warnings.push_back(fmt::format(
        "Skidding round takes {} of its torque at the guessed friction, so it may stall in a turn.",
        format_quantity(skidding / *torque, unit::percent, 3)));
  }
  // A robot's own speed limit leaves its motors something to steer with.
  const auto limit = base.facts.settings.speed;
  const double usual_speed = (limit ? 1.4 * *limit : 1.8 * std::sqrt(pace.size)) / base.radius;
  const auto speed = draft.known_speed();
  draft.read_or_guess(speed.has_value(), "free_speed", speed.value_or(usual_speed), "rad/s");
  write_rotors(draft, base, draft.value("free_speed"), driven);
  draft.guess("friction", friction, "");
  draft.guess("rolling_resistance", 0.02, "");
  return {draft.value("free_speed") * draft.value("wheel_radius"),
          gravity * draft.value("max_torque") / weight_torque};
}

void write_sensing(Draft& draft, const Base& base, const Pace& pace) {
  draft.guess("pose_noise", 0.01 * std::min(pace.size, 1.0), "m");
  draft.write_encoders(4096);
  const auto given = base.facts.settings.control_rate;
  if (!given) return draft.put("control_rate", "500", "Hz");
  const double rate = std::clamp(std::round(*given), 1.0, 1000.0);
  draft.read("control_rate", rate, "Hz");
  draft.read("physics_rate", rate * std::ceil(1000 / rate), "Hz");
  // A quicker drive would turn each step of the command into a jolt. A skid-steer needs a quick one
  // to overcome its tyres' scrub, and is driven more gently instead.
  if (rate < 50 && base.kind != "skid-steer") draft.guess("speed_loop_time", 1.5 / rate, "s");
}

}  // namespace

std::string ground_study(const Base& base, const Tree& tree, std::string_view robot, Notes& notes) {
  Draft draft(base, tree, robot, "route", notes);
  Pace pace(std::max(base.track, base.wheelbase));
  write_masses(draft, base);
  const Poise poise =
      base.kind == "diff-drive" ? write_casters(draft, base, pace, notes) : poise_on_wheels(base);
  if (base.kind == "ackermann" || base.kind == "swerve") write_steering(draft, base, tree, pace);
  const Motors motors = write_motors(draft, base, pace, notes);
  write_sensing(draft, base, pace);

  write_base_ranges(draft, pace);
  draft.range("friction", 0.5, 0.85);
  draft.range("motor_scale", 0.85, 1);
  draft.relative_range("rotor_inertia", 0.5, 2);
  write_driving(draft, base, {pace, poise, motors}, notes);
  return draft.finish_import();
}

}  // namespace trundle::urdf
