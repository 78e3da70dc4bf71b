#pragma once

#include "core/export/firmware/c_template.h"
#include "core/study/firmware/wiring.h"
#include "core/study/study.h"

namespace trundle {

/// Gives a sketch's template the IMU's axes, and the settings that come nearest to the study's.
void describe_imu(const Study& study, const ImuWiring& imu, CTemplate& c);

}  // namespace trundle
