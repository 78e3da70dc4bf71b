#include "ui/scene/barriers.h"

#include <QPainter>

#include <algorithm>

#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

/// Straight under or over a point of the plan.
Vector on_plane(const Terrain& terrain, const Waypoint& point) {
  const Point up = terrain.to_world({0, 0, 1});
  return vector_of(point.x, point.y, -(up[0] * point.x + up[1] * point.y) / up[2]);
}

}  // namespace

void paint_zones(QPainter& painter, const Camera& camera, const Terrain& terrain,
                 std::span<const Barrier> barriers) {
  for (const Barrier& zone : barriers) {
    if (!zone.is_zone()) continue;
    std::vector<Vector> corners;
    corners.reserve(zone.points.size());
    for (const Waypoint& point : zone.points) corners.push_back(on_plane(terrain, point));
    painter.setPen(QPen(translucent(colour::failure, 170), 1));
    painter.setBrush(translucent(colour::failure, 60));
    painter.drawPolygon(camera.project(corners));
  }
}

std::vector<Piece> wall_pieces(const Terrain& terrain, std::span<const Barrier> barriers,
                               double radius) {
  const auto height = static_cast<float>(0.4 * radius);
  const QRgb colour = themed(0xb9c2ce, 0x8d98a8).rgb();
  std::vector<Piece> pieces;
  for (const Barrier& wall : barriers) {
    const auto thickness = static_cast<float>(std::max(wall.thickness, radius / 25));
    for (std::size_t i = 0; !wall.is_zone() && i < wall.sides(); ++i) {
      const Vector from = on_plane(terrain, wall.points[i]);
      const Vector to = on_plane(terrain, wall.points[i + 1]);
      const Vector along = direction_of(to - from);
      Piece piece(unit_box(), colour);
      piece.origin = (from + to) / 2 + Vector(0, 0, height / 2);
      piece.axes = {to - from + along * thickness,
                    direction_of({-along.y(), along.x(), 0}) * thickness, Vector(0, 0, height)};
      pieces.push_back(piece);
    }
  }
  return pieces;
}

}  // namespace trundle::ui
