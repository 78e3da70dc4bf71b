#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

// Controllers, drives, sensors and metrics are templates on a number type T, which is `double` for
// one robot or a vector with one robot to a lane. They branch only through `select`, and use only
// the functions here, which any other number type provides in its own namespace.
namespace trundle {

template <class T>
struct NumberTraits;

template <>
struct NumberTraits<double> {
  using Mask = bool;
  using Bits = std::uint32_t;
  static constexpr std::size_t lanes = 1;

  static double lane(double number, std::size_t /*index*/) { return number; }
  /// Builds a number from `value(lane)`.
  static double gather(auto value) { return value(std::size_t{0}); }
  static Bits gather_bits(auto value) { return value(std::size_t{0}); }
  /// The bits as a signed integer.
  static double from_bits(Bits bits) { return static_cast<std::int32_t>(bits); }
};

template <class T>
using Mask = typename NumberTraits<T>::Mask;

template <class T>
inline constexpr std::size_t lanes_of = NumberTraits<T>::lanes;

template <class T>
double lane(const T& number, std::size_t index) {
  return NumberTraits<T>::lane(number, index);
}

/// Applies a function of doubles lane by lane: slow, so for set-up only.
template <class T, class Function>
T each_lane(const T& number, Function function) {
  return NumberTraits<T>::gather([&](std::size_t i) { return function(lane(number, i)); });
}

using std::abs;
using std::atan;
using std::cos;
using std::sin;
using std::sqrt;
using std::tanh;
inline double select(bool condition, double yes, double no) { return condition ? yes : no; }
inline double min(double a, double b) { return b < a ? b : a; }
inline double max(double a, double b) { return a < b ? b : a; }
inline double nearest_integer(double number) { return std::nearbyint(number); }
inline bool any(bool condition) { return condition; }
inline bool all(bool condition) { return condition; }

template <class T>
T clip(const T& number, const T& limit) {
  return min(max(number, -limit), limit);
}

}  // namespace trundle
