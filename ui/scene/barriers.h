#pragma once

#include "ui/scene/surface.h"

class QPainter;

namespace trundle::ui {

/// Draws the keep-out zones, flat on the floor.
void paint_zones(QPainter& painter, const Camera& camera, const Terrain& terrain,
                 std::span<const Barrier> barriers);

/// A study gives a wall no height. These are low beside a robot of that radius, so as not to hide
/// it.
std::vector<Piece> wall_pieces(const Terrain& terrain, std::span<const Barrier> barriers,
                               double radius);

}  // namespace trundle::ui
