#pragma once

#include <cmath>

namespace trundle {

/// For text that people read: zero in place of an SI value so small that it is only rounding.
inline double without_noise(double value) { return std::abs(value) < 1e-9 ? 0 : value; }

}  // namespace trundle
