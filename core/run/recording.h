#pragma once

#include "core/run/engine.h"

namespace trundle {

/// Takes a simulation that has just been started from these to its end, and applies the gates.
/// Gives nothing if it was stopped.
std::optional<Recording> record(Simulation& simulation, const Study& study,
                                const Scenario& scenario, const Configuration& robot,
                                const RunOptions& options);

}  // namespace trundle
