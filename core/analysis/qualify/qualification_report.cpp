#include "core/analysis/qualify/qualification_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/report/run_plots.h"
#include "core/report/time_plot.h"
#include "core/report/words.h"
#include "core/study/descriptions.h"
#include "core/study/format/study_reader.h"
#include "core/study/looks.h"
#include "core/version.h"

namespace trundle {
namespace {

using Tone = Paragraph::Tone;

constexpr std::size_t most_failures_printed = 20;
constexpr std::size_t most_matrix_columns = 32;
constexpr std::size_t scenarios_plotted = 4;

Cell passes_cell(std::size_t passed, std::size_t robots) {
  return Cell(passed).shown_as(fmt::format("{}/{}", passed, robots)).alarming(passed < robots);
}

Table scenarios_table(const Qualification& qualification) {
  const Model& model = *qualification.plan.study->model;
  Table table{"scenarios",
              {{"scenario", "scenario"},
               {"passed", "pass"},
               {"tightest_gate", "tightest gate"},
               {"margin", "margin"},
               {"configuration", "on"}}};
  for (const ScenarioTally& scenario : qualification.tally.scenarios) {
    const Verdict& verdict = scenario.tightest.verdict;
    const Cell none = Cell().shown_as("-");
    const bool fell = scenario.tightest.outcome.ending == Ending::fell;
    table.add({scenario.tightest.scenario, passes_cell(scenario.passed, qualification.tally.robots),
               verdict.tightest_gate && verdict.score >= lowest_margin
                   ? Cell(model.gates[*verdict.tightest_gate].name())
                   : Cell().shown_as(fell ? "fall" : "-"),
               verdict.tightest_gate && verdict.score > lowest_margin
                   ? Cell(verdict.score).shown_as(fmt::format("{:+.0f} %", 100 * verdict.score))
                   : none,
               scenario.tightest.configuration});
  }
  return table;
}

void add_failures(Report& report, const Qualification& qualification) {
  const Study& study = *qualification.plan.study;
  const Tally& tally = qualification.tally;
  Table table{.name = "failures",
              .columns = {{"configuration", "configuration"},
                          {"scenario", "scenario"},
                          {"failed_gates", "gates"},
                          {"explanation", "what happened"}},
              .title = "Failures",
              .most_printed = most_failures_printed};
  for (const Run& run : tally.failures) {
    table.add({run.configuration, run.scenario,
               Cell(failed_gate_names(*study.model, run)).alarming(),
               explain_in_a_line(study, study.scenario(run.scenario), run)});
  }
  report.add(std::move(table));
  if (const std::size_t failed = tally.runs - tally.passed; failed > tally.failures.size())
    report.say(fmt::format("Those are the first {} of {}; runs.csv has them all.",
                           tally.failures.size(), failed));
}

/// With `is_brief`, a step check that agrees does not say how closely.
Table extras_table(const Qualification& qualification, bool is_brief) {
  Table table{.name = "extras",
              .columns = {{"kind", "kind"},
                          {"configuration", "configuration"},
                          {"scenario", "scenario"},
                          {"note", "outcome"}},
              .title = "Extra runs, which do not count toward the verdict"};
  for (std::size_t i = 0; i < qualification.extras.size(); ++i) {
    const ExtraResult& extra = qualification.extras[i];
    const Extra::Kind kind = qualification.plan.extras[i].kind;
    const bool only_agrees = is_brief && kind == Extra::Kind::step_check && extra.held;
    table.add({name_of(kind), extra.run.configuration, extra.run.scenario,
               Cell(extra.note)
                   .shown_as(only_agrees ? "agrees" : extra.note)
                   .alarming(!extra.held && kind != Extra::Kind::challenge)});
  }
  return table;
}

Cell margin_cell(const Verdict& verdict) {
  Cell cell = Cell(verdict.score)
                  .shown_as(verdict.passed ? fmt::format("{:.0f}", 100 * verdict.score) : "✕")
                  .alarming(!verdict.passed);
  cell.fill = margin_shade(verdict);
  return cell;
}

void add_matrix(Report& report, const Qualification& qualification) {
  const QualificationPlan& plan = qualification.plan;
  if (plan.configurations.size() > most_matrix_columns) return;
  Table table{.name = "margins", .columns = {{"scenario", ""}}, .look = Table::Look::matrix};
  for (const Scenario& scenario : plan.scenarios) table.add({scenario.name});
  for (std::size_t robot = 0; robot < plan.configurations.size(); ++robot) {
    const std::string name = plan.configurations[robot].name;
    table.columns.push_back(named({name, name}));
    for (std::size_t i = 0; i < table.rows.size(); ++i)
      table.rows[i].push_back(margin_cell(qualification.runs_of(robot)[i].verdict));
  }
  report.add(Heading{"Margins"});
  report.say(
      "How far each run stays inside its tightest gate, in per cent of the limit. ✕ is a failure.",
      Tone::muted);
  report.add(std::move(table));
}

Table worst_table(const Qualification& qualification) {
  const QualificationPlan& plan = qualification.plan;
  const Model& model = *plan.study->model;
  Table table{.name = "worst",
              .columns = {{"scenario", "scenario"}, {"passed", "pass"}},
              .title = "Worst values by scenario",
              .look = Table::Look::compact};
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < model.metrics.size(); ++i) {
    const auto applies = [&](const ScenarioTally& each) {
      return i < each.worst.size() && !std::isnan(each.worst[i].value);
    };
    if (std::ranges::none_of(qualification.tally.scenarios, applies)) continue;
    shown.push_back(i);
    const Metric& metric = model.metrics[i];
    table.columns.push_back(
        {std::string(metric.column), std::string(metric.label), metric.unit, 3});
  }
  for (std::size_t i = 0; i < plan.scenarios.size(); ++i) {
    const ScenarioTally& tally = qualification.tally.scenarios[i];
    std::vector<Cell> row{plan.scenarios[i].name,
                          passes_cell(tally.passed, qualification.tally.robots)};
    const std::vector<std::size_t> failed =
        judge(*plan.study, plan.scenarios[i], {Ending::completed, 0, tally.worst}).failed_gates;
    for (const std::size_t metric : shown) {
      const auto judges = [&](std::size_t gate) { return model.gates[gate].metric == metric; };
      row.emplace_back(tally.worst[metric].value).is_alarming = std::ranges::any_of(failed, judges);
    }
    table.add(std::move(row));
  }
  return table;
}

Table gates_table(const Qualification& qualification) {
  const Study& study = *qualification.plan.study;
  Table table{
      .name = "gates",
      .columns = {{"gate", "gate"}, {"limit", "limit"}, {"failures", "failures"}, {"", "meaning"}},
      .title = "Gates"};
  for (std::size_t i = 0; i < study.gates.size(); ++i) {
    const Gate& gate = study.model->gates[i];
    const std::size_t failures = qualification.tally.gate_failures[i];
    const bool is_optional = gate.is_on_parts || gate.unless_given == Gate::Default::off;
    if (is_optional && !study.gates[i] && failures == 0) continue;
    table.add({gate.name(), describe_limit(gate, study.gates[i]),
               Cell(failures).alarming(failures > 0), gate.limit.help});
  }
  return table;
}

void add_tightest_runs(Report& report, const Qualification& qualification) {
  const QualificationPlan& plan = qualification.plan;
  const auto& tallies = qualification.tally.scenarios;
  std::vector<std::size_t> order(tallies.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {},
                           [&](std::size_t i) { return tallies[i].tightest.verdict.score; });
  order.resize(std::min(order.size(), scenarios_plotted));

  const bool has_envelopes = plan.keeps_runs() && qualification.robots_recalled == 0;
  report.add(Heading{"The tightest runs"});
  report.say(has_envelopes
                 ? "Dashed red lines are gates. The band covers every robot in that scenario."
                 : "Dashed red lines are gates.",
             Tone::muted);
  for (const std::size_t index : order) {
    const Scenario& scenario = plan.scenarios[index];
    const Span times{0, scenario.options.duration};
    const Recording replay =
        plan.engine
            ->run(*plan.study, scenario, plan.configurations[tallies[index].tightest_robot], {true})
            .value();
    report.add(Heading{fmt::format("{} in {}", replay.run.configuration, scenario.name), 2});
    report.say(explain_in_a_line(*plan.study, scenario, replay.run), Tone::muted);
    for (const std::size_t chart : charts_in_use(*plan.study)) {
      Plot plot = time_plot(*plan.study, scenario, replay.trace, chart, times);
      if (has_envelopes) {
        const Envelope& envelope = qualification.envelopes[index];
        plot.regions.push_back(band_region(envelope, envelope.band(chart), times, hue::band));
      }
      frame_values(plot, true);
      report.add(std::move(plot));
    }
  }
}

std::string verdict_sentence(const Qualification& qualification) {
  const Tally& tally = qualification.tally;
  return fmt::format("{}: {} on {}; {} of {} robots pass every scenario{}",
                     tally.all_passed() ? "PASS" : "FAIL", headline(tally),
                     qualification.plan.engine->name(), tally.robots_passed, tally.robots,
                     qualification.confirmation.dissent());
}

}  // namespace

