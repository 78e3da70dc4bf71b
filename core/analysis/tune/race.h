#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/analysis/evaluation.h"
#include "core/analysis/tune/obstacles.h"

namespace trundle {

/// A design in a race.
struct Entrant {
  const Study* design = nullptr;
  /// What it starts with, and in the end what it has with its runs. Where it was dropped, the
  /// runs that it missed count as the leader's.
  double loss = 0;
  std::vector<double> heat_losses{};  ///< of those that it has run
  BrokenGates broken{};
};

/// Finds the best few of some designs on the hard cases. The cases are run in heats, the most
/// telling first, and a design goes on to the next heat only while it is among the best.
class Race {
 public:
  /// `cases` go by scenario. It runs `leader` on them all, and later takes
  /// as its leader any design that does better.
  Race(std::span<const Scenario> scenarios, std::span<const std::vector<Configuration>> cases,
       const Study& leader, Evaluator& evaluator);

  /// Ends once the `finishers` with the least loss have run every heat. Throws Stopped.
  void run(std::span<Entrant> entrants, std::size_t finishers);
  bool has_finished(const Entrant& entrant) const {
    return entrant.heat_losses.size() == heats_.size();
  }

 private:
  /// As many robots in one scenario as an engine runs together.
  struct Heat {
    const Scenario* scenario = nullptr;
    std::vector<Configuration> robots;
    double par = 0;  ///< the leader's loss
    /// How far designs' losses have been from par, and how many were counted.
    double departures = 0;
    double designs = 0;

    /// For its cost. One that nobody has tried comes first.
    double tellingness() const;
  };

  /// Runs each one's next heat.
  void advance(std::span<Entrant* const> entrants);

  void take_as_leader_if_better(const Entrant& winner);

  Evaluator& evaluator_;
  std::vector<Heat> heats_;
};

}  // namespace trundle
