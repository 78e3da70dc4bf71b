#include "ui/scene/route_view.h"

#include <QComboBox>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/report/axis_scale.h"
#include "core/study/footprint.h"
#include "ui/document/route_edits.h"
#include "ui/scene/route_painter.h"
#include "ui/widgets/geometry.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/widgets/theme/theme.h"
#include "ui/widgets/widgets.h"

namespace trundle::ui {
namespace {

constexpr double handle_reach = 9;  // pixels

struct ToolWords {
  PlanTool tool;
  const char* title;
  const char* point;
  const char* hint;
};

constexpr std::array<ToolWords, 5> tool_words{{
    {PlanTool::route, "Route", "waypoint",
     "Click to add a waypoint, drag to move, right-click to delete."},
    {PlanTool::wall, "Wall", "corner",
     "Drag to draw a wall, or to bend one. Right-click deletes a corner; Ctrl-drag always starts a "
     "new wall."},
    {PlanTool::keep_out, "Keep-out zone", "corner",
     "Drag to draw a zone, to move a corner or to add one to a side. Right-click deletes a "
     "corner."},
    {PlanTool::threshold, "Threshold", "corner",
     "Drag to draw a threshold or to move a corner, and right-click one to delete it. Its height "
     "is under Scenario."},
    {PlanTool::gap, "Gap", "corner",
     "Drag to draw a gap or to move a corner, and right-click one to delete it. Its depth is under "
     "Scenario."},
}};

const ToolWords& words_for(PlanTool tool) { return tool_words.at(static_cast<std::size_t>(tool)); }

QRectF floor_around(const Scenario& scenario) {
  QPolygonF all = waypoint_line(waypoints_of(scenario)) + barrier_points(scenario);
  if (all.isEmpty()) return {-1, -3, 10, 6};
  if (!scenario.route) all << QPointF();  // about where the robot starts
  const QRectF bounds = all.boundingRect();
  const double room = std::max(1.0, std::max(bounds.width(), bounds.height()) / 10);
  return bounds.adjusted(-room, -room, room, room);
}

}  // namespace

RouteView::RouteView(Workspace& workspace)
    : PathView(workspace.playback),
      workspace_(&workspace),
      switch_(new QToolButton(this)),
      tools_(make_combo("draw-tool")) {
  setObjectName("plan");
  setMouseTracking(true);
  switch_->setObjectName("draw-route");
  switch_->setText("Draw");
  switch_->setToolTip("Draw this scenario's route, walls, keep-out zones, thresholds and gaps");
  switch_->setCheckable(true);
  switch_->setFont(small_font());
  set_role(switch_, "outlined");
  tools_->setParent(this);
  tools_->setAccessibleName("What to draw");
  tools_->setFont(small_font());
  tools_->setCursor(Qt::ArrowCursor);
  tools_->hide();
  connect(tools_, &QComboBox::currentIndexChanged, this, [this] {
    drag_.reset();
    chosen_.reset();
    emit refused({});
    update();
  });
  connect(switch_, &QToolButton::toggled, this, &RouteView::set_drawing);
  connect(&workspace.selection, &Selection::chosen, this, [this] {
    switch_->setChecked(false);
    offer_drawing();
  });
  connect(&workspace.selection, &Selection::edited, this, qOverload<>(&QWidget::update));
  connect(&workspace.free_drive, &FreeDrive::state_changed, this, &RouteView::offer_drawing);
  follow_presentation(this, [this] { offer_drawing(); });
}

bool RouteView::is_drawing() const { return switch_->isChecked(); }

QString RouteView::hint() const {
  return is_drawing() ? QString(words_for(tool()).hint) + " Scroll zooms; Shift-drag pans." : "";
}

PlanTool RouteView::tool() const { return static_cast<PlanTool>(tools_->currentData().toInt()); }

const Scenario& RouteView::scenario() const {
  return edited_scenario(workspace_->document.study(), workspace_->selection);
}

void RouteView::offer_drawing() {
  const Study& study = workspace_->document.study();
  const bool is_offered =
      study.model->has_floor() && !workspace_->free_drive.is_on() &&
      study.find_scenario(workspace_->selection.subject().scenario.name) != nullptr;
  if (!is_offered) switch_->setChecked(false);
  switch_->setVisible(is_offered);
  resizeEvent(nullptr);
}

void RouteView::set_drawing(bool is_on) {
  drag_.reset();
  chosen_.reset();
  setFocusPolicy(is_on ? Qt::StrongFocus : Qt::NoFocus);
  unsetCursor();
  hold_view(is_on ? std::optional(floor_around(scenario())) : std::nullopt);
  tools_->clear();
  for (const ToolWords& each : tool_words) {
    if (each.tool != PlanTool::route || workspace_->document.study().model->follows_routes())
      tools_->addItem(each.title, static_cast<int>(each.tool));
  }
  tools_->setVisible(is_on);
  resizeEvent(nullptr);
  if (is_on) setFocus();
  emit refused({});
  emit drawing_changed(is_on);
}

void RouteView::resizeEvent(QResizeEvent* /*event*/) {
  switch_->adjustSize();
  switch_->move(plot_area(size()).bottomLeft().toPoint() + QPoint(4, -4 - switch_->height()));
  tools_->setGeometry(switch_->geometry().right() + 5, switch_->y(), tools_->sizeHint().width(),
                      switch_->height());
}

std::vector<QPolygonF> RouteView::outlines() const {
  std::vector<QPolygonF> all;
  for (const Figure& figure : figures_of(scenario(), tool()))
    all.push_back(to_screen().map(waypoint_line(figure)));
  return all;
}

void RouteView::paintEvent(QPaintEvent* event) {
  PathView::paintEvent(event);
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setClipRect(plot_area(size()));
  draw_footprint(painter);
  if (is_drawing()) draw_handles(painter);
}

/// Only where it is judged, so that the plan is otherwise as plain as can be.
void RouteView::draw_footprint(QPainter& painter) const {
  const ShownRun* run = workspace_->playback.current();
  if (run == nullptr || run->subject.scenario.barriers.empty()) return;
  const auto row = workspace_->playback.row();
  const Values robot = with_settings(run->subject.configuration.robot, run->subject.scenario.robot);
  const QTransform pose =
      QTransform::fromTranslate(row[channel::x], row[channel::y]).rotateRadians(row[channel::yaw]);
  painter.setPen(QPen(colour::accent, 1.2));
  painter.setBrush(Qt::NoBrush);
  painter.drawPolygon((pose * to_screen()).map(waypoint_line(footprint_of(*run->study, robot))));
}

// From the study and not the run, so that it keeps up with the mouse.
void RouteView::draw_handles(QPainter& painter) const {
  const bool is_route = tool() == PlanTool::route;
  const std::vector<QPolygonF> all = outlines();
  painter.setFont(small_font());
  for (std::size_t figure = 0; figure < all.size(); ++figure) {
    const QPolygonF& points = all[figure];
    painter.setPen(QPen(colour::muted, 1, Qt::DotLine));
    painter.drawPolyline(points);
    if (draws_outlines(tool())) painter.drawLine(points.last(), points.first());
    painter.setPen(QPen(colour::ink, 1.2));
    if (is_route) painter.drawPolyline(to_screen().map(route_line(*scenario().route)));
    painter.setPen(QPen(colour::accent, 2));
    for (qsizetype i = 0; i < points.size(); ++i) {
      const bool is_chosen = chosen_ == Handle{figure, static_cast<std::size_t>(i)};
      painter.setBrush(is_chosen ? colour::accent : colour::paper);
      painter.drawEllipse(points[i], 5, 5);
      // A route's points are numbered, and otherwise the figures.
      if (is_route ? is_chosen || points.size() < 100 : i == 0 && !draws_rectangles(tool()))
        painter.drawText(points[i] + QPointF(8, -7),
                         QString::number((is_route ? static_cast<std::size_t>(i) : figure) + 1));
    }
  }
}

std::optional<RouteView::Handle> RouteView::handle_at(QPointF position) const {
  const std::vector<QPolygonF> all = outlines();
  std::optional<Handle> nearest;
  double least = handle_reach;
  for (std::size_t figure = 0; figure < all.size(); ++figure) {
    for (qsizetype i = 0; i < all[figure].size(); ++i) {
      const double distance = QLineF(all[figure][i], position).length();
      if (distance >= least) continue;
      least = distance;
      nearest = {figure, static_cast<std::size_t>(i)};
    }
  }
  return nearest;
}

std::optional<RouteView::Handle> RouteView::side_at(QPointF position) const {
  const std::vector<QPolygonF> all = outlines();
  for (std::size_t figure = 0; figure < all.size() && !draws_rectangles(tool()); ++figure) {
    const QPolygonF& points = all[figure];
    for (qsizetype i = 1; i < points.size() + (draws_outlines(tool()) ? 1 : 0); ++i) {
      if (distance_to({points[i - 1], points[i % points.size()]}, position) <= handle_reach)
        return Handle{figure, static_cast<std::size_t>(i)};
    }
  }
  return std::nullopt;
}

Waypoint RouteView::snapped(QPointF position) const {
  const double step = round_step(2 / to_screen().m11());
  const QPointF at = to_screen().inverted().map(position);
  // Rounded again, so that the file gets 0.3 and not 0.30000000000000004.
  const auto snap = [step](double value) {
    return std::round(std::round(value / step) * step * 1e4) / 1e4 + 0.0;
  };
  return {snap(at.x()), snap(at.y())};
}

void RouteView::mousePressEvent(QMouseEvent* event) {
  mouse_ = event->position();
  drag_.reset();
  if (!is_drawing() || !plot_area(size()).contains(mouse_)) return;
  const bool starts_afresh =
      tool() != PlanTool::route && event->modifiers().testFlag(Qt::ControlModifier);
  chosen_ = starts_afresh ? std::nullopt : handle_at(mouse_);
  if (event->button() == Qt::RightButton && chosen_) remove_point(*chosen_);
  if (event->button() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier))
    begin_drag(mouse_, starts_afresh);
  update();
}

