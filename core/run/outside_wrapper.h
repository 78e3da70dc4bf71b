#pragma once

#include <functional>
#include <memory>

#include "core/run/outside.h"

namespace trundle {

/// A table that an analysis puts in its own copy of a study, to stand between the user's code and
/// the robot.
struct OutsideWrapper {
  std::function<std::unique_ptr<OutsideController>(std::unique_ptr<OutsideController>,
                                                   const OutsideStart&)>
      wrap;
};

}  // namespace trundle
