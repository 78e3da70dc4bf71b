#include "core/study/outline.h"

#include <algorithm>
#include <cmath>

namespace trundle::outline {
namespace {

/// Twice the area of the triangle, which is positive if the point is to the side's left.
double leftness(const Side& side, const Waypoint& point) {
  return (side.to.x - side.from.x) * (point.y - side.from.y) -
         (side.to.y - side.from.y) * (point.x - side.from.x);
}

bool straddles(const Side& line, const Side& side) {
  return leftness(line, side.from) * leftness(line, side.to) < 0;
}

bool encloses(std::span<const Waypoint> polygon, const Waypoint& point) {
  int winding = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Side side = side_of(polygon, i);
    const bool rises = side.to.y > point.y;
    if (rises != (side.from.y > point.y) && rises == (leftness(side, point) > 0))
      winding += rises ? 1 : -1;
  }
  return winding != 0;
}

/// The least shift square to `edge` that parts the two.
double shift_across(const Side& edge, std::span<const Waypoint> polygon, const Side& side) {
  const double length = std::hypot(edge.to.x - edge.from.x, edge.to.y - edge.from.y);
  if (length == 0) return HUGE_VAL;
  Span own{HUGE_VAL, -HUGE_VAL};
  for (const Waypoint& corner : polygon) {
    const double left = leftness(edge, corner);
    own = {std::min(own.low, left), std::max(own.high, left)};
  }
  const double from = leftness(edge, side.from);
  const double to = leftness(edge, side.to);
  return std::min(own.high - std::min(from, to), std::max(from, to) - own.low) / length;
}

}  // namespace

Side side_of(std::span<const Waypoint> corners, std::size_t index) {
  return {corners[index], corners[index + 1 == corners.size() ? 0 : index + 1]};
}

double distance(const Waypoint& point, const Side& side) {
  const Waypoint run{side.to.x - side.from.x, side.to.y - side.from.y};
  const Waypoint off{point.x - side.from.x, point.y - side.from.y};
  const double squared = std::max(run.x * run.x + run.y * run.y, 1e-300);
  const double share = std::clamp((off.x * run.x + off.y * run.y) / squared, 0.0, 1.0);
  const Waypoint away{off.x - share * run.x, off.y - share * run.y};
  return std::sqrt(away.x * away.x + away.y * away.y);
}

double distance(const Side& a, const Side& b) {
  if (straddles(a, b) && straddles(b, a)) return 0;
  return std::min({distance(a.from, b), distance(a.to, b), distance(b.from, a), distance(b.to, a)});
}

double depth_in(std::span<const Waypoint> polygon, const Waypoint& point) {
  if (!encloses(polygon, point)) return 0;
  double least = HUGE_VAL;
  for (std::size_t i = 0; i < polygon.size(); ++i)
    least = std::min(least, distance(point, side_of(polygon, i)));
  return least;
}

double separation(std::span<const Waypoint> polygon, const Side& side) {
  double least = encloses(polygon, side.from) ? 0 : HUGE_VAL;
  for (std::size_t i = 0; i < polygon.size() && least > 0; ++i)
    least = std::min(least, distance(side_of(polygon, i), side));
  if (least > 0) return least;
  double shift = shift_across(side, polygon, side);
  for (std::size_t i = 0; i < polygon.size(); ++i)
    shift = std::min(shift, shift_across(side_of(polygon, i), polygon, side));
  return std::isinf(shift) ? 0 : -shift;
}

}  // namespace trundle::outline
