#pragma once

#include <QTransform>
#include <QWidget>

#include "ui/document/playback.h"
#include "ui/support/backdrop.h"
#include "ui/support/picture.h"

namespace trundle::ui {

/// The path from above against the commanded one; for a model with no floor, its phase portrait.
class PathView : public QWidget {
  Q_OBJECT
 public:
  explicit PathView(const Playback& playback);
  Picture picture() const;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  /// Draws all that does not move during playback, and gives the map from SI to pixels.
  QTransform draw_plot(QPainter& painter, QSize size) const;
  void draw_robot(QPainter& painter, const QTransform& to_screen) const;

  const Playback* playback_;
  Backdrop backdrop_;
  QTransform to_screen_;
};

}  // namespace trundle::ui
