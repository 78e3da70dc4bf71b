#pragma once

#include <string>
#include <vector>

#include "core/analysis/tune/score.h"

namespace trundle {

/// A sentence for each way in which the tuned design is worse than the old one, which a better pass
/// rate would hide. The scores are of the same robots.
std::vector<std::string> side_effects(const Study& old, const Score& before, const Study& tuned,
                                      const Score& after);

}  // namespace trundle
