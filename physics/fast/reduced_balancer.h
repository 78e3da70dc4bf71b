#pragma once

#include <array>
#include <limits>
#include <vector>

#include "core/robots/balancer/body.h"
#include "physics/fast/balancer_axle.h"
#include "physics/fast/landing.h"
#include "physics/fast/wheel_path.h"

namespace trundle::fast {

/// The balancer with its wheels on the ground: it drives, pitches and turns, and each wheel may
/// spin or skid. Roll follows the ground, and load moves between the wheels without delay.
template <class T>
class ReducedBalancer {
 public:
  using Robot = balancer::Parameters<T>;

  ReducedBalancer(const Robot& robot, const Scenario& scenario,
                  const balancer::TrimmedStart<T>& start)
      : features_(scenario.features),
        pose_(scenario.slope, {start.x, start.y, start.yaw}, robot.wheel_radius),
        time_step_(1 / robot.physics_rate),
        dt_(time_step_),
        rate_(robot.physics_rate),
        gravity_(robot.gravity),
        radius_(robot.wheel_radius),
        half_track_(robot.track * T(0.5)),
        per_track_(T(1) / robot.track),
        pitch_(start.pitch_from_upright() + small_asin(pose_.seen(2)[0])),
        speed_(start.speed),
        pitch_rate_(start.pitch_rate) {
    set_robot(robot);
    most_pitch_ = safe_pitch(robot);
    state_.is_semi_implicit = true;
    state_.wheel_speed.fill(speed_ / radius_ - pitch_rate_);
    validity_.fail_where(Mask<T>(pose_.is_too_steep()), Beyond::steep);
    validity_.fail_where(Mask<T>(robot.drop_height > 0.02), Beyond::dropped);
    // It starts level, just above the higher side.
    const T left_higher = pose_.seen(2)[1] * robot.track;
    landing_.gap = {T(robot.drop_height) + max(-left_higher, T(0)),
                    T(robot.drop_height) + max(left_higher, T(0))};
    landing_steps_ = static_cast<unsigned>(landing_time * robot.physics_rate);
    if (features_.empty() && pose_.is_level()) plain_after_ = landing_steps_;
    if (!features_.empty()) follow_ground(false);
    report<true>();
  }

  void set_robot(const Robot& p) {
    axle_ = BalancerAxle<T>(p, radius_, half_track_, gravity_, rate_, dt_);
    const balancer::Body body(p);
    const T com_above_axle = body.com_z * body.mass / p.mass;
    const T wheels = T(2) * p.wheel_mass;
    landing_.configure(
        p.mass,
        body.pitch_inertia + wheels * (com_above_axle * body.com_z + half_track_ * half_track_),
        half_track_, radius_ + com_above_axle);
  }

  void step(const balancer::WheelTorques<T>& torques, const Load& load) {
    if (steps_ <= plain_after_ || load.force_x != 0 || load.force_y != 0) [[unlikely]]
      return step_anywhere(torques, load);
    Change change =
        axle_.roll_plainly(torques, {speed_, pitch_rate_, yaw_rate_, com_ahead_, com_up_});
    if (has_slipped_ || any(change.slips)) [[unlikely]]
      change = with_slip(change, torques);
    integrate(change);
    report<false>();
  }

  const balancer::TrueState<T>& state() const { return state_; }
  static bool body_touches() { return false; }  // it gives up before that
  const T& beyond() const { return validity_.code(); }

 private:
  using Change = typename BalancerAxle<T>::Change;
  using Motion = typename BalancerAxle<T>::Motion;

  /// The greatest pitch at which the shell is clear, the run goes on, and the series for sine
  /// holds.
  static T safe_pitch(const Robot& p) {
    const balancer::Body body(p);
    const T bottom = body.com_z + p.body_rise - p.body_height * T(0.5);
    const T overhang = abs(body.leg_x) + p.body_length * T(0.5);
    T safe(0);
    Mask<T> is_clear(true);
    for (int degrees = 2; degrees <= 44; degrees += 2) {
      const T angle(degrees * degree);
      is_clear = is_clear && p.wheel_radius + bottom * cos(angle) > overhang * sin(angle) &&
                 angle + abs(body.leg_x / body.com_z) < T(p.fall_angle);
      safe = select(is_clear, angle, safe);
    }
    return safe;
  }

