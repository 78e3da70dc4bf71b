#pragma once

#include <utility>

#include "core/control/signal_row.h"
#include "core/parts/sensing/delay_line.h"
#include "core/parts/sensing/encoders.h"
#include "core/robots/wheeled/base/settings.h"
#include "core/robots/wheeled/gyro.h"
#include "core/robots/wheeled/kinematics.h"
#include "core/robots/wheeled/odometry.h"
#include "core/robots/wheeled/state.h"

namespace trundle::wheeled::base {

/// All that the controller sees of the base's motion.
template <class T>
struct Measurement {
  PerWheel<T> wheel_speed;
  Three<T> body;  ///< vx, vy, ω
  /// Of the base on paper, with its wheels pointing as they read now. This is never late.
  const Kinematics<T>* kinematics;

  static void each(auto visit, auto&... m) {
    constexpr PerWheel<std::string_view> names{"wheel_speed_1", "wheel_speed_2", "wheel_speed_3",
                                               "wheel_speed_4"};
    for (std::size_t i = 0; i < most_wheels; ++i) visit(names[i], m.wheel_speed[i]...);
    visit("speed", m.body[0]...);
    visit("sideways_speed", m.body[1]...);
    visit("yaw_rate", m.body[2]...);
  }
};

/// An encoder on each wheel, a gyro, and the pose that the base reckons from them.
template <class T>
class Sensors {
 public:
  Sensors(const auto& outset, const TrueState<T>& state)
      : odometry(outset.start),
        encoders(outset.robot.encoder_counts, outset.script.time_step(), outset.robot.timing,
                 outset.robot.layout->wheels.size()),
        nominal_(outset.nominal),
        kinematics_(nominal_, outset.settings.track_factor),
        period_(outset.script.control_period()),
        moment_(outset.robot.sensor_delay, period_, outset.script.time_step(), outset.robot.timing),
        early_encoders_(encoders),
        delay_(outset.robot.sensor_delay, period_, outset.robot.timing),
        gyro_(outset, state.yaw_rate) {
    for (std::size_t i = 0; i < encoders.size(); ++i) {
      const T& speed = state.wheel_speed[i];
      encoders.prime(i, speed * T(period_));
      early_encoders_.prime(i, speed * T(period_), speed, moment_.lead());
    }
  }

  void retune(const ControllerSettings& settings) {
    kinematics_ = Kinematics<T>(nominal_, settings.track_factor);
  }

  /// At the physics rate.
  void follow(const auto& loop) {
    const TrueState<T>& state = loop.state();
    encoders.heed(loop.actuators(), state.wheel_speed);
    encoders.follow(state.wheel_speed);
    gyro_.follow(state.yaw_rate, loop.robot());
    if (!moment_.is_early()) return;
    const T share = moment_.share_missed(loop.script().steps_until_control());
    early_encoders_.miss(state.wheel_speed, share);
    early_encoders_.heed(loop.actuators(), state.wheel_speed, share);
    early_encoders_.follow(state.wheel_speed);
    early_.follow(motion_of(state), share);
  }

  /// At the control rate.
  Measurement<T> measure(const TrueState<T>& state, const Parameters<T>& p,
                         const ControllerSettings& settings) {
    encoders.begin(state.wheel_speed);
    PerWheel<T> angles{};
    Measurement<T> own{};
    for (std::size_t i = 0; i < encoders.size(); ++i) {
      angles[i] = state.steer[i] - p.steering_bias;
      own.wheel_speed[i] = encoders.read(i) * T(1 / period_);
    }
    kinematics_.steer(angles);
    TwistOf<T> twist = kinematics_.twist(own.wheel_speed);
    if (settings.feedback == Feedback::encoders_and_gyro)
      twist.turn_rate = gyro_.read(state.yaw_rate, p);
    if (!std::exchange(is_first_, false)) odometry.reckon(twist, period_);
    own.body = settings.feedback == Feedback::truth ? motion_of(state) : three_of(twist);
    if (moment_.is_early()) take_early(own, state, settings.feedback);
    Measurement<T> seen = delay_.pass(own);
    seen.kinematics = &kinematics_;
    return seen;
  }

  /// For an outside controller: where the steered wheels point, as they read.
  static void add_signals(const auto& loop, auto& signals) {
    constexpr PerWheel<std::string_view> names{"steering_angle_1", "steering_angle_2",
                                               "steering_angle_3", "steering_angle_4"};
    const Parameters<T>& p = loop.robot();
    for (std::size_t i = 0; i < p.layout->wheels.size(); ++i) {
      if (p.layout->wheels[i].is_steered)
        signals.push_back({names[i], loop.state().steer[i] - p.steering_bias});
    }
  }

  /// What the law was last given.
  Measurement<T> last_seen(const TrueState<T>& state) const {
    Measurement<T> seen = delay_.last_out({state.wheel_speed, motion_of(state), nullptr});
    seen.kinematics = &kinematics_;
    return seen;
  }

  /// What the sensors last read, and then what the law was given.
  void sample(const TrueState<T>& state, SignalRow<T>& row) const {
    const Measurement<T> seen = last_seen(state);
    const Measurement<T> read = delay_.last_in(seen);
    row.put(read.body[0], read.body[1], read.body[2], seen.body[0], seen.body[1], seen.body[2]);
    for (std::size_t i = 0; i < encoders.size(); ++i) row.put(read.wheel_speed[i]);
  }

  void memory(auto visit, const ControllerSettings& /*settings*/) {
    encoders.memory(visit, false);
    if (moment_.is_early()) {
      early_encoders_.memory(visit, true);
      early_.memory(visit);
    }
    gyro_.memory(visit);
    delay_.memory(visit);
  }

  Odometry<T> odometry;
  Encoders<T, most_wheels> encoders;

 private:
  static Three<T> motion_of(const TrueState<T>& s) { return {s.speed, s.sideways, s.yaw_rate}; }

  /// Only the feedback is delayed, and not the odometry, so it has readings of its own.
  void take_early(Measurement<T>& own, const TrueState<T>& state, Feedback feedback) {
    for (std::size_t i = 0; i < encoders.size(); ++i)
      own.wheel_speed[i] =
          moment_.pick(early_encoders_.read(i) * T(1 / period_), own.wheel_speed[i]);
    early_encoders_.begin(state.wheel_speed);
    const T gyro = own.body[2] - early_.missed(2);
    Three<T> body = early_.take(motion_of(state));
    if (feedback != Feedback::truth) body = three_of(kinematics_.twist(own.wheel_speed));
    if (feedback == Feedback::encoders_and_gyro) body[2] = gyro;
    for (std::size_t i = 0; i < body.size(); ++i) own.body[i] = moment_.pick(body[i], own.body[i]);
  }

  Parameters<double> nominal_;
  Kinematics<T> kinematics_;
  double period_;
  SampleMoment<T> moment_;
  Encoders<T, most_wheels> early_encoders_;
  EarlySample<T, 3> early_;
  DelayLine<T, Measurement<T>> delay_;
  bool is_first_ = true;
  Gyro<T> gyro_;
};

}  // namespace trundle::wheeled::base
