#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "core/control/commanded_motion.h"
#include "core/robots/ground/definitions.h"
#include "core/run/meters.h"
#include "core/run/script.h"

namespace trundle::ground {

/// Takes the metrics from the true state.
template <class T, std::size_t Supports>
class Metrics {
 public:
  /// The first `wheels` supports have motors, and the first `watched` must keep their load.
  Metrics(const Scenario& scenario, double reaction_time, double time_step, std::size_t wheels,
          std::size_t watched)
      : stop_at_(final_stop(scenario).value_or(std::numeric_limits<double>::infinity())),
        reaction_time_(reaction_time),
        time_step_(time_step),
        smoothing_(-std::expm1(-time_step / load_smoothing)),
        wheels_(wheels),
        watched_(watched) {
    kept_.fill(T(1));
  }

  void set_static_loads(const std::array<T, Supports>& at_rest) {
    for (std::size_t i = 0; i < Supports; ++i)
      per_static_load_[i] = T(1) / max(at_rest[i], T(1e-9));
  }

  /// At the physics rate.
  void see(const auto& s, const T& speed, const Twist& command, double time) {
    const T now(time);
    speed_.see(speed, now);
    for (std::size_t i = 0; i < wheels_; ++i) slip_.see(abs(s.slip[i]), now);
    for (std::size_t i = 0; i < watched_; ++i) {
      kept_[i] += (s.load[i] * per_static_load_[i] - kept_[i]) * T(smoothing_);
      unloading_.see(T(1) - kept_[i], now);
    }
    if (time < stop_at_ + time_step_ / 2) {
      stop_from_ = command.speed;
      return;
    }
    commanded_stop_ += std::abs(command.speed) * time_step_;
    rolled_ += s.speed * T(std::copysign(time_step_, stop_from_));
    stop_.see(rolled_, now);
  }

  /// At the end of each control period.
  void see_control(const auto& s, const PoseOf<T>& reference, const auto& drives,
                   const Mask<T>& was_clipped, const Script& script) {
    const T now(script.time());
    path_error_ = distance(s, reference.x, reference.y);
    path_.see(path_error_, now);
    for (std::size_t i = 0; i < wheels_; ++i) {
      torque_.see(abs(drives[i].torque()), now);
      energy_ += max(drives[i].torque() * s.wheel_speed[i], T(0)) * T(script.control_period());
    }
    clipped_ += select(was_clipped, T(1), T(0));
    ++periods_;
  }

  const T& path_error() const { return path_error_; }

  static T distance(const auto& s, const T& x, const T& y) {
    return sqrt((s.x - x) * (s.x - x) + (s.y - y) * (s.y - y));
  }

  std::vector<Reading> readings(std::size_t i, const auto& s, const Pose& commanded,
                                const PoseOf<T>& odometry, double end) const {
    std::vector<Reading> all(metric::count);
    all[metric::path] = path_.reading(i);
    all[metric::endpoint] = {lane(distance(s, T(commanded.x), T(commanded.y)), i), end};
    all[metric::heading] = {std::abs(lane(s.yaw, i) - commanded.yaw), end};
    all[metric::odometry] = {lane(distance(s, odometry.x, odometry.y), i), end};
    all[metric::slip] = slip_.reading(i);
    all[metric::saturation].value = lane(clipped_, i) / std::max(periods_, 1.0);
    all[metric::tipping] = unloading_.reading(i);
    all[metric::tipping].value = std::max(0.0, 1 - all[metric::tipping].value);
    all[metric::speed] = speed_.reading(i);
    all[metric::torque] = torque_.reading(i);
    all[metric::energy].value = lane(energy_, i);
    if (std::isinf(stop_at_)) return all;

    all[metric::stopping] = stop_.reading(i);
    if (end <= stop_at_ || lane(s.speed, i) * std::copysign(1, stop_from_) > stopped) {
      all[metric::stopping] = {std::numeric_limits<double>::infinity(), end};
    }
    all[metric::stopping_ratio] = all[metric::stopping];
    all[metric::stopping_ratio].value /=
        std::max(commanded_stop_ + std::abs(stop_from_) * reaction_time_, 1e-9);
    return all;
  }

 private:
  /// s; a rigid contact's force jumps from step to step, far faster than a robot can tip.
  static constexpr double load_smoothing = 0.03;
  static constexpr double stopped = 0.05;  // m/s

  Peak<T> path_, slip_, unloading_, stop_, speed_, torque_;
  std::array<T, Supports> per_static_load_{};
  std::array<T, Supports> kept_;  // share of the static load
  T path_error_{0}, clipped_{0}, rolled_{0}, energy_{0};
  double periods_ = 0, stop_from_ = 0, commanded_stop_ = 0;
  double stop_at_, reaction_time_, time_step_, smoothing_;
  std::size_t wheels_, watched_;
};

}  // namespace trundle::ground