Report qualification_report(const Qualification& qualification) {
  const Tally& tally = qualification.tally;
  if (tally.robots == 0) return {"This shard has no robots."};
  Report report{.summary = fmt::format("{} ({})", verdict_sentence(qualification),
                                       format_duration(qualification.seconds)),
                .status = status_of(tally.all_passed())};
  report.add(scenarios_table(qualification));
  report.add(extras_table(qualification, true));
  add_failures(report, qualification);
  report.say(handed_over_note(tally));
  report.say(assurance(qualification.plan.configurations, tally, qualification.confirmation,
                       qualification.plan.claim));
  qualification.confirmation.add_caveat_to(report.caveats);
  return report;
}

Report review_report(const Qualification& qualification, const std::vector<Input>& inputs) {
  const QualificationPlan& plan = qualification.plan;
  const Study& study = *plan.study;
  const Tally& tally = qualification.tally;
  Report report{.headline = fmt::format("Qualification of {}{}", study.source.name,
                                        is_edited(study.source) ? ", as edited" : ""),
                .summary = verdict_sentence(qualification) + '.',
                .status = status_of(tally.all_passed())};
  report.say(fmt::format("{} · Trundle {} · engine {} · seed {}", study.model->title, version(),
                         full_name(*plan.engine), study.seed),
             Tone::muted);
  report.say(study.description);
  if (plan.configurations.is_sampled())
    report.say(assurance(plan.configurations, tally, qualification.confirmation, plan.claim));
  qualification.confirmation.add_caveat_to(report.caveats);
  report.say(handed_over_note(tally), Tone::muted);
  report.say(left_out(plan), Tone::alarming);
  add_failures(report, qualification);
  add_matrix(report, qualification);
  report.add(worst_table(qualification));
  add_stability_margins(report, plan);
  add_tightest_runs(report, qualification);
  report.add(gates_table(qualification));
  report.add(extras_table(qualification, false));
  if (!qualification.extras.empty()) {
    report.say(
        "These runs do not count in the verdict. Challenges go past the design on purpose, step "
        "checks rerun with a finer time step, and mitigations try a remedy.",
        Tone::muted);
  }
  add_inputs(report, plan, inputs);
  return report;
}

}  // namespace trundle
