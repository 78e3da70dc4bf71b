#pragma once

#include "ui/document/playback.h"
#include "ui/scene/likeness.h"

class QPainter;

namespace trundle::ui {

/// The playback's run at its time cursor, as a camera sees it.
struct Scene {
  const Playback& playback;  ///< must hold a run
  const Values& robot;
  double radius = 0;  ///< of the robot, m
  Camera camera;
  const Likeness* likeness = nullptr;  ///< or else the model's plain shapes are drawn
};

/// Draws the ground, the robot, its trail and any push. Gives the rectangle that the robot covers.
QRectF paint_scene(QPainter& painter, QSize size, const Scene& scene);
/// A force, labelled at its tail.
void draw_arrow(QPainter& painter, const QLineF& line, const QString& label);

Point position_in(std::span<const double> row);
/// Of a standard shove, N.
double shove_force(const ShownRun& run);

}  // namespace trundle::ui