void RouteView::begin_drag(QPointF position, bool starts_afresh) {
  const ToolWords& words = words_for(tool());
  std::vector<Figure> figures = figures_of(scenario(), tool());
  if (chosen_) {
    const Figure& figure = figures[chosen_->figure];
    drag_ = Drag{QString("Move a ") + words.point, scenario(), figure, *chosen_};
    if (draws_rectangles(tool())) drag_->anchor = figure[(chosen_->point + 2) % 4];
    return;
  }
  if (!starts_afresh) chosen_ = side_at(position);
  if (!chosen_ && tool() == PlanTool::route) {
    if (figures.empty()) figures.push_back({{0, 0}});
    chosen_ = {0, figures[0].size()};
  }
  if (chosen_) {
    Figure& figure = figures[chosen_->figure];
    figure.insert(figure.begin() + static_cast<std::ptrdiff_t>(chosen_->point), Waypoint{});
    drag_ = Drag{QString("Add a ") + words.point, scenario(), figure, *chosen_};
    return drag_to(position);
  }
  // A new figure appears once the mouse has moved.
  const Waypoint first = snapped(position);
  drag_ = Drag{
      "Draw a " + QString(words.title).toLower(), scenario(), {first, first}, {figures.size(), 1}};
  if (draws_outlines(tool())) drag_->anchor = first;
}

