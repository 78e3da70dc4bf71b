#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/study/firmware/boards.h"

namespace trundle {

struct AvrInterrupt {
  std::string vector;    ///< as ISR() takes it
  std::string enabling;  ///< the lines of C that switch it on
};

/// One that fires on both edges of a pin: its own if it has one, or else its port's.
std::optional<AvrInterrupt> pin_interrupt(const Chip& chip, Pin pin);

/// One that fires `rate` times a second, from a 16-bit timer that drives none of `pwm_pins`.
std::optional<AvrInterrupt> timer_interrupt(const Chip& chip, std::span<const Pin> pwm_pins,
                                            double rate);

}  // namespace trundle
