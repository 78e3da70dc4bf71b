#pragma once

#include <Eigen/Core>

#include <complex>
#include <optional>
#include <span>
#include <vector>

namespace trundle {

// Eigen's decompositions are slow to compile, so each is compiled once, behind these.

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;
using Complex = std::complex<double>;

inline Vector vector_of(std::span<const double> values) {
  return Eigen::Map<const Vector>(values.data(), static_cast<Eigen::Index>(values.size()));
}

/// The greatest singular value.
double spectral_norm(const Matrix& m);
/// Nothing if it is singular.
std::optional<Matrix> inverse_of(const Matrix& m);
std::vector<Complex> eigenvalues_of(const Matrix& m);
/// Orthonormal columns that span b, a·b, a²·b and so on.
Matrix krylov_basis(const Matrix& a, const Matrix& b);

/// c·(z·I − a)⁻¹·b, made cheap to take at many z.
class Transfer {
 public:
  static constexpr int most_signals = 3;
  using Value =
      Eigen::Matrix<Complex, Eigen::Dynamic, Eigen::Dynamic, 0, most_signals, most_signals>;

  Transfer(const Matrix& a, const Matrix& b, const Matrix& c);
  Value at(Complex z) const;
  std::vector<Complex> poles() const;

 private:
  Matrix t_, b_, c_;  // in the basis of a's real Schur form
  mutable std::vector<Complex> scratch_;
};

}  // namespace trundle
