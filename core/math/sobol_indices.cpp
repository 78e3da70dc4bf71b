#include "core/math/sobol_indices.h"

#include <cmath>
#include <numeric>

#include "core/math/sequences.h"
#include "core/math/statistics.h"

namespace trundle {
namespace {

constexpr int resamples = 200;

/// The first-order indices, then the total ones, from these blocks. Empty if there is no variance.
std::vector<double> indices_from(std::span<const double> outputs, std::size_t dimensions,
                                 std::span<const std::size_t> blocks) {
  const auto block = [&](std::size_t index) {
    return outputs.subspan(index * (dimensions + 2), dimensions + 2);
  };
  double mean = 0;
  for (const std::size_t index : blocks)
    mean += (block(index)[0] + block(index)[1]) / static_cast<double>(2 * blocks.size());
  double variance = 0;  // times the number of blocks, as the sums below are
  std::vector<double> sums(2 * dimensions);
  for (const std::size_t index : blocks) {
    const auto f = block(index);
    variance += (std::pow(f[0] - mean, 2) + std::pow(f[1] - mean, 2)) / 2;
    for (std::size_t i = 0; i < dimensions; ++i) {
      sums[i] += (f[1] - mean) * (f[2 + i] - f[0]);
      sums[dimensions + i] += std::pow(f[2 + i] - f[0], 2) / 2;
    }
  }
  if (!(variance > 1e-20 * mean * mean * static_cast<double>(blocks.size()))) return {};
  for (double& sum : sums) sum /= variance;
  return sums;
}

}  // namespace

std::vector<std::vector<double>> saltelli_points(std::size_t dimensions, std::size_t blocks,
                                                 std::uint64_t seed) {
  std::vector<std::vector<double>> points;
  for (std::size_t block = 0; block < blocks; ++block) {
    const std::vector<double> both = sobol_point(block, 2 * dimensions, seed);
    const auto middle = both.begin() + static_cast<std::ptrdiff_t>(dimensions);
    points.emplace_back(both.begin(), middle);
    points.emplace_back(middle, both.end());
    for (std::size_t i = 0; i < dimensions; ++i)
      points.emplace_back(both.begin(), middle)[i] = both[dimensions + i];
  }
  return points;
}

std::vector<SobolIndex> sobol_indices(std::span<const double> outputs, std::size_t dimensions) {
  std::vector<std::size_t> blocks(outputs.size() / (dimensions + 2));
  std::iota(blocks.begin(), blocks.end(), std::size_t{0});
  const std::vector<double> found = indices_from(outputs, dimensions, blocks);
  if (found.empty()) return {};

  Dice dice(1);
  std::vector<std::vector<double>> replicas(found.size());
  for (int resample = 0; resample < resamples; ++resample) {
    for (std::size_t& block : blocks)
      block = static_cast<std::size_t>(dice.uniform() * static_cast<double>(blocks.size()));
    const std::vector<double> again = indices_from(outputs, dimensions, blocks);
    for (std::size_t i = 0; i < again.size(); ++i) replicas[i].push_back(again[i]);
  }
  const auto estimate = [&](std::size_t i) {
    return Estimate{found[i], quantile(replicas[i], 0.025), quantile(replicas[i], 0.975)};
  };
  std::vector<SobolIndex> indices(dimensions);
  for (std::size_t i = 0; i < dimensions; ++i) indices[i] = {estimate(i), estimate(dimensions + i)};
  return indices;
}

}  // namespace trundle
