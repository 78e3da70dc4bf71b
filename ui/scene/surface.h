#pragma once

#include <QColor>
#include <QQuaternion>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/study/looks.h"
#include "ui/scene/camera.h"

namespace trundle::ui {

/// Triangles that are ready to draw.
struct Surface {
  struct Face {
    std::array<std::uint32_t, 3> corners{};  ///< anticlockwise from outside
    QRgb colour = 0;                         ///< 0 takes its piece's
    std::array<Vector, 3> normals{};         ///< at its corners
  };

  std::vector<Vector> vertices;
  std::vector<Face> faces;
  bool is_closed = false;  ///< so that the backs of its faces are never seen
};

/// Gives each corner the mean normal of the faces there, but for those beyond a crease.
void smooth_normals(Surface& surface);

/// Each is one across, about the origin. The cylinder's axis is y.
const Surface& unit_box();
const Surface& unit_cylinder();
const Surface& unit_sphere();

/// A surface in its place.
struct Piece {
  Piece(const Surface& shape, QRgb paint, const Vector& size = {1, 1, 1});

  /// Turned about the origin, and then shifted.
  Piece moved(const QQuaternion& turn, const Vector& shift) const;
  Vector place(const Vector& vertex) const {
    return origin + axes[0] * vertex.x() + axes[1] * vertex.y() + axes[2] * vertex.z();
  }

  const Surface* surface;
  const Surface* outline;  ///< perhaps coarser, for its shadow
  QRgb colour;
  Vector origin;
  std::array<Vector, 3> axes;
};

QRgb colour_of(Solid::Finish finish);
QQuaternion turn_of(const Solid& solid);
std::vector<Piece> pieces_of(std::span<const Solid> solids);

struct Ball {
  Vector centre;
  double radius = 0;
};
/// Round the box that holds them all.
Ball bounding_ball(std::span<const Piece> pieces);

}  // namespace trundle::ui
