#include "core/analysis/tune/tune_analysis.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "core/analysis/descriptors.h"
#include "core/analysis/firmware/sketch_lines.h"
#include "core/analysis/job.h"
#include "core/report/words.h"
#include "core/results/result_folder.h"
#include "core/study/format/study_editor.h"
#include "core/study/input_error.h"
#include "core/study/knob.h"
#include "core/study/reach.h"

namespace trundle {
namespace {

std::string tuning_headline(const Tuning& tuning) {
  if (!tuning.after)
    return (tuning.was_stopped ? "Stopped after " : "Tuning: ") +
           counted(tuning.designs.size(), "design");
  if (tuning.best == 0) return "No better design found";
  if (!tuning.confirmation.holds())
    return fmt::format("Tuned on the {} engine{}", tuning.engines.exploring->name(),
                       tuning.confirmation.dissent());
  return fmt::format("{} of {} fresh robots pass, against {} before", tuning.after->passed,
                     tuning.after->robots, tuning.before->passed);
}

std::string worst_margin_text(const Design& design) {
  if (design.worst_margin > lowest_margin) return describe_margin(design.worst_margin);
  return design.unjudged == design.robots ? "unjudged" : "ends early";
}

void add_failure_bars(Plot& plot, std::string_view name, std::size_t before, std::size_t after) {
  const auto row = static_cast<double>(plot.y.categories.size());
  plot.y.categories.emplace_back(name);
  for (const auto& [count, bottom, fill] :
       {std::tuple{before, row, hue::faint}, {after, row - 0.4, hue::accent}}) {
    plot.boxes.push_back({.from = {0, bottom},
                          .to = {static_cast<double>(count), bottom + 0.4},
                          .fill = fill,
                          .text = std::to_string(count),
                          .is_bar = true});
  }
}

nlohmann::ordered_json score_summary(const Model& model, const Score& score) {
  nlohmann::ordered_json summary{{"robots", score.robots},
                                 {"robots_passed", score.passed},
                                 {"worst_margin", score.worst_margin}};
  for (std::size_t gate = 0; gate < model.gates.size(); ++gate)
    summary["failures_by_gate"][std::string(model.gates[gate].name())] = score.gate_failures[gate];
  return summary;
}

Report tuning_report(const Tuning& tuning) {
  Report report{tuning_headline(tuning), tuning.has_ended() ? tuning.summary() : "",
                tuning.after ? status_of(tuning.after->passed == tuning.after->robots)
                             : Status::other_failure};
  report.add(designs_table(*tuning.study->model, tuning.designs,
                           tuning.has_ended() ? std::optional(tuning.best) : std::nullopt));
  report.add(before_and_after_plot(tuning));
  report.say(tuning.early_end());
  if (tuning.runs_skipped > 0)
    report.say(
        "The table takes a robot to pass wherever many harder ones have passed. The fresh robots "
        "are run in every scenario.");
  report.say(tuning.confirmation.note());
  for (const std::string& advice : tuning.advice) report.say(advice);
  if (tuning.has_ended())
    add_sketch_lines(report, *tuning.study, tuning.designs[tuning.best].controller);
  report.caveats = tuning.side_effects;
  tuning.confirmation.add_caveat_to(report.caveats);
  for (const TunedKey& key : tuning.request.keys) {
    const Parameter& parameter = tuning.study->model->controller[key.index];
    if (!limits_command(parameter.role)) continue;
    report.caveats.push_back(fmt::format(
        "controller.{} changes the command that the gates judge by, so a design may pass by "
        "moving less; check that the robot still gets to the speeds that you ask",
        parameter.key));
  }
  const Design& best = tuning.designs[tuning.best];
  if (report.status == Status::gates_held && best.passed + best.unjudged < best.robots) {
    report.caveats.push_back(fmt::format(
        "Every fresh robot passes, but the best design fails {} of the {} that it was tuned on. "
        "Qualify it on more robots, or search for the worst.",
        best.robots - best.passed - best.unjudged, best.robots));
  }
  if (2 * best.unjudged > best.robots) {
    report.caveats.push_back(
        fmt::format("The {0} engine could not judge {1} of the {2} robots that the best design was "
                    "tuned on. Those runs "
                    "need the {3} engine (--engine {3}).",
                    tuning.engines.exploring->name(), best.unjudged, best.robots,
                    tuning.engines.confirming->name()));
  }
  return report;
}

/// study.toml has the best design adopted.
void save_tuning(ResultFolder& folder, const Tuning& tuning) {
  const Model& model = *tuning.study->model;
  folder.protect("study.toml");
  StudyEditor editor(*tuning.study);
  adopt_design(editor, tuning.designs, tuning.best);
  editor.write_in_si();
  folder.write("study.toml", editor.result().source.text);
  folder.write(designs_table(model, tuning.designs));

  nlohmann::ordered_json summary{
      {"stopped", tuning.was_stopped}, {"note", tuning.summary()}, {"advice", tuning.advice}};
  for (const auto [index, value] : tuning.designs[tuning.best].controller)
    summary["tuned"][std::string(model.controller[index].key)] = value;
  if (tuning.after) {
    summary["before"] = score_summary(model, *tuning.before);
    summary["after"] = score_summary(model, *tuning.after);
  }
  tuning.confirmation.add_to_summary(summary);
  summary["runs_skipped"] = tuning.runs_skipped;
  folder.finish(summary);
}

Findings run_tuning(Job& job) {
  const Study& study = job.study();
  std::vector<TunedKey> keys;
  for (const std::string_view each : job.arguments().list(option::tuned_keys)) {
    const std::size_t equals = each.find('=');
    const Knob knob = find_knob(*study.model, each.substr(0, equals));
    if (!knob.is_controller)
      throw InputError("belongs to the robot; tuning moves only the controller",
                       std::string(each.substr(0, equals)));
    keys.push_back(usual_bounds(study, knob.index));
    if (equals != std::string_view::npos)
      keys.back().bounds =
          option_span(option::tuned_keys, each.substr(equals + 1), knob.parameter(*study.model));
  }
  if (keys.empty()) {
    keys = usual_tuned_keys(study);
    std::erase_if(keys, [&](const TunedKey& key) {
      return !why_ignored(study, job.engine().name(), {true, key.index}, job.scenarios_or_all())
                  .empty();
    });
  }
  return tune_keys(job, keys);
}

}  // namespace

Table designs_table(const Model& model, std::span<const Design> designs,
                    std::optional<std::size_t> best) {
  Table table{"designs",
              {{"design", "design"},
               {"robots", files_only},
               {"passed", "robots that pass"},
               {"worst_margin", "worst margin"}}};
  std::vector<std::size_t> keys;
  for (const Design& design : designs) {
    for (const Setting& setting : design.controller) {
      if (std::ranges::count(keys, setting.index) > 0) continue;
      keys.push_back(setting.index);
      const std::string key(model.controller[setting.index].key);
      const std::string shown(
          key.find('.') == std::string::npos ? key : model.controller[setting.index].label);
      table.columns.push_back(named({key, shown, model.controller[setting.index].unit, 4, true}));
    }
  }
  for (const Design& design : designs) {
    std::vector<Cell> row{
        Cell(design.name).shown_as(design.name + (best == table.rows.size() ? " (best)" : "")),
        design.robots,
        Cell(design.passed)
            .shown_as(describe_passes(design.passed, design.robots, design.unjudged)),
        Cell(design.worst_margin).shown_as(worst_margin_text(design))};
    for (const std::size_t key : keys) {
      const auto own = std::ranges::find(design.controller, key, &Setting::index);
      row.push_back(own == design.controller.end() ? Cell().shown_as("–") : Cell(own->value));
    }
    table.add(std::move(row));
  }
  return table;
}

Plot before_and_after_plot(const Tuning& tuning) {
  Plot plot{"Fresh robots that fail", {}, {}};
  plot.if_empty = tuning.was_stopped ? "Stopped before fresh robots were tried"
                                     : "Fresh robots are tried after the last round";
  if (!tuning.after) return plot;
  const Score& before = *tuning.before;
  const Score& after = *tuning.after;
  for (std::size_t gate = before.gate_failures.size(); gate-- > 0;) {
    if (before.gate_failures[gate] + after.gate_failures[gate] > 0)
      add_failure_bars(plot, tuning.study->model->gates[gate].name(), before.gate_failures[gate],
                       after.gate_failures[gate]);
  }
  add_failure_bars(plot, "any gate", before.robots - before.passed, after.robots - after.passed);
  plot.x = {fmt::format("Robots, of {}", after.robots), unit::none,
            Span{0, std::max(10.0, 1.1 * extent(plot, &PlotPoint::x).high)}};
  plot.legend = {{.text = "before", .fill = hue::faint}, {.text = "after", .fill = hue::accent}};
  return plot;
}

Findings tune_keys(Job& job, std::vector<TunedKey> keys) {
  const TuneRequest request{
      std::move(keys), job.scenarios_or_all(),
      static_cast<int>(job.arguments().count(option::tuning_rounds, job.study())),
      job.arguments().count(option::tuning_robots, job.study())};
  for (const TunedKey& key : request.keys)
    require_effect(job.study(), job.engine().name(), {true, key.index}, request.scenarios);
  if (const ResultFolder* folder = job.open_folder()) folder->protect("study.toml");
  const auto show = [&](const Tuning& so_far) {
    job.show_partial([&] {
      Findings findings = findings_of(so_far, tuning_report, save_tuning);
      findings.save = nullptr;
      return findings;
    });
  };
  Tuning tuning = tune(job.shared_study(), job.engines(), request, job.analysis_control(), show);
  if (tuning.designs.empty()) throw Stopped();
  return findings_of(std::move(tuning), tuning_report, save_tuning);
}

Analysis tune_analysis() {
  return {.name = "tune",
          .summary = "Find gains under which more of the robots pass",
          .options = job_options(
              {option::tuned_keys, option::scenario, option::tuning_rounds, option::tuning_robots}),
          .run = run_tuning,
          .refusal = lacks_ranges,
          .engine = UsualEngine::quickest,
          .main_file = "designs.csv"};
}

}  // namespace trundle
