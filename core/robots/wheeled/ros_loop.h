#pragma once

#include "core/study/study.h"

namespace trundle::wheeled {

/// See MotionLimits.
void drive_as_ros_does(Study& study);

}  // namespace trundle::wheeled
