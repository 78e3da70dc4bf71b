#pragma once

#include <vector>

#include "core/run/engine.h"

namespace trundle::fast {

/// Reduced dynamics, one robot to a vector lane, on the widest instructions that this processor
/// has, or on those that the environment variable TRUNDLE_INSTRUCTION_SET names.
const Engine& engine();

/// The same engine for each instruction set that this processor has, widest first. The last is
/// "scalar": one robot at a time, in double precision.
const std::vector<const Engine*>& variants();

}  // namespace trundle::fast
