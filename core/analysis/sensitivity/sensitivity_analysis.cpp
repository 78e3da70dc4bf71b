#include "core/analysis/sensitivity/sensitivity_analysis.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/analysis/descriptors.h"
#include "core/analysis/shards/kept_batch.h"
#include "core/report/words.h"
#include "core/results/result_folder.h"
#include "core/study/reach.h"

namespace trundle {
namespace {

Table empty_index_table() {
  return {"sensitivity",
          {{"metric", files_only},
           {"parameter", "parameter"},
           {"first_order", "first order (95 %)"},
           {"first_order_low", files_only},
           {"first_order_high", files_only},
           {"total", "total (95 %)"},
           {"total_low", files_only},
           {"total_high", files_only}}};
}

std::vector<Cell> index_row(const Sensitivity& found, std::size_t output, std::size_t range) {
  const auto& [first, total] = found.indices[output][range];
  const std::string_view metric = sensitivity_outputs(*found.study->model)[output].column;
  const std::string why = why_ignored(*found.study, found.engines.exploring->name(),
                                      {false, found.study->ranges[range].index}, found.scenarios);
  if (!why.empty())
    return {metric,
            found.parameter(range).key,
            Cell().shown_as("no effect " + why),
            {},
            {},
            Cell().shown_as("-"),
            {},
            {}};
  return {metric,
          found.parameter(range).key,
          Cell(first.value).shown_as(describe_estimate(first)),
          first.low,
          first.high,
          Cell(total.value).shown_as(describe_estimate(total)),
          total.low,
          total.high};
}

Table sampled_robots_table(const Sensitivity& found) {
  const Study& study = *found.study;
  Table table{"samples", file_columns({"configuration", "passed"})};
  for (const Range& range : study.ranges)
    table.columns.push_back({std::string(study.model->robot[range.index].key), files_only});
  for (const Metric& output : sensitivity_outputs(*study.model))
    table.columns.push_back({std::string(output.column), files_only, output.unit});
  for (const SampledRobot& robot : found.robots) {
    std::vector<Cell> row{robot.configuration.name, robot.passed};
    for (const Range& range : study.ranges)
      row.emplace_back(robot.configuration.robot[range.index]);
    row.insert(row.end(), robot.outputs.begin(), robot.outputs.end());
    table.add(std::move(row));
  }
  return table;
}

/// The files have every output.
void save_sensitivity(ResultFolder& folder, const Sensitivity& found) {
  Table table = empty_index_table();
  for (std::size_t output = 0; output < found.indices.size(); ++output) {
    for (std::size_t range = 0; range < found.indices[output].size(); ++range)
      table.add(index_row(found, output, range));
  }
  folder.write(table);
  folder.write(sampled_robots_table(found));
  nlohmann::ordered_json summary{
      {"runs", found.runs},
      {"robots", found.robots.size()},
      {"robots_passed", std::ranges::count(found.robots, true, &SampledRobot::passed)}};
  found.confirmation.add_to_summary(summary);
  folder.finish(summary);
}

std::size_t output_named(const Model& model, const std::string& name) {
  if (name.empty() || name == "margin" || name == "margin_pct") return 0;
  const auto gate = model.find_gate(name);
  return 1 + (gate && !model.gates[*gate].is_yes_or_no() ? model.gates[*gate].metric
                                                         : model.metric_index(name));
}

/// A shard has only its journal, since an index needs every run.
Findings sensitivity_shard(const Job& job, std::size_t runs, const KeptBatch& batch) {
  constexpr std::array recorded{option::engine, option::scenario, option::sensitivity_metric,
                                option::base_samples};
  nlohmann::ordered_json summary{{"runs", runs}};
  summary.update(batch.record(job.arguments(), recorded));
  return {{fmt::format("Shard {} of {}", batch.shard().number, batch.shard().of),
           fmt::format("This shard holds {}. Merge all the shards to get the indices.",
                       counted(runs, "run"))},
          [summary](ResultFolder& folder) { folder.finish(summary); }};
}

Findings sensitivity_of(const Job& job, const std::vector<Scenario>& scenarios, std::size_t output,
                        KeptBatch& batch) {
  const std::size_t samples = job.arguments().count(option::base_samples);
  if (batch.is_shard()) {
    const std::size_t runs = run_sensitivity_shard(job.study(), job.engines(), scenarios, samples,
                                                   job.analysis_control(), batch);
    return sensitivity_shard(job, runs, batch);
  }
  return findings_of(
      find_sensitivity(job.shared_study(), job.engines(), scenarios, samples,
                       job.analysis_control(), batch),
      [output](const Sensitivity& found) { return sensitivity_report(found, output); },
      save_sensitivity);
}

}  // namespace

Findings sensitivity_findings(Job& job, Shards* merged) {
  const std::size_t output =
      output_named(*job.study().model, job.arguments().text(option::sensitivity_metric));
  const auto scenarios = job.scenarios_or_opening();
  std::string selection =
      fmt::format("sensitivity {}\n", job.arguments().count(option::base_samples));
  for (const Scenario& scenario : scenarios) selection += scenario.name + '\n';
  KeptBatch batch(job, {job.study(), job.engine(), selection, chosen_shard(job)}, merged);
  batch.warn_of_other_work(job);
  try {
    Findings findings = sensitivity_of(job, scenarios, output, batch);
    say_first(findings.report, batch.resumption());
    return findings;
  } catch (const Stopped&) {
    throw_interrupted(batch.robots_kept() == 0 ? "" : counted(batch.robots_kept(), "robot"));
  }
}

std::vector<std::size_t> ranges_by_effect(const Sensitivity& found, std::size_t output) {
  std::vector<std::size_t> order(found.study->ranges.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  const auto& indices = found.indices[output];
  if (!indices.empty())
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t i) { return indices[i].total.value; });
  return order;
}

std::string describe_estimate(const Estimate& index) {
  return fmt::format("{} % ({} to {})", std::lround(100 * index.value),
                     std::lround(100 * index.low), std::lround(100 * index.high));
}

Report sensitivity_report(const Sensitivity& found, std::size_t output) {
  Report report{
      fmt::format("{}, in {}", capitalised(sensitivity_outputs(*found.study->model)[output].label),
                  found.scenarios.size() == 1 ? found.scenarios.front().name
                                              : counted(found.scenarios.size(), "scenario")),
      found.summary(output)};
  found.confirmation.add_caveat_to(report.caveats);
  if (found.indices[output].empty()) return report;
  const std::vector<std::size_t> ranges = ranges_by_effect(found, output);
  Table table = empty_index_table();
  for (const std::size_t range : ranges) table.add(index_row(found, output, range));
  report.add(std::move(table));
  report.add(indices_plot(found, output));
  report.add(scatter_plot(found, output, ranges.front(), std::nullopt));
  return report;
}

std::vector<Choice> output_choices(const Study& study) {
  std::vector<Choice> choices;
  for (const Metric& output : sensitivity_outputs(*study.model))
    choices.push_back({std::string(output.column), std::string(output.label)});
  return choices;
}

Analysis sensitivity_analysis() {
  return {.name = "sensitivity",
          .summary = "Find which ranges move a metric most, by Sobol indices",
          .options = job_options(
              {option::scenario, option::sensitivity_metric, option::base_samples, option::shard}),
          .run = [](Job& job) { return sensitivity_findings(job, nullptr); },
          .refusal = lacks_ranges,
          .engine = UsualEngine::quickest,
          .main_file = "sensitivity.csv"};
}

}  // namespace trundle
