#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/analysis/evaluation.h"
#include "core/study/sampling.h"

namespace trundle {

/// A run that failed.
struct HardCase {
  Configuration robot;
  std::size_t scenario = 0;
  Verdict verdict;
};

/// How a design does on a set of robots.
struct Score {
  std::size_t robots = 0;
  std::size_t passed = 0;                  ///< every scenario
  double worst_margin = 1;                 ///< of the runs that were judged
  std::vector<std::size_t> gate_failures;  ///< robots, by gate
  std::vector<HardCase> failures;          ///< each failing robot's worst run
  Tally tally;
};

/// Runs every robot in every scenario.
Score score_design(const Study& study, std::span<const Scenario> scenarios,
                   const ConfigurationSet& robots, Evaluator& evaluator);

/// For each gate that robots still fail, though none of the `nominal` runs does, a sentence on the
/// tolerance that would save most of them.
std::vector<std::string> tolerance_advice(const Study& study, const ConfigurationSet& robots,
                                          const Score& score, std::span<const Run> nominal);

}  // namespace trundle
