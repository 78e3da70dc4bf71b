#include "ui/scene/robot_view.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

#include "core/robots/models.h"
#include "ui/plots/zoom_keys.h"
#include "ui/scene/scene_painter.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

constexpr double pixels_per_shove = 100;  // of drag
constexpr double strongest_shove = 4;

double shove_strength(QPointF drag) {
  return std::min(std::hypot(drag.x(), drag.y()) / pixels_per_shove, strongest_shove);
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
        run.model().looks->solids(robot, row), std::back_inserter(solids),
        [&](const Solid& solid) { return i == 0 || solid.finish == Solid::Finish::body; });
  }
  Ball ball = bounding_ball(pieces_of(solids));
  // The motion is flat and the view is wide, so the height mostly decides.
  ball.radius = std::max(1.18 * ball.centre.z(), 0.78 * ball.radius);
  return ball;
}

}  // namespace

RobotView::RobotView(const Playback& playback) : playback_(&playback) {
  setMinimumSize(200, 140);
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setAccessibleName("3D view");
  connect(&playback, &Playback::run_changed, this, &RobotView::take_run);
  connect(&playback, &Playback::time_changed, this, qOverload<>(&QWidget::update));
  connect(&own_look_, &LikenessLoader::finished, this, [this] {
    take_run();
    update();
  });
  take_run();
}

Picture RobotView::picture() const {
  return {"3D view", {800, 600}, [this](QPainter& painter, QSize size) { draw(painter, size); }};
}

void RobotView::take_run() {
  const ShownRun* run = playback_->current();
  if (!run) return;
  own_look_.follow(*run->study);
  robot_ = with_settings(run->subject.configuration.robot, run->subject.scenario.robot);
  if (!model_ || model_->has_floor() != run->model().has_floor())
    orbit_ = usual_orbit(&run->model());
  model_ = &model_named(run->model().name);  // which outlives the run
  if (!model_->has_floor()) {
    const Ball swept = swept_ball(*run, robot_);
    // In free drive the view only widens, or it would breathe.
    if (!run->is_live() || swept.radius > frame_.radius) frame_ = swept;
    return;
  }
  // Both ends of the run count, since a payload may come or go.
  std::vector<Piece> pieces;
  for (const std::size_t end : {std::size_t{0}, run->trace.rows() - 1}) {
    Values row(run->trace.row(end).begin(), run->trace.row(end).end());
    std::fill_n(row.begin(), channel::common_count, 0);
    std::ranges::copy(robot_pieces(run->model(), robot_, row, own_look_.likeness()),
                      std::back_inserter(pieces));
  }
  // In free drive the wheels' turning would otherwise make the view breathe.
  const Ball ball = bounding_ball(pieces);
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
    const double force = shove_strength(mouse_ - *shove_from_) * shove_force(*run);
    draw_arrow(painter, {*shove_from_, mouse_}, quantity(force, unit::newton, 2));
  }
  if (!is_presenting()) draw_footnote(painter);
}

void RobotView::draw_footnote(QPainter& painter) const {
  QString note = own_look_.note();
  if (note.isEmpty() && underMouse()) note = "drag to orbit, scroll to zoom";
  const QFontMetrics metrics(small_font());
  const QRect room = rect().adjusted(metrics.horizontalAdvance("grid 500 mm") + 20, 0, -8, -5);
  painter.setFont(small_font());
  painter.setPen(themed(colour::muted.rgb(), colour::ink.rgb()));
  painter.drawText(room, Qt::AlignBottom | Qt::AlignRight,
                   metrics.elidedText(note.simplified(), Qt::ElideRight, room.width()));
}

QRectF RobotView::draw(QPainter& painter, QSize size) const {
  if (playback_->current())
    return paint_scene(painter, size,
                       {*playback_, robot_, frame_.radius, camera(size), own_look_.likeness()});
  painter.fillRect(QRect({}, size), colour::chrome);
  return {};
}

bool RobotView::can_shove_at(QPointF position) const {
  const ShownRun* run = playback_->current();
  return run != nullptr && run->is_live() && robot_bounds_.contains(position);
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
    turn_view(moved);
  }
  update();
}

void RobotView::turn_view(QPointF drag) {
  orbit_.azimuth -= 0.5 * degree * drag.x();
  orbit_.elevation = std::clamp(orbit_.elevation + 0.4 * degree * drag.y(), 0.0, 88 * degree);
}

void RobotView::zoom(double closer) {
  orbit_.distance = std::clamp(orbit_.distance / closer, 2.0, 40.0);
}

/// With no drag it is a standard shove, away from the eye.
void RobotView::shove(QPointF drag) {
  const bool is_standard = drag.manhattanLength() < 5;
  const Vector direction = camera(size()).ground_direction(is_standard ? QPointF(0, -1) : drag);
  const double strength = is_standard ? 1 : shove_strength(drag);
  if (model_->has_floor()) {
    emit shoved(strength * direction.x(), strength * direction.y());
  } else {
    emit shoved(is_standard ? 1 : std::copysign(strength, direction.x()),
                0);  // it moves along x only
  }
}

void RobotView::mouseReleaseEvent(QMouseEvent* event) {
  if (shove_from_ && playback_->current()) shove(event->position() - *shove_from_);
  shove_from_.reset();
  update();
}

void RobotView::mouseDoubleClickEvent(QMouseEvent* event) {
  mousePressEvent(event);
  if (!shove_from_) orbit_ = usual_orbit(model_);
  update();
}

void RobotView::wheelEvent(QWheelEvent* event) {
  zoom(std::pow(1.001, event->angleDelta().y()));
  update();
}

void RobotView::keyPressEvent(QKeyEvent* event) {
  constexpr double nudge = 20;  // pixels of drag
  const auto is = [event](Qt::Key key) { return event->key() == key ? nudge : 0; };
  const QPointF drag(is(Qt::Key_Right) - is(Qt::Key_Left), is(Qt::Key_Up) - is(Qt::Key_Down));
  if (!drag.isNull()) {
    turn_view(drag);
  } else if (event->key() == Qt::Key_Home) {
    orbit_ = usual_orbit(model_);
  } else if (const auto closer = zoom_of_key(*event)) {
    zoom(*closer);
  } else if (event->key() == Qt::Key_Return && can_shove_at(robot_bounds_.center())) {
    shove({});
  } else {
    return event->ignore();
  }
  update();
}

}  // namespace trundle::ui
