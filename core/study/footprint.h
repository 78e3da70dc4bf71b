#pragma once

#include <array>
#include <vector>

#include "core/study/route.h"

namespace trundle {

struct Study;

/// A robot's outline from above, in metres ahead and to the left of the point whose pose is traced.
/// It is the study's own, or else the rectangle round the robot as it is drawn.
std::vector<Waypoint> footprint_of(const Study& study, const Values& robot);

/// The rectangle round that, anticlockwise from its front left corner.
std::array<Waypoint, 4> footprint_bounds(const Study& study, const Values& robot);

}  // namespace trundle
