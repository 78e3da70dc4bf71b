#pragma once

#include <cmath>
#include <numbers>

#include "core/math/number.h"
#include "core/math/small_matrix.h"
#include "core/robots/wheeled/parameters.h"

namespace trundle::wheeled {

template <class T>
Three<T> three_of(const TwistOf<T>& twist) {
  return {twist.speed, twist.sideways, twist.turn_rate};
}
template <class T>
TwistOf<T> twist_of(const Three<T>& v) {
  return {v[0], v[2], v[1]};
}

/// How a base's twist and its wheels' motion follow from one another, for some steering angles.
template <class T>
class Kinematics {
 public:
  /// A skid-steered base turns as if its track were `track_factor` times as wide.
  template <class U>
  Kinematics(const Parameters<U>& p, const U& track_factor)
      : layout_(p.layout),
        per_radius_(T(1) / T(p.wheel_radius)),
        wheelbase_(p.length()),
        most_steer_(p.max_steer) {
    for (std::size_t i = 0; i < size(); ++i) {
      const Mount& mount = layout_->wheels[i];
      x_[i] = T((mount.ahead - layout_->origin()) / 2) * wheelbase_;
      y_[i] = T(mount.left / 2) * T(p.track * track_factor);
      aim(i, T(mount.heading));
    }
    // The inner wheel must stay short of a right angle.
    most_curvature_ =
        min(sin(most_steer_) / cos(most_steer_) / wheelbase_, T(0.95) / max(abs(y_[0]), T(1e-9)));
    prepare_forward();
  }

  std::size_t size() const { return layout_->wheels.size(); }
  /// Of an Ackermann base, 1/m.
  const T& most_curvature() const { return most_curvature_; }

  /// Sets the steered wheels' angles.
  void steer(const PerWheel<T>& angles) {
    if (!layout_->steers()) return;
    angles_ = angles;
    for (std::size_t i = 0; i < size(); ++i) {
      if (layout_->wheels[i].is_steered) aim(i, angles[i]);
    }
  }

  /// A wheel's rim speed, and its tyre's speed to its left, are these times (vx, vy, ω).
  const Three<T>& rolling(std::size_t wheel) const { return rolling_[wheel]; }
  const Three<T>& across(std::size_t wheel) const { return across_[wheel]; }

  /// Inverse kinematics, rad/s.
  PerWheel<T> wheel_speeds(const TwistOf<T>& twist) const {
    PerWheel<T> speeds{};
    for (std::size_t i = 0; i < size(); ++i)
      speeds[i] = dot(rolling_[i], three_of(twist)) * per_radius_;
    return speeds;
  }

  /// Forward kinematics: the twist that leaves the least slip.
  TwistOf<T> twist(const PerWheel<T>& speeds) const {
    Three<T> sum{};
    for (std::size_t i = 0; i < size(); ++i) add_scaled(sum, rolling_[i], speeds[i] / per_radius_);
    return twist_of(times(fitting_, sum));
  }

  /// The nearest twist that the base can make: all of it slowed alike until no wheel passes
  /// `top_speed`, and no tighter than its steering allows.
  TwistOf<T> feasible(TwistOf<T> twist, const T& top_speed) const {
    if (!layout_->is_holonomic()) twist.sideways = T(0);
    if (layout_->steering == Steering::ackermann)
      twist.turn_rate = clip(twist.turn_rate, abs(twist.speed) * most_curvature_);
    T fastest = top_speed * top_speed;
    for (std::size_t i = 0; i < size(); ++i) {
      const T along = dot(rolling_[i], three_of(twist)) * per_radius_;
      const T aside =
          layout_->wheels[i].is_steered ? dot(across_[i], three_of(twist)) * per_radius_ : T(0);
      fastest = max(fastest, along * along + aside * aside);
    }
    const T scale = top_speed / sqrt(fastest);
    return {twist.speed * scale, twist.turn_rate * scale, twist.sideways * scale};
  }

  /// The steering angles for a feasible twist. A wheel reverses rather than steer past a right
  /// angle, and one that is to stand still keeps its `earlier` angle.
  PerWheel<T> angles_for(const TwistOf<T>& twist, PerWheel<T> earlier) const {
    constexpr double still = 1e-3;  // m/s
    for (std::size_t i = 0; i < size(); ++i) {
      if (!layout_->wheels[i].is_steered) continue;
      const T along = dot(rolling_[i], three_of(twist));
      const T aside = dot(across_[i], three_of(twist));
      const Mask<T> moves = along * along + aside * aside > T(still * still);
      T angle = angles_[i] + atan(aside / select(abs(along) > T(1e-9), along, T(1e-9)));
      // Past its stop, it turns the other way round.
      const T stop = layout_->is_holonomic() ? most_steer_ : T(std::numbers::pi / 2);
      angle = select(angle > stop, angle - T(std::numbers::pi),
                     select(angle < -stop, angle + T(std::numbers::pi), angle));
      earlier[i] = select(moves, angle, earlier[i]);
    }
    return earlier;
  }

  /// Each wheel points at the middle.
  PerWheel<T> parked() const {
    Kinematics turned = *this;
    std::swap(turned.rolling_, turned.across_);
    for (Three<T>& row : turned.across_) row[2] = -row[2];
    return turned.angles_for({T(0), T(1), T(0)}, angles_);
  }

  /// The farthest that any wheel steers, rad.
  T steering_stop() const {
    if (layout_->is_holonomic()) return most_steer_;
    return atan(wheelbase_ * most_curvature_ / (T(1) - abs(y_[0]) * most_curvature_));
  }

 private:
  void aim(std::size_t i, const T& heading) {
    const double roller = layout_->wheels[i].roller.value_or(0);
    const T c = cos(heading + T(roller));
    const T n = sin(heading + T(roller));
    const T gearing(roller == 0 ? 1 : 1 / std::cos(roller));
    rolling_[i] = {c * gearing, n * gearing, (x_[i] * n - y_[i] * c) * gearing};
    across_[i] = {-n, c, x_[i] * c + y_[i] * n};
  }

  /// A tyre counts both ways, so steering does not change this.
  void prepare_forward() {
    ThreeByThree<T> normal{};
    for (std::size_t i = 0; i < size(); ++i) {
      add_square(normal, rolling_[i], T(1));
      if (layout_->steers()) add_square(normal, across_[i], T(1));
    }
    if (layout_->steering == Steering::skid) normal[1][1] += T(1);
    fitting_ = symmetric_inverse(normal);
  }

  const Layout* layout_;
  T per_radius_, wheelbase_, most_steer_, most_curvature_{};
  PerWheel<T> x_{}, y_{}, angles_{};  // from the origin
  PerWheel<Three<T>> rolling_{}, across_{};
  ThreeByThree<T> fitting_{};
};

}  // namespace trundle::wheeled
