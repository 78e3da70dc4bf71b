#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/import/described/robot_draft.h"
#include "core/import/described/sheets.h"
#include "core/import/draft/bases.h"

namespace trundle::described {
namespace {

class BaseDraft {
 public:
  explicit BaseDraft(const Description& description)
      : description_(&description),
        stance_(description.kind->stance),
        mass_(*description.mass),
        radius_(*description.wheel_diameter / 2),
        track_(*description.track),
        length_(description.wheelbase.value_or(
            has_caster() ? 0.7 * track_ : std::max(0.8 * track_, 2.2 * radius_))),
        height_(
            description.com_height.value_or(std::max(radius_, 0.25 * std::min(track_, length_)))),
        pace_(std::max(track_, length_)),
        draft_(start_draft(description, "route")),
        sheets_(description, draft_.model(),
                {(stance_ == Stance::skids ? 2 : 1.2) * weight_torque(),
                 1.6 * std::sqrt(pace_.size) / radius_}),
        top_speed_(sheets_.free_speed() * radius_) {}

  RobotDraft write() {
    write_body();
    // In a skidding bend, the outer wheels run far ahead of the robot.
    pace_.speed =
        std::min(0.6 * std::sqrt(pace_.size), top_speed_ / (stance_ == Stance::skids ? 3 : 2));
    pace_.acceleration = std::clamp(spare_acceleration() / 2, 0.2, std::max(0.2, braking() / 2));
    pace_.braking = braking();
    write_base_ranges(draft_, pace_);
    draft_.relative_range("friction", 0.75, 1.2);
    draft_.relative_range("rolling_resistance", 0.5, 1.5);
    sheets_.write_ranges(draft_);
    RobotDraft made{
        .proposals = {proposals()}, .top_speed = top_speed_, .shortfalls = shortfalls()};
    write_controller(made.proposals[0][0]);
    write_base_gates(draft_, pace_);
    sheets_.write_gates(draft_);
    write_scenarios();
    made.text = draft_.finish();
    return made;
  }

 private:
  using Stance = Kind::Stance;
  static constexpr double caster_load = 0.3;  // of the weight
  static constexpr double rolling = 0.02;
  static constexpr double grade = 5 * degree;

  bool has_caster() const { return stance_ == Stance::casters; }
  double motors() const { return description_->kind->motors; }
  double friction() const { return stance_ == Stance::rollers ? 0.45 : 0.7; }
  double wheel_mass() const { return 0.06 * mass_ / motors(); }
  double wheel_inertia() const { return wheel_mass() * radius_ * radius_ / 2; }
  /// N·m, of a wheel's share of the weight at its rim.
  double weight_torque() const { return mass_ * gravity * radius_ / motors(); }
  /// kg·m², that one motor moves.
  double laden_inertia() const {
    return mass_ * radius_ * radius_ / motors() + wheel_inertia() + sheets_.geared_rotor();
  }
  /// m/s², that the motors have left at half of top speed.
  double spare_acceleration() const {
    return (sheets_.torque_at(sheets_.free_speed() / 2) - rolling * weight_torque()) * radius_ /
           laden_inertia();
  }
  /// m/s²: the hardest that leaves it a reserve against sliding and against tipping.
  double braking() const {
    const double tipping = (has_caster() ? caster_load : 0.5) * length_ / height_;
    const double sliding =
        friction() * (has_caster() ? 1 - caster_load : 1) / (stance_ == Stance::rollers ? 1.4 : 1);
    return gravity * std::min(0.4 * tipping, 0.4 * sliding);
  }

