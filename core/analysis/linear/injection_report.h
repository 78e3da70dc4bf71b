#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/linear/linear.h"

namespace trundle {

/// What can be drawn of a measurement: its loops' curves, their margins and a diagnosis.
Linear as_linear(std::shared_ptr<const Study> study, const Injection& injection);

/// One feedback loop's estimates, beside what is assured.
Table injected_table(const Injection& injection, std::size_t loop);

// These take a Linearisation that has `injected`.
Report injection_report(const Linearisation& found);
void save_injection(ResultFolder& folder, const Linearisation& found);

}  // namespace trundle
