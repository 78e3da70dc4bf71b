#pragma once

#include <array>
#include <vector>

#include "core/study/scenario.h"

namespace trundle {

using Point = std::array<double, 3>;

/// A scenario's ground as geometry, in world coordinates.
class Terrain {
 public:
  struct Touch {
    double gap = 0;  ///< m; negative when sunk in
    Point normal{};  ///< out of the ground
    double grip = 1;
  };

  Terrain(const Slope& slope, std::vector<Feature> features);

  const std::vector<Feature>& features() const { return features_; }
  /// The floor's frame has x up the grade and z along the floor's normal.
  Point to_world(const Point& on_floor) const;
  Point to_floor(const Point& in_world) const;

  /// Appends where a sphere comes within `reach` of the floor, and of each bump and slab.
  void touches(const Point& centre, double radius, double reach, std::vector<Touch>& found) const;
  /// The least distance from a sphere to any ground.
  double gap(const Point& centre, double radius) const;

 private:
  Touch floor_touch(const Point& local, double radius) const;

  std::array<Point, 3> axes_{};
  std::vector<Feature> features_;
};

/// A feature's height above the floor at `x`, for x between its edges.
double feature_height(const Feature& feature, double x);

}  // namespace trundle
