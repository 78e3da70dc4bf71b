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
    Point point{};  ///< on the ground
  };

  struct Wheel {
    Point centre{};
    Point axle{};  ///< a unit vector
    double radius = 0;
    double width = 0;
  };

  Terrain(const Slope& slope, std::vector<Feature> features);

  const std::vector<Feature>& features() const { return features_; }
  /// The floor's frame has x up the grade and z along the floor's normal.
  Point to_world(const Point& on_floor) const;
  Point to_floor(const Point& in_world) const;

  /// Appends where a wheel comes within `reach` of the floor, and of each feature. It meets
  /// what is under it as a sphere, and what is beside it as a ring of its own width.
  void touches(const Wheel& wheel, double reach, std::vector<Touch>& found) const;
  /// Where a sphere is nearest to a feature, looking about as far as `reach`.
  Touch touch(const Feature& feature, const Point& centre, double radius, double reach) const;

  /// The least distance from a sphere to any ground.
  double gap(const Point& centre, double radius) const;

  /// What friction is multiplied by, at a point of the floor's frame.
  double grip_at(double x, double y) const;

 private:
  /// The gap in the floor that a point of the floor's frame lies over, or null.
  const Feature* gap_under(const Point& local) const;
  Touch wheel_touch(const Feature& feature, const Wheel& wheel, double reach) const;
  Touch ring_touch(const Feature& feature, const Wheel& wheel) const;

  std::array<Point, 3> axes_{};
  std::vector<Feature> features_;
};

/// A feature's height above the floor, between its edges; a gap's is negative. Only rough ground
/// and a threshold that lies along x vary with `y`.
double feature_height(const Feature& feature, double x, double y = 0);

}  // namespace trundle
