#pragma once

#include "core/robots/wheeled/layout.h"
#include "core/study/capability.h"
#include "core/study/drivetrain.h"

namespace trundle::wheeled {

CapabilityModel make_capability(const Layout& layout);
Drivetrain drivetrain_of(const Layout& layout, const Values& robot);

}  // namespace trundle::wheeled
