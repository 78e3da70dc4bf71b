#pragma once

#include <numbers>
#include <span>

#include "physics/fast/floor.h"

namespace trundle::fast {

/// What a wheel's centre rides on, at one place.
template <class T>
struct WheelPath {
  T height{0};  ///< m, above where it is on the bare floor
  T slope{0};   ///< along the floor's x
  T grip{1};
};

/// Whether riding a feature is no more than following a gentle curve.
template <class T>
Mask<T> is_gentle(const Feature& feature, const T& radius) {
  if (feature.shape == Feature::Shape::patch) return Mask<T>(true);
  if (feature.shape == Feature::Shape::slab) return T(feature.height) <= T(0.15) * radius;
  if (feature.shape != Feature::Shape::bump) return Mask<T>(false);
  const double wave = 2 * std::numbers::pi / (feature.x_to - feature.x_from);
  const double steepest = feature.height / 2 * wave;
  return Mask<T>(steepest < 0.3) && T(steepest * wave) * radius < T(0.3) &&
         T(feature.height) < T(0.9) * radius;
}

template <class T>
WheelPath<T> wheel_path(std::span<const Feature> features, const T& x, const T& y,
                        const T& radius) {
  WheelPath<T> path;
  for (const Feature& feature : features) {
    const Mask<T> is_over = is_within(feature, x, y, T(0), T(0));
    const Mask<T> is_near = feature.shape == Feature::Shape::slab
                                ? is_within(feature, x, y, T(0.6) * radius, T(0))
                                : is_over;
    if (!any(is_near)) continue;
    path.grip = select(is_over, T(feature.grip), path.grip);
    if (feature.shape != Feature::Shape::bump && feature.shape != Feature::Shape::slab) continue;

    T height;
    T slope;
    if (feature.shape == Feature::Shape::bump) {
      const double wave = 2 * std::numbers::pi / (feature.x_to - feature.x_from);
      const T phase = (x - T(feature.x_from)) * T(wave);
      height = T(feature.height / 2) * (T(1) - cos(phase));
      slope = T(feature.height / 2 * wave) * sin(phase);
    } else {
      // The centre swings round the edge.
      const T to_edge = min(max(x, T(feature.x_from)), T(feature.x_to)) - x;
      const T above_edge = sqrt(max(radius * radius - to_edge * to_edge, T(1e-12)));
      height = T(feature.height) + above_edge - radius;
      slope = to_edge / above_edge;
    }
    const Mask<T> is_higher = is_near && height > path.height;
    path.height = select(is_higher, height, path.height);
    path.slope = select(is_higher, slope, path.slope);
  }
  return path;
}

}  // namespace trundle::fast
