#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/run/trace.h"
#include "core/study/scenario.h"

namespace trundle {

/// How the robot followed a step in its command, for as long as that command was held.
struct StepResponse {
  std::string_view quantity;  ///< "speed" or "turn rate"
  Unit unit;
  double at = 0;  ///< s
  double from = 0;
  double to = 0;
  std::optional<double> rise_time;      ///< s, from 10 % to 90 % of the step
  double overshoot = 0;                 ///< a fraction of the step
  std::optional<double> settling_time;  ///< s, from the step until it stays within 5 % of it
};

/// The first step in speed and the first in turn rate, where the scenario has them.
std::vector<StepResponse> step_responses(const Scenario& scenario, const Trace& trace);

/// "speed step to 0.25 m/s: rise 0.52 s, overshoot 19 %, settling 2.1 s"
std::string describe(const StepResponse& response);

}  // namespace trundle
