#pragma once

#include <vector>

#include "core/analysis/bounds/bounds.h"

namespace trundle {

/// The nominal run at one of Bounds::times.
struct Instant {
  std::vector<double> states;
  std::vector<double> accelerations;  ///< over the control period that starts here
};

/// Fills in the times, the effort, and all that concerns the states. The rest must be set.
std::vector<Instant> follow_trajectory(Bounds& bounds, const Engine& textbook,
                                       const BatchControl& control);

}  // namespace trundle
