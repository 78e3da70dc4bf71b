#include "core/math/matrices.h"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>

#include <algorithm>
#include <cmath>

namespace trundle {
namespace {

/// Of a real Schur form, whose diagonal has blocks of one or two.
std::vector<Complex> diagonal_eigenvalues(const Matrix& t) {
  std::vector<Complex> all;
  for (Eigen::Index i = 0; i < t.rows(); ++i) {
    if (i + 1 == t.rows() || t(i + 1, i) == 0) {
      all.emplace_back(t(i, i));
      continue;
    }
    const double mean = (t(i, i) + t(i + 1, i + 1)) / 2;
    const Complex spread =
        std::sqrt(Complex(std::pow(t(i, i) - mean, 2) + t(i + 1, i) * t(i, i + 1)));
    all.insert(all.end(), {mean + spread, mean - spread});
    ++i;
  }
  return all;
}

Complex reciprocal(Complex z) { return std::conj(z) / std::norm(z); }

}  // namespace

double spectral_norm(const Matrix& m) {
  if (m.size() == 0) return 0;
  const Matrix square = Matrix(m.transpose()) * m;
  return std::sqrt(
      std::max(0.0, Eigen::SelfAdjointEigenSolver<Matrix>(square, Eigen::EigenvaluesOnly)
                        .eigenvalues()
                        .maxCoeff()));
}

std::optional<Matrix> inverse_of(const Matrix& m) {
  constexpr double worst_condition = 1e13;
  Matrix inverse = m.inverse();
  if (!(inverse.norm() * m.norm() < worst_condition)) return std::nullopt;
  return inverse;
}

std::vector<Complex> eigenvalues_of(const Matrix& m) {
  return diagonal_eigenvalues(Eigen::RealSchur<Matrix>(m, false).matrixT());
}

Matrix krylov_basis(const Matrix& a, const Matrix& b) {
  constexpr double independent = 1e-9;
  Matrix basis(a.rows(), 0);
  const auto add = [&](Vector column, double scale) {
    for (int pass = 0; pass < 2; ++pass) {
      for (Eigen::Index i = 0; i < basis.cols(); ++i)
        column -= basis.col(i) * basis.col(i).dot(column);
    }
    if (column.norm() <= independent * scale) return;
    basis.conservativeResize(Eigen::NoChange, basis.cols() + 1);
    basis.col(basis.cols() - 1) = column.normalized();
  };
  for (Eigen::Index i = 0; i < b.cols(); ++i) add(b.col(i), b.col(i).norm());
  for (Eigen::Index i = 0; i < basis.cols(); ++i) {
    const Vector next = a * Vector(basis.col(i));
    add(next, std::max(next.norm(), 1e-4 * a.norm()));
  }
  return basis;
}

Transfer::Transfer(const Matrix& a, const Matrix& b, const Matrix& c)
    : scratch_(static_cast<std::size_t>(a.rows())) {
  const Eigen::RealSchur<Matrix> schur(a);
  t_ = schur.matrixT();
  b_ = Matrix(schur.matrixU().transpose()) * b;
  c_ = c * schur.matrixU();
}

Transfer::Value Transfer::at(Complex z) const {
  Value value = Value::Zero(c_.rows(), b_.cols());
  Complex* x = scratch_.data();
  for (Eigen::Index input = 0; input < b_.cols(); ++input) {
    std::copy_n(&b_(0, input), t_.rows(), x);
    for (Eigen::Index last = t_.rows() - 1; last >= 0;) {
      const Eigen::Index first = last > 0 && t_(last, last - 1) != 0 ? last - 1 : last;
      const Complex d = z - t_(last, last);
      if (first == last) {
        x[last] *= reciprocal(d);
      } else {
        const Complex a = z - t_(first, first);
        const Complex scale = reciprocal(a * d - t_(first, last) * t_(last, first));
        std::tie(x[first], x[last]) = std::pair((d * x[first] + t_(first, last) * x[last]) * scale,
                                                (a * x[last] + t_(last, first) * x[first]) * scale);
      }
      for (; last >= first; --last) {
        for (Eigen::Index row = 0; row < first; ++row) x[row] += t_(row, last) * x[last];
        for (Eigen::Index output = 0; output < c_.rows(); ++output)
          value(output, input) += c_(output, last) * x[last];
      }
    }
  }
  return value;
}

std::vector<Complex> Transfer::poles() const { return diagonal_eigenvalues(t_); }

}  // namespace trundle
