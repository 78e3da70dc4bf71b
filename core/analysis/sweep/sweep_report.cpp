#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <limits>

#include "core/analysis/sweep/sweep_analysis.h"
#include "core/analysis/sweep/sweep_plots.h"
#include "core/files/csv.h"
#include "core/report/words.h"
#include "core/results/result_folder.h"
#include "core/results/result_tables.h"
#include "core/study/names.h"

namespace trundle {
namespace {

std::string sweep_line(const Sweep& sweep, std::size_t row) {
  const SweepPlan& plan = sweep.plan;
  const std::size_t point = sweep.first_point + row;
  const Run& run = sweep.runs[row].run;
  const bool is_random = plan.kind == SweepKind::random;
  std::string line(is_random ? run.configuration : parameter_of(plan, plan.points[point].axis).key);
  append_csv_number(line, is_random ? std::numeric_limits<double>::quiet_NaN()
                                    : plan.scale(point, plan.points[point].axis));
  append_csv_number(line, sweep.runs[row].path_deviation);
  append_metrics(line, *plan.study->model, run.outcome, Metrics::of_robot);
  line += fmt::format(",{},{},{}", run.verdict.passed, failed_gate_names(*plan.study->model, run),
                      csv_text(run.scenario));
  if (plan.kind == SweepKind::grid) {
    line.append(",").append(parameter_of(plan, 1).key);
    append_csv_number(line, plan.scale(point, 1));
  }
  for (const double value : plan.points[point].values) append_csv_number(line, value);
  append_metrics(line, *plan.study->model, run.outcome, Metrics::later);
  return line + '\n';
}

Table points_table(const Sweep& sweep) {
  constexpr std::size_t most_printed = 100;
  const std::string& scenario = sweep.plan.scenario.name;
  Table table{.name = scenario,
              .columns = {{"point", "in " + scenario},
                          {"path_deviation_m", "path deviation", unit::mm, 3, true},
                          {"passed", "verdict"}},
              .most_printed = most_printed};
  for (const SweepRun& each : sweep.runs) {
    const bool passed = each.run.verdict.passed;
    table.add({each.run.configuration, each.path_deviation,
               Cell(passed).shown_as(
                   passed ? "passes"
                          : "fails " + failed_gate_names(*sweep.plan.study->model, each.run))});
  }
  return table;
}

/// Those that pass, and all.
std::pair<std::size_t, std::size_t> count_runs(std::span<const Sweep> sweeps) {
  std::size_t runs = 0;
  std::size_t passed = 0;
  for (const Sweep& sweep : sweeps) {
    runs += sweep.runs.size();
    for (const SweepRun& each : sweep.runs) passed += each.run.verdict.passed ? 1 : 0;
  }
  return {passed, runs};
}

std::string describe_sweeps(std::span<const Sweep> sweeps) {
  const SweepPlan& plan = sweeps.front().plan;
  std::string what = counted(plan.axes.size(), "key") + " drawn at random";
  if (plan.kind == SweepKind::grid)
    what = axis_name(plan, 0) + " by " + lower_case(axis_name(plan, 1));
  if (plan.kind == SweepKind::one_at_a_time)
    what = plan.axes.size() == 1 ? axis_name(plan, 0)
                                 : counted(plan.axes.size(), "key") + ", one at a time";
  return fmt::format("{}, in {}, on {}", what,
                     sweeps.size() == 1 ? plan.scenario.name : counted(sweeps.size(), "scenario"),
                     plan.engine->name());
}

}  // namespace

Report sweep_report(std::span<const Sweep> sweeps) {
  const auto [passed, runs] = count_runs(sweeps);
  Report report{fmt::format("{} of {} pass", passed, counted(runs, "run")), describe_sweeps(sweeps),
                status_of(passed == runs)};
  for (const Sweep& sweep : sweeps) {
    if (sweep.runs.empty()) continue;  // another shard has this scenario
    report.add(points_table(sweep));
    if (sweeps.size() == 1) continue;
    const auto [own_passed, own_runs] = count_runs({&sweep, 1});
    report.say(fmt::format("{} of {} pass", own_passed, counted(own_runs, "run")));
  }
  return report;
}

std::string sweep_csv(std::span<const Sweep> sweeps) {
  const SweepPlan& plan = sweeps.front().plan;
  std::string text = "parameter,scale,path_deviation_m" +
                     metric_headings(*plan.study->model, Metrics::of_robot) +
                     ",passed,failed_gates,scenario";
  if (plan.kind == SweepKind::grid) text += ",second_parameter,second_scale";
  for (std::size_t axis = 0; axis < plan.axes.size(); ++axis)
    text.append(",").append(parameter_of(plan, axis).key);
  text += metric_headings(*plan.study->model, Metrics::later) + '\n';
  for (const Sweep& sweep : sweeps) {
    for (std::size_t row = 0; row < sweep.runs.size(); ++row) text += sweep_line(sweep, row);
  }
  return text;
}

void save_sweeps(ResultFolder& folder, std::span<const Sweep> sweeps,
                 const nlohmann::ordered_json& more) {
  const auto [passed, runs] = count_runs(sweeps);
  folder.write("sweep.csv", sweep_csv(sweeps));
  auto summary = run_totals(runs, passed);
  if (more.is_object()) summary.update(more);
  folder.finish(summary);
}

}  // namespace trundle
