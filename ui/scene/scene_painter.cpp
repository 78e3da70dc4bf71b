#include "ui/scene/scene_painter.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ui/plots/qt_pens.h"
#include "ui/scene/barriers.h"
#include "ui/scene/ground_painter.h"
#include "ui/scene/shadow_painter.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

constexpr double push_linger = 0.7;  // s; most pushes are too brief to see

QColor sky() { return themed(0xf8fafd, 0x262d37); }

/// Fades the far floor into the sky.
void draw_haze(QPainter& painter, const QRect& area) {
  const QRect top(area.topLeft(), QSize(area.width(), area.height() / 2));
  QLinearGradient haze(top.topLeft(), top.bottomLeft());
  haze.setColorAt(0.1, sky());
  haze.setColorAt(1, translucent(sky(), 0));
  painter.fillRect(top, haze);
}

/// On a plate, since it often lies over the robot.
void draw_force_label(QPainter& painter, QPointF centre, const QString& label) {
  QRectF plate({}, QFontMetricsF(bold_font()).size(0, label) + QSizeF(10, 3));
  plate.moveCenter(centre);
  painter.setPen(Qt::NoPen);
  painter.setBrush(translucent(colour::paper, 225));
  painter.drawRoundedRect(plate, 4, 4);
  painter.setFont(bold_font());
  painter.setPen(colour::failure);
  painter.drawText(plate, Qt::AlignCenter, label);
}

double push_height(const ShownRun& run, double time) {
  for (const Push& push : run.subject.scenario.pushes) {
    if (time >= push.at && time <= push.at + push.duration + trace_interval) return push.height;
  }
  return run.model().looks->shove(run.study->robot).height;
}

void draw_floor_route(QPainter& painter, const Camera& camera, const Terrain& terrain,
                      const Route& route) {
  const std::vector<Route::Place>& places = route.places();
  const std::size_t stride = places.size() / 2000 + 1;
  const auto on_floor = [&](std::size_t i) {
    return ground_under(terrain, {places[i].x, places[i].y, 0});
  };
  QList<QLineF> lines;
  for (std::size_t i = stride; i < places.size(); i += stride) {
    if (const auto line = camera.project(on_floor(i - stride), on_floor(i))) lines << *line;
  }
  painter.setPen(stroke(QPen(colour::muted, 1.5)));
  painter.drawLines(lines);
}

/// A ring and a cross on the floor.
void draw_mark(QPainter& painter, const Scene& scene, const Terrain& terrain, const Point& place,
               const QColor& colour) {
  constexpr int sides = 24;
  const auto rim = [&](int side, double reach) {
    const double angle = 2 * std::numbers::pi * side / sides;
    return ground_under(terrain, {place[0] + reach * scene.radius * std::cos(angle),
                                  place[1] + reach * scene.radius * std::sin(angle), place[2]});
  };
  QList<QLineF> lines;
  const auto add = [&](const Vector& from, const Vector& to) {
    if (const auto line = scene.camera.project(from, to)) lines << *line;
  };
  for (int side = 0; side < sides; ++side) add(rim(side, 0.35), rim(side + 1, 0.35));
  for (const int side : {0, sides / 4}) add(rim(side, 0.9), rim(side + sides / 2, 0.9));
  painter.setPen(stroke(QPen(colour, 2)));
  painter.drawLines(lines);
}

/// Where the commands or the route should leave the robot, if that is away from its start.
void draw_goal(QPainter& painter, const Scene& scene, const Terrain& terrain) {
  const ShownRun& run = *scene.playback.current();
  if (run.is_live() ||
      run.trace.end_time() < run.subject.scenario.options.duration - trace_interval)
    return;
  const auto last = run.trace.row(run.trace.rows() - 1);
  const Point start = position_in(run.trace.row(0));
  const Point goal{last[channel::commanded_x], last[channel::commanded_y], last[channel::z]};
  if (std::hypot(goal[0] - start[0], goal[1] - start[1]) < scene.radius) return;
  draw_mark(painter, scene, terrain, start, translucent(colour::muted, 150));
  draw_mark(painter, scene, terrain, goal, themed(0xd98a00, 0xf0b040));
}

void draw_trail(QPainter& painter, const Scene& scene, const Terrain& terrain) {
  const Trace& trace = scene.playback.current()->trace;
  const std::size_t last = trace.row_at(scene.playback.time());
  const std::size_t stride = trace.rows() / 200 + 1;
  QList<QLineF> lines;
  Vector from = ground_under(terrain, position_in(trace.row(0)));
  for (std::size_t row = stride; row < last + stride; row += stride) {
    const Vector to = ground_under(terrain, position_in(trace.row(std::min(row, last))));
    if (const auto line = scene.camera.project(from, to)) lines << *line;
    from = to;
  }
  painter.setPen(stroke(qt(pens::line(0))));
  painter.drawLines(lines);
}

