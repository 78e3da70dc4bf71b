#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/analysis/effort.h"
#include "core/analysis/gates.h"
#include "core/analysis/search/explorer.h"
#include "core/analysis/search/search.h"
#include "core/math/box_optimiser.h"
#include "core/study/names.h"

namespace trundle {
namespace {

std::string simplest_name(const Finding& finding, const Study& study) {
  const std::string_view gate = study.model->gates[finding.gate].name();
  const bool is_alone = finding.worst.robot.name == fmt::format("worst-{}-alone", gate);
  return fmt::format("simplest-{}{}", gate, is_alone ? "-alone" : "");
}

class Simplifier {
 public:
  Simplifier(const Finding& finding, const Study& study, Evaluator& evaluator)
      : study_(study),
        evaluator_(evaluator),
        scenario_(finding.worst.scenario),
        gate_(finding.gate),
        name_(simplest_name(finding, study)) {}

  /// From `robot` toward nominal, with one departure fewer each time, while the exploring engine
  /// fails it.
  std::vector<Configuration> chain(const Values& robot) {
    std::vector<Configuration> links{{name_, robot}};
    for (;;) {
      const std::vector<std::size_t> departures = departing(links.back().robot);
      std::vector<Configuration> fewer;
      for (const std::size_t i : departures)
        fewer.emplace_back(links.back()).robot[i] = study_.robot[i];
      const std::vector<double> costs = explore(fewer);
      if (!effort_for(study_).ranks_departures_afresh)
        return chain_in_order(robot, departures, costs);
      const auto best = std::ranges::min_element(costs);
      if (best == costs.end() || *best >= 0) return links;
      links.push_back(fewer[static_cast<std::size_t>(best - costs.begin())]);
    }
  }

  std::optional<Run> confirmed(const Configuration& robot) {
    Run run = evaluator_.run(study_, scenario_, {&robot, 1}, Evaluator::Way::confirm).front();
    return fails_gate(run.verdict, gate_) ? std::optional(std::move(run)) : std::nullopt;
  }

  /// How far one value can go back toward nominal, with the rest as they are.
  std::optional<double> onset(const Configuration& robot, std::size_t parameter) {
    const std::size_t onset_steps = effort_for(study_).onset_steps;
    std::vector<Configuration> nearer(onset_steps, robot);
    for (std::size_t i = 0; i < onset_steps; ++i) {
      nearer[i].robot[parameter] =
          std::lerp(robot.robot[parameter], study_.robot[parameter],
                    static_cast<double>(i) / (static_cast<double>(onset_steps) - 0.9));
    }
    const std::vector<double> costs = explore(nearer);
    const auto failing = static_cast<std::size_t>(
        std::ranges::find_if(costs, [](double cost) { return cost >= 0; }) - costs.begin());
    for (const std::size_t steps : {failing, failing * 3 / 4}) {
      if (steps > onset_steps / 4 && confirmed(nearer[steps - 1]))
        return nearer[steps - 1].robot[parameter];
    }
    return std::nullopt;
  }

  std::vector<std::size_t> departing(const Values& robot) const {
    std::vector<std::size_t> parameters;
    for (const Range& range : study_.ranges) {
      if (robot[range.index] != study_.robot[range.index]) parameters.push_back(range.index);
    }
    for (std::size_t i = 0; i < robot.size(); ++i) {  // as a corner may
      if (robot[i] != study_.robot[i] && study_.range_of(i) == nullptr) parameters.push_back(i);
    }
    return parameters;
  }

 private:
  /// Drops each departure in turn, those that mattered least first, if the robot then still fails.
  std::vector<Configuration> chain_in_order(const Values& robot,
                                            std::span<const std::size_t> departures,
                                            const std::vector<double>& costs) {
    std::vector<Configuration> links{{name_, robot}};
    for (const std::size_t place : ranked(costs)) {
      if (costs[place] >= 0) break;
      Configuration fewer = links.back();
      fewer.robot[departures[place]] = study_.robot[departures[place]];
      if (explore({&fewer, 1}).front() < 0) links.push_back(std::move(fewer));
    }
    return links;
  }

  std::vector<double> explore(std::span<const Configuration> robots) {
    std::vector<double> costs;
    costs.reserve(robots.size());
    for (const Run& run : evaluator_.run(study_, scenario_, robots, Evaluator::Way::explore))
      costs.push_back(gate_cost(study_, scenario_, run, gate_));
    return costs;
  }

  const Study& study_;
  Evaluator& evaluator_;
  const Scenario& scenario_;
  std::size_t gate_;
  std::string name_;
};

std::string in_words(const Study& study, std::span<const Departure> departures) {
  if (departures.empty()) return "the nominal robot itself";
  std::vector<std::string> parts;
  for (const auto& [index, value, onset] : departures) {
    const Parameter& parameter = study.model->robot[index];
    const bool is_high = value > study.robot[index];
    const std::string label = lower_case(parameter.label);
    parts.push_back(onset ? fmt::format("{} {} {}", label, is_high ? "over" : "under",
                                        format_quantity(*onset, parameter.unit, 3))
                          : fmt::format("{} {} ({})", is_high ? "high" : "low", label,
                                        format_quantity(value, parameter.unit, 3)));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

void simplify(Finding& finding, const Study& study, Evaluator& evaluator) {
  Simplifier simplifier(finding, study, evaluator);
  finding.simplest = finding.worst;
  const std::vector<Configuration> chain = simplifier.chain(finding.worst.robot.robot);
  for (std::size_t link = chain.size(); link-- > 1;) {
    auto run = simplifier.confirmed(chain[link]);
    if (!run) continue;
    finding.simplest = {chain[link], finding.worst.scenario, std::move(*run)};
    break;
  }
  const Configuration& robot = finding.simplest.robot;
  for (const std::size_t parameter : simplifier.departing(robot.robot)) {
    finding.departures.push_back(
        {parameter, robot.robot[parameter], simplifier.onset(robot, parameter)});
  }
  finding.in_words = in_words(study, finding.departures);
}

}  // namespace trundle
