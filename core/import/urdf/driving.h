#pragma once

#include "core/import/draft/bases.h"
#include "core/import/urdf/draft.h"

// How hard an imported base that stands by itself is driven.
namespace trundle::urdf {

struct Poise {
  double ahead = 0, behind = 0;  ///< m from its centre of mass to where it would tip over
  double driven_share = 1;       ///< of its weight, on the wheels that drive and brake
};

/// Of a base that has no casters.
Poise poise_on_wheels(const Base& base);

struct Motors {
  double top_speed = 0;  ///< m/s, with no load
  double thrust = 0;     ///< m/s²: their whole force over the robot's mass
};

struct Build {
  drafting::Pace pace;  ///< whose speeds and rates are still to be chosen
  Poise poise;
  Motors motors;
};

/// Writes [controller], [gates] and the scenarios. The robot's own limits are kept wherever it can
/// bear them.
void write_driving(Draft& draft, const Base& base, const Build& build, Notes& notes);

}  // namespace trundle::urdf
