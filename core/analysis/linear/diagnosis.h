#pragma once

#include <string>
#include <vector>

#include "core/analysis/linear/linear.h"

namespace trundle {

/// The sentences of Linear::diagnosis, from the rest of it.
std::vector<std::string> diagnose(const Linear& linear, bool is_saturated);

}  // namespace trundle
