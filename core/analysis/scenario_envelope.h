#pragma once

#include <optional>

#include "core/analysis/envelope.h"
#include "core/run/batch.h"
#include "core/run/engine.h"

namespace trundle {

/// Runs all the study's configurations in one scenario. Gives nothing if it was stopped.
std::optional<Envelope> scenario_envelope(const Study& study, const Scenario& scenario,
                                          const Engine& engine, const BatchControl& control = {});

}  // namespace trundle
