#include "app/cli/summaries.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/math/rounding.h"
#include "core/study/descriptions.h"

namespace trundle::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;
constexpr std::size_t most_failures_shown = 20;

std::string scenario_table(const Qualification& qualification) {
  const Model& model = *qualification.plan.study->model;
  Rows rows{{"scenario", "pass", "tightest gate", "margin", "on"}};
  for (const ScenarioTally& scenario : qualification.tally.scenarios) {
    const Verdict& verdict = scenario.tightest.verdict;
    const bool has_margin = verdict.tightest_gate && verdict.score > lowest_margin;
    rows.push_back({scenario.tightest.scenario,
                    fmt::format("{}/{}", scenario.passed, qualification.tally.robots),
                    verdict.tightest_gate && verdict.score >= lowest_margin
                        ? std::string(model.gates[*verdict.tightest_gate].name())
                        : "-",
                    has_margin ? fmt::format("{:+.0f} %", 100 * verdict.score) : "-",
                    scenario.tightest.configuration});
  }
  return aligned(rows);
}

std::string failure_list(const Qualification& qualification) {
  const Study& study = *qualification.plan.study;
  const Tally& tally = qualification.tally;
  if (tally.all_passed()) return {};
  std::string text = "\nFailures\n";
  const std::size_t shown = std::min(tally.failures.size(), most_failures_shown);
  for (const Run& run : std::span(tally.failures).first(shown)) {
    text += fmt::format("  {} in {} [{}]: {}\n", run.configuration, run.scenario,
                        failed_gate_names(*study.model, run),
                        explain_in_a_line(study, study.scenario(run.scenario), run));
  }
  const std::size_t more = tally.runs - tally.passed - shown;
  return more == 0 ? text : text + fmt::format("  and {} more\n", more);
}

std::string extras_table(const Qualification& qualification) {
  Rows rows;
  for (std::size_t i = 0; i < qualification.extras.size(); ++i) {
    const ExtraResult& extra = qualification.extras[i];
    const Extra::Kind kind = qualification.plan.extras[i].kind;
    const bool agrees = kind == Extra::Kind::step_check && extra.held;
    const std::string robot =
        kind == Extra::Kind::mitigation ? extra.run.configuration + " in " : "";
    rows.push_back(
        {std::string(name_of(kind)), robot + extra.run.scenario, agrees ? "agrees" : extra.note});
  }
  return rows.empty() ? "" : "\nBeside the matrix, and not counted\n" + aligned(rows);
}

}  // namespace

std::string run_summary(const Study& study, const Scenario& scenario, const Run& run) {
  const Model& model = *study.model;
  Rows rows;
  for (std::size_t i = 0; i < model.metrics.size(); ++i) {
    const double value = run.outcome.metrics[i].value;
    if (std::isnan(value)) continue;
    auto& row = rows.emplace_back(std::vector<std::string>{
        std::string(model.metrics[i].label),
        std::isinf(value) ? "never"
                          : format_quantity(without_noise(value), model.metrics[i].unit)});
    for (std::size_t g = 0; g < model.gates.size(); ++g) {
      const Gate& gate = model.gates[g];
      const auto check = check_gate(study, scenario, run.outcome, g);
      if (!check || gate.is_yes_or_no() || gate.metric != i) continue;
      row.push_back(fmt::format("{}: {}", gate.name(), describe_limit(gate, check->limit)));
      if (!check->passed) row.emplace_back("FAILS");
    }
  }
  return aligned(rows) + fmt::format("\n{} {}\n", run.verdict.passed ? "PASS. Tightest:" : "FAIL:",
                                     explain_in_a_line(study, scenario, run));
}

std::string qualification_summary(const Qualification& qualification) {
  const Tally& tally = qualification.tally;
  return scenario_table(qualification) + extras_table(qualification) + failure_list(qualification) +
         paragraph(handed_over_note(tally)) +
         paragraph(assurance(qualification.plan.configurations, tally, qualification.plan.claim)) +
         fmt::format("\n{}: {} on {}; {} of {} robots pass every scenario ({})\n",
                     tally.all_passed() ? "PASS" : "FAIL", headline(tally),
                     qualification.plan.engine->name(), tally.robots_passed, tally.robots,
                     format_duration(qualification.seconds));
}

}  // namespace trundle::cli
