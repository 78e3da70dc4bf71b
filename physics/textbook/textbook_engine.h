#pragma once

#include "core/run/engine.h"

namespace trundle::textbook {

/// The lumped equations in double precision.
const Engine& engine();

}  // namespace trundle::textbook
