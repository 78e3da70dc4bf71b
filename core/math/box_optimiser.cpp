#include "core/math/box_optimiser.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace trundle {

std::vector<std::size_t> ranked(std::span<const double> costs) {
  std::vector<std::size_t> order(costs.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return costs[i]; });
  return order;
}

BoxOptimiser::BoxOptimiser(Place centre, double spread, std::uint64_t seed)
    : centre_(std::move(centre)), spread_(centre_.size(), spread), dice_(seed) {}

std::vector<BoxOptimiser::Place> BoxOptimiser::ask(std::size_t count) {
  std::vector<Place> places(count, centre_);
  for (Place& place : places) {
    for (std::size_t i = 0; i < place.size(); ++i)
      place[i] = std::clamp(place[i] + spread_[i] * dice_.normal(), 0.0, 1.0);
  }
  return places;
}

void BoxOptimiser::tell(std::span<const Place> places, std::span<const double> costs) {
  constexpr double least_spread = 0.02;
  const std::vector<std::size_t> order = ranked(costs);
  const std::size_t elite = elite_of(places.size());
  for (std::size_t i = 0; i < centre_.size(); ++i) {
    double mean = 0;
    double squares = 0;  // about the old centre, so that it stays wide while it is still travelling
    for (const std::size_t best : std::span(order).first(elite)) {
      mean += places[best][i] / static_cast<double>(elite);
      squares += std::pow(places[best][i] - centre_[i], 2) / static_cast<double>(elite);
    }
    centre_[i] = mean;
    spread_[i] = std::max(least_spread, std::lerp(spread_[i], std::sqrt(squares), 0.4));
  }
}

}  // namespace trundle