  /// Forces from outside, forward, to the left and off the floor.
  struct Outside {
    std::array<T, 3> gravity;  ///< m/s²
    T push_ahead{0}, push_left{0}, pitching{0}, rolling{0};
  };

  Outside outside(const Load& load) const {
    const auto up = pose_.seen(2);
    Outside o{{-up[0] * gravity_, -up[1] * gravity_, -up[2] * gravity_}};
    if (load.force_x != 0 || load.force_y != 0) {
      const auto force = pose_.seen(load.force_x, load.force_y);
      const auto moment = pose_.seen(load.moment_x, load.moment_y);
      o = {o.gravity, force[0], force[1], moment[0], moment[1] + force[1] * radius_};
    }
    return o;
  }

  // These two are rare. They stay out of line and take copies, so that the plain step can keep its
  // numbers in registers. For the same reason, some locals here and below are not const.
  [[gnu::noinline, gnu::flatten]] void step_anywhere(balancer::WheelTorques<T> torques,
                                                     const Load& load) {
    const Change change = solve<true>(torques, outside(load), Mask<T>(true));
    integrate(change);
    climb_rate_ = T(0.5) * (slope_[0] + slope_[1]) * speed_;
    if (!features_.empty()) follow_ground(true);
    report<true>();
  }
  /// Robots that grip keep `plain` to the last digit, so that none depends on its neighbours.
  [[gnu::noinline, gnu::flatten]] Change with_slip(Change plain,
                                                   balancer::WheelTorques<T> torques) {
    const Mask<T> robots = plain.slips || slipped_;
    Change own = solve<false>(torques, {{T(0), T(0), -gravity_}}, robots);
    const auto pick = [&](const T& yes, const T& no) { return select(robots, yes, no); };
    return {pick(own.acceleration, plain.acceleration),
            pick(own.pitching, plain.pitching),
            pick(own.yaw_acceleration, plain.yaw_acceleration),
            {pick(own.spin[0], plain.spin[0]), pick(own.spin[1], plain.spin[1])},
            own.slips};
  }

