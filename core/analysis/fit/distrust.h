#pragma once

#include <span>

#include "core/analysis/fit/fit.h"

// The reasons to distrust a finished fit. Each adds to its caveats.
namespace trundle {

/// Constants that no drive has, or that do not give the logged speed. Gives whether they are
/// possible.
bool distrust_drive(Fit& fit);
/// Values that the robot on paper cannot have, and logs in which its wheels slip.
void distrust_motion(std::span<const Log> logs, Fit& fit);

}  // namespace trundle
