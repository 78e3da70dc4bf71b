#pragma once

#include <vector>

#include "core/analysis/tune/survey.h"

namespace trundle {

/// The robots that the optimiser fits its designs to. A failing robot joins in just one scenario,
/// and so does a gate that is close, since most scenarios only repeat what the harshest one says.
class HardCases {
 public:
  /// `robots` are those of the surveys, and must outlive it.
  HardCases(const ConfigurationSet& robots, std::size_t scenarios, std::size_t most_a_scenario)
      : robots_(robots), most_(most_a_scenario), cases_(scenarios) {}

  /// Adds the survey's hardest, which push out the oldest.
  void take(const Survey& survey);
  /// Adds only failures, and only in scenarios with room for them. Says whether there were any.
  bool take_surprises(const Survey& glance);
  /// By scenario, newest first.
  const std::vector<std::vector<Configuration>>& by_scenario() const { return cases_; }

 private:
  void add(std::size_t scenario, const Configuration& robot);
  void take_closest(const Survey& survey, std::size_t gate);
  void take_failures(std::size_t scenario, std::vector<Sighting> failures);

  const ConfigurationSet& robots_;
  std::size_t most_;
  std::vector<std::vector<Configuration>> cases_;
};

}  // namespace trundle