  /// The tyres' forces are first those that would leave no slip. For `robots`, they are then cut
  /// to what friction allows. `Uneven` false is the same with every slope at zero.
  template <bool Uneven>
  Change solve(const balancer::WheelTorques<T>& torques, const Outside& o, const Mask<T>& robots) {
    T half(0.5);
    const T moment_x = axle_.body_mass * com_ahead_;
    const T moment_z = axle_.body_mass * com_up_;
    const T turning = yaw_rate_ * yaw_rate_;
    const T swinging = pitch_rate_ * pitch_rate_;

    // Forward and pitch: [a b; b pitch_inertia]·[acceleration, pitching] = [ahead + tyres, nose].
    T a = axle_.mass;
    T b = moment_z;  // NOLINT(performance-unnecessary-copy-initialization): uneven ground moves it
    T ahead = o.push_ahead + moment_x * (swinging + turning);
    T nose = o.pitching - moment_x * (o.gravity[2] - com_up_ * turning) - torques.motor[0] -
             torques.motor[1];
    T normal = -axle_.mass * o.gravity[2] - moment_z * swinging;
    T sideways = speed_ * yaw_rate_;       // m/s², less gravity
    std::array<T, 2> stretch{T(1), T(1)};  // path length for each metre forward
    T slope(0);
    if constexpr (Uneven) {
      slope = half * (slope_[0] + slope_[1]);
      stretch = {T(1) + half * slope_[0] * slope_[0], T(1) + half * slope_[1] * slope_[1]};
      const T lifting =
          (slope * speed_ - climb_rate_) * rate_;  // m/s²; a blow, where the slope jumps
      normal += axle_.mass * lifting;
      a += axle_.mass * slope * slope;
      b -= slope * moment_x;
      ahead += axle_.mass * o.gravity[0] - slope * normal;
      nose += moment_z * o.gravity[0] + moment_x * (lifting + landing_.heaving);
      sideways -= o.gravity[1];
    }

    // Without slip, each tyre's force is its `drive` less what spins its wheel up.
    const T lever = yaw_rate_ * half_track_;
    std::array<T, 2> spin{state_.wheel_speed[0] + pitch_rate_, state_.wheel_speed[1] + pitch_rate_};
    const std::array<T, 2> torque{torques.motor[0] + torques.rolling[0],
                                  torques.motor[1] + torques.rolling[1]};
    const std::array<T, 2> drive{
        torque[0] * axle_.per_radius +
            (spin[0] * radius_ - (speed_ - lever) * stretch[0]) * axle_.rim_mass * rate_,
        torque[1] * axle_.per_radius +
            (spin[1] * radius_ - (speed_ + lever) * stretch[1]) * axle_.rim_mass * rate_};
    if (axle_.has_rotors) nose += axle_.rotor_share * (torque[0] + torque[1]);
    const T b_over_inertia = b * axle_.per_pitch_inertia;
    const T free_mass = a - b * b_over_inertia;
    const T free_ahead = ahead - b_over_inertia * nose;
    const typename BalancerAxle<T>::Sagittal free{free_ahead, free_mass,
                                                  nose * axle_.per_pitch_inertia, b_over_inertia};
    const std::array<T, 2> gripped =
        axle_.gripping(free, drive[0] + drive[1], drive[0] * stretch[0] + drive[1] * stretch[1]);
    auto [acceleration, pitching] = gripped;
    // Of a rim, less what a rotor that pitches with the body gives it.
    const T rolling = axle_.has_rotors ? acceleration - axle_.rotor_lever * pitching : acceleration;

    // While a tyre slips, that is far from the true motion, so load moves by the last step's.
    if (any(slipped_)) [[unlikely]] {
      acceleration = select(slipped_, slipping_.acceleration, acceleration);
      pitching = select(slipped_, slipping_.pitching, pitching);
    }
    normal -= moment_x * pitching;
    if constexpr (Uneven) normal += axle_.mass * slope * acceleration;
    const T to_left =
        (o.rolling - axle_.moment_y * o.gravity[2] - (axle_.mass * radius_ + moment_z) * sideways) *
        per_track_;
    std::array<T, 2> pressing{half * normal + to_left, half * normal - to_left};
    T side_force = axle_.mass * sideways - o.push_left;
    if (Uneven && steps_ <= landing_steps_) {
      land(pressing, side_force);
      sideways += landing_.swaying;
    }

    T yawing = axle_.moment_y * (acceleration + com_up_ * pitching) -
               moment_x * (sideways + T(2) * com_up_ * pitch_rate_ * yaw_rate_);
    if constexpr (Uneven)
      yawing += half_track_ * (pressing[0] * slope_[0] - pressing[1] * slope_[1]) -
                axle_.moment_y * o.gravity[0];
    const T steering = half_track_ * (drive[1] * stretch[1] - drive[0] * stretch[0]);
    std::array<T, 2> grip{axle_.friction * max(pressing[0], T(0)),
                          axle_.friction * max(pressing[1], T(0))};
    if constexpr (Uneven) grip = {grip[0] * grip_[0], grip[1] * grip_[1]};
    T scrubbing = yaw_rate_;  // a tilted wheel's own spin twists its tread too
    if constexpr (Uneven)
      scrubbing += half * (spin[0] + spin[1]) * (height_[0] - height_[1]) * per_track_;
    const T most_scrub = (grip[0] + grip[1]) * axle_.scrub_lever;
    const T scrub =
        clip(scrubbing * axle_.rolling_yaw_inertia * rate_ + yawing + steering, most_scrub);
    T yaw_acceleration = (yawing + steering - scrub) * axle_.per_rolling_yaw_inertia;

    // The side force takes its part of each friction circle, which leaves about √(1 − q²).
    T side_share = side_force * axle_.per_grip;
    if constexpr (Uneven) side_share = side_share * T(2) / max(grip_[0] + grip_[1], T(1e-9));
    side_share = side_share * side_share;
    std::array<T, 2> force{drive[0] - axle_.rim_mass * (rolling - yaw_acceleration * half_track_),
                           drive[1] - axle_.rim_mass * (rolling + yaw_acceleration * half_track_)};
    const T left = T(1) - side_share * half * (T(1) + side_share);
    Mask<T> slips = robots && (abs(force[0]) > grip[0] * left || abs(force[1]) > grip[1] * left);
    acceleration = gripped[0];
    pitching = gripped[1];
    slipped_ = slips;
    if (any(slips)) [[unlikely]] {
      const typename BalancerAxle<T>::Tyres tyres{
          drive, stretch, {max(grip[0] * left, T(0)), max(grip[1] * left, T(0))}, most_scrub};
      const Motion& slipping = slipping_ = axle_.slip(tyres, free, yawing, scrubbing);
      force = {select(slips, slipping.force[0], force[0]),
               select(slips, slipping.force[1], force[1])};
      acceleration = select(slips, slipping.acceleration, acceleration);
      pitching = select(slips, slipping.pitching, pitching);
      yaw_acceleration = select(slips, slipping.yaw_acceleration, yaw_acceleration);
      validity_.fail_where(side_share > T(1), Beyond::slides);
    }
    validity_.see_least_load(min(pressing[0], pressing[1]) * axle_.per_weight, time_step_);
    has_slipped_ = any(slips) || validity_.is_lifting();

    const T carried = axle_.rotor_share * pitching * dt_;
    spin[0] += (torque[0] - force[0] * radius_) * axle_.spin_per_torque + carried;
    spin[1] += (torque[1] - force[1] * radius_) * axle_.spin_per_torque + carried;
    return {acceleration, pitching, yaw_acceleration, spin, slips};
  }

