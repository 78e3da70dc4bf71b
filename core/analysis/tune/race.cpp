#include "core/analysis/tune/race.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace trundle {
namespace {

/// A failure costs about one. A pass costs a little while it is close, which leads away from the
/// gates. A run that was not judged is no pass, so it costs as much as the worst failure.
double loss_of(std::span<const Run> runs) {
  double loss = 0;
  for (const Run& run : runs) {
    const Verdict& verdict = run.verdict;
    loss += verdict.passed ? 0.3 * std::exp(-verdict.score / 0.1)
                           : 1 + 0.3 * std::min(-verdict.score, 2.0);
  }
  return loss;
}

/// A run that ends early keeps no gate.
void note_broken(Entrant& entrant, const Run& run) {
  entrant.broken.insert(run.verdict.failed_gates.begin(), run.verdict.failed_gates.end());
  if (run.outcome.ending == Ending::completed) return;
  for (std::size_t gate = 0; gate < entrant.design->gates.size(); ++gate)
    entrant.broken.insert(gate);
}

}  // namespace

double Race::Heat::tellingness() const {
  return designs == 0 ? HUGE_VAL : departures / designs / scenario->options.duration;
}

Race::Race(std::span<const Scenario> scenarios, std::span<const std::vector<Configuration>> cases,
           const Study& leader, Evaluator& evaluator)
    : evaluator_(evaluator) {
  const std::size_t size = std::max<std::size_t>(16, evaluator.engines().exploring->lanes());
  std::vector<Errand> errands;
  for (std::size_t scenario = 0; scenario < cases.size(); ++scenario) {
    const std::span<const Configuration> robots = cases[scenario];
    for (std::size_t first = 0; first < robots.size(); first += size) {
      const auto own = robots.subspan(first, std::min(size, robots.size() - first));
      heats_.push_back({&scenarios[scenario], {own.begin(), own.end()}});
      errands.push_back({&leader, &scenarios[scenario], own});
    }
  }
  const auto runs = evaluator.run(errands, Evaluator::Way::explore);
  for (std::size_t i = 0; i < heats_.size(); ++i) heats_[i].par = loss_of(runs[i]);
  std::ranges::stable_sort(heats_, std::greater{}, &Heat::par);
}

void Race::run(std::span<Entrant> entrants, std::size_t finishers) {
  std::ranges::stable_sort(heats_, std::greater{}, &Heat::tellingness);
  std::vector<Entrant*> field;
  for (Entrant& entrant : entrants) {
    for (const Heat& heat : heats_) entrant.loss += heat.par;
    field.push_back(&entrant);
  }
  for (std::vector<Entrant*> running = field;;) {
    std::erase_if(running, [&](const Entrant* entrant) { return has_finished(*entrant); });
    if (running.empty()) break;
    advance(running);
    std::ranges::stable_sort(field, {}, &Entrant::loss);
    running = field;
    running.resize(std::min(finishers, running.size()));
  }
  if (!field.empty()) take_as_leader_if_better(*field.front());
}

void Race::take_as_leader_if_better(const Entrant& winner) {
  double over_par = 0;
  for (std::size_t i = 0; i < heats_.size(); ++i) over_par += winner.heat_losses[i] - heats_[i].par;
  if (over_par >= 0) return;
  for (std::size_t i = 0; i < heats_.size(); ++i) heats_[i].par = winner.heat_losses[i];
}

void Race::advance(std::span<Entrant* const> entrants) {
  std::vector<Errand> errands;
  for (const Entrant* entrant : entrants) {
    const Heat& heat = heats_[entrant->heat_losses.size()];
    errands.push_back({entrant->design, heat.scenario, heat.robots});
  }
  const auto runs = evaluator_.run(errands, Evaluator::Way::explore);
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    Entrant& entrant = *entrants[i];
    Heat& heat = heats_[entrant.heat_losses.size()];
    const double over_par = entrant.heat_losses.emplace_back(loss_of(runs[i])) - heat.par;
    entrant.loss += over_par;
    heat.departures += std::abs(over_par);
    ++heat.designs;
    for (const Run& run : runs[i]) note_broken(entrant, run);
  }
}

}  // namespace trundle
