#include "core/analysis/tune/side_effects.h"

#include <fmt/format.h>

#include <cmath>

#include "core/analysis/linear/nominal_margins.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

/// Empty if enough is left, or linear analysis cannot tell.
std::string lost_gain_margin(const Study& old, const Study& tuned) try {
  if (old.runs_own_code() || !old.model->dynamics) return {};
  const auto before = nominal_margins(old);
  if (!before) return {};
  const auto after = nominal_margins(tuned);
  const double had = gain_margin_db(*before);
  const double has = after ? gain_margin_db(*after) : 0;
  if (has >= usual_gain_margin_db || has > had - 0.5) return {};
  return fmt::format(
      "Tuning cuts the nominal robot's gain margin{} to {:.1f} dB, under the usual {:g} dB, so a "
      "robot may shake. To keep a margin, turn on gates.gain_margin and tune again.",
      std::isinf(had) ? "" : fmt::format(" from {:.1f} dB", had), has, usual_gain_margin_db);
} catch (const InputError&) {
  return {};
}

}  // namespace

std::vector<std::string> side_effects(const Study& old, const Score& before, const Study& tuned,
                                      const Score& after) {
  std::vector<std::string> sentences;
  if (std::string lost = lost_gain_margin(old, tuned); !lost.empty())
    sentences.push_back(std::move(lost));
  const std::size_t least_rise = 1 + after.robots / 200;  // fewer may be chance
  for (std::size_t gate = 0; gate < after.gate_failures.size(); ++gate) {
    if (after.gate_failures[gate] < before.gate_failures[gate] + least_rise) continue;
    sentences.push_back(fmt::format("More fresh robots fail {} than before tuning: {}, against {}.",
                                    old.model->gates[gate].name(), after.gate_failures[gate],
                                    before.gate_failures[gate]));
  }
  return sentences;
}

}  // namespace trundle
