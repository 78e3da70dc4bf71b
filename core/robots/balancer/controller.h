#pragma once

#include <array>

#include "core/control/commanded_motion.h"
#include "core/control/port.h"
#include "core/control/signal_row.h"
#include "core/math/carry.h"
#include "core/math/dual.h"
#include "core/parts/power/drive_on_paper.h"
#include "core/robots/balancer/sensors.h"

namespace trundle::balancer {

/// The gains K for the error [distance, speed, pitch, pitch rate, integral of distance], with the
/// sum of both torques u = −K·error. They are LQR's unless the type is another design. Throws
/// InputError if there are none.
std::array<double, 5> design_gains(const Parameters<double>& nominal,
                                   const ControllerSettings& settings);

/// For [distance, speed, pitch from trim, pitch rate], and the sum of both torques.
ObserverModel observer_model(const Parameters<double>& nominal, const ControllerSettings& settings,
                             double period);

/// The sum of both torques that a voltage drive loses to back-EMF, for each m/s at the wheels'
/// rims. Zero for a torque drive.
double back_emf_per_speed(const Parameters<double>& nominal);

/// How the wheels of the robot on paper speed up against its body, rad/s², which is how a torque
/// becomes a request to a drive that takes a speed. Other drives need only `wheel`.
struct WheelResponse {
  double per_lean = 0;
  double per_torque = 0;    ///< for each N·m on both wheels
  double per_steering = 0;  ///< for each N·m more on this wheel, and less on the other
  WheelOnPaper wheel;
};
WheelResponse wheel_response(const Parameters<double>& nominal);

/// What the laws give for the drives on paper: a duty for a voltage drive, and otherwise N·m.
struct Effort {
  explicit Effort(const Parameters<double>& p) {
    const Motor<double> motor = p.motor_on_paper();
    if (p.drive == DriveKind::voltage) {
      per_torque = 1 / (motor.torque_per_volt * std::max(p.battery_voltage, 1e-3));
    } else {
      full = motor.most_torque;
    }
  }

  double per_torque = 1;
  double full = 1;
};

/// State feedback or cascaded PID for balance and distance, and PD steering with what is left.
/// resources/export has the same in C.
template <class T>
class Controller {
 public:
  explicit Controller(const auto& outset)
      : trim_(outset.start.trim),
        effort_(outset.nominal),
        response_(wheel_response(outset.nominal)),
        drive_(outset.nominal, response_.wheel),
        period_(outset.script.control_period()),
        observer_(observer_model(outset.nominal, outset.settings, period_),
                  {T(outset.start.pitch * outset.nominal.wheel_radius +
                     outset.start.speed * filter_time(outset.nominal, period_)),
                   T(outset.start.speed), T(outset.start.pitch), T(outset.start.pitch_rate)}),
        nominal_(outset.nominal) {
    asked_.fill(AskedSpeed<T>(T(outset.start.speed / outset.nominal.wheel_radius)));
  }

  std::array<T, 2> request(const Port<T, Measurement<T>>& port, const ControllerSettings& s) {
    const TwistOf<T>& command = port.command;
    const Measurement<T>& seen = port.seen;
    Motion motion = motion_of(seen);
    if (observer_.is_on()) [[unlikely]] {
      const auto [distance, speed, lean, rate] = observer_.correct(readings_of(motion));
      motion = {distance, speed, lean, rate};
    }
    const T behind =
        follow(distance_, distance_carry_, command.speed, motion.distance, s.distance_clamp);
    const T heading_error =
        follow(heading_, heading_carry_, command.turn_rate, seen.heading, s.heading_clamp);
    const T limit = takes_speed(drive_.kind) ? T(effort_.full) : port.limit;
    const T balance = s.type == ControllerSettings::Type::pid
                          ? cascade(command, motion, behind, s)
                          : state_feedback(command, motion, behind, limit, s);
    const T steer =
        (T(s.k_yaw_rate) * (command.turn_rate - seen.yaw_rate) + T(s.k_heading) * heading_error) *
        T(effort_.per_torque);
    last_.behind = behind;
    last_.command = command.speed;
    last_.speed_error = command.speed - motion.speed;
    last_.turn_error = command.turn_rate - seen.yaw_rate;
    last_.heading_error = heading_error;
    last_.balance = balance;
    const T common = clip(balance, limit);
    const T difference = clip(steer, limit - abs(common));
    is_clipped_ = abs(balance) + abs(steer) > limit;
    if (observer_.is_on()) [[unlikely]]
      observer_.predict(common * T(2 / effort_.per_torque));
    if (takes_speed(drive_.kind)) return speeds_for(common, difference, motion.lean, port);
    return {offset(common - difference, s), offset(common + difference, s)};
  }

