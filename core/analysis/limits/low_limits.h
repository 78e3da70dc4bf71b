#pragma once

#include <string>
#include <vector>

#include "core/analysis/limits/limits.h"

namespace trundle {

/// One for each limit that is too low to be of use, with its cause. A held limit gets none.
std::vector<std::string> low_limit_caveats(const Limits& limits);

}  // namespace trundle
