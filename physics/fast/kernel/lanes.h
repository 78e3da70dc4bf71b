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

/// Several registers that act as one, so that one's arithmetic fills the other's waits.
template <class Batch>
struct Registers {
  static constexpr std::size_t count = 1;

  static Registers from(auto part) { return from(part, std::make_index_sequence<count>()); }
  template <std::size_t... Index>
  static Registers from(auto part, std::index_sequence<Index...> /*indices*/) {
    return {{part(Index)...}};
  }
  const Batch& operator[](std::size_t i) const { return parts[i]; }

  std::array<Batch, count> parts;
};

template <class Arch>
struct LaneMask {
  using Parts = Registers<xsimd::batch_bool<float, Arch>>;

  explicit LaneMask(bool all)
      : r(Parts::from([&](auto) { return xsimd::batch_bool<float, Arch>(all); })) {}
  explicit LaneMask(const Parts& parts) : r(parts) {}

  friend LaneMask operator&&(const LaneMask& a, const LaneMask& b) {
    return LaneMask(Parts::from([&](auto i) { return a.r[i] & b.r[i]; }));
  }
  friend LaneMask operator||(const LaneMask& a, const LaneMask& b) {
    return LaneMask(Parts::from([&](auto i) { return a.r[i] | b.r[i]; }));
  }
  friend LaneMask operator!(const LaneMask& a) {
    return LaneMask(Parts::from([&](auto i) { return ~a.r[i]; }));
  }
  friend bool any(const LaneMask& a) {
    return xsimd::any(std::apply([](const auto&... part) { return (part | ...); }, a.r.parts));
  }

  Parts r;
};

/// The state of a random number generator in each lane.
template <class Arch>
struct LaneBits {
  using Parts = Registers<xsimd::batch<std::uint32_t, Arch>>;

  friend LaneBits operator^(const LaneBits& a, const LaneBits& b) {
    return {Parts::from([&](auto i) { return a.r[i] ^ b.r[i]; })};
  }
  friend LaneBits operator<<(const LaneBits& a, int bits) {
    return {Parts::from([&](auto i) { return a.r[i] << bits; })};
  }
  friend LaneBits operator>>(const LaneBits& a, int bits) {
    return {Parts::from([&](auto i) { return a.r[i] >> bits; })};
  }

  Parts r;
};

/// Single-precision numbers, one robot to a lane. No lane's result depends on another's, which is
/// why sin, cos and tanh are not xsimd's: those choose their method by looking at all the lanes.
template <class Arch>
struct Lanes {
  using Batch = xsimd::batch<float, Arch>;
  using Parts = Registers<Batch>;
  using Mask = LaneMask<Arch>;
  using Self = const Lanes&;

  Lanes() : Lanes(0) {}
  explicit Lanes(double all)
      : r(Parts::from([each = Batch(static_cast<float>(all))](auto) { return each; })) {}
  explicit Lanes(const Parts& parts) : r(parts) {}

  static Lanes by(auto part) { return Lanes(Parts::from(part)); }
  static Mask where(auto part) { return Mask(Mask::Parts::from(part)); }

  // clang-format off
  friend Lanes operator+(Self a, Self b) { return by([&](auto i) { return a.r[i] + b.r[i]; }); }
  friend Lanes operator-(Self a, Self b) { return by([&](auto i) { return a.r[i] - b.r[i]; }); }
  friend Lanes operator*(Self a, Self b) { return by([&](auto i) { return a.r[i] * b.r[i]; }); }
  friend Lanes operator/(Self a, Self b) { return by([&](auto i) { return a.r[i] / b.r[i]; }); }
  friend Lanes operator-(Self a)         { return by([&](auto i) { return -a.r[i]; }); }
  friend Lanes min(Self a, Self b)       { return by([&](auto i) { return xsimd::min(a.r[i], b.r[i]); }); }
  friend Lanes max(Self a, Self b)       { return by([&](auto i) { return xsimd::max(a.r[i], b.r[i]); }); }
  friend Lanes abs(Self a)               { return by([&](auto i) { return xsimd::abs(a.r[i]); }); }
  friend Lanes sqrt(Self a)              { return by([&](auto i) { return xsimd::sqrt(a.r[i]); }); }
  friend Lanes nearest_integer(Self a)   { return by([&](auto i) { return xsimd::nearbyint(a.r[i]); }); }
  friend Mask operator<(Self a, Self b)  { return where([&](auto i) { return a.r[i] < b.r[i]; }); }
  friend Mask operator<=(Self a, Self b) { return where([&](auto i) { return a.r[i] <= b.r[i]; }); }
  friend Mask operator==(Self a, Self b) { return where([&](auto i) { return a.r[i] == b.r[i]; }); }
  friend Mask operator>(Self a, Self b)  { return b < a; }
  friend Mask operator>=(Self a, Self b) { return b <= a; }
  // clang-format on
  Lanes& operator+=(Self other) { return *this = *this + other; }
  Lanes& operator-=(Self other) { return *this = *this - other; }
  friend Lanes select(const Mask& mask, Self yes, Self no) {
    return by([&](auto i) { return xsimd::select(mask.r[i], yes.r[i], no.r[i]); });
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

  Parts r;
};

}  // namespace trundle::fast

template <class Arch>
struct trundle::NumberTraits<trundle::fast::Lanes<Arch>> {
  using Number = fast::Lanes<Arch>;
  using Mask = fast::LaneMask<Arch>;
  using Bits = fast::LaneBits<Arch>;
  static constexpr std::size_t width = Number::Batch::size;
  static constexpr std::size_t lanes = width * Number::Parts::count;

  static double lane(const Number& number, std::size_t index) {
    std::array<float, width> values;
    number.r[index / width].store_unaligned(values.data());
    return values[index % width];
  }
  static Number gather(auto value) { return Number(gathered<float>(value)); }
  static Bits gather_bits(auto value) { return {gathered<std::uint32_t>(value)}; }
  static Number from_bits(const Bits& bits) {
    return Number::by(
        [&](auto i) { return xsimd::to_float(xsimd::batch<std::int32_t, Arch>(bits.r[i].data)); });
  }

 private:
  template <class Scalar>
  static auto gathered(auto value) {
    using Batch = xsimd::batch<Scalar, Arch>;
    std::array<Scalar, lanes> values{};
    for (std::size_t i = 0; i < lanes; ++i) values[i] = static_cast<Scalar>(value(i));
    return fast::Registers<Batch>::from(
        [&](auto i) { return Batch::load_unaligned(&values[i * width]); });
  }
};