  void retune(const ControllerSettings& s) {
    observer_.retune(observer_model(nominal_, s, period_));
    last_ = {};
    unfiltering_ = T(0);
  }

  const DriveOnPaper& drive() const { return drive_; }
  /// What its observer adds to the distance, speed, pitch and pitch rate that it is given.
  std::array<T, 4> correction() const {
    std::array<T, 4> all = observer_.correction();
    all[0] += unfiltering_;
    return all;
  }

  /// Balance is in N·m on both wheels together, and steering in N·m on each.
  void sample(const ControllerSettings& s, SignalRow<T>& row) const {
    const Factors& f = last_;
    const double torque = 2 / effort_.per_torque;
    const bool is_cascade = s.type == ControllerSettings::Type::pid;
    row.put(distance_, heading_);
    if (is_cascade) {
      const double count = torque * effort_.full / s.pwm_range;
      row.put(T(0), T(0), T(s.angle_kp * count) * f.pitch_error, T(s.angle_kd * count) * rate_,
              T(count) * integral_, T(s.speed_kf * count) * f.command);
    } else {
      row.put(T(s.k_distance) * f.behind, T(s.k_speed) * f.speed_error,
              T(s.k_pitch) * f.pitch_error, T(-s.k_rate) * f.rate, T(s.k_integral) * f.integral,
              T(s.k_command) * f.command);
    }
    const T turning = T(s.k_yaw_rate) * f.turn_error;
    const T heading = T(s.k_heading) * f.heading_error;
    row.put(f.balance * T(torque), turning, heading, turning + heading);
    const double lean = is_cascade ? degree : 0;
    row.put(T(s.speed_kp * lean) * f.speed_error, T(s.speed_ki * lean) * f.behind,
            T(lean) * f.lean);
  }

  /// It shares out a limit of torque or duty itself, so it knows better than the drives.
  Mask<T> conclude(const Mask<T>& clipped, const ControllerSettings& /*s*/) const {
    return takes_speed(drive_.kind) ? clipped : is_clipped_;
  }

  void restart(const Mask<T>& robots, const Measurement<T>& seen, const ControllerSettings& s) {
    memory([&](T& each) { each = select(robots, T(0), each); }, s);
    distance_ = select(robots, seen.distance, distance_);
    heading_ = select(robots, seen.heading, heading_);
    observer_.restart(robots, readings_of(motion_of(seen)));
  }

  void memory(auto visit, const ControllerSettings& s) {
    visit(distance_);
    visit(heading_);
    for (std::size_t side = 0; side < 2 && takes_speed(drive_.kind); ++side)
      asked_[side].memory(visit);
    observer_.memory(visit);
    if (s.k_integral != 0) visit(behind_integral_);
    if (s.type != ControllerSettings::Type::pid) return;
    visit(rate_);
    visit(integral_);
  }

 private:
  struct Motion {
    T distance, speed, lean, rate;
  };
  /// What the gains multiplied in the last request. The trace works the terms out from these, since
  /// keeping a product would stop it from being fused with its sum.
  struct Factors {
    T behind{0}, speed_error{0}, pitch_error{0}, rate{0}, integral{0}, command{0};
    T turn_error{0}, heading_error{0};
    T lean{0};     // degrees, that the cascade asks for
    T balance{0};  // the effort that came of them
  };

  Motion motion_of(const Measurement<T>& seen) const {
    return {seen.distance, seen.speed, seen.pitch - trim_, seen.pitch_rate};
  }

