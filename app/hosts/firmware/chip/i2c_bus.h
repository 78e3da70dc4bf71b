#pragma once

#include <map>

#include "app/hosts/firmware/chip/microcontroller.h"

namespace trundle::emulation {

/// A chip whose first byte in a write chooses a register.
class I2cDevice {
 public:
  virtual ~I2cDevice() = default;

  virtual std::uint8_t read(std::uint8_t place) { return registers.at(place); }
  virtual void write(std::uint8_t place, std::uint8_t value) { registers.at(place) = value; }
  /// The register that a transfer goes on to.
  virtual std::uint8_t after(std::uint8_t place) const {
    return static_cast<std::uint8_t>(place + 1);
  }
  /// As a transfer that reads from it begins.
  virtual void begin_reading() {}

  std::array<std::uint8_t, 256> registers{};
  std::uint8_t chosen = 0;
};

/// The chip's TWI as a master. It replaces simavr's, which takes 9 µs for a byte at any clock and
/// gives a wrong status after an address.
class I2cBus {
 public:
  explicit I2cBus(Microcontroller& chip);

  void attach(int address, I2cDevice& device) { devices_[address] = &device; }

 private:
  enum class Phase { idle, addressing, choosing, writing, reading };

  void control(std::uint8_t value);
  /// Gives `status` after that many bits.
  void finish_in(unsigned bits, std::uint8_t status);
  void finish();
  void transfer(bool acknowledges);
  void address(std::uint8_t byte);

  Microcontroller& chip_;
  avr_twi_t& twi_;
  Microcontroller::Alarm& done_;
  std::map<int, I2cDevice*> devices_;
  I2cDevice* device_ = nullptr;
  Phase phase_ = Phase::idle;
  std::uint8_t status_ = 0;
};

}  // namespace trundle::emulation
