#pragma once

#include "core/run/engine.h"

namespace trundle {

/// Every engine of this build.
const Engines& all_engines();

}  // namespace trundle
