#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/import/described/robot_draft.h"
#include "core/import/described/sheets.h"
#include "core/import/draft/balancers.h"

namespace trundle::described {
namespace {

class BalancerDraft {
 public:
  explicit BalancerDraft(const Description& description)
      : mass_(*description.mass),
        radius_(*description.wheel_diameter / 2),
        height_(*description.com_height),
        scale_(height_ + radius_),
        draft_(start_draft(description, "push")),
        sheets_(description, draft_.model(),
                {0.8 * mass_ * gravity * radius_, 1.6 * scale_.time / radius_}),
        top_speed_(sheets_.free_speed() * radius_) {}

  RobotDraft write() {
    write_body();
    write_ranges();
    RobotDraft made{.proposals = {balance_proposals(), steering_proposals()},
                    .top_speed = top_speed_,
                    .shortfalls = shortfalls(),
                    .feared_key = sheets_.is_stepper() ? "stepper_damping" : ""};
    write_controller(made);
    write_gates();
    write_scenarios();
    made.text = draft_.finish();
    return made;
  }

 private:
  static constexpr double wheel_share = 0.035;  // of the mass, each
  static constexpr double speeding_lean = 4 * degree;

  double wheel_inertia() const { return 0.6 * wheel_share * mass_ * radius_ * radius_; }
  /// N·m for each radian of lean.
  double toppling() const { return (1 - 2 * wheel_share) * mass_ * gravity * height_; }
  /// The speed that the push would give it, m/s. It is the window's own shove, to scale.
  double push() const { return 0.32 * scale_.time; }
  /// m/s², at the speeding lean.
  double acceleration() const {
    const double rolling = mass_ * radius_ + 2 * wheel_inertia() / radius_;
    return speeding_lean * toppling() / (rolling + toppling() / gravity);
  }
  double endpoint() const { return 0.2 * std::max(scale_.length, 1.0); }

  void write_body() {
    const double track = draft_.value("track");
    const double length = std::min(0.4 * track, 2 * radius_);
    const double box = 2.6 * height_;
    draft_.read("com_height", height_, "m, of the body's centre of mass above the axle");
    draft_.guess("inertia_length", length, "m; a box with the body's pitch inertia");
    draft_.guess("inertia_height", box, "m");
    draft_.guess("yaw_inertia_ratio",
                 std::pow(std::hypot(length, 0.8 * track) / std::hypot(length, box), 2), "");
    draft_.read("leg_length", 0, "");
    draft_.guess("wheel_mass", wheel_share * mass_, "kg, each");
    draft_.guess("wheel_inertia", wheel_inertia(), "kg·m², without its motor");
    draft_.guess("wheel_side_inertia", 0.55 * wheel_inertia(), "kg·m²");
    draft_.guess("wheel_width", std::min(radius_ / 2, track / 6), "m");
    draft_.guess("body_length", length, "m; the shell that must not touch");
    draft_.guess("body_width", 0.75 * track, "m");
    draft_.guess("body_height", 2 * height_ + 0.4 * radius_, "m");
    draft_.guess("body_rise", 0, "m");
    draft_.guess("friction", 0.65, "");
    sheets_.write_robot(draft_, wheel_inertia());
    if (!sheets_.is_stepper()) draft_.guess("duty_deadband", 0.01, "");
    draft_.guess("imu_height", height_ / 2, "m, above the axle");
    // Long enough that one count of the encoders reads as a crawl.
    const double count = 2 * std::numbers::pi * radius_ / sheets_["encoder_counts"];
    const double smoothing = sheets_.is_stepper() ? 0 : count / (0.03 * scale_.time);
    draft_.read("speed_filter", std::ceil(100 / (1 + smoothing * sheets_["control_rate"])) / 100,
                "");
    draft_.read("settled_speed", std::round(60 * scale_.slow) / 1000, "m/s");
  }

  void write_ranges() {
    write_balancer_ranges(draft_);
    draft_.range("pitch_bias", -0.3 * degree, 0.3 * degree);
    draft_.range("pitch_gyro_bias", -0.05 * degree, 0.05 * degree);
    sheets_.write_ranges(draft_);
  }

  /// LQR weights. `firmness` is the pitch gain that they ask for, over the least that stands it
  /// up. `briskness` is how fast it corrects its speed, over how fast it falls.
  Proposal weights(double firmness, double briskness, double damping) const {
    const double length = height_ + radius_;
    const double falling = std::sqrt(gravity / length);
    const double least =
        toppling() * radius_ / length + 2 * sheets_.back_emf() / radius_ * gravity / falling;
    constexpr double q_pitch = 100;
    const double q_speed =
        q_pitch * (1 + 1 / (firmness * firmness)) * std::pow(briskness * falling / gravity, 2);
    return {{"controller.q_distance", q_speed * std::pow(0.12 * falling, 2)},
            {"controller.q_speed", q_speed},
            {"controller.q_pitch", q_pitch},
            {"controller.q_rate", q_pitch * std::pow(damping / falling, 2)},
            {"controller.r_torque", q_pitch / std::pow(firmness * least, 2)}};
  }

  std::vector<Proposal> balance_proposals() const {
    const auto firmnesses =
        sheets_.is_stepper() ? std::vector{0.7, 0.3} : std::vector{3.0, 1.5, 6.0, 0.7};
    std::vector<Proposal> all;
    for (const double briskness : {0.4, 0.25}) {
      for (const double firmness : firmnesses) {
        for (const double damping : {0.3, 0.8})
          all.push_back(weights(firmness, briskness, damping));
      }
    }
    if (!sheets_.is_stepper()) return all;
    // Steppers ring, and the loop feeds that unless the gyro is filtered. These are the settings
    // of an MPU-6050, in Hz and s.
    constexpr std::array<std::array<double, 2>, 4> filters{
        {{42, 0.0048}, {20, 0.0083}, {10, 0.0134}, {5, 0.0186}}};
    const std::vector<Proposal> unfiltered = all;
    for (const auto& [bandwidth, delay] : filters) {
      if (bandwidth >= sheets_["gyro_bandwidth"]) continue;
      for (Proposal each : unfiltered) {
        each.insert(each.end(), {{"gyro_bandwidth", bandwidth}, {"gyro_delay", delay}});
        all.push_back(std::move(each));
      }
    }
    return all;
  }

