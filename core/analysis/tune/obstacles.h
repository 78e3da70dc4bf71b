#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/tune/tuning.h"

namespace trundle {

/// The gates that one design broke on the hardest robots, by their place in the model.
using BrokenGates = std::set<std::size_t>;

/// What stands between the best design and a clean sheet, a sentence each: gates that the nominal
/// robot breaks, gates that no design kept or that pull against each other, and keys at their
/// bounds. `tried` has every design that the optimiser ran in full, and `nominal` a run by
/// scenario.
std::vector<std::string> describe_obstacles(const Study& best, const TuneRequest& request,
                                            const Score& score, std::span<const BrokenGates> tried,
                                            std::span<const Run> nominal);

}  // namespace trundle
