#include "core/analysis/bounds/error_sets.h"

#include <boost/math/distributions/chi_squared.hpp>
#include <glpk.h>

#include <limits>
#include <numeric>
#include <vector>

namespace trundle {
namespace {

/// GLPK keeps memory for each thread that has used it.
struct GlpkEnvironment {
  ~GlpkEnvironment() { glp_free_env(); }
};

}  // namespace

double confidence_radius(const Matrix& covariance, double probability, bool is_gaussian) {
  if (!is_gaussian) return std::sqrt(covariance.trace() / (1 - probability));
  const boost::math::chi_squared chi_squared(static_cast<double>(covariance.rows()));
  return std::sqrt(boost::math::quantile(chi_squared, probability) * spectral_norm(covariance));
}

Polytope::Polytope(const Matrix& faces, const Vector& offsets) : problem_(glp_create_prob()) {
  thread_local const GlpkEnvironment environment;
  const auto columns = static_cast<int>(faces.cols());
  glp_set_obj_dir(problem_, GLP_MAX);
  glp_add_cols(problem_, columns);
  glp_add_rows(problem_, static_cast<int>(faces.rows()));
  // GLPK counts from 1.
  std::vector<int> indices(static_cast<std::size_t>(columns) + 1);
  std::iota(indices.begin(), indices.end(), 0);
  Vector entries(columns + 1);
  for (int column = 1; column <= columns; ++column)
    glp_set_col_bnds(problem_, column, GLP_FR, 0, 0);
  for (int row = 0; row < faces.rows(); ++row) {
    entries.tail(columns) = faces.row(row);
    glp_set_mat_row(problem_, row + 1, columns, indices.data(), entries.data());
    glp_set_row_bnds(problem_, row + 1, GLP_UP, 0, offsets[row]);
  }
}

Polytope::~Polytope() { glp_delete_prob(problem_); }

double Polytope::bound(const Vector& y) {
  const double length = y.norm();
  if (length == 0) return 0;
  glp_smcp settings;
  glp_init_smcp(&settings);
  settings.msg_lev = GLP_MSG_OFF;
  settings.tol_dj = 1e-11;
  settings.it_lim = 10'000;
  double greatest = 0;
  for (const double sign : {1, -1}) {
    for (int i = 0; i < y.size(); ++i) glp_set_obj_coef(problem_, i + 1, sign * y[i] / length);
    if (glp_simplex(problem_, &settings) != 0 || glp_get_status(problem_) != GLP_OPT)
      return std::numeric_limits<double>::infinity();
    greatest = std::max(greatest, glp_get_obj_val(problem_));
  }
  return greatest * length;
}

AccelerationBound::AccelerationBound(const Matrix& nominal, std::span<const Matrix> corners) {
  const auto inverse = inverse_of(nominal);
  if (!inverse) return;
  inverse_norm_ = spectral_norm(*inverse);
  for (const Matrix& corner : corners) {
    error_norm_ = std::max(error_norm_, spectral_norm(corner));
    condition_ = std::max(condition_, spectral_norm(*inverse * corner));
  }
}

std::optional<double> AccelerationBound::bound(double force, double disturbance) const {
  if (!inverse_norm_ || condition_ >= 1) return std::nullopt;
  return *inverse_norm_ * (*inverse_norm_ * error_norm_ * force + disturbance) / (1 - condition_);
}

}  // namespace trundle