  /// Semi-implicit Euler.
  void integrate(const Change& change) {
    speed_ += change.acceleration * dt_;
    pitch_rate_ += change.pitching * dt_;
    yaw_rate_ += change.yaw_acceleration * dt_;
    pitch_ += pitch_rate_ * dt_;
    state_.wheel_speed = {change.spin[0] - pitch_rate_, change.spin[1] - pitch_rate_};
    pose_.turn(yaw_rate_ * dt_);
    pose_.move(speed_ * dt_);
  }

  void land(std::array<T, 2>& pressing, T& side_force) {
    const auto forces = landing_.step({pressing[0], pressing[1], side_force},
                                      axle_.friction * min(grip_[0], grip_[1]), dt_, rate_);
    pressing = {forces[0], forces[1]};
    // As a share of the grip at rest, which is how `solve` takes it. A slide is part of landing.
    side_force = T(0.9) * forces[2] / (max(forces[0] + forces[1], T(1e-9)) * axle_.per_weight);
    const T higher = max(landing_.gap[0], landing_.gap[1]);
    if (steps_ < landing_steps_)
      return validity_.fail_where(!(higher < half_track_ * T(0.5)), Beyond::wheel_lifts);
    validity_.fail_where(!(higher < T(1e-4)), Beyond::wheel_lifts);
    landing_.gap = {};
    landing_.heaving = T(0);
  }

