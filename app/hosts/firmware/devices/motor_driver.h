#pragma once

#include "app/hosts/firmware/chip/pins.h"

namespace trundle::emulation {

/// An H-bridge or a stepper driver, which averages what its pins ask over each step.
class MotorDriver {
 public:
  MotorDriver(Microcontroller& chip, Pins& pins, const MotorWiring& wiring);

  /// What it has been told since the last call.
  DriverActivity take_activity();
  /// `work` is called whenever the program gives it a duty.
  void on_update(const std::function<void()>& work);

 private:
  struct Order {
    double duty = 0;
    bool is_open = true;
  };

  bool is_high(Pin pin) const { return pins_.level(pin) > 0.5; }
  bool is_enabled() const;
  Order order_now() const;
  void catch_up();

  Microcontroller& chip_;
  Pins& pins_;
  MotorWiring wiring_;
  Order order_;
  Cycles began_ = 0, since_ = 0;
  DriverActivity sum_;  // its shares are still in cycles
};

}  // namespace trundle::emulation
