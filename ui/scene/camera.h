#pragma once

#include <QLineF>
#include <QPolygonF>
#include <QVector3D>

#include <cmath>
#include <optional>
#include <span>

#include "core/study/terrain.h"

namespace trundle::ui {

/// Single precision is ample for drawing, and this type brings its arithmetic along.
using Vector = QVector3D;
inline Vector vector_of(double x, double y, double z) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}
inline Vector vector_of(const Point& point) { return vector_of(point[0], point[1], point[2]); }
inline Point point_of(const Vector& vector) { return {vector.x(), vector.y(), vector.z()}; }
inline float dot(const Vector& a, const Vector& b) { return Vector::dotProduct(a, b); }
/// Qt's `normalized` gives up on a vector as short as a small triangle's area.
inline Vector direction_of(const Vector& vector) {
  const float length = std::sqrt(dot(vector, vector));
  return length > 0 ? vector / length : Vector();
}

/// Where the eye is, seen from the robot.
struct Orbit {
  double azimuth = -62 * degree;  ///< from +x
  double elevation = 17 * degree;
  double distance = 4.4;  ///< in robot radii
};

/// A perspective projection onto a widget.
class Camera {
 public:
  Camera(const Vector& target, double radius, const Orbit& orbit, QSizeF viewport);

  const Vector& eye() const { return eye_; }
  /// Along the ground, the direction in which a drag on the screen points.
  Vector ground_direction(QPointF drag) const;

  const Vector& forward() const { return forward_; }
  QSizeF viewport() const { return {2 * centre_.x(), 2 * centre_.y()}; }
  double focal_length() const { return focal_length_; }  ///< pixels
  /// Nothing is seen at less than this depth.
  float least_depth() const { return near_; }
  /// How far a direction goes to the right, down and into the picture.
  Vector seen(const Vector& direction) const {
    return {dot(direction, right_), -dot(direction, up_), dot(direction, forward_)};
  }

  /// These leave out whatever is behind the eye.
  QPolygonF project(std::span<const Vector> polygon) const;
  std::optional<QLineF> project(const Vector& from, const Vector& to) const;

 private:
  float clearance(const Vector& point) const { return dot(point - eye_, forward_) - near_; }
  Vector crossing(const Vector& a, const Vector& b) const;
  QPointF on_screen(const Vector& point) const;

  Vector forward_;
  Vector right_;
  Vector up_;
  Vector eye_;
  float near_;
  QPointF centre_;
  double focal_length_;
};

}  // namespace trundle::ui