  void follow_ground(bool has_moved) {
    for (std::size_t i = 0; i < 2; ++i) {
      const T out = i == 0 ? half_track_ : -half_track_;
      WheelPath<T> path = wheel_path<T>(features_, pose_.x - out * pose_.ahead_y,
                                        pose_.y + out * pose_.ahead_x, radius_);
      // Only running onto a feature from its side makes the height jump.
      if (has_moved)
        validity_.fail_where(abs(path.height - height_[i]) > T(1e-4) + abs(speed_) * dt_,
                             Beyond::obstacle);
      height_[i] = path.height;
      slope_[i] = path.slope * pose_.ahead_x;
      grip_[i] = path.grip;
    }
    if (steps_ % checking_interval != 0) return;
    for (const Feature& feature : features_) {
      const T reach = half_track_ + T(2) * radius_ + axle_.com[2];
      validity_.fail_where(
          !is_gentle(feature, radius_) && is_within(feature, pose_.x, pose_.y, reach, reach),
          Beyond::obstacle);
    }
  }

  template <bool Uneven>
  void report() {
    const T squared = pitch_ * pitch_;
    const T sine = pitch_ * (T(1) + squared * (T(-1.0 / 6) + squared * T(1.0 / 120)));
    const T cosine = T(1) + squared * (T(-0.5) + squared * T(1.0 / 24));
    com_ahead_ = axle_.com[0] * cosine + axle_.com[2] * sine;
    com_up_ = axle_.com[2] * cosine - axle_.com[0] * sine;
    if (steps_++ % checking_interval == 0) [[unlikely]] {
      validity_.fail_where(!(abs(pitch_) < most_pitch_), Beyond::tips);
      validity_.fail_where(pose_.is_too_far(), Beyond::far);
    }

    state_.yaw = pose_.yaw;
    state_.speed = speed_ + com_up_ * pitch_rate_ - axle_.com[1] * yaw_rate_;
    state_.climb = -com_ahead_ * pitch_rate_;
    state_.pitch_rate = pitch_rate_;
    if constexpr (Uneven) {
      const auto up = pose_.seen(2);
      const std::array<T, 2> raised{height_[0] + landing_.gap[0], height_[1] + landing_.gap[1]};
      const T height = radius_ + T(0.5) * (raised[0] + raised[1]);
      const T lean = up[1] + (raised[0] - raised[1]) * per_track_;
      state_.wheel_gap = landing_.gap;
      state_.x = pose_.world(0, height);
      state_.y = pose_.world(1, height);
      state_.z = pose_.world(2, height);
      if (steps_ > 1) state_.climb += (height - axle_height_) * rate_;
      state_.climb += up[0] * speed_;
      axle_height_ = height;
      state_.pitch = pitch_ - small_asin(up[0]);
      state_.roll = small_asin(lean);
      state_.yaw_rate = yaw_rate_ * up[2] + pitch_rate_ * lean;
    } else {
      state_.x = pose_.x;
      state_.y = pose_.y;
      state_.pitch = pitch_;
      state_.yaw_rate = yaw_rate_;
    }
  }

  static constexpr unsigned checking_interval = 4;  // steps
  static constexpr double landing_time = 0.4;       // s

  std::vector<Feature> features_;
  FloorPose<T> pose_;
  Validity<T> validity_;
  double time_step_;
  Landing<T> landing_;
  unsigned steps_ = 0;
  unsigned landing_steps_ = 0;
  unsigned plain_after_ = std::numeric_limits<unsigned>::max();  // steps; never on an uneven floor
  bool has_slipped_ = false;  // or a wheel would have pulled on the floor
  T dt_, rate_, gravity_, radius_, half_track_, per_track_;
  BalancerAxle<T> axle_;
  T most_pitch_{};

  // Against the floor, not the world.
  T pitch_, speed_, pitch_rate_, yaw_rate_{0}, climb_rate_{0};
  T com_ahead_{}, com_up_{}, axle_height_{};
  Mask<T> slipped_{false};  // in the last step, and if so, how it moved
  Motion slipping_{};
  std::array<T, 2> height_{}, slope_{}, grip_{T(1), T(1)};
  balancer::TrueState<T> state_;
};

}  // namespace trundle::fast
