#include "core/study/footprint.h"

#include <algorithm>
#include <cmath>

#include "core/study/hardware.h"
#include "core/study/looks.h"
#include "core/study/study.h"

namespace trundle {
namespace {

std::array<Waypoint, 4> corners(const Span& ahead, const Span& left) {
  return {{{ahead.high, left.high},
           {ahead.low, left.high},
           {ahead.low, left.low},
           {ahead.high, left.low}}};
}

std::array<Waypoint, 4> drawn_outline(const Model& model, const Values& robot) {
  Span ahead;
  Span left;
  for (const Solid& solid :
       model.looks->solids(robot, std::vector<double>(model.channels.size()))) {
    if (solid.finish == Solid::Finish::hub) continue;
    const auto [w, x, y, z] = solid.orientation;
    const auto reach = [&](const Point& row) {
      return (std::abs(row[0]) * solid.size[0] + std::abs(row[1]) * solid.size[1] +
              std::abs(row[2]) * solid.size[2]) /
             2;
    };
    const double along = reach({1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)});
    const double across =
        reach({2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)});
    ahead = {std::min(ahead.low, solid.centre[0] - along),
             std::max(ahead.high, solid.centre[0] + along)};
    left = {std::min(left.low, solid.centre[1] - across),
            std::max(left.high, solid.centre[1] + across)};
  }
  return corners(ahead, left);
}

}  // namespace

std::vector<Waypoint> footprint_of(const Study& study, const Values& robot) {
  std::vector<Waypoint> polygon;
  for (const auto& [x, y] : study.table<Hardware>().footprint) polygon.push_back({x, y});
  if (!polygon.empty()) return polygon;
  const auto drawn = drawn_outline(*study.model, robot);
  return {drawn.begin(), drawn.end()};
}

std::array<Waypoint, 4> footprint_bounds(const Study& study, const Values& robot) {
  Span ahead;
  Span left;
  for (const auto [x, y] : footprint_of(study, robot)) {
    ahead = {std::min(ahead.low, x), std::max(ahead.high, x)};
    left = {std::min(left.low, y), std::max(left.high, y)};
  }
  return corners(ahead, left);
}

}  // namespace trundle
