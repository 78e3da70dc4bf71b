#pragma once

#include <array>

namespace trundle {

template <class T>
using Three = std::array<T, 3>;
template <class T>
using ThreeByThree = std::array<Three<T>, 3>;

template <class T>
T dot(const Three<T>& a, const Three<T>& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

template <class T>
Three<T> times(const ThreeByThree<T>& m, const Three<T>& v) {
  return {dot(m[0], v), dot(m[1], v), dot(m[2], v)};
}

template <class T>
void add_scaled(Three<T>& sum, const Three<T>& v, const T& scale) {
  for (std::size_t i = 0; i < 3; ++i) sum[i] += v[i] * scale;
}

/// Adds weight·v·vᵀ.
template <class T>
void add_square(ThreeByThree<T>& sum, const Three<T>& v, const T& weight) {
  for (std::size_t i = 0; i < 3; ++i) add_scaled(sum[i], v, v[i] * weight);
}

template <class T>
ThreeByThree<T> symmetric_inverse(const ThreeByThree<T>& m) {
  ThreeByThree<T> cofactors{};
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      cofactors[i][j] = m[(i + 1) % 3][(j + 1) % 3] * m[(i + 2) % 3][(j + 2) % 3] -
                        m[(i + 1) % 3][(j + 2) % 3] * m[(i + 2) % 3][(j + 1) % 3];
    }
  }
  const T determinant = dot(m[0], cofactors[0]);
  for (auto& row : cofactors)
    row = {row[0] / determinant, row[1] / determinant, row[2] / determinant};
  return cofactors;
}

}  // namespace trundle
