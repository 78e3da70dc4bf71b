#pragma once

#include <optional>
#include <vector>

#include "ui/document/plan_edits.h"
#include "ui/document/workspace.h"
#include "ui/scene/path_view.h"

class QComboBox;
class QToolButton;

namespace trundle::ui {

/// The path view, with a mode in which the mouse draws the route and the floor plan.
class RouteView : public PathView {
  Q_OBJECT
 public:
  explicit RouteView(Workspace& workspace);
  bool is_drawing() const;
  /// How to use the mouse; empty unless it is drawing.
  QString hint() const;

 signals:
  void drawing_changed(bool is_on);
  /// Why the latest change was not made; empty if it was.
  void refused(const QString& reason);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  /// One point of one of the tool's figures.
  struct Handle {
    std::size_t figure = 0;
    std::size_t point = 0;

    bool operator==(const Handle&) const = default;
  };

  /// One press of the button, which is one undo step.
  struct Drag {
    QString name;
    Scenario before;
    Figure figure;
    Handle handle;
    std::optional<Waypoint> anchor{};  ///< the far corner, if the mouse spans a rectangle
    Gesture gesture = new_gesture();
  };

  const Scenario& scenario() const;
  PlanTool tool() const;
  void offer_drawing();
  void set_drawing(bool is_on);
  void draw_footprint(QPainter& painter) const;
  void draw_handles(QPainter& painter) const;
  /// The tool's figures, in pixels.
  std::vector<QPolygonF> outlines() const;
  std::optional<Handle> handle_at(QPointF position) const;
  /// Where a new point goes, if that position is on a side.
  std::optional<Handle> side_at(QPointF position) const;
  Waypoint snapped(QPointF position) const;
  void begin_drag(QPointF position, bool starts_afresh);
  void drag_to(QPointF position);
  void remove_point(Handle handle);
  void apply(const QString& name, const Edit& edit, Gesture gesture);

  Workspace* workspace_;
  QToolButton* switch_;
  QComboBox* tools_;
  std::optional<Drag> drag_;
  std::optional<Handle> chosen_;
  QPointF mouse_;
};

}  // namespace trundle::ui
