#pragma once

#include "app/hosts/firmware/chip/serial_ports.h"
#include "app/hosts/firmware/devices/encoder.h"
#include "app/hosts/firmware/devices/imu.h"
#include "app/hosts/firmware/devices/motor_driver.h"

namespace trundle::emulation {

/// The microcontroller and all that is wired to it.
class Circuit {
 public:
  /// `setup` must outlive it.
  explicit Circuit(const Setup& setup);

  Reply step(const Request& request);
  void reseed(std::uint64_t seed);

 private:
  void attach_stubs();
  void watch_adc();
  void expose_to(const Surroundings& surroundings, Cycles end);

  const Setup& setup_;
  Microcontroller chip_;
  Pins pins_;
  I2cBus bus_;
  SerialPorts serial_;
  avr_adc_t& adc_;
  std::unique_ptr<Imu> imu_;
  std::deque<I2cDevice> stubs_;
  std::deque<MotorDriver> drivers_;
  std::deque<Encoder> encoders_;
  std::map<int, double> voltages_;  // by the ADC's channel
  std::int64_t steps_ = 0;
  std::uint32_t free_stack_ = 0;
};

}  // namespace trundle::emulation
