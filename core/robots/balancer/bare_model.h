#pragma once

#include "core/robots/power/fitting.h"
#include "core/study/model.h"

namespace trundle::balancer {

/// The model before `add_power_parts`, for a kind of robot that builds on it.
Model make_bare_model();

/// Gives it what a fit from efforts asks for.
void add_fitting(Model& model, std::function<power::MotorLine(const Values&)> line_of);

/// Adds the parts, the filters and the forms of PID to such a model. `more` are any signals that it
/// traces after the balancer's.
void complete_model(Model& model, const std::vector<std::string>& more = {});

}  // namespace trundle::balancer
