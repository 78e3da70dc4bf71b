#pragma once

#include <vector>

#include "core/analysis/linear/sampled_loop.h"

namespace trundle {

/// By feedback loop.
std::vector<LoopResponse> find_responses(const Dynamics& dynamics, const Plant& plant,
                                         const SampledLoop& loop, const Feedback& feedback);

}  // namespace trundle
