#include "core/import/urdf/driving.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace trundle::urdf {
namespace {

class Driving {
 public:
  Driving(Draft& draft, const Base& base, const Build& build, Notes& notes)
      : draft_(&draft),
        base_(&base),
        notes_(&notes),
        pace_(build.pace),
        poise_(build.poise),
        motors_(build.motors) {}

  void write() {
    draft_->table("controller", "It turns each command into wheel speeds, as ros2_control does.");
    draft_->put("type", "\"kinematic\"");
    draft_->put("feedback", "\"encoders+gyro\"", "for its odometry");
    if (skids()) write_track_factor();
    choose_pace();
    const drafting::Bounds bounds = choose_bounds();
    write_following(*draft_, pace_, bounds);
    draft_->number("lateral_acceleration", lateral_acceleration(), "m/s²");
    if (settings().command_rate)
      draft_->number("follower_rate", std::clamp(*settings().command_rate, 1.0, 1000.0), "Hz");

    write_base_gates(*draft_, pace_);
    write_route(*draft_, pace_, bounds);
    write_drive(*draft_, pace_, "straight", "Away, along and to a stop", pace_.speed, 0);
    write_hard_stop(*draft_, pace_, motors_.top_speed);
    write_arc(bounds);
    if (base_->kind != "ackermann") write_spin(bounds);
  }

 private:
  // Of what would just slide or tip the robot on paper. The ranges take up most of the rest.
  static constexpr double borne = 0.4;

  const Settings& settings() const { return base_->facts.settings; }
  bool skids() const { return base_->kind == "skid-steer"; }
  double height() const { return std::max(base_->whole.centre.z(), 0.005); }
  /// m/s²; rollers give only part of their grip in any one direction.
  double grip() const {
    const bool has_rollers = base_->kind == "mecanum" || base_->kind == "omni";
    return gravity * draft_->value("friction") * (has_rollers ? 0.6 : 1);
  }
  /// m/s², with its weight thrown toward an edge this far off. Its rotors take part of the thrust.
  double bearable(double to_edge, double to_other_edge) const {
    // When the ramp ends, the speed loop's overshoot throws its weight the other way.
    to_edge = std::min(to_edge, 5 * to_other_edge);
    // A quick drive takes each step of a slow controller's ramp in about 30 ms.
    const double smoothness =
        skids() ? std::min(1.0, 0.03 * settings().control_rate.value_or(HUGE_VAL)) : 1;
    return borne * smoothness *
           std::min({gravity * to_edge / height(), grip() * poise_.driven_share, motors_.thrust});
  }
  double lateral_acceleration() const {
    // A caster's share of the weight stands on a point, but a car's front wheels stand wide.
    const double on_the_track = base_->kind == "ackermann" ? 1 : poise_.driven_share;
    const double to_edge = base_->track / 2 * on_the_track * (base_->kind == "omni" ? 0.5 : 1);
    return std::min(1.0, borne * std::min(gravity * to_edge / height(), grip()));
  }
  /// m/s at the outer rims, for each rad/s.
  double turning_arm() const {
    if (base_->kind == "mecanum") return (base_->track + base_->wheelbase) / 2;
    if (base_->kind == "swerve") return std::hypot(base_->track, base_->wheelbase) / 2;
    return track_factor_ * base_->track / 2;
  }

  /// rad/s². Turning tips nothing, so only the grip and the motors count.
  double bearable_turning() const {
    const double gyration = base_->whole.inertia(2, 2) / base_->whole.kg;  // squared
    // A car is turned by its tyres' side forces, and not by its motors.
    if (base_->kind == "ackermann") return borne * grip() * base_->wheelbase / 2 / gyration;
    const double push =
        borne * std::min(grip() * poise_.driven_share, motors_.thrust) / (skids() ? 2 : 1);
    return push * std::min(base_->track / 2 / gyration, 1 / turning_arm());
  }

  /// The robot's own limit if it has one, but no more than `most`; otherwise `usual`.
  double limit(std::string_view name, std::optional<double> own, double usual, double most,
               Unit unit) {
    if (own && *own > 1.01 * most) {
      notes_->guessed.push_back(
          fmt::format("A limit on {} of {}, since its own {} is more than it is likely to bear.",
                      name, format_quantity(most, unit, 3), format_quantity(*own, unit, 3)));
    }
    return std::max(0.001, std::min(own.value_or(usual), most));
  }

