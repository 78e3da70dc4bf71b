#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "core/robots/diff_drive/model.h"
#include "core/robots/diff_drive/sensors.h"
#include "core/run/meters.h"
#include "core/run/script.h"

namespace trundle::diff_drive {

/// Takes the metrics from the true state.
template <class T>
class Metrics {
 public:
  Metrics(const Parameters<T>& p, const Scenario& scenario, double time_step)
      : stop_at_(final_stop(scenario).value_or(std::numeric_limits<double>::infinity())),
        reaction_time_(p.reaction_time),
        time_step_(time_step),
        smoothing_(-std::expm1(-time_step / load_smoothing)),
        has_rigid_caster_(p.casters != Casters::both) {
    set_robot(p);
  }

  void set_robot(const Parameters<T>& p) {
    const auto at_rest = Body(p).static_loads();
    for (std::size_t i = 0; i < 3; ++i) per_static_load_[i] = T(1) / max(at_rest[i], T(1e-9));
  }

  /// At the physics rate.
  void see(const TrueState<T>& s, const Twist& command, double time) {
    const T now(time);
    speed_.see(abs(s.speed), now);
    slip_.see(max(abs(s.slip[0]), abs(s.slip[1])), now);
    for (std::size_t i = 0; i < 3; ++i)
      kept_[i] += (s.load[i] * per_static_load_[i] - kept_[i]) * T(smoothing_);
    const T on_wheels = min(kept_[0], kept_[1]);
    unloading_.see(T(1) - (has_rigid_caster_ ? min(on_wheels, kept_[2]) : on_wheels), now);

    if (time < stop_at_ + time_step_ / 2) {
      stop_from_ = command.speed;
      return;
    }
    commanded_stop_ += std::abs(command.speed) * time_step_;
    rolled_ += s.speed * T(std::copysign(time_step_, stop_from_));
    stop_.see(rolled_, now);
  }

  /// At the end of each control period.
  void see_control(const TrueState<T>& s, const Pose& commanded, const T& torque,
                   const Mask<T>& was_clipped, double time) {
    const T now(time);
    path_error_ = distance(s, T(commanded.x), T(commanded.y));
    path_.see(path_error_, now);
    torque_.see(torque, now);
    clipped_ += select(was_clipped, T(1), T(0));
    ++periods_;
  }

  const T& path_error() const { return path_error_; }

  static T distance(const TrueState<T>& s, const T& x, const T& y) {
    return sqrt((s.x - x) * (s.x - x) + (s.y - y) * (s.y - y));
  }

  std::vector<Reading> readings(std::size_t i, const TrueState<T>& s, const Pose& commanded,
                                const Sensors<T>& odometry, double end) const {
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
  std::array<T, 3> per_static_load_{};
  std::array<T, 3> kept_{T(1), T(1), T(1)};  // share of the static load
  T path_error_{0}, clipped_{0}, rolled_{0};
  double periods_ = 0, stop_from_ = 0, commanded_stop_ = 0;
  double stop_at_, reaction_time_, time_step_, smoothing_;
  bool has_rigid_caster_;
};

}  // namespace trundle::diff_drive
