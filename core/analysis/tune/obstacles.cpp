#include "core/analysis/tune/obstacles.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/study/derived_metrics.h"
#include "core/study/names.h"

namespace trundle {
namespace {

void note_nominal_failures(const Study& best, std::span<const Run> nominal,
                           std::vector<std::string>& sentences) {
  std::set<std::string> told;
  for (const Run& run : nominal) {
    if (!run.fails()) continue;
    // Once it has fallen, the other gates say nothing more.
    const Explanation first = explain(best, best.scenario(run.scenario), run).front();
    if (!told.insert(first.gate).second) continue;
    sentences.push_back(
        fmt::format("Even the nominal robot fails {} in {}, so no narrower range would help: {}.",
                    first.gate, run.scenario, first.text));
  }
}

void note_stubborn_gate(const Study& best, std::size_t gate, std::span<const BrokenGates> tried,
                        std::vector<std::string>& sentences) {
  const auto designs_keeping = [&](std::size_t first, std::size_t second) {
    return std::ranges::count_if(tried, [&](const BrokenGates& broken) {
      return !broken.contains(first) && !broken.contains(second);
    });
  };
  const std::string_view name = best.model->gates[gate].name();
  const auto keeping = designs_keeping(gate, gate);
  if (keeping == 0) {
    sentences.push_back(
        fmt::format("None of the {} designs that were run in full kept {} on the hardest robots. "
                    "It may need other keys tuned, "
                    "another robot or a wider limit.",
                    tried.size(), name));
    return;
  }
  std::vector<std::string> rivals;
  for (std::size_t other = 0; other < best.gates.size(); ++other) {
    if (designs_keeping(other, other) > 0 && designs_keeping(gate, other) == 0)
      rivals.emplace_back(best.model->gates[other].name());
  }
  if (rivals.empty()) return;
  sentences.push_back(
      fmt::format("Of the {} designs that were run in full, {} kept {}, and each of those broke "
                  "{}: the gates pull against "
                  "each other.",
                  tried.size(), keeping, name, joined_with_and(rivals)));
}

/// No gain keeps a robot from running past the end of a ramp that is too steep for it.
void note_steep_ramp(const Study& best, std::span<const TunedKey> keys, const Score& score,
                     std::vector<std::string>& sentences) {
  const Model& model = *best.model;
  const auto ramp = model.controller.find(KeyRole::acceleration);
  if (!model.get<DerivedMetrics>().overshoot || !ramp ||
      std::ranges::count(keys, *ramp, &TunedKey::index) > 0 ||
      score.gate_failures[model.gate_index("overshoot")] == 0)
    return;
  sentences.push_back(fmt::format(
      "Overshoot also falls as the command ramps more gently, and controller.{} was not tuned. "
      "Lower it, if the robot may take longer to get up to speed.",
      model.controller[*ramp].key));
}

void note_bounds(const Study& best, std::span<const TunedKey> keys,
                 std::vector<std::string>& sentences) {
  std::vector<std::string> stopped;
  for (const auto& [index, bounds] : keys) {
    const Parameter& parameter = best.model->controller[index];
    const double value = best.controller[index];
    const auto is_at = [&](double bound, double furthest) {
      return bound != furthest && std::abs(value - bound) <= 0.02 * std::abs(bound);
    };
    if (is_at(bounds.low, parameter.valid.low) || is_at(bounds.high, parameter.valid.high))
      stopped.push_back(
          fmt::format("{} at {}", parameter.key, format_quantity(value, parameter.unit, 3)));
  }
  if (stopped.empty()) return;
  sentences.push_back(fmt::format("Tuning stopped at the edge of its bounds, with {}. Widen them.",
                                  joined_with_and(stopped)));
}

}  // namespace

std::vector<std::string> describe_obstacles(const Study& best, const TuneRequest& request,
                                            const Score& score, std::span<const BrokenGates> tried,
                                            std::span<const Run> nominal) {
  std::vector<std::string> sentences;
  if (score.passed == score.robots) return sentences;
  note_nominal_failures(best, nominal, sentences);
  for (std::size_t gate = 0; gate < score.gate_failures.size() && !tried.empty(); ++gate) {
    // A gate that few robots break is a matter of tolerances, which have their own advice.
    if (10 * score.gate_failures[gate] >= score.robots)
      note_stubborn_gate(best, gate, tried, sentences);
  }
  note_steep_ramp(best, request.keys, score, sentences);
  note_bounds(best, request.keys, sentences);
  return sentences;
}

}  // namespace trundle