  void write_track_factor() {
    track_factor_ = skid_track_factor(*draft_);
    const auto own = settings().separation_multiplier;
    if (own && std::abs(*own / track_factor_ - 1) < 0.08) {
      track_factor_ = *own;
      return write_skidding(*draft_, track_factor_, "its controller's multiplier");
    }
    if (own) {
      notes_->warnings.push_back(fmt::format(
          "Its controller takes the track for {:.3g} times the real one, but the simulated tyres "
          "turn it as if that were {:.3g}. The study's track_factor is the latter.",
          *own, track_factor_));
    }
    write_skidding(*draft_, track_factor_);
  }

  void choose_pace() {
    pace_.speed = std::min(
        {0.6 * std::sqrt(pace_.size), motors_.top_speed / 2, settings().speed.value_or(HUGE_VAL)});
    const double forward = bearable(poise_.behind, poise_.ahead);
    const double backward = bearable(poise_.ahead, poise_.behind);
    pace_.acceleration = limit("acceleration", settings().acceleration,
                               std::min(0.5, 0.7 * forward), forward, unit::m_s2);
    pace_.braking = limit("braking", settings().deceleration, backward, backward, unit::m_s2);
  }

  drafting::Bounds choose_bounds() {
    drafting::Bounds bounds(pace_);
    const double rims = 0.75 * motors_.top_speed;  // up to which the motors have all their torque
    bounds.speed = limit("speed", settings().speed, pace_.speed, rims, unit::m_s);
    bounds.turn_rate = limit("turn rate", settings().turn_rate, 1.5 / std::sqrt(pace_.size),
                             std::min(rims / turning_arm(), fastest_command), unit::rad_s);
    const double most = bearable_turning();
    bounds.yaw_acceleration = limit("yaw acceleration", settings().turn_acceleration,
                                    std::min(1.5 / pace_.size, 0.7 * most), most, unit::rad_s2);
    return bounds;
  }

  /// A quarter circle, between a start and a stop in a straight line.
  void write_arc(const drafting::Bounds& bounds) {
    const double radius = 1.5 * pace_.size;
    const double speed = std::min({pace_.speed, bounds.turn_rate * radius,
                                   std::sqrt(lateral_acceleration() * radius),
                                   0.7 * motors_.top_speed / (1 + turning_arm() / radius)});
    const double starting = speed / pace_.acceleration + 0.5;
    const double turning = std::numbers::pi / 2 * radius / speed;
    const double moving = starting + turning + speed / radius / bounds.yaw_acceleration;
    draft_->scenario("arc", "A quarter circle to the left, on the move",
                     moving + speed / pace_.braking + 2);
    draft_->put("commands",
                fmt::format("[\n  {},\n  {},\n]", drafting::command_text(0, moving, speed, 0),
                            drafting::command_text(starting, turning, speed, speed / radius)));
  }

  void write_spin(const drafting::Bounds& bounds) {
    const double quarter = std::numbers::pi / 2;
    const double rate = std::min({bounds.turn_rate, motors_.top_speed / 2 / turning_arm(),
                                  std::sqrt(quarter * bounds.yaw_acceleration)});
    const double turning = quarter / rate;
    const double stopping = rate / bounds.yaw_acceleration;
    const double back = 0.2 + turning + stopping;
    draft_->scenario("spin",
                     "On the spot, a quarter turn to the left and then a half turn to the right",
                     back + 2 * turning + stopping + 1);
    draft_->put("commands",
                fmt::format("[\n  {},\n  {},\n]", drafting::command_text(0.2, turning, 0, rate),
                            drafting::command_text(back, 2 * turning, 0, -rate)));
  }

  Draft* draft_;
  const Base* base_;
  Notes* notes_;
  drafting::Pace pace_;
  Poise poise_;
  Motors motors_;
  double track_factor_ = 1;
};

}  // namespace

Poise poise_on_wheels(const Base& base) {
  Poise poise;
  // With its weight right over an axle, it still needs a pace to be tried at.
  poise.ahead = poise.behind = 0.05 * base.wheelbase;
  for (const Wheel& wheel : base.wheels) {
    const double ahead = (wheel.centre - base.middle - base.whole.centre).x();
    poise.ahead = std::max(poise.ahead, ahead);
    poise.behind = std::max(poise.behind, -ahead);
  }
  // A car brakes on its rear wheels, and braking unloads them.
  if (base.kind == "ackermann")
    poise.driven_share = poise.ahead / (base.wheelbase + 0.3 * base.whole.centre.z());
  return poise;
}

void write_driving(Draft& draft, const Base& base, const Build& build, Notes& notes) {
  Driving(draft, base, build, notes).write();
}

}  // namespace trundle::urdf
