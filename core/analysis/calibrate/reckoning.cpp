#include "core/analysis/calibrate/reckoning.h"

#include <cmath>

namespace trundle {

Reckoning reckon(std::span<const CalibrationRun::Turn> turns, const WheelSizes& sizes) {
  Reckoning at;
  for (const auto [left, right] : turns) {
    const double arc = (right * sizes.right_radius + left * sizes.left_radius) / 2;
    const double half = (right * sizes.right_radius - left * sizes.left_radius) / sizes.track / 2;
    const double chord = half == 0 ? arc : arc * std::sin(half) / half;
    at.end.x += chord * std::cos(at.heading + half);
    at.end.y += chord * std::sin(at.heading + half);
    at.heading += 2 * half;
  }
  return at;
}

}  // namespace trundle
