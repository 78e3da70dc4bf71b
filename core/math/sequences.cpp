#include "core/math/sequences.h"

#include <boost/random/sobol.hpp>

#include <algorithm>
#include <bit>
#include <optional>

#include "core/math/seed.h"
#include "core/math/statistics.h"

namespace trundle {
namespace {

/// A permutation of the numbers below `count`: mix the bits reversibly until the result is one.
std::uint64_t shuffled(std::uint64_t index, std::uint64_t count, std::uint64_t seed) {
  const auto bits = static_cast<unsigned>(std::bit_width(count - 1));
  const std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
  do {
    std::uint64_t key = seed;
    for (int round = 0; round < 4; ++round) {
      key = derive_seed(key, {});
      index = (index * (key | 1U) + (key >> 32U)) & mask;
      index ^= index >> (bits / 2 + 1);
    }
  } while (index >= count);
  return index;
}

}  // namespace

std::vector<double> sobol_point(std::size_t index, std::size_t dimensions, std::uint64_t seed) {
  thread_local std::optional<boost::random::sobol> sequence;  // its tables are slow to build
  if (!sequence || sequence->dimension() != dimensions) sequence.emplace(dimensions);
  if (index > 0) sequence->seed(index - 1);  // Boost leaves out the origin
  std::vector<double> point(dimensions);
  for (double& coordinate : point) {
    seed = derive_seed(seed, {});
    coordinate = fraction_from((index == 0 ? 0 : (*sequence)()) ^ seed);
  }
  return point;
}

std::vector<double> latin_point(std::size_t index, std::size_t count, std::size_t dimensions,
                                std::uint64_t seed) {
  std::vector<double> point(dimensions);
  for (double& coordinate : point) {
    seed = derive_seed(seed, "axis");
    const double within = fraction_from(derive_seed(seed + index, "within"));
    coordinate =
        (static_cast<double>(shuffled(index, count, seed)) + within) / static_cast<double>(count);
  }
  return point;
}

std::vector<double> corner_point(std::size_t index, std::size_t dimensions, std::uint64_t seed) {
  const std::uint64_t corners = std::uint64_t{1} << std::min<std::size_t>(dimensions, 62);
  const std::uint64_t ends = shuffled(index % corners, corners, seed);
  std::vector<double> point(dimensions);
  for (std::size_t i = 0; i < dimensions; ++i)
    point[i] = static_cast<double>((ends >> (i % 62)) & 1U);
  return point;
}

double Dice::uniform() { return fraction_from(seed_ = derive_seed(seed_, "roll")); }
double Dice::normal() { return normal_quantile(std::max(uniform(), 1e-16)); }

}  // namespace trundle
