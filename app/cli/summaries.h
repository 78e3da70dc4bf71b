#pragma once

#include <string>
#include <vector>

#include "core/analysis/qualification.h"

// Results as text for the terminal.
namespace trundle::cli {

/// On lines of its own, if there is any.
std::string paragraph(const std::string& text);

/// Rows with their columns lined up.
std::string aligned(const std::vector<std::vector<std::string>>& rows);

/// Every metric of one run, beside its gate.
std::string run_summary(const Study& study, const Scenario& scenario, const Run& run);
std::string qualification_summary(const Qualification& qualification);

}  // namespace trundle::cli
