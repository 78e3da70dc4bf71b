#pragma once

#include "app/hosts/firmware/chip/timers.h"

namespace trundle::emulation {

/// The chip's pins, as the devices on them see them.
class Pins {
 public:
  explicit Pins(Microcontroller& chip);

  /// Holds an input high or low, against any pull-up.
  void drive(Pin pin, bool is_high);
  /// The share of the time for which the chip holds a pin high.
  double level(Pin pin) const;

  /// `work` is called after each write that may have changed the level of one of them.
  void on_change(const std::vector<Pin>& pins, const std::function<void()>& work);
  /// `work` is called whenever the program gives the pin a duty, even the same one.
  void on_new_duty(Pin pin, const std::function<void()>& work);
  void on_rise(Pin pin, std::function<void()> work);
  /// Those that are pulsing, but which no device watches.
  std::vector<Pin> unwatched_pwm() const;
  /// Those that a device watches, and that only a pull-up holds high.
  std::vector<Pin> weakly_high() const;

 private:
  avr_ioport_t& port_of(Pin pin) const;

  Microcontroller& chip_;
  std::vector<avr_ioport_t*> ports_;
  std::vector<PwmOutput> outputs_;
  std::vector<Pin> watched_;
};

}  // namespace trundle::emulation
