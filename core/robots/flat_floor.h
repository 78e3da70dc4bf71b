#pragma once

#include <array>

#include "core/math/number.h"
#include "core/study/input_error.h"
#include "core/study/terrain.h"

namespace trundle {

/// A scenario's floor as the lumped equations take it: a plane, perhaps with patches.
template <class T>
class FlatFloor {
 public:
  /// Throws InputError if the scenario has any other feature.
  explicit FlatFloor(const Scenario& scenario) : terrain_(scenario.slope, scenario.features) {
    for (const Feature& feature : scenario.features) {
      if (feature.shape == Feature::Shape::patch) continue;
      throw InputError(
          "the textbook engine has no bumps, slabs or rough ground, and no thresholds or gaps; use "
          "bullet",
          {}, "scenario " + scenario.name);
    }
    axes_ = {terrain_.to_world({1, 0, 0}), terrain_.to_world({0, 1, 0}),
             terrain_.to_world({0, 0, 1})};
  }

  using Vector = std::array<T, 3>;
  Vector to_world(const Vector& v) const {
    const auto along = [&](std::size_t i) {
      return v[0] * T(axes_[0][i]) + v[1] * T(axes_[1][i]) + v[2] * T(axes_[2][i]);
    };
    return {along(0), along(1), along(2)};
  }
  Vector to_floor(const Vector& v) const {
    const auto along = [&](std::size_t i) {
      return v[0] * T(axes_[i][0]) + v[1] * T(axes_[i][1]) + v[2] * T(axes_[i][2]);
    };
    return {along(0), along(1), along(2)};
  }
  T grip_at(const T& x, const T& y) const { return T(terrain_.grip_at(lane(x, 0), lane(y, 0))); }

  /// The pitch and the roll of something that lies flat on it, facing (`ahead_x`, `ahead_y`).
  std::array<T, 2> tilt(const T& ahead_x, const T& ahead_y) const {
    const auto angle = [](const T& sine) {
      return each_lane(sine, [](double each) { return std::asin(each); });
    };
    return {-angle(to_world({ahead_x, ahead_y, T(0)})[2]),
            angle(to_world({-ahead_y, ahead_x, T(0)})[2])};
  }

 private:
  Terrain terrain_;
  std::array<Point, 3> axes_{};
};

}  // namespace trundle
