#pragma once

#include "core/run/engine.h"

namespace trundle::bullet {

/// A btMultiBody in double precision, moved only by its motors, pushes and contacts.
const Engine& engine();

}  // namespace trundle::bullet
