#pragma once

#include <string>

#include "core/study/model.h"

// Parts of a study in words, for reports and terminals.
namespace trundle {

/// "140 mm", "lqr" or "true".
std::string describe_value(const Parameter& parameter, double value, int digits = 6);
/// "at most 12°"
std::string describe_limit(const Gate& gate, const GateLimit& limit);
/// "15 s; 0.25 m/s from 2 s for 8 s; grade 3°"
std::string describe(const Scenario& scenario, const Model& model);

}  // namespace trundle
