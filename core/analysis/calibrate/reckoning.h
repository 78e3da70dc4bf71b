#pragma once

#include <span>

#include "core/analysis/calibrate/calibration.h"

namespace trundle {

struct Reckoning {
  FloorPoint end;
  double heading = 0;
};

/// Where odometry with those sizes ends, from the origin and facing along x.
Reckoning reckon(std::span<const CalibrationRun::Turn> turns, const WheelSizes& sizes);

}  // namespace trundle
