#include "ui/scene/path_view.h"

#include <QPainter>

#include <algorithm>

#include "core/report/axis_scale.h"
#include "core/report/run_plots.h"
#include "core/study/looks.h"
#include "ui/document/shown_spread.h"
#include "ui/plots/plot_frame.h"
#include "ui/plots/plot_painter.h"
#include "ui/plots/qt_pens.h"
#include "ui/scene/fan_painter.h"
#include "ui/scene/route_painter.h"
#include "ui/widgets/legend.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

constexpr double least_extent = 0.1;  // m, so that standing still does not look like wandering

struct Path {
  QPolygonF points;
  LegendEntry legend;
};

std::vector<Path> paths_of(const ShownRun& run, const ShownRun* previous) {
  const auto [x, y] = run.model().looks->plane;
  std::vector<Path> paths{{polygon_of(trace_points(run.trace, x, y)), {qt(pens::line(0)), "true"}}};
  if (const auto& route = run.subject.scenario.route) {
    paths.push_back({route_line(*route), {qt(pens::reference), "route"}});
  } else if (run.model().has_floor()) {
    paths.push_back(
        {polygon_of(trace_points(run.trace, channel::commanded_x, channel::commanded_y)),
         {qt(pens::reference), "commanded"}});
  }
  for (const PathLine& line : run.model().looks->paths) {
    paths.push_back({polygon_of(trace_points(run.trace, line.x_channel, line.y_channel)),
                     {qt(pens::line(paths.size() - 1)), qt(line.label)}});
  }
  if (previous) {
    paths.push_back(
        {polygon_of(trace_points(previous->trace, x, y)), {qt(pens::previous), "previous"}});
  }
  for (Path& path : paths) path.legend.pen = stroke(path.legend.pen);
  return paths;
}

/// A floor has one scale both ways; a phase portrait fills the plot.
QTransform fit(const std::vector<Path>& paths, QPolygonF all, const QRectF& plot, bool is_floor) {
  for (const Path& path : paths) all += path.points;
  const QRectF bounds = all.boundingRect();
  const double least = is_floor ? least_extent : least_extent / 10;
  double across = 0.82 * plot.width() / std::max(bounds.width(), least);
  double up = 0.82 * plot.height() / std::max(bounds.height(), least);
  if (is_floor) across = up = std::min(across, up);
  return QTransform::fromTranslate(plot.center().x(), plot.center().y())
      .scale(across, -up)
      .translate(-bounds.center().x(), -bounds.center().y());
}

void draw_axes(QPainter& painter, const QRectF& plot, const QTransform& to_screen,
               const Model& model) {
  const auto [across, up] = path_axes(model);
  // In the axes' units. By hand, since Qt will not invert the tiny scale of a run that diverges.
  const double x_scale = to_screen.m11() * across.unit.si;
  const double y_scale = to_screen.m22() * up.unit.si;
  const Span xs{(plot.left() - to_screen.dx()) / x_scale,
                (plot.right() - to_screen.dx()) / x_scale};
  const Span ys{(plot.bottom() - to_screen.dy()) / y_scale,
                (plot.top() - to_screen.dy()) / y_scale};
  const double line = type_scaled(14);
  painter.setFont(small_font());
  for (const Tick& tick : ticks(xs, round_step(type_scaled(44) / x_scale))) {
    const double x = to_screen.dx() + tick.value * x_scale;
    painter.setPen(colour::grid);
    painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()));
    painter.setPen(colour::muted);
    painter.drawText(QRectF(x - 40, plot.bottom() + 2, 80, line), Qt::AlignCenter, qt(tick.label));
  }
  for (const Tick& tick :
       ticks(ys, round_step((model.has_floor() ? 44 : type_scaled(22)) / -y_scale))) {
    const double y = to_screen.dy() + tick.value * y_scale;
    painter.setPen(colour::grid);
    painter.drawLine(QLineF(plot.left(), y, plot.right(), y));
    painter.setPen(colour::muted);
    painter.drawText(QRectF(0, y - line, plot.left() - 4, 2 * line),
                     Qt::AlignRight | Qt::AlignVCenter, qt(tick.label));
  }
  draw_axis_titles(painter, {QPointF(6, plot.top()), plot.bottomRight() + QPointF(0, 2 * line + 3)},
                   plot, across, up);
  painter.setPen(colour::rule);
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(plot);
}

QString title_of(const ShownRun* run) {
  return !run || run->model().has_floor() ? "Path" : "Phase portrait";
}

}  // namespace

