#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "core/analysis/bounds/parameter_errors.h"
#include "core/analysis/bounds/trajectory.h"

namespace trundle {

/// By the regressor's rows.
std::vector<TorqueError> torque_errors(const Study& study, const ParameterErrors& errors,
                                       std::span<const Instant> instants);

/// Without its summary. Empty if it was stopped.
AccelerationError acceleration_error(const Study& study, const ParameterErrors& errors,
                                     std::span<const Instant> instants, double disturbance,
                                     const std::stop_token& stop);

}  // namespace trundle
