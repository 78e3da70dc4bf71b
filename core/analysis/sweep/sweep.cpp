#include "core/analysis/sweep/sweep.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <map>
#include <mutex>

#include "core/analysis/shards/kept_batch.h"
#include "core/run/batches.h"
#include "core/study/looks.h"

namespace trundle {
namespace {

SweepRun summarised(Recording recording, const Trace& nominal, const Model& model) {
  const std::size_t path_points = model.has_floor() ? 200 : 600;  // a portrait goes round and round
  const Trace& trace = recording.trace;
  SweepRun result{std::move(recording.run), 0, {}};
  for (std::size_t row = 0; row < nominal.rows(); ++row) {
    const auto own =
        trace.row(trace.row_at(nominal.at(row, channel::time)));  // a fallen robot stays put
    result.path_deviation += std::pow(own[channel::x] - nominal.at(row, channel::x), 2) +
                             std::pow(own[channel::y] - nominal.at(row, channel::y), 2);
  }
  result.path_deviation = std::sqrt(result.path_deviation / static_cast<double>(nominal.rows()));
  for (std::size_t i = 0; i <= path_points; ++i) {
    const auto row = trace.row(i * (trace.rows() - 1) / path_points);
    result.path.push_back({row[model.looks->plane[0]], row[model.looks->plane[1]]});
  }
  return result;
}

}  // namespace

Sweep sweep_until_stopped(const SweepPlan& plan, const BatchControl& control) {
  KeptBatch unkept;
  return sweep_until_stopped(plan, 0, plan.points.size(), control, unkept);
}

Sweep sweep_until_stopped(const SweepPlan& plan, std::size_t first, std::size_t past,
                          const BatchControl& control, KeptBatch& batch) {
  Sweep sweep{plan, {}, {}, first};
  const auto next_point = [&] { return first + sweep.runs.size(); };
  const auto pass_on = [&](SweepRun done) {
    batch.keep({&done.run, 1}, {&done.path_deviation, 1});
    sweep.runs.push_back(std::move(done));
  };
  while (next_point() < past && !control.stop.stop_requested()) {
    const Trial trial = plan.trial(next_point());
    auto entry = batch.recall(trial.configuration);
    if (!entry) break;
    auto runs = entry->take_runs(*trial.study, {&plan.scenario, 1}, trial.configuration);
    pass_on({std::move(runs.front()), entry->take_figure(), {}});
  }
  if (next_point() == past) return sweep;

  const RunOptions options{true, control.stop};
  const auto nominal = plan.engine->run(*plan.study, plan.scenario, plan.study->nominal(), options);
  if (!nominal) return sweep;
  sweep.nominal = summarised(*nominal, nominal->trace, *plan.study->model);
  const std::size_t first_to_run = next_point();
  std::mutex mutex;
  std::map<std::size_t, SweepRun> waiting;  // for the points before them
  run_counted(past - first_to_run, control, [&](std::size_t i) {
    const Trial trial = plan.trial(first_to_run + i);
    auto recording = plan.engine->run(*trial.study, plan.scenario, trial.configuration, options);
    if (!recording) return;
    SweepRun done = summarised(std::move(*recording), nominal->trace, *plan.study->model);
    const std::scoped_lock lock(mutex);
    waiting.emplace(first_to_run + i, std::move(done));
    while (auto next = waiting.extract(next_point())) pass_on(std::move(next.mapped()));
  });
  return sweep;
}

double estimate_seconds(const SweepPlan& plan, unsigned jobs) {
  Scenario moment = plan.scenario;
  moment.options.duration = std::min(moment.options.duration, 0.5);
  const auto began = std::chrono::steady_clock::now();
  const double simulated =
      plan.engine->run(*plan.study, moment, plan.study->nominal(), {true})->run.outcome.end_time;
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began;
  const double rounds = 1 + std::ceil(static_cast<double>(plan.points.size()) / thread_count(jobs));
  return spent.count() / simulated * plan.scenario.options.duration * rounds;
}

std::vector<Metric> sweep_metrics(const Model& model) {
  std::vector<Metric> metrics{
      {"path_deviation_m", "path deviation", unit::m, "RMS distance from the nominal run"}};
  metrics.insert(metrics.end(), model.metrics.begin(), model.metrics.end());
  return metrics;
}

double sweep_value(const SweepRun& run, std::size_t metric) {
  return metric == 0 ? run.path_deviation : run.run.outcome.metrics[metric - 1].value;
}

std::vector<TornadoBar> tornado(const Sweep& sweep, std::size_t metric) {
  const auto value = [&](std::size_t point) { return sweep_value(sweep.runs[point], metric); };
  std::vector<TornadoBar> bars;
  if (sweep.plan.kind != SweepKind::one_at_a_time) return bars;
  for (std::size_t point = 0; point < sweep.runs.size(); ++point) {
    if (!std::isfinite(value(point))) continue;
    const std::size_t axis = sweep.plan.points[point].axis;
    if (bars.empty() || bars.back().axis != axis) bars.push_back({axis, point, point});
    if (value(point) < value(bars.back().least)) bars.back().least = point;
    if (value(point) > value(bars.back().greatest)) bars.back().greatest = point;
  }
  std::ranges::stable_sort(bars, std::greater{}, [&](const TornadoBar& bar) {
    return value(bar.greatest) - value(bar.least);
  });
  return bars;
}

}  // namespace trundle
