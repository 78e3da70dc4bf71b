#pragma once

#include "ui/scene/surface.h"

class QPainter;

namespace trundle::ui {

/// Draws the pieces' soft shadow on the plane through `ground` with that `normal`.
void paint_shadow(QPainter& painter, const Camera& camera, std::span<const Piece> pieces,
                  const Vector& ground, const Vector& normal);

}  // namespace trundle::ui
