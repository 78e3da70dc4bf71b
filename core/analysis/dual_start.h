#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/study/dynamics.h"

namespace trundle {

/// One robot's loop with noise, quantisation, deadband and play bypassed, and `overrides` applied.
/// Slopes start as derivatives by the robot parameter `direction`, if there is one.
std::unique_ptr<DualLoop> start_dual_loop(const Study& study, const Scenario& scenario,
                                          const Configuration& robot, Dynamics::Steps steps,
                                          const Dynamics::Overrides& overrides = {},
                                          std::optional<std::size_t> direction = {});

std::vector<double> slopes_of(const std::vector<Dual*>& numbers);

}  // namespace trundle
