#pragma once

#include "app/hosts/firmware/chip/pins.h"

namespace trundle::emulation {

/// Makes each edge at the moment when a wheel that turns evenly through the step would.
class Encoder {
 public:
  Encoder(Microcontroller& chip, Pins& pins, MotorWiring wiring);

  /// The wheel is to reach `angle`, in radians, at `end`.
  void turn_to(double angle, Cycles end);

 private:
  void await_edge();
  void show_count();

  Microcontroller& chip_;
  Pins& pins_;
  MotorWiring wiring_;
  Microcontroller::Alarm& edge_;
  std::int64_t count_ = 0;
  double from_ = 0, to_ = 0;  // counts
  Cycles began_ = 0, end_ = 0;
};

}  // namespace trundle::emulation
