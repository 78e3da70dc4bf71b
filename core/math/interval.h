#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace trundle {

/// Arithmetic on ranges of numbers: a result holds every value that its operands allow, to within
/// rounding.
struct Interval {
  Interval() = default;
  explicit Interval(double only) : low(only), high(only) {}
  Interval(double a, double b) : low(std::min(a, b)), high(std::max(a, b)) {}

  friend Interval hull(Interval a, Interval b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
  }
  friend Interval operator+(Interval a, Interval b) { return {a.low + b.low, a.high + b.high}; }
  friend Interval operator-(Interval a) { return {-a.high, -a.low}; }
  friend Interval operator-(Interval a, Interval b) { return a + -b; }
  friend Interval operator*(Interval a, Interval b) {
    return hull(Interval{a.low * b.low, a.low * b.high}, {a.high * b.low, a.high * b.high});
  }
  friend Interval operator/(Interval a, Interval b) {
    constexpr double huge = std::numeric_limits<double>::max();
    return a *
           (b.low <= 0 && b.high >= 0 ? Interval(-huge, huge) : Interval(1 / b.low, 1 / b.high));
  }
  friend Interval cos(Interval a) {
    constexpr double pi = std::numbers::pi;
    Interval own(std::cos(a.low), std::cos(a.high));
    const double first = std::ceil(a.low / pi);
    for (const double turn : {first, first + 1}) {
      if (turn * pi <= a.high) own = hull(own, Interval(std::cos(turn * pi)));
    }
    return own;
  }
  friend Interval sin(Interval a) { return cos(a - Interval(std::numbers::pi / 2)); }

  double low = 0;
  double high = 0;
};

}  // namespace trundle
