#pragma once

#include <memory>

#include "core/run/outside.h"

namespace trundle {

/// Throws InputError if the user has not agreed to run it.
std::unique_ptr<OutsideController> start_plugin(const OutsideStart& start);

}  // namespace trundle
