#include "core/analysis/firmware/firmware_analysis.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/analysis/common_options.h"
#include "core/analysis/descriptors.h"
#include "core/analysis/job.h"
#include "core/analysis/run/run_tables.h"
#include "core/report/time_plot.h"
#include "core/report/words.h"
#include "core/results/result_folder.h"
#include "core/results/result_tables.h"
#include "core/run/consent.h"
#include "core/run/firmware/firmware_controller.h"
#include "core/run/recording.h"
#include "core/study/firmware/metrics.h"
#include "core/study/format/firmware_format.h"
#include "core/study/input_error.h"
#include "core/study/looks.h"
#include "core/study/names.h"
#include "core/study/own_code.h"

namespace trundle {
namespace {

Table wiring_table(std::span<const WiringFinding> findings) {
  Table table{"wiring", {{"part", "part"}, {"right", "check"}, {"finding", "finding"}}};
  for (const auto& [part, is_right, text] : findings) {
    Cell verdict = is_right ? Cell(*is_right).shown_as(*is_right ? "right" : "WRONG")
                            : Cell().shown_as("unknown");
    table.add({part, std::move(verdict).alarming(is_right == false), text});
  }
  return table;
}

Table timing_table(const FirmwareInspection& seen) {
  const Model& model = *seen.study->model;
  const Run& run = seen.recording.run;
  Table table{"timing",
              {{"metric", files_only}, {"", "measure"}, {"value", "value"}, {"", "meaning"}}};
  for (std::size_t i = 0; i < firmware_metric::count; ++i) {
    if (i == firmware_metric::never_started) continue;
    const std::size_t index = model.get<FirmwareMetrics>().first + i;
    const Metric& metric = model.metrics[index];
    const bool fails = std::ranges::any_of(run.verdict.failed_gates, [&](std::size_t gate) {
      return model.gates[gate].metric == index;
    });
    table.add({metric.column, metric.label,
               Cell(run.outcome.metrics[index].value, metric.unit).alarming(fails), metric.help});
  }
  return table;
}

Table variables_table(const Study& study) {
  const auto& image = trusted_code(study)->learnt.get<Image>();
  Table table{.name = "variables",
              .columns = {{"name", "name"}, {"type", "type"}, {"initial_value", "initial value"}},
              .look = Table::Look::folded,
              .most_printed = 8};
  for (const Variable& each : image.variables) {
    if (each.name.starts_with('_')) continue;
    if (each.type) {
      table.add({each.name, variable_types.at(static_cast<std::size_t>(*each.type)),
                 initial_value(each)});
    } else {
      table.add({each.name, counted(each.size, "byte")});
    }
  }
  table.title = counted(table.rows.size(), "variable") + " that can be set or watched";
  return table;
}

std::string inspection_headline(const FirmwareInspection& seen) {
  std::vector<std::string> wrong;
  for (const WiringFinding& each : seen.wiring) {
    if (each.is_right == false) wrong.push_back(each.part);
  }
  if (!wrong.empty()) return "Check the " + joined_with_and(wrong);
  const bool is_sure =
      std::ranges::all_of(seen.wiring, [](const auto& each) { return each.is_right.has_value(); });
  return fmt::format("{}, and the firmware {} {}",
                     is_sure ? "The wiring is right" : "No fault was found in the wiring",
                     seen.recording.run.verdict.passed ? "passes" : "fails", seen.scenario.name);
}

/// The first and last lines, with a gap between them if there are many. A command that Trundle
/// sends over and over is shown once.
std::string monitor_excerpt(FirmwareLog shorter) {
  std::string last_typed;
  std::erase_if(shorter.lines, [&](const FirmwareLog::Line& line) {
    return line.is_typed && std::exchange(last_typed, line.text) == line.text;
  });
  constexpr std::ptrdiff_t each_end = 10;
  const std::ptrdiff_t left_out = std::ssize(shorter.lines) - 2 * each_end;
  if (left_out <= 1) return monitor_text(shorter);
  const auto gap =
      shorter.lines.erase(shorter.lines.begin() + each_end + 1, shorter.lines.end() - each_end);
  std::prev(gap)->text = fmt::format("… {} more lines …", left_out);
  return monitor_text(shorter);
}

Report inspection_report(const FirmwareInspection& seen) {
  const Study& study = *seen.study;
  const Recording& recording = seen.recording;
  const bool is_miswired = std::ranges::count(seen.wiring, false, &WiringFinding::is_right) > 0;
  Report report{inspection_headline(seen),
                fmt::format("{} in {}. {}", recording.run.configuration, seen.scenario.name,
                            describe_verdict(study, seen.scenario, recording.run)),
                status_of(!is_miswired && recording.run.verdict.passed)};
  report.is_alarming = report.status != Status::gates_held;
  report.add(Heading{"Wiring"});
  report.add(wiring_table(seen.wiring));
  report.add(Heading{"Timing and memory"});
  report.say(fmt::format("The hand let go {} after power-on.",
                         format_quantity(seen.log.released_at, unit::s, 3)));
  report.add(timing_table(seen));
  const std::size_t charts = study.model->looks->charts.size();
  for (std::size_t i = charts - study.model->get<OwnCode>().shown.size(); i < charts; ++i) {
    Plot plot =
        time_plot(study, seen.scenario, recording.trace, i, {0, recording.trace.end_time()});
    frame_values(plot, false);
    report.add(std::move(plot));
  }
  report.add(Heading{"Serial monitor"});
  if (std::ranges::all_of(seen.log.lines, &FirmwareLog::Line::is_typed)) {
    report.say("The firmware printed nothing.", Paragraph::Tone::muted);
  } else {
    report.add(Verbatim{monitor_excerpt(seen.log)});
  }
  if (Table variables = variables_table(study); !variables.rows.empty())
    report.add(std::move(variables));
  return report;
}

void save_inspection(ResultFolder& folder, const FirmwareInspection& seen) {
  folder.write(wiring_table(seen.wiring));
  folder.write(timing_table(seen));
  folder.write(variables_table(*seen.study));
  folder.write("serial.txt", monitor_text(seen.log));
  folder.write("trace.csv", trace_csv(*seen.study->model, seen.recording.trace));
  folder.finish(
      {{"passed", seen.recording.run.verdict.passed},
       {"wiring_faults", std::ranges::count(seen.wiring, false, &WiringFinding::is_right)},
       {"start_up_s", seen.log.released_at}});
}

Findings inspect_firmware(Job& job) {
  const Study& study = job.study();
  require_firmware(study);
  const Scenario scenario = job.one_scenario();
  const auto chosen = job.chosen_configurations();
  if (chosen && chosen->size() != 1) throw InputError("choose one robot", "--configuration");
  job.open_folder();
  auto wiring = check_wiring(study);
  const Configuration robot = chosen ? (*chosen)[0] : study.nominal();
  const auto simulation = job.engine().start(study, scenario, robot);
  Recording recording = job.finished(
      record(*simulation, study, scenario, robot, {.trace = true, .stop = job.control().stop}));
  return findings_of(FirmwareInspection{job.shared_study(), scenario, std::move(wiring),
                                        std::move(recording), firmware_in(*simulation)->log()},
                     inspection_report, save_inspection);
}

std::vector<Choice> inspected_scenarios(const Study& study) {
  std::vector<Choice> choices = scenario_choices(study);
  choices.front().label = "The opening one";
  return choices;
}

std::string cannot_take_firmware(const Study& study) {
  return takes_firmware(*study.model) ? "" : "a firmware can only drive a robot with two motors";
}

}  // namespace

std::string monitor_text(const FirmwareLog& log) {
  std::string text;
  for (const auto& [time, is_typed, line] : log.lines)
    text += fmt::format("{:8.3f} s {} {}\n", time - log.released_at, is_typed ? '>' : ' ', line);
  return text;
}

Analysis firmware_analysis() {
  return {.name = "firmware",
          .summary = "Check a firmware's wiring, and show its loop, serial output and variables",
          .options = job_options(
              {listed({"--scenario", "NAME", "Run this scenario (default: the opening one)"},
                      "Scenario", inspected_scenarios),
               {"--configuration", "NAME", "Run this robot of the study (default: nominal)"}}),
          .run = inspect_firmware,
          .refusal = cannot_take_firmware,
          .main_file = "wiring.csv"};
}

}  // namespace trundle
