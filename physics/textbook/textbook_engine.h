#pragma once

#include "core/run/engine.h"

namespace trundle::textbook {

/// The lumped equations in double precision, one step to a control period.
const Engine& engine();

}  // namespace trundle::textbook
