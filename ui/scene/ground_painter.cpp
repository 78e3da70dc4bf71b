#include "ui/scene/ground_painter.h"

#include <QPainter>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/report/axis_scale.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

QColor blend(const QColor& from, const QColor& to, double share) {
  const auto mixed = [share](int a, int b) { return qRound(std::lerp(a, b, share)); };
  return {mixed(from.red(), to.red()), mixed(from.green(), to.green()),
          mixed(from.blue(), to.blue())};
}

QColor floor_colour() { return themed(0xe6e9ed, 0x59626f); }
QColor raised_colour() { return themed(0xe2cfac, 0x9a8866); }
QColor ice_colour() { return themed(0x9fd4f5, 0x4d8fb8); }

/// Icier where it grips less than the floor, and darker where it grips more.
QColor patch_colour(double grip) {
  if (grip > 1) return floor_colour().darker(130);
  return blend(floor_colour(), ice_colour(), 1 - 0.55 * grip);
}

/// Draws in the floor's own frame.
struct Ground {
  QPainter& painter;
  Canvas& canvas;
  const Camera& camera;
  const Terrain& terrain;

  Vector at(double x, double y, double z) const { return vector_of(terrain.to_world({x, y, z})); }

  /// Lines fade with distance, a ring at a time, so that the grid has no edge.
  void grid(const Point& centre, double step) const {
    constexpr int rings = 14;
    std::array<QList<QLineF>, rings> lines;
    const double first_x = std::round(centre[0] / step);
    const double first_y = std::round(centre[1] / step);
    const auto add = [&](double x, double y, double to_x, double to_y) {
      const auto ring = static_cast<std::size_t>(
          std::hypot((x + to_x) / 2 - centre[0], (y + to_y) / 2 - centre[1]) / step);
      if (ring >= lines.size()) return;
      if (const auto line = camera.project(at(x, y, 0), at(to_x, to_y, 0))) lines.at(ring) << *line;
    };
    for (int i = -rings; i <= rings; ++i) {
      for (int j = -rings; j <= rings; ++j) {
        const double x = (first_x + i) * step;
        const double y = (first_y + j) * step;
        add(x, y, x + step, y);
        add(x, y, x, y + step);
      }
    }
    int alpha = 8 * rings;
    for (const QList<QLineF>& ring : lines) {
      painter.setPen(
          QPen(translucent(themed(0x6e7d91, 0xb4bfcc), alpha), 1, Qt::SolidLine, Qt::FlatCap));
      painter.drawLines(ring);
      alpha -= 8;
    }
  }

  /// The feature's rectangle at that height, anticlockwise, drawn in by so much along x and y.
  std::array<Vector, 4> ring(const Feature& feature, double z, double x = 0, double y = 0) const {
    return {at(feature.x_from + x, feature.y_from + y, z),
            at(feature.x_to - x, feature.y_from + y, z), at(feature.x_to - x, feature.y_to - y, z),
            at(feature.x_from + x, feature.y_to - y, z)};
  }

  /// Whatever lies flat on the floor.
  void sheet(const Feature& feature, const QColor& colour) const {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawConvexPolygon(camera.project(ring(feature, 0)));
  }

  void strip(const Feature& feature, double from, double to) const {
    const double near = feature_height(feature, from);
    const double far = feature_height(feature, to);
    // A bump a few millimetres high would not show in true shading.
    const Vector normal = direction_of(at(near - far, 0, to - from));
    const int relief = qRound(std::clamp(250 * (far - near) / (to - from), -14.0, 14.0));
    for (const auto& [y, out] : {std::pair{feature.y_from, -1.0}, {feature.y_to, 1.0}}) {
      canvas.add(std::array{at(from, y, 0), at(to, y, 0), at(to, y, far), at(from, y, near)},
                 at(0, out, 0), raised_colour());
    }
    canvas.add(std::array{at(from, feature.y_from, near), at(to, feature.y_from, far),
                          at(to, feature.y_to, far), at(from, feature.y_to, near)},
               normal, raised_colour().darker(100 + relief / 2 + 7));
  }

  /// A flat sheet, with the relief of the part that is about the robot at `centre`.
  void rough(const Feature& feature, const Point& centre, double radius) const {
    constexpr int reach = 20;  // tiles
    const QColor low = raised_colour().darker(122);
    const QColor high = raised_colour().lighter(108);
    const auto tile = [&](const Span& x, const Span& y, const QColor& colour) {
      const auto corner = [&](double along, double across) {
        return at(along, across, feature_height(feature, along, across));
      };
      canvas.add(std::array{corner(x.low, y.low), corner(x.high, y.low), corner(x.high, y.high),
                            corner(x.low, y.high)},
                 at(0, 0, 1), colour);
    };
    sheet(feature, blend(low, high, 0.5));
    const double step = std::max(feature.spacing / 4, radius / 5);
    const auto span = [step](double middle, int index, double from, double to) {
      const double start = (std::floor(middle / step) + index) * step;
      return Span{std::max(start, from), std::min(start + step, to)};
    };
    for (int i = -reach; i <= reach; ++i) {
      for (int j = -reach; j <= reach; ++j) {
        const Span x = span(centre[0], i, feature.x_from, feature.x_to);
        const Span y = span(centre[1], j, feature.y_from, feature.y_to);
        const double nearness = 1 - std::hypot(i, j) / reach;
        if (x.low >= x.high || y.low >= y.high || nearness <= 0 || feature.height == 0) continue;
        const double share =
            feature_height(feature, (x.low + x.high) / 2, (y.low + y.high) / 2) / feature.height;
        tile(x, y, blend(low, high, std::lerp(0.5, share, std::min(1.0, 2 * nearness))));
      }
    }
  }

