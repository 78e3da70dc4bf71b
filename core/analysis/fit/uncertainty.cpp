#include "core/analysis/fit/uncertainty.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/study/input_error.h"

namespace trundle {
namespace {

using Eigen::Index;

/// Strong ties count, and so do weaker ones that leave an estimate vague.
void find_confounded(const Matrix& correlation, const Vector& vagueness, Fit& fit) {
  const Index count = correlation.rows();
  const Matrix identity = Matrix::Identity(count, count);
  const Vector inflation = inverse_of(correlation + 1e-9 * identity).value_or(identity).diagonal();
  const auto is_tied = [&](Index i) {
    return fit.estimates[static_cast<std::size_t>(i)].is_seen &&
           inflation[i] > (vagueness[i] > 0.05 ? 5 : 200);
  };
  std::vector<Index> groups(fit.estimates.size());
  std::iota(groups.begin(), groups.end(), 0);
  const auto group_of = [&](Index i) { return groups[static_cast<std::size_t>(i)]; };
  for (Index i = 0; i < count; ++i) {
    for (Index j = 0; j < i; ++j) {
      if (is_tied(i) && is_tied(j) && std::abs(correlation(i, j)) > 0.4)
        std::ranges::replace(groups, group_of(i), group_of(j));
    }
  }
  for (Index group = 0; group < count; ++group) {
    std::vector<std::string_view> keys;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      if (groups[i] == group) keys.push_back(fit.estimates[i].key);
    }
    if (keys.size() > 1) fit.confounded.push_back(keys);
  }
}

}  // namespace

// The record is cut into blocks. Each block's pull on the estimate is found with its own residuals,
// which shows errors that come with the manoeuvres, and with residuals from all other times, which
// shows steady noise far more exactly. Each parameter takes the greater variance.
Matrix robust_covariance(const Matrix& jacobian, const Vector& residuals, Index signals,
                         const Vector& prior) {
  constexpr Index blocks = 12;
  constexpr Index shifts = 199;
  const Index times = residuals.size() / signals;
  const Index count = jacobian.cols();
  Vector twice(2 * residuals.size());
  twice << residuals, residuals;
  Matrix own(count, blocks);
  Matrix slid(count, blocks * shifts);
  for (Index block = 0; block < blocks; ++block) {
    const Index from = signals * (times * block / blocks);
    const Index rows = signals * (times * (block + 1) / blocks) - from;
    for (Index shift = 0; shift < shifts; ++shift) {
      const auto there = twice.segment(from + signals * (times * shift / shifts), rows);
      for (Index i = 0; i < count; ++i)
        slid(i, block * shifts + shift) = jacobian.col(i).segment(from, rows).dot(there);
    }
    own.col(block) = slid.col(block * shifts);
  }
  const Matrix known = prior.asDiagonal();
  const Matrix information = jacobian.transpose() * jacobian + known;
  const Vector balance = information.diagonal().cwiseSqrt().cwiseInverse();
  const auto balanced = inverse_of(balance.asDiagonal() * information * balance.asDiagonal());
  if (!balanced || !balanced->allFinite())
    throw InputError("the log has too little motion to fit anything to");
  const Matrix inverse = balance.asDiagonal() * *balanced * balance.asDiagonal();
  const auto sandwich = [&](const Matrix& pulls, double weight) {
    const Matrix filling = pulls * pulls.transpose() * (weight * blocks / (blocks - 1.0)) + known;
    const Matrix half = inverse * filling;
    return Matrix(half * inverse);
  };
  const Matrix steady = sandwich(slid, 1.0 / shifts);
  const Matrix local = sandwich(own, 1);
  const Vector stretch = steady.diagonal()
                             .cwiseMax(local.diagonal())
                             .cwiseQuotient((steady + local).diagonal().cwiseMax(1e-300))
                             .cwiseSqrt();
  return stretch.asDiagonal() * (steady + local) * stretch.asDiagonal();
}

void set_uncertainty(const Matrix& covariance, const Vector& scales, Fit& fit) {
  const auto count = static_cast<Index>(fit.estimates.size());
  Matrix correlation = covariance.topLeftCorner(count, count);
  // No simulation is exact to more than this.
  correlation.diagonal() += (1e-4 * scales.head(count)).cwiseAbs2();
  const Vector sigmas = correlation.diagonal().cwiseSqrt();
  for (Index i = 0; i < count; ++i) {
    FittedValue& estimate = fit.estimates[static_cast<std::size_t>(i)];
    estimate.sigma = sigmas[i];
    estimate.interval = {estimate.value - sigmas_in_95 * sigmas[i],
                         estimate.value + sigmas_in_95 * sigmas[i]};
    auto& row = fit.correlations.emplace_back();
    for (Index j = 0; j < count; ++j) row.push_back(correlation(i, j) /= sigmas[i] * sigmas[j]);
  }
  find_confounded(correlation, sigmas.cwiseQuotient(scales.head(count)), fit);
}

double rms_error(std::span<const FitPoint> points, std::span<const double> logged,
                 std::span<const double> simulated, bool only_held_out) {
  double sum = 0;
  double count = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double error = logged[i] - simulated[i];
    if (std::isnan(error) || (only_held_out && !points[i].is_held_out)) continue;
    sum += error * error;
    ++count;
  }
  return std::sqrt(sum / std::max(count, 1.0));
}

}  // namespace trundle
