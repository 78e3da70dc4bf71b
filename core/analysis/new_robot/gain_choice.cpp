#include "core/analysis/new_robot/gain_choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/analysis/linear/nominal_margins.h"
#include "core/study/format/study_editor.h"
#include "core/study/input_error.h"
#include "core/study/knob.h"

namespace trundle {
namespace {

using described::Proposal;

// With some in hand for the ranges, beyond the 6 dB and 30° that are usually asked for.
constexpr double healthy_gain_db = 8;
constexpr double healthy_phase = 35 * degree;

constexpr std::size_t tried_robots = 8;
constexpr std::size_t most_trials = 6;
constexpr std::size_t most_confirmations = 3;

double three_digits(double value) { return parse_number(fmt::format("{:.3g}", value)).value(); }

/// Its text stays as it was.
Study proposed(Study study, const Proposal& proposal) {
  std::vector<Setting> gains;
  for (const auto& [key, value] : proposal) {
    const Knob knob = find_knob(*study.model, key);
    if (knob.is_controller) {
      gains.push_back({knob.index, three_digits(value)});
    } else {
      study.robot[knob.index] = three_digits(value);
    }
  }
  return with_controller(std::move(study), gains);
}

Study written(const Study& study, const Proposal& proposal) {
  StudyEditor editor(study);
  for (const auto& [key, value] : proposal) {
    const Knob knob = find_knob(*study.model, key);
    const Parameter& parameter = knob.parameter(*study.model);
    editor.set({knob.is_controller ? "controller" : "robot", std::string(parameter.key)}, parameter,
               three_digits(value));
  }
  return editor.result();
}

/// 1 if the margins are healthy, and 0 if there are none.
double health_of(const Study& draft, const Proposal& proposal) {
  try {
    const auto margins = nominal_margins(proposed(draft, proposal));
    if (!margins) return 0;
    const double gain = std::min(1.0, gain_margin_db(*margins) / healthy_gain_db);
    const double phase = std::min(1.0, margins->phase.value_or(healthy_phase) / healthy_phase);
    // In steps, so that a trifle does not overrule the order of the proposals.
    return std::min(1.0, 0.01 + std::floor(20 * gain * std::sqrt(phase)) / 20);
  } catch (const InputError&) {
    return 0;  // no controller has these weights
  }
}

struct Contender {
  Proposal proposal;
  double health = 0;
  double merit = 0;  ///< in simulation, with a little for its health
};

/// Up to `count` of `list`, each added to `settled`: the healthy in their order, then the rest by
/// their health.
std::vector<Contender> shortlist(const Study& draft, const Proposal& settled,
                                 const std::vector<Proposal>& list, std::size_t count,
                                 const std::stop_token& stop) {
  std::vector<Contender> all;
  std::size_t healthy = 0;
  for (std::size_t i = 0; i < list.size() && healthy < count; ++i) {
    if (stop.stop_requested()) throw Stopped();
    Proposal whole = list[i];
    whole.insert(whole.end(), settled.begin(), settled.end());
    const double health = health_of(draft, whole);
    if (health == 1) ++healthy;
    all.push_back({std::move(whole), health});
  }
  std::ranges::stable_sort(all, std::greater{}, &Contender::health);
  all.resize(std::min(count, all.size()));
  return all;
}

/// 2 if every run passes, over 1 if the nominal robot's do, and otherwise under that.
double merit_of(const Study& study, Evaluator& evaluator) {
  auto robots = study.built_configurations();
  robots.resize(std::min(robots.size(), tried_robots));
  std::size_t passes = 0;
  bool nominal_passes = true;
  for (const auto& runs : evaluator.run(study, study.scenarios, robots, Evaluator::Way::explore)) {
    const auto passed = [](const Run& run) {
      return run.verdict.passed && !run.outcome.is_unjudged();
    };
    passes += static_cast<std::size_t>(std::ranges::count_if(runs, passed));
    nominal_passes = nominal_passes && passed(runs.front());
  }
  return (nominal_passes ? 1 : 0) +
         static_cast<double>(passes) / static_cast<double>(robots.size() * study.scenarios.size());
}

}  // namespace

bool ChosenGains::passes() const {
  return std::ranges::all_of(runs, [](const Run& run) { return run.verdict.passed; });
}

ChosenGains choose_gains(const Study& draft, const described::RobotDraft& plan,
                         const EnginePair& engines, const AnalysisControl& control) {
  Evaluator evaluator(engines, control);
  evaluator.announce("Designing the controller", 0);
  const auto& proposals = plan.proposals;
  Study feared = draft;
  if (const auto key = draft.model->robot.find(plan.feared_key);
      key && draft.range_of(*key) != nullptr)
    feared.robot[*key] = draft.range_of(*key)->span.low;
  // The first loop is chosen beside the gentlest gains of the others, and then they are raised.
  Proposal gentlest;
  for (const auto& list : std::span(proposals).subspan(1))
    gentlest.insert(gentlest.end(), list.back().begin(), list.back().end());
  std::vector<Contender> contenders =
      shortlist(proposed(feared, gentlest), {}, proposals.front(), most_trials, control.stop);
  for (Contender& each : contenders) {
    for (const auto& list : std::span(proposals).subspan(1))
      each = shortlist(feared, each.proposal, list, 1, control.stop).front();
    try {
      const double merit = merit_of(proposed(draft, each.proposal), evaluator);
      each.merit = merit + each.health / 4;
      if (merit == 2) break;
    } catch (const InputError&) {  // no controller has these weights
    }
  }
  std::ranges::stable_sort(contenders, std::greater{}, &Contender::merit);

  evaluator.announce("Checking it", 0.5);
  std::optional<ChosenGains> best;
  for (const Contender& each : contenders | std::views::take(most_confirmations)) {
    if (best && each.merit < 1.25) break;  // it has failed already
    ChosenGains own{written(draft, each.proposal), {}};
    own.runs =
        runs_of_robot(evaluator.run(own.study, own.study.scenarios,
                                    std::vector{own.study.nominal()}, Evaluator::Way::confirm),
                      0);
    if (own.passes()) return own;
    if (!best) best = std::move(own);
  }
  return std::move(best).value();
}

}  // namespace trundle
