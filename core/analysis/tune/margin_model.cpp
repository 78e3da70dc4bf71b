#include "core/analysis/tune/margin_model.h"

#include <algorithm>

namespace trundle {
namespace {

/// One, and then each value and its square.
Vector fitted_terms(std::span<const double> place) {
  const Vector values = vector_of(place);
  Vector terms(1 + 2 * values.size());
  terms << 1, values, values.cwiseAbs2();
  return terms;
}

}  // namespace

MarginModel::MarginModel(std::size_t ranges, std::size_t margins) {
  const auto terms = static_cast<Eigen::Index>(1 + 2 * ranges);
  terms_by_terms_.setZero(terms, terms);
  terms_by_margins_.setZero(terms, static_cast<Eigen::Index>(margins));
  squared_margins_.setZero(static_cast<Eigen::Index>(margins));
}

void MarginModel::add(std::span<const double> place, std::span<const double> margins) {
  const Vector terms = fitted_terms(place);
  const Vector values = vector_of(margins);
  terms_by_terms_ += terms * terms.transpose();
  terms_by_margins_ += terms * values.transpose();
  squared_margins_ += values.cwiseAbs2();
}

void MarginModel::fade() {
  terms_by_terms_ /= 2;
  terms_by_margins_ /= 2;
  squared_margins_ /= 2;
}

std::vector<double> MarginModel::safety_of(std::span<const std::vector<double>> places) const {
  constexpr double ridge = 0.5;  // holds a derivative near zero until runs say otherwise
  constexpr double least_error = 0.01;
  std::vector<double> safety(places.size());
  Matrix damped = terms_by_terms_;
  damped.diagonal().tail(damped.rows() - 1).array() += ridge;
  const auto inverse = inverse_of(damped);
  if (!inverse) return safety;
  const Matrix fit = *inverse * terms_by_margins_;
  const Vector unexplained =
      squared_margins_ - fit.cwiseProduct(terms_by_margins_).colwise().sum().transpose();
  const Vector errors =
      (unexplained.cwiseMax(0) / terms_by_terms_(0, 0)).cwiseSqrt().array() + least_error;
  const Matrix scaled = errors.cwiseInverse().asDiagonal() * fit.transpose();
  std::ranges::transform(places, safety.begin(), [&](const std::vector<double>& place) {
    return Vector(scaled * fitted_terms(place)).minCoeff();
  });
  return safety;
}

}  // namespace trundle