PathView::PathView(const Playback& playback) : playback_(&playback) {
  setMinimumSize(200, 140);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setAccessibleName("Path from above, or phase portrait");
  follow_presentation(this, [this] { backdrop_.discard(); });
  connect(&playback, &Playback::run_changed, this, [this] { backdrop_.discard(); });
  connect(&playback, &Playback::spread_changed, this, [this] {
    backdrop_.discard();
    update();
  });
  connect(&playback, &Playback::time_changed, this, qOverload<>(&QWidget::update));
}

Picture PathView::picture() const {
  return {title_of(playback_->current()), {640, 560}, [this](QPainter& painter, QSize size) {
            draw_plot(painter, size, std::nullopt);
          }};
}

void PathView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  backdrop_.paint(painter, *this,
                  [this](QPainter& fresh) { to_screen_ = draw_plot(fresh, size(), held_floor_); });
  if (held_floor_) painter.setClipRect(plot_area(size()));
  if (playback_->current()) draw_robot(painter, to_screen_);
}

QRectF PathView::plot_area(QSize size) {
  return QRectF({}, size).adjusted(type_scaled(52), type_scaled(26), -14, -type_scaled(33));
}

void PathView::hold_view(const std::optional<QRectF>& floor) {
  held_floor_ = floor;
  backdrop_.discard();
  update();
}

QTransform PathView::draw_plot(QPainter& painter, QSize size,
                               const std::optional<QRectF>& floor) const {
  const ShownRun* run = playback_->current();
  if (!run) return {};
  const QRectF plot = plot_area(size);
  const bool is_floor = run->model().has_floor();
  // The key would crowd a projector, and says nothing of one robot.
  const bool has_key =
      playback_->spread() != nullptr && playback_->spread()->robots() > 1 && !is_presenting();
  const std::vector<Path> paths = paths_of(*run, playback_->previous());
  const double key_height = has_key ? std::min(22.0, plot.height() / 4) : 0;
  const QPolygonF corridor = corridor_outline(*playback_);
  const QTransform to_screen =
      floor ? fit({}, *floor, plot, true)
            : fit(paths, fan_corners(*playback_) + corridor + barrier_points(run->subject.scenario),
                  plot.adjusted(0, key_height, 0, 0), is_floor);
  painter.setRenderHint(QPainter::Antialiasing, false);
  draw_floor_features(painter, run->subject.scenario, plot, to_screen);
  draw_axes(painter, plot, to_screen, run->model());
  draw_barriers(painter, run->subject.scenario, plot, to_screen);

  painter.setRenderHint(QPainter::Antialiasing);
  if (floor) painter.setClipRect(plot);
  draw_corridor(painter, to_screen.map(corridor));
  draw_fan(painter, *playback_, to_screen);
  std::vector<LegendEntry> legend;
  for (std::size_t i = paths.size(); i-- > 0;) {
    painter.setPen(paths[i].legend.pen);
    painter.drawPolyline(to_screen.map(paths[i].points));
    legend.insert(legend.begin(), paths[i].legend);
  }
  if (!corridor.isEmpty())
    legend.insert(legend.begin() + 1, {QPen(corridor_colour, 9), corridor_label(*playback_)});
  if (const auto& route = run->subject.scenario.route) draw_waypoints(painter, *route, to_screen);
  // A ring marks where it was told to end up.
  painter.setPen(QPen(colour::ink, 1));
  if (is_floor) painter.drawEllipse(to_screen.map(paths[1].points.last()), 4, 4);
  painter.setClipping(false);
  if (has_key) draw_fan_key(painter, *playback_, plot);
  draw_legend(painter, QRectF(10, 4, size.width() - 12, type_scaled(20)), title_of(run), legend);
  return to_screen;
}

void PathView::draw_robot(QPainter& painter, const QTransform& to_screen) const {
  const auto row = playback_->row();
  painter.setRenderHint(QPainter::Antialiasing);
  if (const Model& model = playback_->current()->model(); !model.has_floor()) {
    painter.setPen(QPen(colour::paper, 1.5));
    painter.setBrush(colour::ink);
    const double radius = type_scaled(5);
    painter.drawEllipse(
        to_screen.map(QPointF(row[model.looks->plane[0]], row[model.looks->plane[1]])), radius,
        radius);
    return;
  }
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour::ink);
  painter.drawEllipse(to_screen.map(QPointF(row[channel::commanded_x], row[channel::commanded_y])),
                      2.5, 2.5);
  painter.translate(to_screen.map(QPointF(row[channel::x], row[channel::y])));
  painter.rotate(-row[channel::yaw] / degree);
  if (is_presenting()) painter.scale(1.6, 1.6);
  painter.setPen(QPen(colour::paper, 1));
  painter.setBrush(qt(hue::line(0)));
  painter.drawPolygon(QPolygonF({{9, 0}, {-6, 6}, {-3, 0}, {-6, -6}}));
}

}  // namespace trundle::ui