  void write_body() {
    const Description& given = *description_;
    if (!has_caster()) draft_.read_or_guess(given.wheelbase.has_value(), "wheelbase", length_, "m");
    draft_.read_or_guess(given.com_height.has_value(), "com_height", height_, "m, above the floor");
    draft_.guess("com_offset", has_caster() ? -caster_load * length_ : 0, "m, ahead");
    draft_.guess("yaw_inertia", mass_ * (track_ * track_ + std::pow(length_ + 2 * radius_, 2)) / 12,
                 "kg·m²");
    draft_.guess("wheel_mass", wheel_mass(), "kg, each");
    guess_payload(draft_);
    if (has_caster()) {
      draft_.put("casters", "\"rear\"");
      draft_.read_or_guess(given.wheelbase.has_value(), "caster_distance", length_, "m");
      guess_casters(draft_, radius_ / 2.5);
    } else {
      draft_.guess("wheel_inertia", wheel_inertia(), "kg·m², without its motor");
    }
    draft_.guess("friction", friction(), "");
    draft_.guess("rolling_resistance", rolling, "");
    sheets_.write_robot(draft_, wheel_inertia());
    draft_.guess("duty_deadband", 0.01, "");
    if (stance_ == Stance::skids) draft_.guess("pose_noise", 0.01 * std::min(pace_.size, 1.0), "m");
  }

  std::vector<Proposal> proposals() const {
    const double drag = sheets_.back_emf() / laden_inertia();  // 1/s
    const double quickest = std::min(30.0, 0.4 / sheets_.delay());
    // One count of the encoders in a period must not ask for a jolt.
    const double count = 2 * std::numbers::pi * radius_ / sheets_["encoder_counts"];
    const double quietest = 0.15 * gravity / (count * sheets_["control_rate"]);
    // A stiff integrator turns it against the tyres' scrub without falling behind.
    const double stiffness = stance_ == Stance::skids ? 3 : 1;
    std::vector<Proposal> all;
    for (const double share : {1.0, 0.7, 0.5, 0.35, 0.25, 0.15, 0.1}) {
      const double rate = std::min(share * quickest, quietest);  // rad/s
      const double integral = stiffness * share * quickest * (0.25 * rate + 0.5 * drag);
      if (has_caster()) {
        all.push_back({{"controller.kp_speed", rate},
                       {"controller.ki_speed", integral},
                       {"controller.kp_yaw", rate},
                       {"controller.ki_yaw", integral}});
      } else {
        all.push_back({{"controller.kp", rate}, {"controller.ki", integral}});
      }
    }
    return all;
  }

  void write_controller(const Proposal& gains) {
    draft_.table("controller", controller_comment);
    draft_.put("type", "\"pi\"");
    draft_.put("feedback", "\"encoders+gyro\"");
    for (const auto& [key, value] : gains) draft_.number(key.substr(key.find('.') + 1), value);
    draft_.number("k_acceleration", 1);
    if (has_caster()) draft_.put("anti_windup", "true");
    if (stance_ == Stance::skids) write_skidding(draft_, skid_track_factor(draft_));
    write_following(draft_, pace_, drafting::Bounds(pace_));
  }

  void write_scenarios() {
    write_route(draft_, pace_, drafting::Bounds(pace_));
    write_hard_stop(draft_, pace_, top_speed_);
    write_turns(draft_, pace_, true);
    write_drive(draft_, pace_, "ramp", "Up a grade of 5°", pace_.speed / 2, 0);
    draft_.put("slope", "{ grade = \"5 deg\" }");
  }

  std::vector<Shortfall> shortfalls() const {
    std::vector<Shortfall> all;
    const auto need = [&](double torque, double speed, std::string_view to, std::string_view in) {
      if (auto weak = sheets_.weakness(rolling * weight_torque() + torque, speed, to))
        all.push_back({std::move(*weak), in});
    };
    const double speed = pace_.speed / radius_;
    const double speeding = laden_inertia() * pace_.acceleration / radius_;
    need(grade * weight_torque() + speeding, speed / 2, "climb a grade of 5°", "ramp");
    need(speeding, sheets_.free_speed() / 2, "reach half of its top speed", "hard-stop");
    if (stance_ == Stance::skids)
      need(friction() * skidding_share(draft_) * weight_torque(), speed, "skid round", {});
    return all;
  }

  const Description* description_;
  Stance stance_;
  double mass_, radius_, track_, length_, height_;
  drafting::Pace pace_;
  Draft draft_;
  Sheets sheets_;
  double top_speed_;
};

}  // namespace

RobotDraft draft_base(const Description& description) { return BaseDraft(description).write(); }

}  // namespace trundle::described
