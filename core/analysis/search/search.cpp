#include "core/analysis/search/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string_view>

#include "core/analysis/effort.h"
#include "core/analysis/gates.h"
#include "core/analysis/search/explorer.h"
#include "core/math/box_optimiser.h"
#include "core/math/seed.h"

namespace trundle {
namespace {

/// Whether two findings rest on mostly the same departures, and the first shows the second's gate
/// too.
bool is_covered_by(const Finding& earlier, const Finding& later) {
  const auto shared = std::ranges::count_if(later.departures, [&](const Departure& own) {
    return std::ranges::count(earlier.departures, own.parameter, &Departure::parameter) > 0;
  });
  const bool is_alike = 2 * static_cast<std::size_t>(shared) >
                            std::min(earlier.departures.size(), later.departures.size()) ||
                        later.departures.empty();
  return is_alike && fails_gate(earlier.simplest.run.verdict, later.gate);
}

class Searcher {
 public:
  Searcher(Search& result, const SearchRequest& request, const AnalysisControl& control)
      : result_(result),
        study_(*result.study),
        request_(request),
        evaluator_(result.engines, control),
        explorer_(study_, request.scenarios, evaluator_, derive_seed(study_.seed, "search")),
        is_broken_(study_.gates.size()) {}

  void run(const std::vector<std::size_t>& gates) {
    evaluator_.announce("Screening the ranges", 0);
    explorer_.screen(effort_for(study_).screened_robots);
    const auto each_gate = [&](std::string_view doing, Span shares, auto work) {
      for (std::size_t i = 0; i < gates.size(); ++i) {
        evaluator_.announce(fmt::format("{} {}", doing, study_.model->gates[gates[i]].name()),
                            std::lerp(shares.low, shares.high,
                                      static_cast<double>(i) / static_cast<double>(gates.size())));
        work(gates[i]);
      }
    };
    each_gate("Searching", {0.1, 0.45}, [&](std::size_t gate) { explorer_.descend(gate); });
    each_gate("Confirming", {0.45, 0.65}, [&](std::size_t gate) { report(gate); });
    evaluator_.announce("Running the study's own robots", 0.65);
    run_own_robots(gates);
    each_gate("Settling", {0.9, 1}, [&](std::size_t gate) { settle(gate); });
    for (const std::size_t gate : gates) classify(gate);
    drop_repeats();
    result_.explored = evaluator_.explored();
    result_.confirmed = evaluator_.confirmed();
    result_.unjudged = explorer_.unjudged();
    for (const std::size_t i : explorer_.beyond_model())
      result_.thinly_searched.push_back(request_.scenarios[i].name);
  }

 private:
  /// The worst of the candidates on the confirming engine. A failure may hang on the sensor noise,
  /// so they are first ranked again with the noise of their final name. Few are tried in any one
  /// scenario.
  Witness confirm(std::span<const Candidate> candidates, std::size_t gate,
                  const std::string& name) {
    candidates =
        candidates.first(std::min(candidates.size(), effort_for(study_).candidates_confirmed));
    std::vector<Configuration> robots(candidates.size());
    std::vector<Errand> all(candidates.size());
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      robots[i] = {name, study_.robot_at(candidates[i].fractions)};
      all[i] = {&study_, &request_.scenarios[candidates[i].scenario], {&robots[i], 1}};
    }
    const auto again = evaluator_.run(all, Evaluator::Way::explore);
    std::vector<double> costs(all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      costs[i] = again[i][0].outcome.beyond.empty()
                     ? gate_cost(study_, *all[i].scenario, again[i][0], gate)
                     : explorer_.cost(candidates[i], gate);
    }
    const std::size_t most = std::ranges::min(costs) < 0.05 ? 6 : 2;
    std::map<const Scenario*, int> taken;
    std::vector<Errand> errands;
    for (const std::size_t i : ranked(costs)) {
      if (errands.size() < most && taken[all[i].scenario]++ < 2) errands.push_back(all[i]);
    }
    return worst_of(errands, gate);
  }

  std::pair<bool, double> badness(const Scenario& scenario, const Run& run,
                                  std::size_t gate) const {
    return {!fails_gate(run.verdict, gate), gate_cost(study_, scenario, run, gate)};
  }

