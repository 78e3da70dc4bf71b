#pragma once

#include <span>
#include <vector>

#include "core/analysis/evaluation.h"
#include "core/analysis/tune/margin_model.h"

namespace trundle {

/// What tuning keeps of one run.
struct Sighting {
  std::size_t robot = 0;
  bool passed = true;
  bool is_unjudged = false;
  double score = 1;
  std::vector<double> margins;  ///< by gate, from −1 to 1

  bool fails() const { return !passed && !is_unjudged; }
};

/// How one design does on the training robots, and on some that lean toward the corners.
struct Survey {
  struct InScenario {
    std::vector<Sighting> training;
    std::vector<Sighting> corners;
    /// Of `training`, the failures of robots that had failed in no scenario before.
    std::vector<Sighting> first_failures;
  };

  std::size_t passed = 0;
  std::size_t unjudged = 0;
  double worst_margin = 1;
  std::size_t runs_skipped = 0;
  std::vector<Configuration> corner_robots;
  std::vector<InScenario> scenarios;
};

/// Scores designs on the same robots. In each scenario it runs those that are likeliest to fail
/// first, and takes the rest to pass once a long row of them has.
class Surveyor {
 public:
  /// The arguments must outlive it. Unless it `skips`, it runs every robot in every scenario.
  Surveyor(const Study& study, std::span<const Scenario> scenarios, const ConfigurationSet& robots,
           Evaluator& evaluator, bool skips);

  /// Throws Stopped.
  Survey survey(const Study& design, std::vector<Configuration> corner_robots);
  /// Runs only the few likeliest failures of each scenario, so its counts mean nothing.
  Survey glance(const Study& design);

 private:
  using Indices = std::vector<std::size_t>;
  struct Tour;

  /// Runs the first `count` of each scenario, and if it `follows`, more while failures keep coming.
  void make_tour(Tour& tour, std::size_t count, bool follows);
  /// Runs `robots`, which go by scenario, and learns from them.
  std::vector<std::vector<Sighting>> sight(const Study& design, const std::vector<Indices>& robots);
  void sight_corners(const Study& design, Survey& survey);
  Indices likeliest_failures_first(std::size_t scenario) const;
  void follow_failures(Tour& tour, std::size_t scenario, const Indices& order,
                       std::vector<Sighting> batch);

  std::span<const Scenario> scenarios_;
  const ConfigurationSet& robots_;
  Evaluator& evaluator_;
  std::size_t first_batch_;                    // robots that every scenario runs
  std::vector<std::vector<double>> places_;    // by robot
  std::vector<MarginModel> models_;            // by scenario
  std::vector<std::vector<bool>> has_failed_;  // by scenario and robot, under any design
};

}  // namespace trundle
