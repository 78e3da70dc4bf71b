#pragma once

#include "ui/scene/canvas.h"

class QPainter;

namespace trundle::ui {

/// The spacing of the floor's grid for a robot of that radius, m.
double grid_step(double radius);

/// Draws the floor, its grid and its features, around a robot of that radius at `centre`.
/// A floor of little `friction` looks like ice. What stands above it stays on the canvas, as a
/// mask.
void paint_ground(QPainter& painter, Canvas& canvas, const Terrain& terrain, const Point& centre,
                  double radius, double friction = 1);

/// The point of the ground that lies under `point`, along the floor's normal.
Vector ground_under(const Terrain& terrain, const Point& point);

}  // namespace trundle::ui
