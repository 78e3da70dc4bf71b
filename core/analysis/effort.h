#pragma once

#include <cmath>
#include <cstdint>

#include "core/study/hardware.h"
#include "core/study/study.h"

namespace trundle {

/// How many runs the exploring analyses spend. The defaults are for a built-in controller.
struct Effort {
  // Search
  std::size_t screened_robots = 256;
  std::size_t starts = 3;
  int generations = 12;
  std::size_t population = 64;
  /// Only a gate whose least margin so far lies in here is descended on.
  Span promising{-HUGE_VAL, HUGE_VAL};
  std::size_t candidates_confirmed = SIZE_MAX;  ///< for each gate
  /// Whether a failing robot's departures are ranked afresh as each is dropped, or only once.
  bool ranks_departures_afresh = true;
  std::size_t onset_steps = 32;
  std::size_t noises_tried = 24;  ///< under which a failure is sought again

  // Tune
  std::size_t rounds = 6;
  std::size_t scoring_robots = 2000;
  std::size_t counterexample_robots = 128;
  int generations_a_round = 7;
  std::size_t designs_a_generation = 15;
  std::size_t cases_a_scenario = 32;
};

/// A run of a firmware or a Python script costs what thousands do on the fast engine.
inline bool has_slow_runs(const Study& study) {
  return study.controller_type() == "firmware" ||
         (study.controller_type() == "plugin" && study.table<Hardware>().plugin.ends_with(".py"));
}

inline Effort effort_for(const Study& study) {
  if (!has_slow_runs(study)) return {};
  return {.screened_robots = 24,
          .starts = 1,
          .generations = 3,
          .population = 8,
          .promising = {0, 0.3},
          .candidates_confirmed = 1,
          .ranks_departures_afresh = false,
          .onset_steps = 5,
          .noises_tried = 4,
          .rounds = 2,
          .scoring_robots = 16,
          .counterexample_robots = 8,
          .generations_a_round = 3,
          .designs_a_generation = 6,
          .cases_a_scenario = 3};
}

}  // namespace trundle
