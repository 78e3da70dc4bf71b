#pragma once

#include <string>
#include <vector>

#include "core/analysis/limits/recommendation.h"
#include "core/run/batch.h"
#include "core/run/engine.h"

namespace trundle {

/// A worst robot, driven at the limits.
struct ProofRun {
  Configuration configuration;
  std::string description;  ///< of that robot
  Scenario scenario;
  Run run{};
  /// The share of each limit that the true robot reached; NaN where the run does not ask for it.
  LimitValues reached{};
  double stop = 0;  ///< m from full speed; infinite if it never stops, and NaN on the spot
  /// Such as "reaches only 12 % of the speed"; empty if it reached the limits, and stopped.
  std::string shortfall{};

  bool holds() const { return run.verdict.passed && shortfall.empty(); }
};

/// Drives the worst robots through every corner of the limits, under the controller and the gates
/// of `driven`.
std::vector<ProofRun> drive_at_limits(const Fleet& fleet, const Recommendation& recommendation,
                                      const Study& driven, const Engine& engine,
                                      const BatchControl& control);

/// Makes these runs of an earlier proof again, at other limits.
std::vector<ProofRun> drive_again(std::vector<ProofRun> runs, const Fleet& fleet,
                                  const LimitValues& limits, const Study& driven,
                                  const Engine& engine, const BatchControl& control);

}  // namespace trundle
