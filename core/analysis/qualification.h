#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/assurance.h"
#include "core/analysis/envelope.h"
#include "core/analysis/extras.h"
#include "core/analysis/sampling.h"
#include "core/analysis/tally.h"
#include "core/run/batch.h"
#include "core/run/engine.h"

namespace trundle {

struct QualificationPlan {
  std::shared_ptr<const Study> study;
  const Engine* engine = nullptr;
  ConfigurationSet configurations;
  std::vector<Scenario> scenarios;
  std::vector<Extra> extras;
  /// Of the robots, in equal stretches. Shards run no extras.
  struct Shard {
    std::size_t number = 1;
    std::size_t of = 1;
  } shard{};
  Claim claim{};  ///< for sampled robots

  std::size_t first_robot() const { return configurations.size() * (shard.number - 1) / shard.of; }
  std::size_t past_last_robot() const { return configurations.size() * shard.number / shard.of; }

  std::size_t matrix_size() const { return configurations.size() * scenarios.size(); }
  /// Whether the result keeps every run and the envelopes, or only streams and tallies them.
  bool keeps_runs() const { return configurations.size() <= 256; }
};

/// All the study's configurations in all its scenarios, and its extras.
QualificationPlan plan_qualification(std::shared_ptr<const Study> study, const Engine& engine);

/// A sentence on what the plan leaves out of its study's matrix; empty if nothing.
std::string left_out(const QualificationPlan& plan);

struct Qualification {
  QualificationPlan plan;
  bool complete = false;  ///< false if it was cancelled
  double seconds = 0;
  std::size_t robots_recalled = 0;
  Tally tally;
  std::vector<Run> runs;            ///< configuration by configuration, if the plan keeps runs
  std::vector<Envelope> envelopes;  ///< by scenario, likewise
  std::vector<ExtraResult> extras;  ///< by the plan's extras

  std::span<const Run> runs_of(std::size_t configuration) const {
    return std::span(runs).subspan(configuration * plan.scenarios.size(), plan.scenarios.size());
  }
};

/// Called from worker threads, one at a time.
struct QualificationObserver {
  /// Each run of the matrix, as it finishes.
  std::function<void(std::size_t configuration, std::size_t scenario, const Run&)> on_run{};
  /// Each configuration with all its runs, in the plan's order.
  std::function<void(const Configuration&, std::span<const Run>)> on_configuration{};
  /// Before anything runs: the next robot's runs, if they were made earlier; otherwise none, and it
  /// is not asked again. They reach `on_configuration`, but are in no envelope.
  std::function<std::vector<Run>(const Configuration&)> recall{};
};

Qualification qualify(const QualificationPlan& plan, const BatchControl& control = {},
                      const QualificationObserver& observer = {});

}  // namespace trundle
