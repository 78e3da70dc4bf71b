#pragma once

#include <stop_token>

#include "core/run/engine.h"

namespace trundle {

/// What running the nominal robot shows to be amiss: variables that change nothing, and what the
/// firmware asks of the wiring in vain. None unless the study runs a firmware.
std::vector<std::string> firmware_caveats(const Study& study, const Engine& engine,
                                          std::span<const Scenario> scenarios,
                                          const std::stop_token& stop);

}  // namespace trundle