  /// On the confirming engine. Each errand has one robot.
  Witness worst_of(std::span<const Errand> errands, std::size_t gate) {
    const auto runs = evaluator_.run(errands, Evaluator::Way::confirm);
    std::size_t worst = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      for (const std::size_t broken : runs[i][0].verdict.failed_gates) is_broken_[broken] = true;
      if (badness(*errands[i].scenario, runs[i][0], gate) <
          badness(*errands[worst].scenario, runs[worst][0], gate))
        worst = i;
    }
    return {errands[worst].robots[0], *errands[worst].scenario, runs[worst][0]};
  }

  bool has_finding(std::size_t gate) const {
    return std::ranges::count(result_.findings, gate, &Finding::gate) > 0;
  }

  /// Keeps a run if it is the worst yet for a gate.
  void offer(const Configuration& robot, const Scenario& scenario, const Run& run,
             std::size_t gate) {
    if (!study_.limit(gate, scenario)) return;
    const auto known = worst_.find(gate);
    if (known == worst_.end() ||
        badness(scenario, run, gate) < badness(known->second.scenario, known->second.run, gate))
      worst_.insert_or_assign(gate, Witness{robot, scenario, run});
  }
  void offer(const Witness& witness, std::size_t gate) {
    offer(witness.robot, witness.scenario, witness.run, gate);
  }

  /// As a qualification runs them, wherever a gate applies that is not yet known to fail. The
  /// exploring engine would not do: a failure on the edge of a gate hangs on the engine.
  void run_own_robots(const std::vector<std::size_t>& gates) {
    const std::vector<Configuration> robots = study_.built_configurations();
    std::vector<Errand> errands;
    for (const Scenario& scenario : request_.scenarios) {
      if (std::ranges::any_of(gates, [&](std::size_t gate) {
            return !has_finding(gate) && study_.limit(gate, scenario);
          }))
        errands.push_back({&study_, &scenario, robots});
    }
    const auto runs = evaluator_.run(errands, Evaluator::Way::confirm);
    for (std::size_t i = 0; i < runs.size(); ++i) {
      for (std::size_t robot = 0; robot < robots.size(); ++robot) {
        for (const std::size_t gate : gates)
          offer(robots[robot], *errands[i].scenario, runs[i][robot], gate);
      }
    }
  }

  /// Makes a finding of any run so far that breaks a gate which has none.
  void settle(std::size_t gate) {
    if (has_finding(gate)) return;
    for (const Finding& finding : result_.findings) {
      for (const Witness* each : {&finding.worst, &finding.simplest}) {
        // A fall breaks many gates, and is one way of failing.
        if (each->run.outcome.ending == Ending::completed) offer(*each, gate);
      }
    }
    for (const auto& [other, witness] : worst_) {
      if (other != gate && witness.run.outcome.ending == Ending::completed) offer(witness, gate);
    }
    if (!worst_.contains(gate)) return;
    if (worst_.at(gate).run.outcome.ending != Ending::completed && is_shown(gate)) return;
    if (!fails_gate(worst_.at(gate).run.verdict, gate) && explorer_.breaches(gate) > 0)
      offer(under_other_noise(gate), gate);
    add_finding(gate, worst_.at(gate));
  }

  /// The worst that was explored, for a failure that hangs on the sensor noise.
  Witness under_other_noise(std::size_t gate) {
    const std::vector<Candidate>& worst = explorer_.worst(gate);
    const std::size_t failing = std::min(worst.size(), explorer_.breaches(gate));
    const std::size_t noises_tried = effort_for(study_).noises_tried;
    std::vector<Configuration> robots(noises_tried);
    std::vector<Errand> errands(noises_tried);
    for (std::size_t i = 0; i < noises_tried; ++i) {
      const Candidate& candidate = worst[i % failing];
      robots[i] = {fmt::format("worst-{}-{}", study_.model->gates[gate].name(), i + 2),
                   study_.robot_at(candidate.fractions)};
      errands[i] = {&study_, &request_.scenarios[candidate.scenario], {&robots[i], 1}};
    }
    return worst_of(errands, gate);
  }

  bool is_shown(std::size_t gate) const {
    return std::ranges::any_of(result_.findings, [&](const Finding& each) {
      return fails_gate(each.worst.run.verdict, gate) ||
             fails_gate(each.simplest.run.verdict, gate);
    });
  }

  void classify(std::size_t gate) {
    if (is_shown(gate)) return;
    if (is_broken_[gate] || explorer_.breaches(gate) > 0) {
      result_.unsettled.push_back(gate);
    } else if (worst_.contains(gate)) {
      result_.nearest.emplace_back(gate, worst_.at(gate));
    }
  }

