#pragma once

#include <cstdint>
#include <string_view>

// Random numbers come from a seed and a name, never from the order in which work is done.
namespace trundle {

/// A new, unrelated seed for each name (FNV-1a, then the SplitMix64 finaliser).
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::string_view name) {
  std::uint64_t bits = seed * 0x9e3779b97f4a7c15U + 0xcbf29ce484222325U;
  for (const char letter : name)
    bits = (bits ^ static_cast<unsigned char>(letter)) * 0x100000001b3U;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

/// Uniform in [0, 1).
constexpr double fraction_from(std::uint64_t seed) {
  return static_cast<double>(seed >> 11U) * 0x1p-53;
}

}  // namespace trundle
