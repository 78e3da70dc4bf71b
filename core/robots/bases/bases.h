#pragma once

#include "core/robots/wheeled/layout.h"

namespace trundle::bases {

wheeled::Layout skid_steer();
wheeled::Layout tracked();
wheeled::Layout ackermann();
wheeled::Layout mecanum();
wheeled::Layout omni();
wheeled::Layout swerve();

}  // namespace trundle::bases
