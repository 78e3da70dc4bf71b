#include "core/analysis/envelope/corridor.h"

#include <algorithm>
#include <cmath>

namespace trundle {

Corridor::Corridor(std::shared_ptr<const Route> route) : route_(std::move(route)) {
  constexpr double most_stations = 100;
  if (route_) spacing_ = route_->length() / most_stations;
}

void Corridor::cover(const Waypoint& point, double near, double reach) {
  const Route::Place place = route_->nearest(point.x, point.y, {near - reach, near + reach});
  const double offset = std::copysign(std::hypot(point.x - place.x, point.y - place.y),
                                      (point.y - place.y) * std::cos(place.heading) -
                                          (point.x - place.x) * std::sin(place.heading));
  Span& own =
      offsets_.try_emplace(std::lround(place.along / spacing_), Span{offset, offset}).first->second;
  own = {std::min(own.low, offset), std::max(own.high, offset)};
}

void Corridor::add(const Sketch& sketch, const std::array<Waypoint, 4>& footprint) {
  if (!route_) return;
  const double size = std::hypot(footprint[0].x - footprint[2].x, footprint[0].y - footprint[2].y);
  double progress = 0;
  for (std::size_t bucket = 0; bucket < sketch.size(); ++bucket) {
    const auto [x, y] = sketch.place(bucket);
    const double moved =
        bucket == 0 ? size
                    : std::hypot(x - sketch.place(bucket - 1).x, y - sketch.place(bucket - 1).y);
    if (bucket > 0 && moved < 1e-4 && std::abs(sketch.yaw(bucket) - sketch.yaw(bucket - 1)) < 1e-4)
      continue;
    progress = route_
                   ->nearest(x, y,
                             {std::max(0.0, progress - moved),
                              std::min(route_->length(), progress + 3 * moved)})
                   .along;
    const double c = std::cos(sketch.yaw(bucket));
    const double n = std::sin(sketch.yaw(bucket));
    const auto [front, left] = footprint[0];
    const auto [back, right] = footprint[2];
    // The corners, and the middles of the sides, which pass closest on the inside of a bend.
    for (const double ahead : {front, std::clamp(0.0, back, front), back}) {
      for (const double aside : {left, right})
        cover({x + ahead * c - aside * n, y + ahead * n + aside * c}, progress, size);
    }
  }
}

std::vector<Corridor::Station> Corridor::stations() const {
  std::vector<Station> all;
  all.reserve(offsets_.size());
  for (auto each = offsets_.begin(); each != offsets_.end(); ++each) {
    // A station may have caught only one side, so it takes in its neighbours.
    const Span before = (each == offsets_.begin() ? each : std::prev(each))->second;
    const Span after = (std::next(each) == offsets_.end() ? each : std::next(each))->second;
    all.push_back({route_->at(static_cast<double>(each->first) * spacing_),
                   std::max({before.high, each->second.high, after.high}),
                   -std::min({before.low, each->second.low, after.low})});
  }
  return all;
}

double Corridor::greatest_width() const {
  double widest = 0;
  for (const Station& station : stations()) widest = std::max(widest, station.left + station.right);
  return widest;
}

}  // namespace trundle
