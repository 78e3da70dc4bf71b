#include "ui/scene/surface.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace trundle::ui {
namespace {

/// What a line of (radius, y) sweeps about y. It runs up from the axis and back to it.
Surface turned_on_lathe(const std::vector<QPointF>& line, std::uint32_t sides) {
  Surface surface{{}, {}, true};
  for (const QPointF point : line) {
    for (std::uint32_t side = 0; side < sides; ++side) {
      const double angle = 2 * std::numbers::pi * (side + 0.5) / sides;
      surface.vertices.push_back(
          vector_of(point.x() * std::sin(angle), point.y(), point.x() * std::cos(angle)));
    }
  }
  for (std::uint32_t ring = 0; ring + 1 < line.size(); ++ring) {
    for (std::uint32_t side = 0; side < sides; ++side) {
      const std::uint32_t here = ring * sides + side;
      const std::uint32_t next = ring * sides + (side + 1) % sides;
      if (ring > 0) surface.faces.push_back({{here, next, next + sides}});
      if (ring + 2 < line.size()) surface.faces.push_back({{here, next + sides, here + sides}});
    }
  }
  smooth_normals(surface);
  return surface;
}

Surface prism(double radius, std::uint32_t sides) {
  return turned_on_lathe({{0, -0.5}, {radius, -0.5}, {radius, 0.5}, {0, 0.5}}, sides);
}

}  // namespace

void smooth_normals(Surface& surface) {
  constexpr float crease = 0.85F;              // the cosine of about 32°
  constexpr std::size_t most_neighbours = 32;  // a hub of many spokes would cost their square
  std::vector<Vector> areas;
  std::vector<Vector> normals;
  std::vector<std::vector<std::size_t>> faces_at(surface.vertices.size());
  for (const Surface::Face& face : surface.faces) {
    const auto [a, b, c] = face.corners;
    for (const std::uint32_t corner : face.corners) {
      if (faces_at[corner].size() < most_neighbours) faces_at[corner].push_back(areas.size());
    }
    areas.push_back(Vector::crossProduct(surface.vertices[b] - surface.vertices[a],
                                         surface.vertices[c] - surface.vertices[a]));
    normals.push_back(direction_of(areas.back()));
  }
  for (std::size_t i = 0; i < surface.faces.size(); ++i) {
    Surface::Face& face = surface.faces[i];
    for (std::size_t corner = 0; corner < 3; ++corner) {
      Vector sum;
      for (const std::size_t other : faces_at[face.corners.at(corner)]) {
        if (dot(normals[i], normals[other]) > crease) sum += areas[other];
      }
      face.normals.at(corner) = sum.isNull() ? normals[i] : direction_of(sum);
    }
  }
}

const Surface& unit_box() {
  static const Surface box = prism(std::numbers::sqrt2 / 2, 4);
  return box;
}

const Surface& unit_cylinder() {
  static const Surface cylinder = prism(0.5, 48);
  return cylinder;
}

const Surface& unit_sphere() {
  static const Surface sphere = [] {
    constexpr int rings = 16;
    std::vector<QPointF> line;
    for (int ring = 0; ring <= rings; ++ring) {
      const double angle = std::numbers::pi * ring / rings;
      line.emplace_back(std::sin(angle) / 2, -std::cos(angle) / 2);
    }
    return turned_on_lathe(line, 2 * rings);
  }();
  return sphere;
}

Piece::Piece(const Surface& shape, QRgb paint, const Vector& size)
    : surface(&shape),
      outline(&shape),
      colour(paint),
      axes{Vector(size.x(), 0, 0), Vector(0, size.y(), 0), Vector(0, 0, size.z())} {}

Piece Piece::moved(const QQuaternion& turn, const Vector& shift) const {
  Piece piece = *this;
  piece.origin = turn * origin + shift;
  for (Vector& axis : piece.axes) axis = turn * axis;
  return piece;
}

QRgb colour_of(Solid::Finish finish) {
  constexpr std::array<QRgb, 5> by_finish{0xff3d8fd6, 0xffaab4c0, 0xff3a414b, 0xfff7b24a,
                                          0xffc9a070};
  return by_finish.at(static_cast<std::size_t>(finish));
}

QQuaternion turn_of(const Solid& solid) {
  const auto [w, x, y, z] = solid.orientation;
  return {static_cast<float>(w), vector_of(x, y, z)};
}

std::vector<Piece> pieces_of(std::span<const Solid> solids) {
  std::vector<Piece> pieces;
  for (const Solid& solid : solids) {
    const Piece piece(solid.shape == Solid::Shape::box ? unit_box() : unit_cylinder(),
                      colour_of(solid.finish), vector_of(solid.size));
    pieces.push_back(piece.moved(turn_of(solid), vector_of(solid.centre)));
  }
  return pieces;
}

Ball bounding_ball(std::span<const Piece> pieces) {
  Vector low = Vector(1, 1, 1) * std::numeric_limits<float>::max();
  Vector high = -low;
  for (const Piece& piece : pieces) {
    for (const Vector& vertex : piece.surface->vertices) {
      const Vector place = piece.place(vertex);
      for (int axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], place[axis]);
        high[axis] = std::max(high[axis], place[axis]);
      }
    }
  }
  return {(low + high) / 2, (high - low).length() / 2};
}

}  // namespace trundle::ui
