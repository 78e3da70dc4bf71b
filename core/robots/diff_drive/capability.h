#pragma once

#include "core/study/capability.h"
#include "core/study/drivetrain.h"

namespace trundle::diff_drive {

const CapabilityModel& capability_model();
Drivetrain drivetrain_of(const Values& robot);

}  // namespace trundle::diff_drive
