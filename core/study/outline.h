#pragma once

#include <span>

#include "core/study/route.h"

// Distances among lines and polygons on the floor, in metres.
namespace trundle::outline {

struct Side {
  Waypoint from, to;
};

/// From corner `index` to the next, and from the last to the first.
Side side_of(std::span<const Waypoint> corners, std::size_t index);

double distance(const Waypoint& point, const Side& side);
/// Zero if they cross.
double distance(const Side& a, const Side& b);

/// How far a point is inside a polygon, and zero if it is outside. Where the polygon overlaps
/// itself is inside.
double depth_in(std::span<const Waypoint> polygon, const Waypoint& point);

/// From a polygon to a side. If they meet it is negative: the least shift that takes the polygon
/// clear, square to that side or to one of its own.
double separation(std::span<const Waypoint> polygon, const Side& side);

}  // namespace trundle::outline
