#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace trundle {

struct Estimate {
  double value = 0;
  double low = 0;  ///< a 95 % interval
  double high = 0;
};

/// Shares of an output's variance that are due to one input.
struct SobolIndex {
  Estimate first_order;  ///< by itself
  Estimate total;        ///< with all its interactions
};

/// Saltelli's design: `blocks` of dimensions + 2 points in the unit cube. A block holds two
/// independent points A and B, then A with each coordinate in turn taken from B.
std::vector<std::vector<double>> saltelli_points(std::size_t dimensions, std::size_t blocks,
                                                 std::uint64_t seed);

/// From an output at those points, by the estimators of Saltelli (2010) and Jansen (1999), with
/// bootstrap intervals. Empty if the output does not vary.
std::vector<SobolIndex> sobol_indices(std::span<const double> outputs, std::size_t dimensions);

}  // namespace trundle
