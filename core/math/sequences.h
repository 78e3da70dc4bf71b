#pragma once

#include <cstdint>
#include <vector>

namespace trundle {

// Ways to spread points over the unit cube. Any point can be had without the ones before it.

/// Sobol's sequence, with a random digital shift so that estimates from it are unbiased.
std::vector<double> sobol_point(std::size_t index, std::size_t dimensions, std::uint64_t seed);

/// One of `count` points that together fill each of `count` equal slices of every axis once.
std::vector<double> latin_point(std::size_t index, std::size_t count, std::size_t dimensions,
                                std::uint64_t seed);

/// A corner. The first 2^dimensions are all different, and come in a shuffled order.
std::vector<double> corner_point(std::size_t index, std::size_t dimensions, std::uint64_t seed);

/// Uniform numbers that are the same with every compiler, which <random>'s distributions are not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(seed) {}
  /// In [0, 1).
  double uniform();
  double normal();

 private:
  std::uint64_t seed_;
};

}  // namespace trundle
