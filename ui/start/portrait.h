#pragma once

#include "core/run/engine.h"
#include "ui/scene/surface.h"

namespace trundle::ui {

/// A study's nominal robot, as it stands at the start of its opening scenario.
class Portrait {
 public:
  Portrait(const Study& study, const Engines& engines);

  const std::vector<Solid>& solids() const { return solids_; }
  /// Fills a rectangle of that size at the origin. `room` is how far the eye stands back, over the
  /// nearest that shows all of the robot. Gives the camera, for drawing on top.
  Camera paint(QPainter& painter, QSizeF size, double room = 1) const;

 private:
  std::vector<Solid> solids_;
  Ball ball_;
  bool has_floor_;
};

}  // namespace trundle::ui
