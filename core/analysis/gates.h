#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/run/verdict.h"

namespace trundle {

inline bool fails_gate(const Verdict& verdict, std::size_t gate) {
  return std::ranges::count(verdict.failed_gates, gate) > 0;
}

/// The gates that were asked for, or with none asked for, all that apply in some scenario.
/// Throws InputError if one that was asked for applies in none.
std::vector<std::size_t> heeded_gates(const Study& study, std::span<const Scenario> scenarios,
                                      std::span<const std::size_t> asked);

}  // namespace trundle
