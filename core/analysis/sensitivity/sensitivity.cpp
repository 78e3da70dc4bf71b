#include "core/analysis/sensitivity/sensitivity.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <span>

#include "core/analysis/shards/kept_batch.h"
#include "core/math/box_optimiser.h"
#include "core/math/rounding.h"
#include "core/math/seed.h"

namespace trundle {
namespace {

constexpr std::size_t robots_to_confirm = 12;

/// `runs` go by scenario.
SampledRobot at_its_worst(const Model& model, std::span<const Scenario> scenarios,
                          const Configuration& robot, std::span<const Run> runs) {
  const auto& metrics = model.metrics;
  SampledRobot own{robot,
                   std::vector(metrics.size() + 1, std::numeric_limits<double>::quiet_NaN())};
  for (std::size_t scenario = 0; scenario < scenarios.size(); ++scenario) {
    const Run& run = runs[scenario];
    own.passed = own.passed && run.verdict.passed;
    if (run.verdict.score < runs[own.tightest_scenario].verdict.score)
      own.tightest_scenario = scenario;
    for (std::size_t i = 0; i < metrics.size(); ++i) {
      // What never happens, such as a recovery, counts as the run's length.
      const double read = run.outcome.metrics[i].value;
      const double value = std::isinf(read) ? scenarios[scenario].options.duration : read;
      own.outputs[i + 1] = metrics[i].more_is_better ? std::fmin(own.outputs[i + 1], value)
                                                     : std::fmax(own.outputs[i + 1], value);
    }
  }
  own.outputs[0] = std::max(-1.0, runs[own.tightest_scenario].verdict.score);
  return own;
}

std::vector<SampledRobot> sample_robots(const Sensitivity& result,
                                        std::span<const Scenario> scenarios,
                                        std::span<const Configuration> robots, Evaluator& evaluator,
                                        Evaluator::Way way) {
  const auto runs = evaluator.run(*result.study, scenarios, robots, way);
  std::vector<SampledRobot> sampled(robots.size());
  for (std::size_t i = 0; i < robots.size(); ++i)
    sampled[i] = at_its_worst(*result.study->model, scenarios, robots[i], runs_of_robot(runs, i));
  return sampled;
}

/// Recalls or runs the robots of Saltelli's design that are in the batch's shard, in order.
struct SaltelliWalk {
  using Visit = std::function<void(std::size_t point, const Configuration&, std::span<const Run>)>;

  const Study& study;
  std::span<const Scenario> scenarios;
  Evaluator& evaluator;
  const AnalysisControl& control;
  KeptBatch& batch;

  /// Enough to keep every thread busy, and few enough that an interruption loses little.
  std::size_t robots_at_a_time() const {
    const std::size_t lanes = evaluator.engines().exploring->lanes();
    return thread_count(control.jobs) *
           (study.runs_own_code() ? std::max<std::size_t>(lanes, 4) : 16 * lanes);
  }

