#pragma once

#include "core/analysis/compare/comparison.h"

namespace trundle {

// clang-format off
namespace option {
inline constexpr Option compared_robots = count_option("--samples", "Robots", 16, {0, 10'000}, "Robots drawn from each study's ranges, for the worst case (default: 16)");
}  // namespace option
// clang-format on

/// Compares these studies. With no `route`, it takes the first study's own, or else a built-in one.
Findings compare_on_route(Job& job, const std::vector<std::shared_ptr<const Study>>& studies,
                          std::shared_ptr<const Route> route, const ContenderNames& names = {});

/// On a route or in a scenario, as the job's options and its robot decide. Its own study is first.
Findings compare_as_asked(Job& job, const std::vector<std::shared_ptr<const Study>>& studies);

/// Compares them in a scenario of the first one's.
Findings compare_in_scenario(Job& job, const std::vector<std::shared_ptr<const Study>>& studies,
                             const Scenario& scenario, const ContenderNames& names = {});

/// A line for each study whose nominal robot fails, and how.
std::vector<std::string> nominal_failures(const Comparison& comparison);

}  // namespace trundle
