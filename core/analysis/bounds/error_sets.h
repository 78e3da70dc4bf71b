#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "core/math/matrices.h"

struct glp_prob;

namespace trundle {

// Bounds on |y·θ̃|, for one row y of a regressor and an error θ̃ in its parameters.

/// |θ̃i| ≤ δi. The corner θ̃i = δi·sign(yi) attains it.
inline double box_bound(const Vector& y, const Vector& delta) { return y.cwiseAbs().dot(delta); }
/// ‖θ̃‖ ≤ radius.
inline double ball_bound(const Vector& y, double radius) { return y.norm() * radius; }
/// θ̃ᵀ·shape⁻¹·θ̃ ≤ 1. For a covariance, this is the standard deviation of y·θ̃.
inline double ellipsoid_bound(const Vector& y, const Matrix& shape) {
  return std::sqrt(std::max(0.0, y.dot(Vector(shape * y))));
}

/// A length that an error of this covariance stays within with this probability: by χ² if it is
/// Gaussian, and otherwise by Chebyshev's inequality.
double confidence_radius(const Matrix& covariance, double probability, bool is_gaussian);

/// faces·θ̃ ≤ offsets, which must be bounded and not empty.
class Polytope {
 public:
  Polytope(const Matrix& faces, const Vector& offsets);
  ~Polytope();
  Polytope(const Polytope&) = delete;
  Polytope& operator=(const Polytope&) = delete;

  /// By two linear programmes. Infinite if the solver fails.
  double bound(const Vector& y);

 private:
  glp_prob* problem_;
};

/// Bounds ‖q̈ − q̈nom‖ for a nominal inertia M̂ and errors ΔM in it.
class AccelerationBound {
 public:
  /// ΔM lies in the convex hull of `corners`.
  AccelerationBound(const Matrix& nominal, std::span<const Matrix> corners);

  bool is_singular() const { return !inverse_norm_; }
  /// The greatest ‖M̂⁻¹ΔM‖.
  double condition() const { return condition_; }
  /// For the lengths of the net nominal force and of the disturbance. Nothing unless the condition
  /// is under 1.
  std::optional<double> bound(double force, double disturbance) const;

 private:
  std::optional<double> inverse_norm_;
  double error_norm_ = 0;
  double condition_ = 0;
};

}  // namespace trundle
