#pragma once

#include <QWidget>

#include "ui/document/playback.h"
#include "ui/scene/likeness_loader.h"
#include "ui/widgets/picture.h"

namespace trundle::ui {

/// The robot on its ground, in perspective. A drag orbits; in free drive, one that starts on the
/// robot shoves it. The arrow keys and Enter do likewise.
class RobotView : public QWidget {
  Q_OBJECT
 public:
  explicit RobotView(const Playback& playback);

  Picture picture() const;
  const Orbit& orbit() const { return orbit_; }
  const LikenessLoader& own_look() const { return own_look_; }

 signals:
  /// Along the world's axes, as multiples of Model::shove.
  void shoved(double x, double y);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void take_run();
  Camera camera(QSize size) const;
  /// Gives the rectangle that the robot covers.
  QRectF draw(QPainter& painter, QSize size) const;
  void draw_footnote(QPainter& painter) const;
  bool can_shove_at(QPointF position) const;
  void shove(QPointF drag);
  void turn_view(QPointF drag);
  void zoom(double closer);

  const Playback* playback_;
  const Model* model_ = nullptr;
  Values robot_;
  Ball frame_;  ///< around the robot standing level at the origin, or all of a fixed model's motion
  Orbit orbit_;
  QRectF robot_bounds_;
  QPointF mouse_;
  std::optional<QPointF> shove_from_;
  LikenessLoader own_look_;
};

}  // namespace trundle::ui
