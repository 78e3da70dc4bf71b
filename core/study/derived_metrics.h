#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/study/model.h"

namespace trundle {

/// Of the feedback loops, in the order of their metrics.
namespace loop_margin {
enum : std::size_t { gain, phase, delay, count };
}

/// One entry of a study's [[metrics]].
struct OwnMetric {
  std::string name;
  std::string formula;
  std::optional<Gate::Rule> rule;  ///< with none, it is only measured
};

/// A capability of every model: the metrics that come from a run's trace or from linear analysis,
/// and not from its robot's meter. Here are their places among the model's metrics.
struct DerivedMetrics {
  std::optional<std::size_t> overshoot;  ///< of speed, on a floor
  std::optional<std::size_t> clearance;  ///< from walls and keep-out zones, on a floor
  std::size_t first_margin = 0;
  std::size_t first_own = 0;
  std::vector<OwnMetric> own{};

  bool is_own(const Gate& gate) const { return gate.metric >= first_own; }
  bool is_margin(const Gate& gate) const {
    return gate.metric >= first_margin && gate.metric < first_margin + loop_margin::count;
  }
};

/// Appends overshoot and the margins, with their gates, which are off unless a study gives them;
/// then the clearance, whose gate holds wherever there is something to keep clear of.
void add_derived_metrics(Model& model);
/// Appends a metric that no robot's meter takes, before any of the study's own.
void add_derived_metric(Model& model, const Metric& metric);
/// A copy with these metrics too, and a gate for each that has a rule.
Model with_own_metrics(Model model, std::vector<OwnMetric> own);

}  // namespace trundle
