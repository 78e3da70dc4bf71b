#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/study/parameter.h"

namespace trundle {

// Rough figures for the friction of a kind of wheel on a kind of floor.

inline constexpr std::array<std::string_view, 6> wheel_kinds{"rubber",  "polyurethane", "pneumatic",
                                                             "mecanum", "steel",        "track"};
inline constexpr std::array<std::string_view, 5> floor_kinds{"epoxy", "concrete", "carpet",
                                                             "gravel", "wet"};

/// By index in those lists; nothing for a pair that has no figure.
std::optional<double> usual_friction(std::size_t wheel, std::size_t floor);

struct FrictionGuess {
  double nominal = 0;  ///< the mean over the floors
  Span range;          ///< from 20 % under the slickest to 10 % over the best
};

/// Throws InputError for an unknown name, or a pair with no figure.
FrictionGuess guess_friction(std::string_view wheel, std::span<const std::string> floors);

}  // namespace trundle
