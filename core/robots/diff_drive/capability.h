#pragma once

#include "core/study/capability.h"

namespace trundle::diff_drive {

const CapabilityModel& capability_model();

}  // namespace trundle::diff_drive
