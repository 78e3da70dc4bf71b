#include "core/study/correlation.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <numeric>

#include "core/math/statistics.h"
#include "core/study/input_error.h"

namespace trundle {

Copula::Copula(std::size_t ranges, std::span<const Correlation> correlations) {
  if (correlations.empty()) return;
  using Rows = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const auto index = [](std::size_t i) { return static_cast<Eigen::Index>(i); };
  Rows matrix = Rows::Identity(index(ranges), index(ranges));
  for (const auto& [first, second, strength] : correlations)
    matrix(index(first), index(second)) = matrix(index(second), index(first)) = strength;
  const Eigen::LLT<Rows> cholesky(matrix);
  if (cholesky.info() != Eigen::Success)
    throw InputError("these correlations contradict one another; weaken one");
  matrix = cholesky.matrixL();
  factor_.assign(matrix.data(), matrix.data() + matrix.size());
}

void Copula::tie(std::span<double> fractions) const {
  if (empty()) return;
  std::vector<double> normal(fractions.size());
  for (std::size_t i = 0; i < fractions.size(); ++i) {
    normal[i] = normal_quantile(std::clamp(fractions[i], 1e-15, 1 - 1e-15));
    const auto row = std::span(factor_).subspan(i * fractions.size(), i + 1);
    if (row[i] != 1)
      fractions[i] = normal_cdf(std::inner_product(row.begin(), row.end(), normal.begin(), 0.0));
  }
}

}  // namespace trundle
