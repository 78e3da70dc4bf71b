#include "core/analysis/sweep/sweep_analysis.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "core/analysis/caveats.h"
#include "core/analysis/descriptors.h"
#include "core/analysis/shards/kept_batch.h"
#include "core/files/files.h"
#include "core/report/words.h"
#include "core/study/input_error.h"
#include "core/study/reach.h"

namespace trundle {
namespace {

constexpr Option vary_option{"--vary", "KEY", "A robot or controller key to vary; may be repeated",
                             Option::Kind::repeated};
constexpr Option scales_option{
    "--scales", "0.7,1,1.3", "Multiples of the nominal value: once for all keys, or once for each",
    Option::Kind::repeated};
constexpr Option values_option{"--values", "2kg,3kg", "The values themselves, in place of --scales",
                               Option::Kind::repeated};
constexpr Option grid_option{"--grid", "", "Run every pair of two keys' values",
                             Option::Kind::flag};
constexpr Option draw_count{"--samples", "N", "Vary all the keys together, in N random draws"};
/// With the study, these decide the runs.
constexpr std::array selecting_options{option::engine, option::scenario, vary_option, scales_option,
                                       values_option,  grid_option,      draw_count};

constexpr std::string_view unfinished_sweep_file = "sweep-unfinished.csv";

std::vector<SweepAxis> chosen_axes(const Study& study, const Arguments& arguments) {
  if (arguments.has(scales_option) && arguments.has(values_option))
    throw InputError("give --scales or --values, not both");
  const auto& lists = arguments.list(arguments.has(scales_option) ? scales_option : values_option);
  std::vector<Knob> knobs;
  for (const std::string& key : arguments.list(vary_option))
    knobs.push_back(find_knob(*study.model, key));
  if (knobs.empty() && !lists.empty()) throw InputError("say which key to vary, with --vary");
  if (knobs.empty() && !arguments.has(draw_count)) return default_axes(study);
  if (knobs.empty()) {
    for (const Range& range : study.ranges) knobs.push_back({false, range.index});
  }
  if (lists.size() > 1 && lists.size() != knobs.size()) {
    throw InputError(
        fmt::format("there are {} lists for {} keys; give one for all, or one for each",
                    lists.size(), knobs.size()));
  }
  std::vector<SweepAxis> axes;
  axes.reserve(knobs.size());
  for (std::size_t i = 0; i < knobs.size(); ++i) {
    axes.push_back(lists.empty() ? default_axis(study, knobs[i])
                                 : axis_from_text(study, knobs[i], lists[i % lists.size()],
                                                  arguments.has(scales_option)));
  }
  return axes;
}

/// Writes any finished runs beside the folder's earlier results, and throws to say so.
[[noreturn]] void keep_unfinished(const Job& job, std::span<const Sweep> sweeps, std::size_t runs) {
  if (runs == 0) throw Stopped();
  const auto file = job.out_path().value() / unfinished_sweep_file;
  write_file(file, sweep_csv(sweeps));
  throw_interrupted(fmt::format("{}, listed in {}", counted(runs, "run"), path_text(file)));
}

std::string selection_of(const std::vector<SweepPlan>& plans) {
  const SweepPlan& first = plans.front();
  std::string selection = fmt::format("sweep {}\n", static_cast<int>(first.kind));
  for (const SweepPlan& plan : plans) selection += plan.scenario.name + '\n';
  for (const SweepAxis& axis : first.axes)
    selection += fmt::format("{} {}\n", axis.knob.is_controller, axis.knob.index);
  for (const SweepPoint& point : first.points)
    selection += fmt::format("{} {}\n", point.axis, fmt::join(point.values, " "));
  return selection;
}

std::vector<std::string> ignored_axes(const SweepPlan& plan) {
  std::vector<std::string> caveats;
  for (const SweepAxis& axis : plan.axes) {
    const std::string why =
        why_ignored(*plan.study, plan.engine->name(), axis.knob, {&plan.scenario, 1});
    if (!why.empty())
      caveats.push_back(fmt::format("the sweep of {} shows nothing, since it has no effect {}",
                                    axis.knob.parameter(*plan.study->model).key, why));
  }
  return caveats;
}

}  // namespace

Findings sweep_findings(Job& job, Shards* merged) {
  const Arguments& arguments = job.arguments();
  const auto count = arguments.count(draw_count, 1, most_sweep_runs);
  if (count && arguments.has(grid_option)) throw InputError("give --grid or --samples, not both");
  SweepKind kind = arguments.has(grid_option) ? SweepKind::grid : SweepKind::one_at_a_time;
  if (count) kind = SweepKind::random;

  std::vector<SweepPlan> plans;
  const auto scenarios = job.scenarios_or_opening();
  std::size_t runs = 0;
  double seconds = 0;
  for (const Scenario& scenario : scenarios) {
    plans.push_back(plan_sweep(job.shared_study(), job.engine(), scenario, kind,
                               chosen_axes(job.study(), arguments), count.value_or(0)));
    runs = scenarios.size() * plans.front().points.size();
    if (runs > most_sweep_runs)
      throw InputError(
          fmt::format("this sweep has {} runs; the limit is {}", runs, most_sweep_runs));
    if (merged == nullptr) seconds += estimate_seconds(plans.back(), job.control().jobs);
  }
  const Shard shard = chosen_shard(job);
  const ShardSpan own(shard, runs);
  job.open_folder();
  job.note(fmt::format("{} runs, about {}", own.past - own.first,
                       format_duration(seconds / static_cast<double>(shard.of))));
  return run_sweeps(plans, job, merged);
}

Findings run_sweeps(const std::vector<SweepPlan>& plans, Job& job, Shards* merged) {
  const SweepPlan& any = plans.front();
  KeptBatch batch(job, {*any.study, *any.engine, selection_of(plans), chosen_shard(job)}, merged);
  batch.warn_of_other_work(job);
  const std::size_t points = any.points.size();
  const ShardSpan own(batch.shard(), plans.size() * points);  // scenario by scenario
  std::vector<Sweep> sweeps;
  for (const SweepPlan& plan : plans) {
    const std::size_t before = sweeps.size() * points;
    const auto point_at = [&](std::size_t run) {
      return std::clamp(run, before, before + points) - before;
    };
    sweeps.push_back(
        sweep_until_stopped(plan, point_at(own.first), point_at(own.past), job.control(), batch));
    if (job.control().stop.stop_requested()) keep_unfinished(job, sweeps, batch.robots_kept());
  }
  const auto record = batch.is_shard() ? batch.record(job.arguments(), selecting_options)
                                       : nlohmann::ordered_json();
  Findings findings = findings_of(std::move(sweeps), sweep_report,
                                  [record](ResultFolder& folder, std::span<const Sweep> found) {
                                    save_sweeps(folder, found, record);
                                  });
  if (const std::string resumed = batch.resumption("run"); !resumed.empty()) {
    say_first(findings.report, resumed);
    job.after_saving([file = job.out_path().value() / unfinished_sweep_file] {
      std::error_code absent;
      remove(file, absent);
    });
  }
  for (const SweepPlan& plan : plans) add_caveats(findings.report.caveats, ignored_axes(plan));
  return findings;
}

Analysis sweep_analysis() {
  return {.name = "sweep",
          .summary = "Vary parameters or weights: one at a time, in a grid, or at random",
          .options = job_options({option::scenario, vary_option, scales_option, values_option,
                                  grid_option, draw_count, option::shard}),
          .run = [](Job& job) { return sweep_findings(job, nullptr); },
          .main_file = "sweep.csv"};
}

}  // namespace trundle
