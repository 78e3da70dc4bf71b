#pragma once

#include "app/hosts/firmware/chip/microcontroller.h"

namespace trundle::emulation {

/// A timer's output on a pin. simavr makes no edges in the phase-correct modes, so its duty is
/// worked out from the registers.
struct PwmOutput {
  Pin pin;
  Address control = 0, compare = 0;  ///< `analogWrite` writes to one of these at least
  std::vector<Address> registers;    ///< all that its duty depends on
  /// Nothing while the pin is left to its port.
  std::function<std::optional<double>()> duty;
};

std::vector<PwmOutput> pwm_outputs(Microcontroller& chip);

/// Gives simavr's timers the modes that they lack, at the right rates.
void complete_timers(Microcontroller& chip);

}  // namespace trundle::emulation
