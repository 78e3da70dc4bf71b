#pragma once

#include "core/analysis/search/search.h"

namespace trundle {

/// Fills in a finding's simplest robot and its words, from its worst one. Values go back to nominal
/// one by one while it still fails, so that no one more can go.
void simplify(Finding& finding, const Study& study, Evaluator& evaluator);

}  // namespace trundle
