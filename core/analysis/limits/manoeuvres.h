#pragma once

#include <vector>

#include "core/analysis/limits/fleet.h"

namespace trundle {

/// One drive of a proof.
struct Manoeuvre {
  Scenario scenario;
  LimitValues asked{};        ///< how much of each limited quantity it must reach; zero for none
  double sideways_speed = 0;  ///< likewise
};

/// Drives that meet the corners of the limits, in the fleet's style. Each steady command lasts for
/// `hold`, s.
std::vector<Manoeuvre> manoeuvres_at(const Fleet& fleet, const LimitValues& limits, double hold);

}  // namespace trundle
