#include "core/analysis/search/explorer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/analysis/effort.h"
#include "core/analysis/gates.h"
#include "core/math/box_optimiser.h"
#include "core/math/seed.h"

namespace trundle {
namespace {

constexpr double irrelevant = std::numeric_limits<double>::infinity();
constexpr std::size_t kept = 8;

}  // namespace

double gate_cost(const Study& study, const Scenario& scenario, const Run& run, std::size_t gate) {
  const auto check = check_gate(study, scenario, run.outcome, gate);
  if (!check) return irrelevant;
  const bool ended_early = run.outcome.ending != Ending::completed;
  const Gate& spec = study.model->gates[gate];
  if (spec.is_yes_or_no()) return ended_early ? run.verdict.score : std::exp(run.verdict.score);
  if (ended_early) return irrelevant;
  return check->margin.value_or(1 - run.outcome.metrics[spec.metric].value / check->limit);
}

Explorer::Explorer(const Study& study, std::span<const Scenario> scenarios, Evaluator& evaluator,
                   std::uint64_t seed)
    : study_(study),
      scenarios_(scenarios),
      evaluator_(evaluator),
      seed_(seed),
      worst_(2 * study.gates.size()),
      starts_(study.gates.size(), std::vector<Candidate>(scenarios.size())),
      breaches_(study.gates.size()) {
  require_ranges(study);
  const auto nominal =
      evaluator.run(study, scenarios, std::vector{study.nominal()}, Evaluator::Way::complete);
  for (std::size_t i = 0; i < scenarios.size(); ++i) {
    const Outcome& outcome = nominal[i][0].outcome;
    (outcome.is_handed_over() && outcome.ending == Ending::completed ? beyond_model_ : usable_)
        .push_back(i);
  }
}

double Explorer::cost(const Candidate& candidate, std::size_t gate) const {
  return candidate.fractions.empty()
             ? irrelevant
             : gate_cost(study_, scenarios_[candidate.scenario], candidate.run, gate);
}

void Explorer::remember(const std::vector<double>& place, std::size_t scenario, const Run& run) {
  if (run.outcome.is_unjudged()) ++unjudged_;
  for (std::size_t gate = 0; gate < study_.gates.size(); ++gate) {
    const double own = gate_cost(study_, scenarios_[scenario], run, gate);
    if (own == irrelevant) continue;
    if (fails_gate(run.verdict, gate)) ++breaches_[gate];
    if (own < cost(starts_[gate][scenario], gate)) starts_[gate][scenario] = {place, scenario, run};
    const auto keep_in = [&](std::vector<Candidate>& list) {
      if (list.size() == kept && own >= cost(list.back(), gate)) return;
      list.insert(std::ranges::upper_bound(list, own, {},
                                           [&](const Candidate& each) { return cost(each, gate); }),
                  {place, scenario, run});
      list.resize(std::min(list.size(), kept));
    };
    keep_in(worst_[2 * gate]);
    if (own < 0 && run.verdict.failed_gates.size() == 1) keep_in(worst_[2 * gate + 1]);
  }
}

std::vector<std::vector<double>> Explorer::visit(const Places& places,
                                                 std::span<const std::size_t> scenarios,
                                                 std::size_t gate) {
  std::vector<Configuration> robots(places.size());
  std::ranges::transform(places, robots.begin(), [&](const auto& place) {
    return Configuration{"worst", study_.robot_at(place)};
  });
  std::vector<Errand> errands(scenarios.size());
  std::ranges::transform(scenarios, errands.begin(), [&](std::size_t i) {
    return Errand{&study_, &scenarios_[i], robots};
  });
  const bool needs_bullet =
      !scenarios.empty() && std::ranges::count(beyond_model_, scenarios.front()) > 0;
  const auto runs =
      evaluator_.run(errands, needs_bullet ? Evaluator::Way::complete : Evaluator::Way::explore);
  std::vector<std::vector<double>> costs(scenarios.size());
  for (std::size_t i = 0; i < scenarios.size(); ++i) {
    for (std::size_t robot = 0; robot < places.size(); ++robot) {
      remember(places[robot], scenarios[i], runs[i][robot]);
      costs[i].push_back(gate_cost(study_, scenarios_[scenarios[i]], runs[i][robot], gate));
    }
  }
  return costs;
}

void Explorer::screen(std::size_t robots) {
  Places places =
      BoxOptimiser(std::vector(study_.ranges.size(), 0.5), 1, seed_ = derive_seed(seed_, "screen"))
          .ask(robots);
  visit(places, usable_, 0);
  places.resize(std::min<std::size_t>(robots, 24));  // each costs a run on bullet
  visit(places, beyond_model_, 0);
}

void Explorer::descend(std::size_t gate, bool until_failure) {
  const auto has_failed = [&] {
    return until_failure && !worst(gate).empty() && cost(worst(gate).front(), gate) < 0;
  };
  const Effort effort = effort_for(study_);
  if (!worst(gate).empty() && !effort.promising.contains(cost(worst(gate).front(), gate))) return;
  std::vector<std::size_t> untried = usable_;
  for (std::size_t start = 0; start < effort.starts && !untried.empty() && !has_failed(); ++start) {
    const auto best = std::ranges::min_element(
        untried, {}, [&](std::size_t i) { return cost(starts_[gate][i], gate); });
    const std::array scenario{*best};
    untried.erase(best);
    if (cost(starts_[gate][scenario[0]], gate) == irrelevant) return;

    BoxOptimiser optimiser(starts_[gate][scenario[0]].fractions, 0.45,
                           seed_ = derive_seed(seed_, "descend"));
    for (int generation = 0; generation < effort.generations && !has_failed(); ++generation) {
      const Places places = optimiser.ask(effort.population);
      optimiser.tell(places, visit(places, scenario, gate)[0]);
    }
    // What is bad in one scenario may be worse in another.
    Places found;
    for (const Candidate& candidate : worst(gate)) found.push_back(candidate.fractions);
    if (!has_failed()) visit(found, usable_, gate);
  }
}

}  // namespace trundle
