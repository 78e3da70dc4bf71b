#include "ui/views/robot_view.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

#include "ui/support/text.h"
#include "ui/theme/presentation.h"
#include "ui/theme/theme.h"
#include "ui/views/ground_painter.h"

namespace trundle::ui {
namespace {

constexpr double push_linger = 0.7;       // s; most pushes are too brief to see
constexpr double pixels_per_shove = 100;  // of drag
constexpr double strongest_shove = 4;
constexpr QColor sky{0xf8, 0xfa, 0xfd};

Point position_in(std::span<const double> row) {
  return {row[channel::x], row[channel::y], row[channel::z]};
}

/// Fades the far floor into the sky.
void draw_haze(QPainter& painter, const QRect& area) {
  const QRect top(area.topLeft(), QSize(area.width(), area.height() / 2));
  QLinearGradient haze(top.topLeft(), top.bottomLeft());
  haze.setColorAt(0.1, sky);
  haze.setColorAt(1, QColor(sky.red(), sky.green(), sky.blue(), 0));
  painter.fillRect(top, haze);
}

/// On a plate, since it often lies over the robot.
void draw_force_label(QPainter& painter, QPointF centre, const QString& label) {
  QRectF plate({}, QFontMetricsF(bold_font()).size(0, label) + QSizeF(10, 3));
  plate.moveCenter(centre);
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(255, 255, 255, 225));
  painter.drawRoundedRect(plate, 4, 4);
  painter.setFont(bold_font());
  painter.setPen(colour::failure);
  painter.drawText(plate, Qt::AlignCenter, label);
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

double push_height(const ShownRun& run, double time) {
  for (const Push& push : run.subject.scenario.pushes) {
    if (time >= push.at && time <= push.at + push.duration + trace_interval) return push.height;
  }
  return run.model().shove(run.study->robot).height;
}

/// A model that is fixed to the ground moves in one plane, so it is seen from the front.
Orbit usual_orbit(const Model* model) {
  return !model || model->has_floor() ? Orbit{} : Orbit{-76 * degree, 13 * degree, 3.7};
}

/// Around all that a fixed model does in the run.
Ball swept_ball(const ShownRun& run, const Values& robot) {
  constexpr std::size_t glimpses = 60;
  std::vector<Solid> solids;
  for (std::size_t i = 0; i <= glimpses; ++i) {
    const auto row = run.trace.row(i * (run.trace.rows() - 1) / glimpses);
    std::ranges::copy_if(
        run.model().solids(robot, row), std::back_inserter(solids),
        [&](const Solid& solid) { return i == 0 || solid.finish == Solid::Finish::body; });
  }
  Ball ball = bounding_ball(solids);
  // The motion is flat and the view is wide, so the height mostly decides.
  ball.radius = std::max(1.18 * ball.centre.z(), 0.78 * ball.radius);
  return ball;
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

double force_of(const Push& push) { return std::hypot(push.force_x, push.force_y); }

}  // namespace

RobotView::RobotView(const Playback& playback) : playback_(&playback) {
  setMinimumSize(200, 140);
  setMouseTracking(true);
  setFocusPolicy(Qt::ClickFocus);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setAccessibleName("3D view");
  connect(&playback, &Playback::run_changed, this, &RobotView::take_run);
  connect(&playback, &Playback::time_changed, this, qOverload<>(&QWidget::update));
  take_run();
}

Picture RobotView::picture() const {
  return {"3D view", {800, 600}, [this](QPainter& painter, QSize size) { draw(painter, size); }};
}

void RobotView::take_run() {
  const ShownRun* run = playback_->current();
  if (!run) return;
  robot_ = with_settings(run->subject.configuration.robot, run->subject.scenario.robot);
  if (!model_ || model_->has_floor() != run->model().has_floor())
    orbit_ = usual_orbit(&run->model());
  model_ = &run->model();
  if (!model_->has_floor()) {
    const Ball swept = swept_ball(*run, robot_);
    // In free drive the view only widens, or it would breathe.
    if (!run->is_live() || swept.radius > frame_.radius) frame_ = swept;
    return;
  }
  // Both ends of the run count, since a payload may come or go.
  std::vector<Solid> solids;
  for (const std::size_t end : {std::size_t{0}, run->trace.rows() - 1}) {
    Values row(run->trace.row(end).begin(), run->trace.row(end).end());
    std::fill_n(row.begin(), channel::common_count, 0);
    std::ranges::copy(run->model().solids(robot_, row), std::back_inserter(solids));
  }
  // In free drive the wheels' turning would otherwise make the view breathe.
  const Ball ball = bounding_ball(solids);
  if (!run->is_live() || std::abs(ball.radius - frame_.radius) > 0.05 * ball.radius) frame_ = ball;
}

Camera RobotView::camera(QSize size) const {
  if (!model_->has_floor()) return {frame_.centre, frame_.radius, orbit_, size};
  const auto row = playback_->row();
  const double ahead = frame_.centre.x();
  const Vector target = vector_of(position_in(row)) + vector_of(ahead * std::cos(row[channel::yaw]),
                                                                ahead * std::sin(row[channel::yaw]),
                                                                0.85 * frame_.centre.z());
  return {target, frame_.radius, orbit_, size};
}

void RobotView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  robot_bounds_ = draw(painter, size());
  const ShownRun* run = playback_->current();
  if (!run) return;
  if (shove_from_ && mouse_ != *shove_from_) {
    const double force = shove_strength() * force_of(run->model().shove(run->study->robot));
    draw_arrow(painter, {*shove_from_, mouse_}, quantity(force, unit::newton, 2));
  }
  if (underMouse() && !is_presenting()) {
    painter.setFont(small_font());
    painter.setPen(colour::muted);
    painter.drawText(rect().adjusted(8, 0, -8, -5), Qt::AlignBottom | Qt::AlignRight,
                     "drag to orbit, scroll to zoom");
  }
}

QRectF RobotView::draw(QPainter& painter, QSize size) const {
  const QRect area({}, size);
  painter.fillRect(area, sky);
  const ShownRun* run = playback_->current();
  if (!run) return {};

  const Camera view = camera(size);
  const Terrain terrain(run->subject.scenario.slope, run->subject.scenario.features);
  const Point position = model_->has_floor() ? position_in(playback_->row()) : Point{};
  const std::vector<Solid> solids = run->model().solids(robot_, playback_->row());
  paint_ground(painter, view, terrain, position, frame_.radius);
  draw_haze(painter, area);
  if (const auto& route = run->subject.scenario.route)
    draw_floor_route(painter, view, terrain, *route);
  if (model_->has_floor()) draw_trail(painter, view, terrain);
  paint_shadow(painter, view, solids, ground_under(terrain, position),
               vector_of(terrain.to_world({0, 0, 1})));
  const QRectF covered = paint_solids(painter, view, solids);
  draw_push(painter, view);

  painter.setFont(small_font());
  painter.setPen(colour::muted);
  painter.drawText(area.adjusted(8, 0, -8, -5), Qt::AlignBottom,
                   "grid " + quantity(grid_step(frame_.radius), unit::m));
  return covered;
}

void RobotView::draw_trail(QPainter& painter, const Camera& camera, const Terrain& terrain) const {
  const Trace& trace = playback_->current()->trace;
  const std::size_t last = trace.row_at(playback_->time());
  const std::size_t stride = trace.rows() / 200 + 1;
  QList<QLineF> lines;
  Vector from = ground_under(terrain, position_in(trace.row(0)));
  for (std::size_t row = stride; row < last + stride; row += stride) {
    const Vector to = ground_under(terrain, position_in(trace.row(std::min(row, last))));
    if (const auto line = camera.project(from, to)) lines << *line;
    from = to;
  }
  painter.setPen(stroke(line_pen(0)));
  painter.drawLines(lines);
}

void RobotView::draw_push(QPainter& painter, const Camera& camera) const {
  const ShownRun& run = *playback_->current();
  const double now = playback_->time();
  const auto force_at = [&](std::size_t row) {
    return vector_of(run.trace.at(row, channel::push_x), run.trace.at(row, channel::push_y), 0);
  };
  std::size_t row = run.trace.row_at(now);
  const std::size_t earliest = run.trace.row_at(now - push_linger);
  while (row > earliest && force_at(row).isNull()) --row;
  const Vector force = force_at(row);
  if (force.isNull()) return;

  const double then = run.trace.at(row, channel::time);
  const double length = std::clamp(
      0.7 * std::sqrt(force.length() / force_of(run.model().shove(run.study->robot))), 0.5, 1.0);
  const Vector back = -force.normalized() * static_cast<float>(frame_.radius);
  Vector tip = vector_of(position_in(playback_->row())) + vector_of(0, 0, push_height(run, then)) +
               0.42F * back;
  if (!model_->has_floor()) {
    for (const Solid& solid : model_->solids(robot_, playback_->row())) {
      if (solid.finish == Solid::Finish::body)
        tip = vector_of(solid.centre) + back.normalized() * static_cast<float>(solid.size[0] / 2);
    }
  }
  if (const auto line = camera.project(tip + back * static_cast<float>(length), tip)) {
    painter.setOpacity(std::clamp(2 * (1 - (now - then) / push_linger), 0.0, 1.0));
    draw_arrow(painter, *line, quantity(force.length(), unit::newton, 2));
    painter.setOpacity(1);
  }
}

bool RobotView::can_shove_at(QPointF position) const {
  const ShownRun* run = playback_->current();
  return run != nullptr && run->is_live() && robot_bounds_.contains(position);
}

double RobotView::shove_strength() const {
  return std::min(QLineF(*shove_from_, mouse_).length() / pixels_per_shove, strongest_shove);
}

void RobotView::mousePressEvent(QMouseEvent* event) {
  mouse_ = event->position();
  if (event->button() == Qt::LeftButton && can_shove_at(mouse_)) shove_from_ = mouse_;
}

void RobotView::mouseMoveEvent(QMouseEvent* event) {
  const QPointF moved = event->position() - mouse_;
  mouse_ = event->position();
  if (event->buttons() == Qt::NoButton) {
    setCursor(can_shove_at(mouse_) ? Qt::PointingHandCursor : Qt::OpenHandCursor);
  } else if (!shove_from_) {
    orbit_.azimuth -= 0.5 * degree * moved.x();
    orbit_.elevation = std::clamp(orbit_.elevation + 0.4 * degree * moved.y(), 0.0, 88 * degree);
  }
  update();
}

void RobotView::mouseReleaseEvent(QMouseEvent* event) {
  if (shove_from_ && playback_->current()) {
    mouse_ = event->position();
    const QPointF drag = mouse_ - *shove_from_;
    // A click without a drag is a standard shove, away from the eye.
    const bool is_click = drag.manhattanLength() < 5;
    const Vector direction = camera(size()).ground_direction(is_click ? QPointF(0, -1) : drag);
    const double strength = is_click ? 1 : shove_strength();
    if (model_->has_floor()) {
      emit shoved(strength * direction.x(), strength * direction.y());
    } else {
      emit shoved(is_click ? 1 : std::copysign(strength, direction.x()),
                  0);  // it moves along x only
    }
  }
  shove_from_.reset();
  update();
}

void RobotView::mouseDoubleClickEvent(QMouseEvent* event) {
  mousePressEvent(event);
  if (!shove_from_) orbit_ = usual_orbit(model_);
  update();
}

void RobotView::wheelEvent(QWheelEvent* event) {
  orbit_.distance =
      std::clamp(orbit_.distance * std::pow(0.999, event->angleDelta().y()), 2.0, 40.0);
  update();
}

}  // namespace trundle::ui
