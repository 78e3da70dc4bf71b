#pragma once

#include <span>
#include <vector>

namespace trundle {

/// Two ranges that tend to be high or low together.
struct Correlation {
  std::size_t first = 0;  ///< in the study's ranges
  std::size_t second = 0;
  double strength = 0;  ///< −1 to 1, of the normal variables behind them
};

/// Ties independent fractions of ranges together, by a Gaussian copula. Each keeps its
/// distribution.
class Copula {
 public:
  Copula() = default;
  /// Throws InputError if the correlations contradict one another.
  Copula(std::size_t ranges, std::span<const Correlation> correlations);

  bool empty() const { return factor_.empty(); }
  void tie(std::span<double> fractions) const;

 private:
  std::vector<double> factor_;  // Cholesky's, row by row
};

}  // namespace trundle