void draw_push(QPainter& painter, const Scene& scene) {
  const ShownRun& run = *scene.playback.current();
  const double now = scene.playback.time();
  const auto force_at = [&](std::size_t row) {
    return vector_of(run.trace.at(row, channel::push_x), run.trace.at(row, channel::push_y), 0);
  };
  std::size_t row = run.trace.row_at(now);
  const std::size_t earliest = run.trace.row_at(now - push_linger);
  while (row > earliest && force_at(row).isNull()) --row;
  const Vector force = force_at(row);
  if (force.isNull()) return;

  const double then = run.trace.at(row, channel::time);
  const double length = std::clamp(0.7 * std::sqrt(force.length() / shove_force(run)), 0.5, 1.0);
  const Vector back = -force.normalized() * static_cast<float>(scene.radius);
  Vector tip = vector_of(position_in(scene.playback.row())) +
               vector_of(0, 0, push_height(run, then)) + 0.42F * back;
  if (!run.model().has_floor()) {
    for (const Solid& solid : run.model().looks->solids(scene.robot, scene.playback.row())) {
      if (solid.finish == Solid::Finish::body)
        tip = vector_of(solid.centre) + back.normalized() * static_cast<float>(solid.size[0] / 2);
    }
  }
  if (const auto line = scene.camera.project(tip + back * static_cast<float>(length), tip)) {
    painter.setOpacity(std::clamp(2 * (1 - (now - then) / push_linger), 0.0, 1.0));
    draw_arrow(painter, *line, quantity(force.length(), unit::newton, 2));
    painter.setOpacity(1);
  }
}

}  // namespace

QRectF paint_scene(QPainter& painter, QSize size, const Scene& scene) {
  const QRect area({}, size);
  painter.fillRect(area, sky());
  const ShownRun* run = scene.playback.current();
  const Camera& view = scene.camera;
  const Terrain terrain(run->subject.scenario.slope, run->subject.scenario.features);
  const Point position = run->model().has_floor() ? position_in(scene.playback.row()) : Point{};
  const std::vector<Piece> pieces =
      robot_pieces(run->model(), scene.robot, scene.playback.row(), scene.likeness);
  const auto friction_key = run->model().robot.find(KeyRole::friction);
  const double friction = run->model().has_floor() && friction_key ? scene.robot[*friction_key] : 1;
  Canvas canvas(view, density_of(painter));
  paint_ground(painter, canvas, terrain, position, scene.radius, friction);
  paint_zones(painter, view, terrain, run->subject.scenario.barriers);
  draw_haze(painter, area);
  if (const auto& route = run->subject.scenario.route)
    draw_floor_route(painter, view, terrain, *route);
  if (run->model().has_floor()) {
    draw_goal(painter, scene, terrain);
    draw_trail(painter, scene, terrain);
  }
  paint_shadow(painter, view, pieces, ground_under(terrain, position),
               vector_of(terrain.to_world({0, 0, 1})));
  for (const Piece& piece : pieces) canvas.add(piece);
  const QRectF covered = canvas.bounds();
  for (const Piece& wall : wall_pieces(terrain, run->subject.scenario.barriers, scene.radius))
    canvas.add(wall);
  canvas.paint(painter);
  draw_push(painter, scene);

  painter.setFont(small_font());
  painter.setPen(themed(colour::muted.rgb(), colour::ink.rgb()));
  painter.drawText(area.adjusted(8, 0, -8, -5), Qt::AlignBottom,
                   "grid " + quantity(grid_step(scene.radius), unit::m));
  return covered;
}

void draw_arrow(QPainter& painter, const QLineF& line, const QString& label) {
  const QPointF along = (line.p2() - line.p1()) / std::max(line.length(), 1.0);
  const QPointF across(-along.y(), along.x());
  const QPointF neck = line.p2() - 15 * along;
  painter.setPen(QPen(colour::failure, 4, Qt::SolidLine, Qt::RoundCap));
  if (line.length() > 15) painter.drawLine(line.p1(), neck);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour::failure);
  painter.drawPolygon(QPolygonF({line.p2(), neck + 8 * across, neck - 8 * across}));
  draw_force_label(painter, line.p1() - QPointF(0, 17), label);
}

Point position_in(std::span<const double> row) {
  return {row[channel::x], row[channel::y], row[channel::z]};
}

double shove_force(const ShownRun& run) {
  const Push push = run.model().looks->shove(run.study->robot);
  return std::hypot(push.force_x, push.force_y);
}

}  // namespace trundle::ui
