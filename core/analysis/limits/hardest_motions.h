#pragma once

#include <span>
#include <vector>

#include "core/analysis/limits/fleet.h"

namespace trundle {

/// The motions at the corners of what these limits allow, in the fleet's style.
std::vector<Motion> hardest_motions(const Fleet& fleet, const LimitValues& limits);

/// The most of each constraint that any of them takes.
Usage greatest_usage(const Capability& capability, std::span<const Motion> motions);

}  // namespace trundle
