#include "core/analysis/tune/score.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <string_view>

#include "core/math/statistics.h"

namespace trundle {
namespace {

constexpr std::size_t robots_scored_at_a_time = 512;
constexpr std::size_t tightest_kept = 16;

void add_robot(Score& score, const Configuration& robot, const std::vector<std::vector<Run>>& runs,
               std::size_t index) {
  std::set<std::size_t> failed;
  std::size_t worst = 0;
  for (std::size_t scenario = 0; scenario < runs.size(); ++scenario) {
    const Verdict& verdict = runs[scenario][index].verdict;
    failed.insert(verdict.failed_gates.begin(), verdict.failed_gates.end());
    if (verdict.score < runs[worst][index].verdict.score) worst = scenario;
    auto& tightest = score.tightest[scenario];
    if (tightest.size() == tightest_kept && verdict.score >= tightest.back().verdict.score)
      continue;
    tightest.insert(
        std::ranges::upper_bound(tightest, verdict.score, {},
                                 [](const HardCase& each) { return each.verdict.score; }),
        {robot, scenario, verdict});
    tightest.resize(std::min(tightest.size(), tightest_kept));
  }
  const Verdict& verdict = runs[worst][index].verdict;
  ++score.robots;
  score.worst_margin = std::min(score.worst_margin, verdict.score);
  for (const std::size_t gate : failed) ++score.gate_failures[gate];
  if (verdict.passed) {
    ++score.passed;
  } else {
    score.failures.push_back({robot, worst, verdict});
  }
}

/// A cut to one range that leaves out nine in ten of some failing robots.
struct Cut {
  const Range* range = nullptr;
  Span kept;
  double share_kept = 0;  ///< of all robots
};

Cut gentlest_cut(const Study& study, std::span<const Configuration> all,
                 std::span<const Values> failing) {
  Cut best;
  for (const Range& range : study.ranges) {
    const double nominal = study.robot[range.index];
    std::vector<double> values;
    std::vector<double> distances;
    for (const Values& robot : failing)
      distances.push_back(std::abs(values.emplace_back(robot[range.index]) - nominal));
    const double near = quantile(distances, 0.1);
    for (const Span& kept :
         {Span{range.span.low, quantile(values, 0.1)}, Span{quantile(values, 0.9), range.span.high},
          Span{nominal - near, nominal + near}}) {
      const auto inside = std::ranges::count_if(all, [&](const Configuration& robot) {
        return robot.robot[range.index] > kept.low && robot.robot[range.index] < kept.high;
      });
      const double share = static_cast<double>(inside) / static_cast<double>(all.size());
      if (share > best.share_kept) best = {&range, kept, share};
    }
  }
  return best;
}

}  // namespace

Score score_design(const Study& study, std::span<const Scenario> scenarios,
                   const ConfigurationSet& robots, Evaluator& evaluator, Evaluator::Way way) {
  Score score;
  score.gate_failures.resize(study.gates.size());
  score.tightest.resize(scenarios.size());
  for (std::size_t first = 0; first < robots.size(); first += robots_scored_at_a_time) {
    const std::vector<Configuration> some = robots.slice(first, robots_scored_at_a_time);
    const auto runs = evaluator.run(study, scenarios, some, way);
    for (std::size_t i = 0; i < some.size(); ++i) add_robot(score, some[i], runs, i);
  }
  return score;
}

std::vector<std::string> tolerance_advice(const Study& study, const ConfigurationSet& robots,
                                          const Score& score) {
  const std::vector<Configuration> all = robots.slice(0, robots.size());
  std::vector<std::string> advice;
  for (std::size_t gate = 0; gate < study.gates.size(); ++gate) {
    std::vector<Values> failing;
    for (const HardCase& each : score.failures) {
      if (std::ranges::count(each.verdict.failed_gates, gate) > 0)
        failing.push_back(each.robot.robot);
    }
    if (failing.empty()) continue;
    const std::string_view name = study.model->gates[gate].name();
    std::string& text = advice.emplace_back(
        fmt::format("{} of {} fresh robots still fail {}, which the best gains found do not cure.",
                    score.gate_failures[gate], score.robots, name));
    const Cut cut = gentlest_cut(study, all, failing);
    if (failing.size() < 5 || cut.share_kept < 0.3) {
      text += fmt::format(" No one range stands out; search --gate {} looks for the cause.", name);
      continue;
    }
    const Parameter& parameter = study.model->robot[cut.range->index];
    text += fmt::format(
        " Keeping {0} between {1} and {2} would leave out nine in ten of them; tolerance --vary "
        "{0} finds the limit.",
        parameter.key, format_quantity(cut.kept.low, parameter.unit, 3),
        format_quantity(cut.kept.high, parameter.unit, 3));
  }
  return advice;
}

}  // namespace trundle