  void report(std::size_t gate) {
    if (explorer_.worst(gate).empty()) return;
    const std::string name = fmt::format("worst-{}", study_.model->gates[gate].name());
    std::vector<Candidate> candidates = explorer_.worst(gate);
    std::ranges::copy_if(
        explorer_.by_scenario(gate), std::back_inserter(candidates), [&](const Candidate& each) {
          return explorer_.cost(each, gate) > explorer_.cost(candidates.front(), gate) &&
                 !each.fractions.empty();
        });
    const Witness worst = confirm(candidates, gate, name);
    const bool is_alone = worst.run.verdict.failed_gates.size() == 1;
    offer(worst, gate);
    add_finding(gate, worst);
    // Failing this gate and no other is often another fault altogether.
    if (!is_alone && !explorer_.worst(gate, true).empty())
      add_finding(gate, confirm(explorer_.worst(gate, true), gate, name + "-alone"));
  }

  void add_finding(std::size_t gate, const Witness& worst) {
    if (!fails_gate(worst.run.verdict, gate)) return;
    simplify(result_.findings.emplace_back(Finding{gate, worst, {}, {}, {}}), study_, evaluator_);
  }

  void drop_repeats() {
    std::vector<Finding> all = std::exchange(result_.findings, {});
    std::ranges::stable_sort(all, {}, [&](const Finding& each) {
      return gate_cost(study_, each.worst.scenario, each.worst.run, each.gate);
    });
    for (Finding& finding : all) {
      const auto repeats = [&](const Finding& earlier) {
        return earlier.gate == finding.gate && is_covered_by(earlier, finding);
      };
      if (std::ranges::none_of(result_.findings, repeats))
        result_.findings.push_back(std::move(finding));
    }
    std::ranges::stable_sort(result_.nearest, {}, [&](const auto& each) {
      return gate_cost(study_, each.second.scenario, each.second.run, each.first);
    });
  }

  Search& result_;
  const Study& study_;
  const SearchRequest& request_;
  Evaluator evaluator_;
  Explorer explorer_;
  std::map<std::size_t, Witness> worst_;  // by gate, on the confirming engine
  std::vector<bool> is_broken_;           // by gate, in any run of a candidate there
};

}  // namespace

std::string Search::summary() const {
  const std::string effort =
      engines.exploring == engines.confirming
          ? fmt::format("{} runs on the {} engine", explored + confirmed, engines.exploring->name())
          : fmt::format("{} runs on the {} engine and {} on {}", explored,
                        engines.exploring->name(), confirmed, engines.confirming->name());
  std::string text =
      findings.empty()
          ? fmt::format("No failure was {} in {}. That is no proof that there is none.",
                        unsettled.empty() ? "found" : "confirmed", effort)
          : fmt::format("{} {} of failing found in {}. There may be others.", findings.size(),
                        findings.size() == 1 ? "way" : "ways", effort);
  if (unjudged > 0)
    text += fmt::format(" {} of the runs on the {} engine left its model, and are unjudged.",
                        unjudged, engines.exploring->name());
  if (!thinly_searched.empty())
    text += fmt::format(" Only a few robots were tried in {}, which {} cannot represent.",
                        fmt::join(thinly_searched, ", "), engines.exploring->name());
  if (!study->copula.empty()) text += " Correlations do not narrow the search.";
  return text;
}

std::vector<std::string> Search::caveats() const {
  std::vector<std::string> all;
  all.reserve(unsettled.size());
  for (const std::size_t gate : unsettled) {
    all.push_back(fmt::format(
        "Some runs of this search broke the gate {}, but those robots held it when rerun on {}. "
        "It may hang on the sensor noise or the engine, so do not take it as unbroken.",
        study->model->gates[gate].name(), engines.confirming->name()));
  }
  if (has_slow_runs(*study))
    all.push_back(fmt::format(
        "Its runs are slow, so this search made only {} runs, where one for a built-in controller "
        "makes tens of thousands. A gate that held in them may still break.",
        explored + confirmed));
  return all;
}

Search search(std::shared_ptr<const Study> study, EnginePair engines, const SearchRequest& request,
              const AnalysisControl& control) {
  const std::vector<std::size_t> gates = heeded_gates(*study, request.scenarios, request.gates);
  Search result{std::move(study), engines};
  Searcher(result, request, control).run(gates);
  return result;
}

}  // namespace trundle
