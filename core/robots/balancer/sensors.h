#pragma once

#include <algorithm>
#include <optional>
#include <type_traits>

#include "core/control/signal_row.h"
#include "core/math/carry.h"
#include "core/parts/noise.h"
#include "core/parts/sensing/delay_line.h"
#include "core/parts/sensing/encoders.h"
#include "core/parts/sensing/imu.h"
#include "core/robots/balancer/body.h"

namespace trundle::balancer {

/// All that the controller sees of the robot's motion.
template <class T>
struct Measurement {
  T distance, speed, pitch, pitch_rate, heading, yaw_rate;
  double accelerometer_pitch, trim;  ///< for an outside controller, which takes one robot

  static void each(auto visit, auto&... m) {
    visit("distance", m.distance...);
    visit("speed", m.speed...);
    visit("pitch", m.pitch...);
    visit("pitch_rate", m.pitch_rate...);
    visit("heading", m.heading...);
    visit("yaw_rate", m.yaw_rate...);
    if constexpr (std::is_same_v<T, double>) {
      visit("accelerometer_pitch", m.accelerometer_pitch...);
      visit("trim", m.trim...);
    }
  }
};

template <class T>
class Sensors {
 public:
  /// Encoder counts become speed through the wheel radius on paper, not the true one.
  Sensors(const auto& outset, const TrueState<T>& state)
      : Sensors(outset.robot, outset.nominal.wheel_radius, outset.settings, outset.start,
                outset.script.control_period(), outset.crew.seeds) {
    const Parameters<T>& p = outset.robot;
    raw_sample_ = {speed_, state.pitch, state.pitch_rate, state.yaw_rate};
    if (state.is_semi_implicit && p.timing == Timing::exact)
      pitch_lead_ = T(outset.script.time_step() / 2);
    if (p.imu == ImuKind::chip)
      chip_.emplace(p, imu_above_com_, state, outset.script.time_step(), outset.crew.seeds);
  }

  void retune(const ControllerSettings& settings) { estimator_.retune(settings); }

  const T& imu_above_com() const { return imu_above_com_; }

  /// At the physics rate.
  void follow(const auto& loop) {
    const TrueState<T>& state = loop.state();
    T share = moment_.share_missed(loop.script().steps_until_control());
    encoders.heed(loop.actuators(), state.wheel_speed, share);
    if (moment_.is_early()) {
      early_.follow(signals_of(state), share);
      encoders.miss(state.wheel_speed, share);
    }
    encoders.follow(state.wheel_speed);
    if (chip_) [[unlikely]]
      chip_->follow(state, static_cast<const Parameters<T>&>(loop.robot()), T(share));
  }

  /// At the control rate.
  Measurement<T> measure(const TrueState<T>& now, const Parameters<T>& p,
                         const ControllerSettings& /*settings*/) {
    const Motion state = sample_motion(now);
    encoders.begin(now.wheel_speed);
    const T sample = (encoders.read(0) + encoders.read(1)) * speed_per_angle_;
    speed_ += filter_ * (sample - speed_);
    distance_carry_.add(distance_, speed_ * period_);
    ImuReading<T> imu = chip_ ? read_chip(p) : read_plainly(state, p);
    heading_carry_.add(heading_, (chip_ ? imu.yaw_rate : with_heading_noise(imu, p)) * period_);
    raw_sample_ = {sample, imu.tilt, imu.pitch_rate, imu.yaw_rate};
    T pitch = imu.tilt;
    if (p.imu != ImuKind::estimate) {
      pitch = estimator_.update(imu.tilt, imu.pitch_rate);
      imu.pitch_rate -= estimator_.bias();
    }
    return delay_.pass({distance_, speed_, pitch, imu.pitch_rate, heading_, imu.yaw_rate,
                        lanes_of<T> == 1 ? lane(imu.tilt, 0) : 0, trim_});
  }

  /// What the sensors last read, and then what the law made of that.
  void sample(const std::array<T, 4>& correction, SignalRow<T>& row) const {
    const Motion& raw = raw_sample_;
    const Measurement<T> seen = delay_.last_out(
        {distance_, raw.speed, raw.pitch, raw.pitch_rate, heading_, raw.yaw_rate, 0, trim_});
    row.put(raw.speed, raw.pitch, raw.pitch_rate, raw.yaw_rate);
    row.put(seen.distance + correction[0], seen.speed + correction[1], seen.pitch + correction[2],
            seen.pitch_rate + correction[3], seen.heading, seen.yaw_rate, estimator_.bias());
  }

