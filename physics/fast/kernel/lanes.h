#pragma once

// GCC 12 takes its own AVX-512 intrinsics' undefined operands for uninitialised variables.
#if defined(__GNUC__) && !defined(__clang__) && defined(__AVX512F__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif
#include <xsimd/xsimd.hpp>

#include <array>
#include <cstdint>
#include <numbers>

#include "core/math/number.h"

namespace trundle::fast {

template <class Arch>
struct LaneMask {
  using Batch = xsimd::batch<float, Arch>;

  explicit LaneMask(bool all) : r(Batch(all ? 1.0F : 0.0F) > Batch(0.0F)) {}
  explicit LaneMask(const xsimd::batch_bool<float, Arch>& each) : r(each) {}

  friend LaneMask operator&&(const LaneMask& a, const LaneMask& b) { return LaneMask(a.r & b.r); }
  friend LaneMask operator||(const LaneMask& a, const LaneMask& b) { return LaneMask(a.r | b.r); }
  friend LaneMask operator!(const LaneMask& a) { return LaneMask(~a.r); }
  friend bool any(const LaneMask& a) { return xsimd::any(a.r); }

  xsimd::batch_bool<float, Arch> r;
};

/// Single-precision numbers, one robot to a lane. No lane's result depends on another's, which is
/// why sin, cos and tanh are not xsimd's: those choose their method by looking at all the lanes.
template <class Arch>
struct Lanes {
  using Batch = xsimd::batch<float, Arch>;
  using Mask = LaneMask<Arch>;
  using Self = const Lanes&;

  Lanes() : Lanes(0) {}
  explicit Lanes(double all) : r(static_cast<float>(all)) {}
  explicit Lanes(const Batch& each) : r(each) {}

  // clang-format off
  friend Lanes operator+(Self a, Self b) { return Lanes(a.r + b.r); }
  friend Lanes operator-(Self a, Self b) { return Lanes(a.r - b.r); }
  friend Lanes operator*(Self a, Self b) { return Lanes(a.r * b.r); }
  friend Lanes operator/(Self a, Self b) { return Lanes(a.r / b.r); }
  friend Lanes operator-(Self a)         { return Lanes(-a.r); }
  friend Lanes min(Self a, Self b)       { return Lanes(xsimd::min(a.r, b.r)); }
  friend Lanes max(Self a, Self b)       { return Lanes(xsimd::max(a.r, b.r)); }
  friend Lanes abs(Self a)               { return Lanes(xsimd::abs(a.r)); }
  friend Lanes sqrt(Self a)              { return Lanes(xsimd::sqrt(a.r)); }
  friend Lanes nearest_integer(Self a)   { return Lanes(xsimd::nearbyint(a.r)); }
  friend Mask operator<(Self a, Self b)  { return Mask(a.r < b.r); }
  friend Mask operator<=(Self a, Self b) { return Mask(a.r <= b.r); }
  friend Mask operator==(Self a, Self b) { return Mask(a.r == b.r); }
  friend Mask operator>(Self a, Self b)  { return b < a; }
  friend Mask operator>=(Self a, Self b) { return b <= a; }
  // clang-format on
  Lanes& operator+=(Self other) { return *this = *this + other; }
  Lanes& operator-=(Self other) { return *this = *this - other; }
  friend Lanes select(const Mask& mask, Self yes, Self no) {
    return Lanes(xsimd::select(mask.r, yes.r, no.r));
  }

  /// A Padé approximant, within 0.0014.
  friend Lanes tanh(Self any) {
    const Lanes x = min(max(any, Lanes(-3.6467)), Lanes(3.6467));
    const Lanes xx = x * x;
    return x * (Lanes(945) + xx * (Lanes(105) + xx)) /
           (Lanes(945) + xx * (Lanes(420) + xx * Lanes(15)));
  }
  /// A Taylor series about the nearest multiple of π.
  friend Lanes sin(Self angle) {
    const Lanes halves = nearest_integer(angle * Lanes(std::numbers::inv_pi));
    const Lanes x = angle - halves * Lanes(std::numbers::pi);
    const Lanes minus_xx = -x * x;
    Lanes series(1.0 / 39916800);
    for (const double factorial : {362880, 5040, 120, 6, 1})
      series = series * minus_xx + Lanes(1 / factorial);
    const Lanes odd = abs(halves - Lanes(2) * nearest_integer(halves * Lanes(0.5)));
    return x * series * (Lanes(1) - Lanes(2) * odd);
  }
  friend Lanes cos(Self angle) { return sin(Lanes(std::numbers::pi / 2) - abs(angle)); }

  /// The angle is halved twice, and then a short series is enough.
  friend Lanes atan(Self any) {
    Lanes x = min(max(any, Lanes(-1e9)), Lanes(1e9));
    for (int i = 0; i < 2; ++i) x = x / (Lanes(1) + sqrt(Lanes(1) + x * x));
    const Lanes minus_xx = -x * x;
    Lanes series(1.0 / 13);
    for (const double odd : {11, 9, 7, 5, 3, 1}) series = series * minus_xx + Lanes(1 / odd);
    return Lanes(4) * x * series;
  }

  Batch r;
};

}  // namespace trundle::fast

template <class Arch>
struct trundle::NumberTraits<trundle::fast::Lanes<Arch>> {
  using Number = fast::Lanes<Arch>;
  using Mask = fast::LaneMask<Arch>;
  using Bits = xsimd::batch<std::uint32_t, Arch>;
  static constexpr std::size_t lanes = Number::Batch::size;

  static double lane(const Number& number, std::size_t index) {
    std::array<float, lanes> values;
    number.r.store_unaligned(values.data());
    return values[index];
  }
  static Number gather(auto value) { return Number(gathered<float>(value)); }
  static Bits gather_bits(auto value) { return gathered<std::uint32_t>(value); }
  static Number from_bits(const Bits& bits) {
    return Number(xsimd::to_float(xsimd::batch<std::int32_t, Arch>(bits.data)));
  }

 private:
  template <class Scalar>
  static auto gathered(auto value) {
    std::array<Scalar, lanes> values{};
    for (std::size_t i = 0; i < lanes; ++i) values[i] = static_cast<Scalar>(value(i));
    return xsimd::batch<Scalar, Arch>::load_unaligned(values.data());
  }
};
