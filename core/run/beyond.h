#pragma once

#include <array>
#include <string_view>

namespace trundle {

/// Why a reduced model cannot represent a run. Lanes hold it as a number.
enum class Beyond { nothing, wheel_lifts, tips, slides, obstacle, steep, dropped, far };

inline constexpr std::array<std::string_view, 8> beyond_reasons{
    "",
    "a wheel lifts",
    "the robot tips",
    "it slides sideways",
    "an obstacle is too high or sharp",
    "the floor is too steep",
    "it starts with a drop",
    "it goes too far for single precision"};

/// Empty for `nothing`.
inline std::string_view beyond_reason(double code) {
  return beyond_reasons[static_cast<std::size_t>(code)];
}

}  // namespace trundle
