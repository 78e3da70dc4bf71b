#pragma once

#include "core/export/firmware/c_template.h"
#include "core/study/firmware/wiring.h"

namespace trundle {

/// Gives a sketch's template the code of both motors, and of the interrupts that serve their
/// encoders and steppers. `top_speed` is a wheel's, in rad/s.
/// Throws InputError, with a key, for wiring that the board cannot keep up with.
void describe_motors(const Wiring& wiring, double top_speed, CTemplate& c);

}  // namespace trundle
