#pragma once

#include <string>

#include "core/analysis/linear/injector.h"

namespace trundle {

/// Why a robot that was left alone is no ground for margins, as a clause; empty if it is.
struct Unsettled {
  std::string why{};
  bool is_unstable = false;  ///< or else its stability cannot be told
};

/// A brief knock along every feedback loop, and then nothing for the rest of that time.
Stimulus knock(const Dynamics& dynamics, double seconds);

/// Of any run that ended before its time.
Unsettled early_ending(const Outcome& outcome);
/// Of a run under a knock. Whole counts and dead zones keep a sound loop a little restless, so if
/// it `is_coarse` it takes more motion to be found wanting.
Unsettled how_it_settles(const StimulatedRun& run, bool is_coarse);

}  // namespace trundle
