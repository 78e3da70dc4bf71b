#include "ui/scene/route_painter.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

#include "ui/document/plan_edits.h"
#include "ui/document/shown_spread.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

QColor plan_colour(Feature::Shape shape) {
  if (shape == Feature::Shape::patch) return themed(0xddeef8, 0x213646);
  if (shape == Feature::Shape::threshold) return themed(0xe0c48c, 0x7a6538);
  if (shape == Feature::Shape::gap) return themed(0x8a929c, 0x050607);
  return themed(0xf5ecda, 0x3a3426);
}

}  // namespace

QPolygonF route_line(const Route& route) {
  QPolygonF line;
  for (const Route::Place& place : route.places()) line << QPointF(place.x, place.y);
  return line;
}

QPolygonF waypoint_line(const std::vector<Waypoint>& waypoints) {
  QPolygonF line;
  for (const Waypoint& each : waypoints) line << QPointF(each.x, each.y);
  return line;
}

QPolygonF barrier_points(const Scenario& scenario) {
  QPolygonF points;
  for (const Barrier& barrier : scenario.barriers) points += waypoint_line(barrier.points);
  return points;
}

QPolygonF corridor_outline(const Playback& playback) {
  if (playback.spread() == nullptr) return {};
  QPolygonF left;
  QPolygonF right;
  for (const Corridor::Station& station : playback.spread()->spread.corridor.stations()) {
    const QPointF middle(station.place.x, station.place.y);
    const QPointF aside(-std::sin(station.place.heading), std::cos(station.place.heading));
    if (!std::isfinite(station.left + station.right)) continue;
    left << middle + station.left * aside;
    right << middle - station.right * aside;
  }
  std::ranges::reverse(right);
  return left + right;
}

QString corridor_label(const Playback& playback) {
  return "swept " + quantity(playback.spread()->spread.corridor.greatest_width(), unit::m, 2);
}

void draw_corridor(QPainter& painter, const QPolygonF& on_screen) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(corridor_colour);
  painter.drawPolygon(on_screen, Qt::WindingFill);
  painter.setBrush(Qt::NoBrush);
}

void draw_floor_features(QPainter& painter, const Scenario& scenario, const QRectF& plot,
                         const QTransform& to_screen) {
  painter.save();
  painter.setClipRect(plot);
  for (const Feature& feature : scenario.features) {
    // The outline keeps a narrow one in sight.
    painter.setPen(QPen(plan_colour(feature.shape), 1));
    painter.setBrush(plan_colour(feature.shape));
    painter.drawPolygon(to_screen.map(waypoint_line(corners_of(feature, scenario.slope))));
  }
  painter.restore();
}

void draw_barriers(QPainter& painter, const Scenario& scenario, const QRectF& plot,
                   const QTransform& to_screen) {
  painter.save();
  painter.setClipRect(plot);
  painter.setRenderHint(QPainter::Antialiasing);
  for (const Barrier& barrier : scenario.barriers) {
    const QPolygonF points = to_screen.map(waypoint_line(barrier.points));
    if (barrier.is_zone()) {
      painter.setPen(QPen(translucent(colour::failure, 150), 1));
      painter.setBrush(translucent(colour::failure, 36));
      painter.drawPolygon(points, Qt::WindingFill);
    } else {
      painter.setPen(QPen(colour::muted, std::max(3.0, barrier.thickness * to_screen.m11()),
                          Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
      painter.drawPolyline(points);
    }
  }
  painter.restore();
}

void draw_waypoints(QPainter& painter, const Route& route, const QTransform& to_screen) {
  constexpr std::size_t most_marked = 100;  // more would hide the route
  if (route.waypoints().size() > most_marked) return;
  painter.setPen(QPen(colour::muted, 1));
  painter.setBrush(colour::paper);
  for (const QPointF at : to_screen.map(waypoint_line(route.waypoints())))
    painter.drawRect(QRectF(at - QPointF(2, 2), QSizeF(4, 4)));
  painter.setBrush(Qt::NoBrush);
}

}  // namespace trundle::ui
