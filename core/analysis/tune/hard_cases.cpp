#include "core/analysis/tune/hard_cases.h"

#include <algorithm>

#include "core/math/box_optimiser.h"

namespace trundle {
namespace {

/// A gate is close if a run comes within this of the worst margin, or of zero.
constexpr double close_margin = 0.2;
/// A scenario that has cases already is kept unless another is tighter by this much.
constexpr double loyalty = 0.05;

double least_margin_of(std::span<const Sighting> sightings, std::size_t gate) {
  double least = 1;
  for (const Sighting& seen : sightings) least = std::min(least, seen.margins[gate]);
  return least;
}

/// Those that pass the gate, or those that fail it, with its least margins first.
std::vector<std::size_t> tightest_robots(std::span<const Sighting> sightings, std::size_t gate,
                                         bool passing, std::size_t count) {
  std::vector<std::size_t> robots;
  std::vector<double> margins;
  for (const Sighting& seen : sightings) {
    if (seen.is_unjudged || (seen.margins[gate] >= 0) != passing) continue;
    robots.push_back(seen.robot);
    margins.push_back(seen.margins[gate]);
  }
  std::vector<std::size_t> tightest = ranked(margins);
  tightest.resize(std::min(tightest.size(), count));
  for (std::size_t& each : tightest) each = robots[each];
  return tightest;
}

}  // namespace

void HardCases::take(const Survey& survey) {
  for (std::size_t gate = 0; gate < survey.scenarios[0].training[0].margins.size(); ++gate)
    take_closest(survey, gate);
  for (std::size_t scenario = 0; scenario < cases_.size(); ++scenario)
    take_failures(scenario, survey.scenarios[scenario].first_failures);
}

bool HardCases::take_surprises(const Survey& glance) {
  bool has_taken = false;
  for (std::size_t scenario = 0; scenario < cases_.size(); ++scenario) {
    const std::size_t before = cases_[scenario].size();
    if (2 * before > most_) continue;
    take_failures(scenario, glance.scenarios[scenario].first_failures);
    has_taken = has_taken || cases_[scenario].size() > before;
  }
  return has_taken;
}

void HardCases::add(std::size_t scenario, const Configuration& robot) {
  auto& cases = cases_[scenario];
  std::erase_if(cases, [&](const Configuration& old) { return old.robot == robot.robot; });
  cases.insert(cases.begin(), robot);
  cases.resize(std::min(cases.size(), most_));
}

void HardCases::take_closest(const Survey& survey, std::size_t gate) {
  std::vector<double> margins;
  std::vector<double> preferences;
  for (std::size_t scenario = 0; scenario < cases_.size(); ++scenario) {
    const Survey::InScenario& seen = survey.scenarios[scenario];
    // Corners count only once they fail, so that the design clears the rare robots too.
    const bool breaks_a_corner = least_margin_of(seen.corners, gate) < 0;
    margins.push_back(std::min(least_margin_of(seen.training, gate), breaks_a_corner ? 0.0 : 1.0));
    const bool is_in_use = !cases_[scenario].empty() || !seen.first_failures.empty();
    preferences.push_back(margins.back() - (is_in_use ? loyalty : 0));
  }
  const std::size_t scenario = ranked(preferences).front();
  if (margins[scenario] >= std::min(1.0, std::max(0.0, survey.worst_margin) + close_margin)) return;
  const Survey::InScenario& seen = survey.scenarios[scenario];
  for (const std::size_t robot : tightest_robots(seen.corners, gate, false, 2))
    add(scenario, survey.corner_robots[robot]);
  for (const std::size_t robot : tightest_robots(seen.training, gate, true, 6))
    add(scenario, robots_[robot]);
}

void HardCases::take_failures(std::size_t scenario, std::vector<Sighting> failures) {
  // From the worst to the narrowest, in even steps, so that they stand for all the failures.
  std::ranges::stable_sort(failures, {}, &Sighting::score);
  const std::size_t count = std::min(failures.size(), (most_ + 1) / 2);
  for (std::size_t i = 1; i <= count; ++i)
    add(scenario, robots_[failures[i * failures.size() / count - 1].robot]);
}

}  // namespace trundle