  std::vector<Proposal> steering_proposals() const {
    const double arm = draft_.value("track") / 2;
    const double pitch_inertia = mass_ *
                                 (std::pow(draft_.value("inertia_length"), 2) +
                                  std::pow(draft_.value("inertia_height"), 2)) /
                                 12;
    const double turning = turning_inertia(
        draft_,
        pitch_inertia * draft_.value("yaw_inertia_ratio") + 2 * wheel_share * mass_ * arm * arm,
        wheel_inertia() + sheets_.geared_rotor());
    const double drag = sheets_.back_emf() * arm / radius_;
    const double quickest =
        std::min(sheets_.is_stepper() ? 6 : 25 / scale_.slow, 0.35 / sheets_.delay());
    std::vector<Proposal> all;
    for (const double share : {1.0, 0.6, 0.35}) {
      const double rate = share * quickest;  // rad/s
      all.push_back({{"controller.k_yaw_rate", rate * turning},
                     {"controller.k_heading", rate * (0.4 * rate * turning + drag)}});
    }
    return all;
  }

  void write_controller(const RobotDraft& made) {
    draft_.table("controller", controller_comment);
    draft_.put("type", "\"lqr\"");
    for (const std::vector<Proposal>& list : made.proposals) {
      for (const auto& [key, value] : list.front())
        draft_.number(key.substr(key.find('.') + 1), value);
    }
    if (!sheets_.is_stepper()) {
      const double sticking = sheets_["free_current"] / sheets_["stall_current"] *
                              sheets_["rated_voltage"] / sheets_["battery_voltage"];
      draft_.number("pwm_offset",
                    std::round(0.7 * 255 * (draft_.value("duty_deadband") + sticking)),
                    "of 255, against the gears' friction");
    }
    draft_.number("filter_time", 3 * scale_.slow, "s");
    draft_.number("acceleration", acceleration(), "m/s²");
    draft_.number("yaw_acceleration", 3 / scale_.length, "rad/s²");
    draft_.number("distance_clamp", 1.5 * endpoint(), "m");
  }

  void write_gates() {
    draft_.start_gates();
    draft_.put("pitch", "\"15 deg\"");
    draft_.number("speed", 0.8 * top_speed_, "m/s; its motors need the rest to catch it");
    draft_.number("endpoint", endpoint(), "m");
    draft_.number("travel", 0.35 * std::max(scale_.length, 1.0), "m, with no command");
    draft_.number("recovery", 3 * scale_.slow, "s, after a push");
    if (sheets_.is_stepper()) {
      for (const char* gate : {"peak_current", "rms_current"})
        draft_.number(gate, sheets_["phase_current"], "A");
    } else {
      const double limit = sheets_["current_limit"];
      draft_.put("peak_current", format_exact(std::ceil(101 * limit) / 100), "A");
      draft_.number("rms_current", std::min(0.3 * sheets_["stall_current"], 0.7 * limit),
                    "A; more would overheat the motors");
    }
    sheets_.write_gates(draft_);
  }

  void write_scenarios() {
    write_release(draft_, 3 * degree, scale_);
    write_push(draft_, push(), 0.1, scale_);
    const drafting::Gait gait{top_speed_, acceleration()};
    write_cruise(draft_, "cruise", gait, scale_);
    write_turn(draft_, gait, scale_);
  }

  std::vector<Shortfall> shortfalls() const {
    std::vector<Shortfall> all;
    // To catch a push its wheels must outrun it, at about a quarter of g.
    const double laden = mass_ * radius_ * radius_ / 2 + wheel_inertia() + sheets_.geared_rotor();
    if (auto weak =
            sheets_.weakness(laden * gravity / 4 / radius_, push() / radius_, "catch a firm push"))
      all.push_back({std::move(*weak), "push"});
    if (auto weak = sheets_.weakness(toppling() * speeding_lean / 2, sheets_.free_speed() / 2,
                                     "reach half of its top speed"))
      all.push_back({std::move(*weak), "cruise"});
    if (top_speed_ < 3 * push()) {
      all.push_back({fmt::format("The wheels are too slow to catch a firm push: that takes a top "
                                 "speed of about {}, and "
                                 "it has {}. Use less gearing, larger wheels or a higher voltage.",
                                 format_quantity(3 * push(), unit::m_s, 2),
                                 format_quantity(top_speed_, unit::m_s, 2)),
                     "push"});
    }
    const double longest_delay = 0.2 * std::sqrt((height_ + radius_) / gravity);
    if (sheets_.delay() > longest_delay) {
      all.push_back({fmt::format(
          "The loop is too slow for a robot this low: its period and the IMU's delay come to {}, "
          "and should be under about {}.",
          format_quantity(sheets_.delay(), unit::ms, 2),
          format_quantity(longest_delay, unit::ms, 2))});
    }
    return all;
  }

  double mass_, radius_, height_;
  drafting::Similarity scale_;
  Draft draft_;
  Sheets sheets_;
  double top_speed_;
};

}  // namespace

RobotDraft draft_balancer(const Description& description) {
  return BalancerDraft(description).write();
}

}  // namespace trundle::described
