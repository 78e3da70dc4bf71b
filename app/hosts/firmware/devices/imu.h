#pragma once

#include <memory>

#include "app/hosts/firmware/chip/i2c_bus.h"
#include "app/hosts/firmware/chip/pins.h"
#include "core/parts/sensing/chip.h"

namespace trundle::emulation {

using ChipVector = std::array<double, 3>;

/// What the emulated IMUs share: six noisy, filtered axes, in the chip's own directions.
class Imu : public I2cDevice {
 public:
  /// Once in each step.
  virtual void feel(const Surroundings& surroundings);
  void reseed(std::uint64_t seed);

 protected:
  struct Filter {
    double bandwidth = 0;  ///< Hz
    double delay = 0;      ///< s

    bool operator==(const Filter&) const = default;
  };

  Imu(Microcontroller& own_chip, Pins& own_pins, const Setup& setup);

  void set_filters(Filter accelerometer, Filter gyro);
  /// In whole counts of that size, within 16 bits.
  std::int16_t force_counts(std::size_t axis, double count) const;
  std::int16_t rate_counts(std::size_t axis, double count) const;
  /// A vector that is given forward, left and up.
  ChipVector in_chip_axes(const ChipVector& body) const;
  /// The axis that tells a robot's loop what it most needs.
  std::size_t timed_axis() const { return balances_ ? wiring.left().axis : wiring.up.axis; }
  void note_gyro_reading() const {
    chip.reply.gyro_readings.push_back(chip.seconds_in(chip.now()));
  }
  void signal(bool is_high);

  Microcontroller& chip;
  ImuWiring wiring;

 private:
  void rebuild_axes();

  Pins& pins_;
  bool balances_;
  double time_step_, accelerometer_density_, gyro_density_;
  std::uint64_t seed_;
  std::array<Filter, 2> filters_{};
  std::array<double, 6> truth_{};
  std::vector<ChipAxis<double>> axes_;  // forces, then rates
};

std::unique_ptr<Imu> make_mpu6050(Microcontroller& chip, Pins& pins, const Setup& setup);
std::unique_ptr<Imu> make_lsm6ds33(Microcontroller& chip, Pins& pins, const Setup& setup);

}  // namespace trundle::emulation
