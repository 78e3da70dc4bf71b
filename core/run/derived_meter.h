#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/run/clearance.h"
#include "core/run/overshoot.h"
#include "core/run/verdict.h"
#include "core/study/derived_metrics.h"
#include "core/study/formula.h"

namespace trundle {

/// Takes the derived metrics of some runs in one scenario: the study's own, those whose gates
/// are on there, and the clearance from its walls and zones.
class DerivedMeter {
 public:
  /// The study and the scenario must outlive it.
  DerivedMeter(const Study& study, const Scenario& scenario, std::span<const Configuration> robots);

  bool needs_rows() const {
    return !formulas_.empty() || watches_overshoot_ || !scenario_->barriers.empty();
  }
  /// Takes a run's next trace row.
  void see(std::size_t run, std::span<const double> row);
  /// The engine's outcome, with the derived metrics after its own.
  Outcome completed(std::size_t run, const Configuration& robot, Outcome outcome);

 private:
  struct Watched {
    std::vector<Formula::Progress> formulas;
    Overshoot overshoot;
    std::optional<Clearance> clearance{};
  };

  bool is_gated(std::size_t metric) const;
  void add_margins(const Configuration& robot, Outcome& outcome) const;

  const Study* study_;
  const Scenario* scenario_;
  const DerivedMetrics* places_;
  std::vector<Formula> formulas_;
  bool watches_overshoot_;
  std::vector<Watched> runs_;
  std::vector<std::size_t> gated_margins_;
};

}  // namespace trundle
