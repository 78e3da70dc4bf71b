#pragma once

#include <span>

#include "core/math/sequences.h"

namespace trundle {

/// Minimises over the unit cube by the cross-entropy method. It uses only the order of the costs,
/// so steps and plateaus do not upset it, and it asks for many points at a time, to fill vector
/// lanes.
class BoxOptimiser {
 public:
  using Place = std::vector<double>;

  BoxOptimiser(Place centre, double spread, std::uint64_t seed);

  /// Of so many points, the best few that it learns from. The order of the rest is of no account.
  static std::size_t elite_of(std::size_t count) { return count < 5 ? 1 : count / 5; }

  /// Points past a face of the cube are put on it, where worst cases usually are.
  std::vector<Place> ask(std::size_t count);
  void tell(std::span<const Place> places, std::span<const double> costs);

 private:
  Place centre_;
  Place spread_;
  Dice dice_;
};

/// Indices of `costs`, the least first.
std::vector<std::size_t> ranked(std::span<const double> costs);

}  // namespace trundle
