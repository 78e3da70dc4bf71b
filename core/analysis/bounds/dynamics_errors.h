#pragma once

#include <span>
#include <vector>

#include "core/analysis/bounds/parameter_errors.h"
#include "core/analysis/bounds/trajectory.h"

namespace trundle {

/// By the regressor's rows.
std::vector<TorqueError> torque_errors(const Study& study, const ParameterErrors& errors,
                                       std::span<const Instant> instants);

/// Without its summary.
AccelerationError acceleration_error(const Study& study, const ParameterErrors& errors,
                                     std::span<const Instant> instants, double disturbance);

}  // namespace trundle
