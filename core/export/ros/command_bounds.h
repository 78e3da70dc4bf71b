#pragma once

#include <array>

#include "core/control/commanded_motion.h"
#include "core/study/limits_request.h"

namespace trundle {

/// SI, by limit.
using LimitValues = std::array<double, limit::count>;

/// The commands that a set of limits lets a navigation stack give. Each twist stands for any that
/// is slower on every axis, turning and moving sideways either way, and so does any blend of them.
struct CommandBounds {
  Twist cruising;            ///< full speed, and the turn rate that goes with it
  Twist turning;             ///< the full turn rate, and the speed that goes with it
  Twist together;            ///< for a planner that limits each axis apart from the others
  double reverse_speed = 0;  ///< m/s, in place of the speed of `together`
  Slew slew;
  double sideways_share = 0;  ///< of those two accelerations, which y may have beside them
  double least_radius = 0;    ///< m; zero if it turns on the spot
};

CommandBounds command_bounds(const LimitValues& limits, LimitStyle style, double least_radius,
                             bool moves_sideways);

}  // namespace trundle