  void walk(std::size_t samples, const Visit& visit) const {
    const auto points =
        saltelli_points(study.ranges.size(), samples, derive_seed(study.seed, "sensitivity"));
    const auto robot_at = [&](std::size_t point) {
      return Configuration{fmt::format("sample-{}", point / (study.ranges.size() + 2) + 1),
                           study.robot_at(points[point]), "nominal"};
    };
    const auto [first, past] = ShardSpan(batch.shard(), points.size());
    std::size_t next = first;
    const auto pass_on = [&](const Configuration& robot, std::span<const Run> runs) {
      batch.keep(runs);
      visit(next++, robot, runs);
    };
    while (next < past) {
      if (control.stop.stop_requested()) throw Stopped();
      const Configuration robot = robot_at(next);
      auto entry = batch.recall(robot);
      if (!entry) break;
      pass_on(robot, entry->take_runs(study, scenarios, robot));
    }
    while (next < past) {
      evaluator.announce(
          "Sampling", 0.9 * static_cast<double>(next - first) / static_cast<double>(past - first));
      std::vector<Configuration> robots(std::min(robots_at_a_time(), past - next));
      for (std::size_t i = 0; i < robots.size(); ++i) robots[i] = robot_at(next + i);
      const auto runs = evaluator.run(study, scenarios, robots, Evaluator::Way::complete);
      for (std::size_t i = 0; i < robots.size(); ++i) pass_on(robots[i], runs_of_robot(runs, i));
    }
  }
};

/// From the tightest robot to the loosest, each in its tightest scenario.
void confirm_some(Sensitivity& result, Evaluator& evaluator) {
  std::vector<double> margins(result.robots.size());
  std::ranges::transform(result.robots, margins.begin(),
                         [](const SampledRobot& robot) { return robot.outputs[0]; });
  const std::vector<std::size_t> order = ranked(margins);
  std::map<std::size_t, std::vector<Configuration>> by_scenario;
  for (std::size_t i = 0; i < robots_to_confirm; ++i) {
    const SampledRobot& robot =
        result.robots[order[i * (order.size() - 1) / (robots_to_confirm - 1)]];
    by_scenario[robot.tightest_scenario].push_back(robot.configuration);
  }
  result.engine_gaps.resize(result.indices.size());
  for (const auto& [scenario, robots] : by_scenario) {
    const auto explored = sample_robots(result, {&result.scenarios[scenario], 1}, robots, evaluator,
                                        Evaluator::Way::complete);
    const auto confirmed = sample_robots(result, {&result.scenarios[scenario], 1}, robots,
                                         evaluator, Evaluator::Way::confirm);
    for (std::size_t robot = 0; robot < robots.size(); ++robot) {
      for (std::size_t i = 0; i < result.engine_gaps.size(); ++i) {
        result.engine_gaps[i] =
            std::fmax(result.engine_gaps[i],
                      std::abs(explored[robot].outputs[i] - confirmed[robot].outputs[i]));
      }
    }
  }
}

/// Gives the tally of `result.robots`.
Tally measure_indices(Sensitivity& result, std::size_t samples, const SaltelliWalk& design) {
  const Study& study = *result.study;
  std::vector<std::vector<double>> outputs(study.model->metrics.size() + 1);
  Tally tally;
  design.walk(samples,
              [&](std::size_t point, const Configuration& robot, std::span<const Run> runs) {
                SampledRobot sampled = at_its_worst(*study.model, result.scenarios, robot, runs);
                for (std::size_t output = 0; output < outputs.size(); ++output)
                  outputs[output].push_back(sampled.outputs[output]);
                result.runs += runs.size();
                if (point % (study.ranges.size() + 2) != 0) return;
                result.robots.push_back(std::move(sampled));
                tally.add(*study.model, runs);
              });
  for (const auto& output : outputs) {
    if (design.control.stop.stop_requested()) throw Stopped();
    result.indices.push_back(sobol_indices(output, study.ranges.size()));
  }
  return tally;
}

}  // namespace

std::vector<Metric> sensitivity_outputs(const Model& model) {
  std::vector<Metric> outputs{{"margin_pct", "tightest margin", unit::percent,
                               "How far inside its tightest gate a robot stays", true}};
  outputs.insert(outputs.end(), model.metrics.begin(), model.metrics.end());
  return outputs;
}

std::string Sensitivity::summary(std::size_t output) const {
  const Metric metric = sensitivity_outputs(*study->model)[output];
  const auto& own = indices[output];
  if (own.empty() && output == 0 && !robots.front().passed) {
    return "Every robot fails by 100 % or more, where margins are cut off. Choose a metric "
           "instead.";
  }
  if (own.empty())
    return fmt::format("The {} does not vary here, or does not apply.", metric.label);
  const auto most =
      std::ranges::max_element(own, {}, [](const SobolIndex& each) { return each.total.value; });
  std::string text = fmt::format(
      "{} has a part in {:.0f} % of the variance of the {}, and {:.0f} % by itself. From {} runs "
      "on the {} engine.",
      parameter(static_cast<std::size_t>(most - own.begin())).label,
      100 * std::min(1.0, most->total.value), metric.label,
      100 * std::clamp(most->first_order.value, 0.0, std::min(1.0, most->total.value)), runs,
      engines.exploring->name());
  if (most->total.high - most->total.low > 0.3)
    text += " The intervals are wide: take more samples.";
  if (!engine_gaps.empty()) {
    text += fmt::format(" On {} of the robots, {} differs by at most {}.", robots_to_confirm,
                        engines.confirming->name(),
                        format_quantity(without_noise(engine_gaps[output]), metric.unit, 2));
  }
  if (!study->copula.empty())
    text += " The indices take the ranges as independent, so correlations are left out.";
  return text;
}

Sensitivity find_sensitivity(std::shared_ptr<const Study> study, EnginePair engines,
                             std::vector<Scenario> scenarios, std::size_t samples,
                             const AnalysisControl& control, KeptBatch& batch) {
  require_ranges(*study);
  Sensitivity result{std::move(study), engines, std::move(scenarios), {}, {}, {}};
  Evaluator evaluator(engines, control);
  const Tally tally = measure_indices(result, samples,
                                      {*result.study, result.scenarios, evaluator, control, batch});
  evaluator.announce("Confirming", 0.9);
  if (engines.exploring != engines.confirming) confirm_some(result, evaluator);
  std::vector<Configuration> robots(result.robots.size());
  std::ranges::transform(result.robots, robots.begin(), &SampledRobot::configuration);
  result.confirmation = evaluator.confirm(*result.study, result.scenarios,
                                          ConfigurationSet(std::move(robots)), tally);
  return result;
}

std::size_t run_sensitivity_shard(const Study& study, EnginePair engines,
                                  std::span<const Scenario> scenarios, std::size_t samples,
                                  const AnalysisControl& control, KeptBatch& batch) {
  Evaluator evaluator(engines, control);
  std::size_t count = 0;
  SaltelliWalk{study, scenarios, evaluator, control, batch}.walk(
      samples, [&](std::size_t /*point*/, const Configuration& /*robot*/,
                   std::span<const Run> runs) { count += runs.size(); });
  return count;
}

}  // namespace trundle
