#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/study/parameter.h"

namespace trundle {

namespace limit {
enum : std::size_t { speed, turn_rate, acceleration, braking, yaw_acceleration, count };

// clang-format off
inline constexpr std::array<Parameter, count> parameters{{
    {"speed", "Speed", unit::m_s, 1, {0.001, 30}, {0.1, 3}, "Forward"},
    {"turn_rate", "Turn rate", unit::rad_s, 1, {0.001, 30}, {0.1, 5}, "Either way"},
    {"acceleration", "Acceleration", unit::m_s2, 1, {0.001, 100}, {0.1, 5}, "Speeding up"},
    {"braking", "Braking", unit::m_s2, 1, {0.001, 100}, {0.1, 5}, "Slowing down"},
    {"yaw_acceleration", "Yaw acceleration", unit::rad_s2, 1, {0.001, 1000}, {0.1, 10}, "Either way"},
}};
inline constexpr Parameter margin{"margin", "Margin", unit::percent, 0.2, {0, 0.9}, {0, 0.6}, "The share of grip, torque, top speed and wheel load that is kept in hand"};
inline constexpr std::array<std::string_view, 2> styles{"strict", "working"};
inline constexpr Parameter style = choice("style", "Style", styles, "All five limits at once, driving forward; or as a navigation stack drives, slowing in bends, in every direction");
// clang-format on
}  // namespace limit

enum class LimitStyle { strict, working };

/// What limits are to be found with: a study's [limits] table.
struct LimitsRequest {
  double margin = limit::margin.nominal;
  std::array<std::optional<double>, limit::count> held{};  ///< limits that the user has chosen
  LimitStyle style = LimitStyle::strict;

  bool operator==(const LimitsRequest&) const = default;
};

}  // namespace trundle
