#pragma once

#include <functional>
#include <memory>

#include "core/run/outside.h"

namespace trundle {

/// A table that an analysis puts in its own copy of a study, whose controller's type it has set to
/// "plugin", to take the place of the user's code.
struct StandIn {
  std::function<std::unique_ptr<OutsideController>()> start;
};

}  // namespace trundle