void RouteView::drag_to(QPointF position) {
  if (drag_->anchor) {
    drag_->figure = rectangle_between(*drag_->anchor, snapped(position));
  } else {
    drag_->figure.at(drag_->handle.point) = snapped(position);
  }
  apply(drag_->name,
        figure_edit(workspace_->document.shared(), drag_->before, tool(), drag_->handle.figure,
                    drag_->figure),
        drag_->gesture);
}

void RouteView::mouseMoveEvent(QMouseEvent* event) {
  if (!is_drawing()) return;
  const QPointF moved = event->position() - std::exchange(mouse_, event->position());
  if (event->buttons() == Qt::NoButton) {
    setCursor(handle_at(mouse_) ? Qt::SizeAllCursor : Qt::CrossCursor);
  } else if (drag_) {
    drag_to(mouse_);
  } else if (!event->buttons().testFlag(Qt::RightButton)) {
    hold_view(
        held_floor().translated(-moved.x() / to_screen().m11(), -moved.y() / to_screen().m22()));
  }
}

void RouteView::mouseReleaseEvent(QMouseEvent* /*event*/) { drag_.reset(); }

void RouteView::wheelEvent(QWheelEvent* event) {
  constexpr Span widths{0.5, 3000};  // m
  if (!is_drawing()) return;
  const QRectF floor = held_floor();
  const double width =
      std::clamp(floor.width() * std::pow(0.999, event->angleDelta().y()), widths.low, widths.high);
  const double factor = width / floor.width();
  const QPointF about = to_screen().inverted().map(event->position());
  hold_view(QRectF(about + (floor.topLeft() - about) * factor, floor.size() * factor));
}

void RouteView::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape && is_drawing()) {
    switch_->setChecked(false);
  } else if (chosen_ && (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace)) {
    remove_point(*chosen_);
  } else {
    PathView::keyPressEvent(event);
  }
}

void RouteView::remove_point(Handle handle) {
  drag_.reset();
  chosen_.reset();
  std::vector<Figure> figures = figures_of(scenario(), tool());
  // An undo may have taken it.
  if (handle.figure >= figures.size() || handle.point >= figures[handle.figure].size()) return;
  Figure& figure = figures[handle.figure];
  figure.erase(figure.begin() + static_cast<std::ptrdiff_t>(handle.point));
  const ToolWords& words = words_for(tool());
  apply("Remove a " + QString(draws_rectangles(tool()) ? words.title : words.point).toLower(),
        figure_edit(workspace_->document.shared(), scenario(), tool(), handle.figure, figure),
        new_gesture());
}

void RouteView::apply(const QString& name, const Edit& edit, Gesture gesture) {
  const auto error = workspace_->document.apply(name, edit, gesture);
  emit refused(error ? capitalised(qt(error->cause())) + '.' : QString());
}

}  // namespace trundle::ui