  /// The observer takes the place of the speed filter, so it gets the encoders' own distance. The
  /// filtered one trails that by exactly the filtered speed times the filter's time constant.
  std::array<T, 4> readings_of(const Motion& motion) {
    if (observer_.is_on()) unfiltering_ = motion.speed * T(filter_time(nominal_, period_));
    return {motion.distance + unfiltering_, motion.speed, motion.lean, motion.rate};
  }
  static double filter_time(const Parameters<double>& p, double period) {
    return period * (1 - p.speed_filter) / p.speed_filter;
  }

  std::array<T, 2> speeds_for(const T& common, const T& difference, const T& lean,
                              const Port<T, Measurement<T>>& port) {
    const T both = T(response_.per_lean) * lean + T(response_.per_torque) * common;
    const T apart = T(response_.per_steering) * difference;
    return {asked_[0].step(both - apart, port, drive_, period_),
            asked_[1].step(both + apart, port, drive_, period_)};
  }

  /// The integrator waits while balance alone asks for more than the limit.
  T state_feedback(const TwistOf<T>& command, const Motion& motion, const T& behind, const T& limit,
                   const ControllerSettings& s) {
    last_.pitch_error = -motion.lean;
    last_.rate = motion.rate;
    const T torque = T(s.k_distance / 2) * behind +
                     T(s.k_speed / 2) * (command.speed - motion.speed) -
                     T(s.k_pitch / 2) * motion.lean - T(s.k_rate / 2) * motion.rate +
                     T(s.k_command / 2) * command.speed;
    if (s.k_integral == 0) return torque * T(effort_.per_torque);
    last_.integral = behind_integral_;
    const T effort = (torque + T(s.k_integral / 2) * behind_integral_) * T(effort_.per_torque);
    behind_integral_ += select(abs(effort) > limit, T(0), behind * T(period_));
    return effort;
  }

  /// The speed loop asks for a lean in degrees, and the angle loop for PWM counts.
  T cascade(const TwistOf<T>& command, const Motion& motion, const T& behind,
            const ControllerSettings& s) {
    constexpr double degrees = 1 / degree;
    const T lean = clip(T(s.speed_kp) * (command.speed - motion.speed) + T(s.speed_ki) * behind,
                        T(s.max_lean * degrees));
    const T error = motion.lean * T(degrees) - lean;
    rate_ += (motion.rate * T(degrees) - rate_) * T(period_ / (period_ + s.d_filter));
    integral_ = clip(integral_ + T(s.angle_ki * period_) * error, T(s.integral_limit));
    last_.lean = lean;
    last_.pitch_error = error;
    return (T(s.angle_kp) * error + integral_ + T(s.angle_kd) * rate_ +
            T(s.speed_kf) * command.speed) *
           T(effort_.full / s.pwm_range);
  }

  /// It cancels a deadband, so where derivatives are taken it is bypassed with that.
  T offset(const T& effort, const ControllerSettings& s) const {
    if (std::is_same_v<T, Dual> || s.pwm_offset == 0) return effort;
    return effort + clip(effort, T(s.pwm_offset * effort_.full / s.pwm_range));
  }

  /// Integrates a reference, keeps it near the measurement, and gives reference − measured.
  T follow(T& reference, Carry<T>& carry, const T& rate, const T& measured, double clamp) const {
    carry.add(reference, rate * T(period_));
    reference = min(max(reference, measured - T(clamp)), measured + T(clamp));
    return reference - measured;
  }

  T trim_;
  T distance_{0};
  T heading_{0};
  Carry<T> distance_carry_, heading_carry_;
  T rate_{0}, integral_{0};  // °/s and PWM counts
  T behind_integral_{0};     // m·s
  T unfiltering_{0};         // m
  Factors last_;
  Mask<T> is_clipped_{false};
  std::array<AskedSpeed<T>, 2> asked_;
  Effort effort_;
  WheelResponse response_;
  DriveOnPaper drive_;
  double period_;
  Observer<T, 4> observer_;
  Parameters<double> nominal_;
};

}  // namespace trundle::balancer