  void threshold(const Feature& feature) const {
    const bool is_along_x = feature.is_crossed_along_x();
    const auto foot = ring(feature, 0);
    const auto top = ring(feature, feature.height, is_along_x ? feature.bevel : 0,
                          is_along_x ? 0 : feature.bevel);
    canvas.add(top, at(0, 0, 1), raised_colour().darker(107));
    for (std::size_t i = 0; i < foot.size(); ++i) {
      const std::size_t next = (i + 1) % foot.size();
      const Vector out = Vector::crossProduct(foot.at(next) - foot.at(i), top.at(i) - foot.at(i));
      canvas.add(std::array{foot.at(i), foot.at(next), top.at(next), top.at(i)}, direction_of(out),
                 raised_colour().darker(112));
    }
  }

  /// Its far sides show through its mouth, and its near sides hide what has sunk into it.
  void gap(const Feature& feature) const {
    sheet(feature, themed(0x39414d, 0x14181e));
    const auto lip = ring(feature, 0);
    const auto bottom = ring(feature, -feature.depth);
    const QPolygonF mouth = camera.project(lip);
    for (std::size_t i = 0; i < lip.size(); ++i) {
      const std::size_t next = (i + 1) % lip.size();
      const std::array side{lip.at(i), lip.at(next), bottom.at(next), bottom.at(i)};
      const Vector inward = Vector::crossProduct(at(0, 0, 1), side[1] - side[0]);
      canvas.add(side, -inward, Qt::transparent);
      if (dot(inward, camera.eye() - side[0]) <= 0) continue;
      painter.setBrush(floor_colour().darker(i % 2 == 0 ? 240 : 200));
      painter.drawPolygon(camera.project(side).intersected(mouth));
    }
  }

  void raised(const Feature& feature) const {
    for (const auto& [x, out] : {std::pair{feature.x_from, -1.0}, {feature.x_to, 1.0}}) {
      const double top = feature_height(feature, x);
      canvas.add(std::array{at(x, feature.y_from, 0), at(x, feature.y_to, 0),
                            at(x, feature.y_to, top), at(x, feature.y_from, top)},
                 at(out, 0, 0), raised_colour());
    }
    const int strips = feature.shape == Feature::Shape::bump ? 24 : 1;
    const auto edge = [&](double i) { return std::lerp(feature.x_from, feature.x_to, i / strips); };
    for (int i = 0; i < strips; ++i) strip(feature, edge(i), edge(i + 1));
  }
};

}  // namespace

double grid_step(double radius) { return round_step(0.4 * radius); }

void paint_ground(QPainter& painter, Canvas& canvas, const Terrain& terrain, const Point& centre,
                  double radius, double friction) {
  const Camera& camera = canvas.camera();
  const Ground ground{painter, canvas, camera, terrain};
  const Point local = terrain.to_floor(centre);
  constexpr double slippery = 0.3;
  const double reach = 400 * radius;
  const auto corner = [&](double x, double y) {
    return ground.at(local[0] + x * reach, local[1] + y * reach, 0);
  };
  const std::array floor{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
  painter.setPen(Qt::NoPen);
  painter.setBrush(
      blend(floor_colour(), ice_colour(), std::clamp(1.2 - friction / slippery, 0.0, 1.0)));
  // Antialiasing an edge as long and level as the horizon costs more than the rest of the frame.
  painter.setRenderHint(QPainter::Antialiasing, false);
  painter.drawConvexPolygon(camera.project(floor));
  painter.setRenderHint(QPainter::Antialiasing);
  ground.grid(local, grid_step(radius));

  for (const Feature& feature : terrain.features()) {
    if (feature.shape == Feature::Shape::patch) {
      ground.sheet(feature, patch_colour(feature.grip));
    } else if (feature.shape == Feature::Shape::rough) {
      ground.rough(feature, local, radius);
    } else if (feature.shape == Feature::Shape::threshold) {
      ground.threshold(feature);
    } else if (feature.shape != Feature::Shape::gap) {
      ground.raised(feature);
    }
  }
  for (const Feature& feature : terrain.features()) {
    if (feature.shape == Feature::Shape::gap) ground.gap(feature);
  }
  canvas.paint(painter);
  canvas.keep_as_mask();
}

Vector ground_under(const Terrain& terrain, const Point& point) {
  Point local = terrain.to_floor(point);
  local[2] = 0;
  for (const Feature& feature : terrain.features()) {
    if (Span{feature.x_from, feature.x_to}.contains(local[0]) &&
        Span{feature.y_from, feature.y_to}.contains(local[1])) {
      local[2] = std::max(local[2], feature_height(feature, local[0], local[1]));
    }
  }
  return vector_of(terrain.to_world(local));
}

}  // namespace trundle::ui
