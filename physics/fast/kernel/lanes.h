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
#include <bit>
#include <cstdint>
#include <numbers>

#include "core/math/number.h"

namespace trundle::fast {

// A step is one long chain of operations, each of which waits for the last. So every number here is
// two vectors, whose chains the processor works on side by side.

template <class Arch>
struct LaneMask {
  using Batch = xsimd::batch<float, Arch>;
  using Half = xsimd::batch_bool<float, Arch>;
  using Self = const LaneMask&;

  explicit LaneMask(bool all) : low(Batch(all ? 1.0F : 0.0F) > Batch(0.0F)), high(low) {}
  LaneMask(const Half& first, const Half& second) : low(first), high(second) {}

  // clang-format off
  friend LaneMask operator&&(Self a, Self b) { return {a.low & b.low, a.high & b.high}; }
  friend LaneMask operator||(Self a, Self b) { return {a.low | b.low, a.high | b.high}; }
  friend LaneMask operator!(Self a)          { return {~a.low, ~a.high}; }
  friend bool any(Self a)                    { return xsimd::any(a.low | a.high); }
  // clang-format on

  Half low, high;
};

template <class Arch>
struct LaneBits {
  using Self = const LaneBits&;

  // clang-format off
  friend LaneBits operator^(Self a, Self b)   { return {a.low ^ b.low, a.high ^ b.high}; }
  friend LaneBits operator<<(Self a, int by)  { return {a.low << by, a.high << by}; }
  friend LaneBits operator>>(Self a, int by)  { return {a.low >> by, a.high >> by}; }
  // clang-format on

  xsimd::batch<std::uint32_t, Arch> low, high;
};

/// Single-precision numbers, one robot to a lane. No lane's result depends on another's, which is
/// why sin, cos and tanh are not xsimd's: those choose their method by looking at all the lanes.
template <class Arch>
struct Lanes {
  using Batch = xsimd::batch<float, Arch>;
  using Mask = LaneMask<Arch>;
  using Self = const Lanes&;

  Lanes() : Lanes(0) {}
  explicit Lanes(double all) : low(static_cast<float>(all)), high(low) {}
  Lanes(const Batch& first, const Batch& second) : low(first.data), high(second.data) {}
  // GCC copies a whole struct through memory, but keeps the vectors themselves in registers.
  // NOLINTBEGIN(modernize-use-equals-default, bugprone-unhandled-self-assignment)
  Lanes(const Lanes& other) : low(other.low.data), high(other.high.data) {}
  Lanes& operator=(const Lanes& other) {
    low.data = other.low.data;
    high.data = other.high.data;
    return *this;
  }
  // NOLINTEND(modernize-use-equals-default, bugprone-unhandled-self-assignment)

  // clang-format off
  friend Lanes operator+(Self a, Self b) { return {a.low + b.low, a.high + b.high}; }
  friend Lanes operator-(Self a, Self b) { return {a.low - b.low, a.high - b.high}; }
  friend Lanes operator*(Self a, Self b) { return {a.low * b.low, a.high * b.high}; }
  friend Lanes operator/(Self a, Self b) { return {a.low / b.low, a.high / b.high}; }
  friend Lanes operator-(Self a)         { return a * Lanes(-1); }  // which fuses, unlike 0 − a
  friend Lanes min(Self a, Self b)       { return {xsimd::min(a.low, b.low), xsimd::min(a.high, b.high)}; }
  friend Lanes max(Self a, Self b)       { return {xsimd::max(a.low, b.low), xsimd::max(a.high, b.high)}; }
  friend Lanes abs(Self a)               { return {xsimd::abs(a.low), xsimd::abs(a.high)}; }
  friend Lanes sqrt(Self a)              { return {xsimd::sqrt(a.low), xsimd::sqrt(a.high)}; }
  friend Lanes nearest_integer(Self a)   { return {xsimd::nearbyint(a.low), xsimd::nearbyint(a.high)}; }
  friend Mask operator<(Self a, Self b)  { return {a.low < b.low, a.high < b.high}; }
  friend Mask operator<=(Self a, Self b) { return {a.low <= b.low, a.high <= b.high}; }
  friend Mask operator==(Self a, Self b) { return {a.low == b.low, a.high == b.high}; }
  friend Mask operator>(Self a, Self b)  { return b < a; }
  friend Mask operator>=(Self a, Self b) { return b <= a; }
  // clang-format on
  Lanes& operator+=(Self other) { return *this = *this + other; }
  Lanes& operator-=(Self other) { return *this = *this - other; }
  friend Lanes select(const Mask& mask, Self yes, Self no) {
    return {xsimd::select(mask.low, yes.low, no.low), xsimd::select(mask.high, yes.high, no.high)};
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

  Batch low, high;
};

}  // namespace trundle::fast

template <class Arch>
struct trundle::NumberTraits<trundle::fast::Lanes<Arch>> {
  using Number = fast::Lanes<Arch>;
  using Mask = fast::LaneMask<Arch>;
  using Bits = fast::LaneBits<Arch>;
  static constexpr std::size_t half = Number::Batch::size;
  static constexpr std::size_t lanes = 2 * half;

  static double lane(const Number& number, std::size_t index) {
    std::array<float, half> values;
    (index < half ? number.low : number.high).store_unaligned(values.data());
    return values[index % half];
  }
  static Number gather(auto value) { return gathered<Number, float>(value); }
  static Bits gather_bits(auto value) { return gathered<Bits, std::uint32_t>(value); }
  static Number from_bits(const Bits& bits) {
    using Signed = xsimd::batch<std::int32_t, Arch>;
    // The cast is spelt out because NEON's unsigned vector would otherwise pass for a mask.
    const auto as_signed = [](const auto& half_of_bits) {
      return Signed(std::bit_cast<typename Signed::register_type>(half_of_bits.data));
    };
    return {xsimd::to_float(as_signed(bits.low)), xsimd::to_float(as_signed(bits.high))};
  }

 private:
  template <class Whole, class Scalar>
  static Whole gathered(auto value) {
    using Batch = xsimd::batch<Scalar, Arch>;
    std::array<Scalar, lanes> values{};
    for (std::size_t i = 0; i < lanes; ++i) values[i] = static_cast<Scalar>(value(i));
    return {Batch::load_unaligned(values.data()), Batch::load_unaligned(&values[half])};
  }
};
