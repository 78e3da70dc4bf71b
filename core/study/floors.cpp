#include "core/study/floors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

std::size_t kind_index(std::string_view kind, std::string_view name,
                       std::span<const std::string_view> known) {
  const auto found = std::ranges::find(known, lower_case(trimmed(name)));
  if (found == known.end()) throw InputError(unknown_name(kind, name, known));
  return static_cast<std::size_t>(found - known.begin());
}

}  // namespace

std::optional<double> usual_friction(std::size_t wheel, std::size_t floor) {
  // clang-format off
  constexpr std::array<std::array<double, floor_kinds.size()>, wheel_kinds.size()> table{{
    {0.75, 0.85, 0.55, 0.60, 0.40},
    {0.55, 0.65, 0.30, 0,    0.30},
    {0.70, 0.80, 0.65, 0.55, 0.45},
    {0.40, 0.45, 0.15, 0,    0.20},
    {0.25, 0.30, 0,    0.15, 0.20},
    {0.80, 0.90, 0.75, 0.85, 0.55},
  }};
  // clang-format on
  const double figure = table.at(wheel).at(floor);
  return figure > 0 ? std::optional(figure) : std::nullopt;
}

FrictionGuess guess_friction(std::string_view wheel, std::span<const std::string> floors) {
  if (floors.empty()) throw InputError("choose at least one floor");
  std::vector<double> figures;
  for (const std::string& floor : floors) {
    const auto figure = usual_friction(kind_index("wheel", wheel, wheel_kinds),
                                       kind_index("floor", floor, floor_kinds));
    if (!figure)
      throw InputError(
          fmt::format("there is no usual friction for {} on {}; measure it, and set robot.friction",
                      wheel, floor));
    figures.push_back(*figure);
  }
  const auto rounded = [](double value) { return std::round(1000 * value) / 1000; };
  return {rounded(std::accumulate(figures.begin(), figures.end(), 0.0) /
                  static_cast<double>(figures.size())),
          {rounded(0.8 * std::ranges::min(figures)), rounded(1.1 * std::ranges::max(figures))}};
}

}  // namespace trundle
