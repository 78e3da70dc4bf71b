#include "core/run/clearance.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace trundle {

Clearance::Clearance(std::span<const Barrier> barriers, std::vector<Waypoint> footprint)
    : barriers_(barriers), footprint_(std::move(footprint)) {
  for (const auto [x, y] : footprint_) radius_ = std::max(radius_, std::hypot(x, y));
  for (std::size_t barrier = 0; barrier < barriers.size(); ++barrier) {
    for (std::size_t i = 0; i < barriers[barrier].sides(); ++i)
      sides_.push_back({outline::side_of(barriers[barrier].points, i), barrier});
  }
}

Waypoint Clearance::Placed::seen(const Waypoint& point) const {
  const Waypoint away{point.x - place.x, point.y - place.y};
  return {away.x * std::cos(yaw) + away.y * std::sin(yaw),
          away.y * std::cos(yaw) - away.x * std::sin(yaw)};
}

void Clearance::see(double time, const Waypoint& place, double yaw) {
  const bool is_first = now_.corners.empty();
  std::swap(before_, now_);
  now_.place = place;
  now_.yaw = yaw;
  now_.corners.clear();
  const double c = std::cos(yaw);
  const double n = std::sin(yaw);
  for (const auto [x, y] : footprint_)
    now_.corners.push_back({place.x + x * c - y * n, place.y + x * n + y * c});
  if (is_first) before_ = now_;
  const double step = std::hypot(place.x - before_.place.x, place.y - before_.place.y) +
                      radius_ * std::abs(yaw - before_.yaw);
  travel_ += step;

  for (Watched& watched : sides_) {
    if (watched.due > travel_) continue;
    const double half = barriers_[watched.barrier].thickness / 2;
    // The circle round the footprint rules out most sides cheaply.
    double value = outline::distance(place, watched.side) - radius_ - step - half;
    if (value < std::max(least_.value, 0.0)) {
      value = swept_separation(watched.side, step) - half;
      take(value, time, watched.barrier);
    }
    watched.due = travel_ + value - std::max(least_.value, 0.0);
  }
  // It cannot get into a zone without touching one of its sides.
  if (is_first || least_.value <= 0) see_inside_zones(time);
}

/// Two outlines that are apart are nearest at a corner of one of them, so it is enough to follow
/// each corner's path as the other outline sees it.
double Clearance::swept_separation(const outline::Side& side, double step) const {
  const double at_end = outline::separation(now_.corners, side);
  if (at_end <= 0 || step == 0) return at_end;
  const outline::Side from_path{before_.seen(side.from), now_.seen(side.from)};
  const outline::Side to_path{before_.seen(side.to), now_.seen(side.to)};
  double least = at_end;
  for (std::size_t i = 0; i < footprint_.size(); ++i) {
    const outline::Side own = outline::side_of(footprint_, i);
    least = std::min({least, outline::distance({before_.corners[i], now_.corners[i]}, side),
                      outline::distance(from_path, own), outline::distance(to_path, own)});
  }
  // They met on the way, and cannot have overlapped by more than this.
  if (least == 0) return -step / 2;
  // In a turn those paths are curves, which bow out from their chords by no more than this.
  const double turn = std::abs(now_.yaw - before_.yaw);
  return least - turn * (turn * (radius_ + at_end + step) + 2 * step) / 8;
}

void Clearance::see_inside_zones(double time) {
  for (std::size_t barrier = 0; barrier < barriers_.size(); ++barrier) {
    if (!barriers_[barrier].is_zone()) continue;
    for (const Waypoint& corner : now_.corners) {
      const double depth = outline::depth_in(barriers_[barrier].points, corner);
      if (depth > 0) take(-depth, time, barrier);
    }
  }
}

void Clearance::take(double value, double time, std::size_t barrier) {
  if (value >= least_.value) return;
  least_ = {value, time};
  nearest_ = barrier;
}

std::string Clearance::nearest() const {
  const Barrier& barrier = barriers_[nearest_];
  return fmt::format(
      "{} {} {}", least_.value < 0 ? "it runs into" : "from",
      barrier.is_zone() ? "keep-out zone" : "wall",
      std::ranges::count(barriers_.first(nearest_ + 1), barrier.kind, &Barrier::kind));
}

}  // namespace trundle
