#pragma once

#include "app/hosts/firmware/chip/microcontroller.h"

namespace trundle::emulation {

/// Makes the flags of the pins' and timers' interrupts behave as the chip's do, and simavr's do
/// not: writing a one clears one, and one that is set fires as soon as it is enabled.
void mend_interrupt_flags(Microcontroller& chip);

}  // namespace trundle::emulation
