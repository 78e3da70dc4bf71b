#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/analysis/evaluation.h"
#include "core/math/sobol_indices.h"

namespace trundle {

class KeptBatch;

/// One sampled robot, at its worst over the scenarios.
struct SampledRobot {
  Configuration configuration;
  std::vector<double> outputs;  ///< SI, by `sensitivity_outputs`
  bool passed = true;
  std::size_t tightest_scenario = 0;
};

struct Sensitivity {
  std::shared_ptr<const Study> study;
  EnginePair engines;
  std::vector<Scenario> scenarios;
  /// By output, then range; empty if it does not vary.
  std::vector<std::vector<SobolIndex>> indices;
  std::vector<SampledRobot> robots;  ///< for scatter plots
  /// By output, the largest difference on the robots that were confirmed; empty if none was.
  std::vector<double> engine_gaps;
  std::size_t runs = 0;
  Confirmation confirmation{};  ///< of the verdicts of `robots`

  const Parameter& parameter(std::size_t range) const {
    return study->model->robot[study->ranges[range].index];
  }
  /// What moves one output most, and how far to trust that.
  std::string summary(std::size_t output) const;
};

/// The run's tightest margin, held at −100 % or more, then the model's metrics.
std::vector<Metric> sensitivity_outputs(const Model& model);

/// Takes `samples` × (ranges + 2) runs in each scenario. Throws Stopped.
Sensitivity find_sensitivity(std::shared_ptr<const Study> study, EnginePair engines,
                             std::vector<Scenario> scenarios, std::size_t samples,
                             const AnalysisControl& control, KeptBatch& batch);
/// Makes the runs of `batch`'s shard, for it to keep, and counts them. Throws Stopped.
std::size_t run_sensitivity_shard(const Study& study, EnginePair engines,
                                  std::span<const Scenario> scenarios, std::size_t samples,
                                  const AnalysisControl& control, KeptBatch& batch);

}  // namespace trundle