  void memory(auto visit, const ControllerSettings& /*settings*/) {
    encoders.memory(visit, moment_.is_early());
    if (moment_.is_early()) early_.memory(visit);
    for (T* each : {&speed_, &distance_, &heading_}) visit(*each);
    if (is_raw_) raw_.memory(visit);
    if (chip_) chip_->memory(visit);
    if (is_raw_ || chip_) estimator_.memory(visit);
    delay_.memory(visit);
  }

  Encoders<T, 2> encoders;

 private:
  struct Motion {
    T speed, pitch, pitch_rate, yaw_rate;
  };
  static std::array<T, 4> signals_of(const TrueState<T>& s) {
    return {s.speed, s.pitch, s.pitch_rate, s.yaw_rate};
  }
  Motion sample_motion(const TrueState<T>& now) {
    const auto [speed, pitch, pitch_rate, yaw_rate] =
        moment_.is_early() ? early_.take(signals_of(now)) : signals_of(now);
    return {speed, pitch - pitch_lead_ * pitch_rate, pitch_rate, yaw_rate};
  }

  /// With no raw IMU, the tilt is the ready estimate.
  ImuReading<T> read_plainly(const Motion& state, const Parameters<T>& p) {
    const T pitch_noise = noise_.next();
    ImuReading<T> own{state.pitch + p.pitch_bias + p.pitch_noise * pitch_noise,
                      state.pitch_rate + p.rate_noise * noise_.next(),
                      state.yaw_rate + p.gyro_bias};
    if (!is_raw_) return own;
    own.pitch_rate += p.pitch_gyro_bias;
    own.tilt = raw_.accelerometer_pitch(state) + p.pitch_bias +
               p.accelerometer_noise * T(1 / std::max(p.gravity, 0.1)) * pitch_noise;
    return own;
  }
  T with_heading_noise(const ImuReading<T>& imu, const Parameters<T>& p) {
    return imu.yaw_rate + p.heading_noise * noise_.next();
  }
  ImuReading<T> read_chip(const Parameters<T>& p) {
    ImuReading<T> own = chip_->read();
    own.tilt += p.pitch_bias;
    return own;
  }

  Sensors(const Parameters<T>& p, double nominal_radius, const EstimatorSettings& estimating,
          const TrimmedStart<T>& start, double period, std::span<const std::uint64_t> seeds)
      : encoders(p.encoder_counts, 1 / p.physics_rate, p.timing),
        noise_(seeds),
        imu_above_com_(p.imu_height - Body(p).com_z),
        raw_(p.imu_height, imu_above_com_, p.gravity, start.speed, period),
        estimator_(estimating, start.pitch_from_upright(), period),
        is_raw_(p.imu == ImuKind::raw),
        moment_(p.sensor_delay, period, 1 / p.physics_rate, p.timing),
        delay_(p.sensor_delay, period, p.timing),
        period_(period),
        speed_per_angle_(nominal_radius / 2 / period),
        filter_(p.speed_filter),
        speed_(start.speed),
        distance_(T(0) - speed_ * moment_.lead()),
        trim_(lane(start.trim, 0)) {
    const double spin = start.speed / nominal_radius;
    for (std::size_t side = 0; side < 2; ++side)
      encoders.prime(side, T(spin * period), T(spin), moment_.lead());
  }

  Noise<T> noise_;
  T imu_above_com_;
  RawImu<T> raw_;
  Estimator<T> estimator_;
  bool is_raw_;
  SampleMoment<T> moment_;
  EarlySample<T, 4> early_;
  DelayLine<T, Measurement<T>> delay_;
  T pitch_lead_{0};  // s
  T period_;
  T speed_per_angle_;
  T filter_;
  T speed_;
  T distance_;
  T heading_{0};
  Motion raw_sample_{};
  Carry<T> distance_carry_, heading_carry_;
  double trim_;
  std::optional<ChipImu<T>> chip_;
};

}  // namespace trundle::balancer
