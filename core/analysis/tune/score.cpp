#include "core/analysis/tune/score.h"

#include <algorithm>
#include <set>

namespace trundle {
namespace {

constexpr std::size_t robots_scored_at_a_time = 512;

void add_robot(Score& score, const Configuration& robot, const std::vector<std::vector<Run>>& runs,
               std::size_t index) {
  std::set<std::size_t> failed;
  std::size_t worst = 0;
  for (std::size_t scenario = 0; scenario < runs.size(); ++scenario) {
    const Verdict& verdict = runs[scenario][index].verdict;
    failed.insert(verdict.failed_gates.begin(), verdict.failed_gates.end());
    if (!runs[scenario][index].outcome.is_unjudged())
      score.worst_margin = std::min(score.worst_margin, verdict.score);
    if (verdict.score < runs[worst][index].verdict.score) worst = scenario;
  }
  const Verdict& verdict = runs[worst][index].verdict;
  ++score.robots;
  for (const std::size_t gate : failed) ++score.gate_failures[gate];
  if (verdict.passed) {
    ++score.passed;
  } else {
    score.failures.push_back({robot, worst, verdict});
  }
}

}  // namespace

Score score_design(const Study& study, std::span<const Scenario> scenarios,
                   const ConfigurationSet& robots, Evaluator& evaluator) {
  Score score;
  score.gate_failures.resize(study.gates.size());
  for (std::size_t first = 0; first < robots.size(); first += robots_scored_at_a_time) {
    const std::vector<Configuration> some = robots.slice(first, robots_scored_at_a_time);
    const auto runs = evaluator.run(study, scenarios, some, Evaluator::Way::complete);
    for (std::size_t i = 0; i < some.size(); ++i) {
      add_robot(score, some[i], runs, i);
      score.tally.add(*study.model, runs_of_robot(runs, i));
    }
  }
  if (score.tally.unjudged == score.tally.runs) score.worst_margin = lowest_margin;
  return score;
}

}  // namespace trundle
