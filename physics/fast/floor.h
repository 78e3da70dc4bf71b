#pragma once

#include <array>
#include <cmath>
#include <utility>

#include "core/math/carry.h"
#include "core/run/beyond.h"
#include "core/run/script.h"
#include "core/study/terrain.h"

namespace trundle::fast {

/// Remembers, for each lane, the first reason why the reduced model no longer holds.
template <class T>
class Validity {
 public:
  void fail_where(const Mask<T>& lanes, Beyond reason) {
    if (any(lanes)) [[unlikely]]
      code_ = select(lanes && code_ == T(0), T(static_cast<int>(reason)), code_);
  }
  /// A wheel that would have to pull on the floor for more than an instant has lifted.
  void see_least_load(const T& share_of_weight, double time_step) {
    constexpr double longest = 0.002;  // s of a whole weight's pull
    lift_ = max(T(0), lift_ - share_of_weight);
    fail_where(lift_ > T(longest / time_step), Beyond::wheel_lifts);
  }
  bool is_lifting() const { return any(lift_ > T(0)); }
  const T& code() const { return code_; }

 private:
  T code_{0};
  T lift_{0};
};

/// Good to 0.01° up to 15°.
template <class T>
T small_asin(const T& sine) {
  return sine + sine * sine * sine * T(1.0 / 6);
}

/// A robot's place on the floor's plane, whose x runs up the grade.
template <class T>
class FloorPose {
 public:
  FloorPose(const Slope& slope, const Pose& start, const T& height)
      : terrain_(slope, {}), is_level_(slope.grade == 0 && slope.cross_slope == 0), yaw(start.yaw) {
    for (std::size_t i = 0; i < 3; ++i) {
      Point unit{};
      unit[i] = 1;
      const Point axis = terrain_.to_world(unit);
      axes_[i] = {T(axis[0]), T(axis[1]), T(axis[2])};
    }
    // The point `height` above the floor starts over the world's (x, y).
    x = (T(start.x) - height * axes_[2][0]) / axes_[0][0];
    y = (T(start.y) - height * axes_[2][1]) / axes_[1][1];
    x -= y * axes_[1][0] / axes_[0][0];
    face();
  }

  void turn(const T& angle) {
    yaw_carry_.add(yaw, angle);
    if (++turns_ % 64 == 0) [[unlikely]]
      return face();
    // In between, a small rotation is enough.
    const T cosine = T(1) - T(0.5) * angle * angle;
    std::tie(ahead_x, ahead_y) =
        std::pair(ahead_x * cosine - ahead_y * angle, ahead_y * cosine + ahead_x * angle);
  }
  void move(const T& forward) {
    x_carry_.add(x, forward * ahead_x);
    y_carry_.add(y, forward * ahead_y);
  }
  void move(const T& forward, const T& left) {
    x_carry_.add(x, forward * ahead_x - left * ahead_y);
    y_carry_.add(y, forward * ahead_y + left * ahead_x);
  }

  bool is_level() const { return is_level_; }
  bool is_too_steep() const { return terrain_.to_world({0, 0, 1})[2] < std::cos(15 * degree); }
  /// Beyond 16 km, single precision cannot tell one millimetre from the next.
  Mask<T> is_too_far() const { return !(abs(x) < T(16'000) && abs(y) < T(16'000)); }

  /// One world coordinate of the point `height` above this place.
  T world(std::size_t axis, const T& height) const {
    return x * axes_[0][axis] + y * axes_[1][axis] + height * axes_[2][axis];
  }
  /// A world axis's components forward, to the left and off the floor.
  std::array<T, 3> seen(std::size_t axis) const {
    return {ahead_x * axes_[0][axis] + ahead_y * axes_[1][axis],
            ahead_x * axes_[1][axis] - ahead_y * axes_[0][axis], axes_[2][axis]};
  }
  /// The same for a level vector.
  std::array<T, 3> seen(double along_x, double along_y) const {
    const auto first = seen(0);
    const auto second = seen(1);
    return {first[0] * T(along_x) + second[0] * T(along_y),
            first[1] * T(along_x) + second[1] * T(along_y),
            first[2] * T(along_x) + second[2] * T(along_y)};
  }

  /// Fills in the pose of a body that lies flat, `height` above the floor.
  void report(auto& state, const T& height) const {
    const auto up = seen(2);
    state.x = world(0, height);
    state.y = world(1, height);
    state.z = world(2, height);
    state.yaw = yaw;
    state.pitch = -small_asin(up[0]);
    state.roll = small_asin(up[1]);
  }

 private:
  void face() {
    ahead_x = cos(yaw);
    ahead_y = sin(yaw);
  }

  Terrain terrain_;
  bool is_level_;
  unsigned turns_ = 0;
  Carry<T> x_carry_, y_carry_, yaw_carry_;
  std::array<std::array<T, 3>, 3> axes_;  // the floor's, in the world

 public:
  T x, y, yaw;
  T ahead_x, ahead_y;
};

template <class T>
Mask<T> is_within(const Feature& feature, const T& x, const T& y, const T& reach_x,
                  const T& reach_y) {
  return x + reach_x >= T(feature.x_from) && x - reach_x <= T(feature.x_to) &&
         y + reach_y >= T(feature.y_from) && y - reach_y <= T(feature.y_to);
}

/// What friction is multiplied by at a contact. A bump or a slab within `reach` is beyond a model
/// that keeps to the plane.
template <class T>
T patch_grip(const std::vector<Feature>& features, const T& x, const T& y, const T& reach,
             Validity<T>& validity) {
  T grip(1);
  for (const Feature& feature : features) {
    grip = select(is_within(feature, x, y, T(0), T(0)), T(feature.grip), grip);
    if (feature.shape != Feature::Shape::patch)
      validity.fail_where(is_within(feature, x, y, reach, reach), Beyond::obstacle);
  }
  return grip;
}

}  // namespace trundle::fast
