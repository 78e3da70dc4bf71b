#include <numbers>

#include "app/hosts/firmware/devices/imu.h"

namespace trundle::emulation {
namespace {

namespace lsm {
enum Register : std::uint8_t {
  interrupts_on = 0x0d,
  identity = 0x0f,
  accelerometer_control = 0x10,
  gyro_control = 0x11,
  common_control = 0x12,
  status = 0x1e,
  first_rate = 0x22,
  first_force = 0x28,
  past_readings = 0x2e,
};
/// In the order of their control registers, and of their bits in `status`.
enum Sensor : unsigned { accelerometer, gyro };
}  // namespace lsm

class Lsm6ds33 final : public Imu {
 public:
  Lsm6ds33(Microcontroller& own_chip, Pins& pins, const Setup& setup)
      : Imu(own_chip, pins, setup),
        samples_{&chip.alarm([this] { take_sample(lsm::accelerometer); }),
                 &chip.alarm([this] { take_sample(lsm::gyro); })} {
    reset();
  }

  void begin_reading() override { std::ranges::copy(latest_, &registers[lsm::first_rate]); }

  std::uint8_t after(std::uint8_t place) const override {
    return (registers[lsm::common_control] & 0x04U) == 0 ? place : Imu::after(place);
  }

  std::uint8_t read(std::uint8_t place) override {
    if (place == lsm::first_rate + 2 * timed_axis()) note_gyro_reading();
    if (place >= lsm::first_rate && place < lsm::past_readings)
      set_ready(place < lsm::first_force ? lsm::gyro : lsm::accelerometer, false);
    return registers.at(place);
  }

  void write(std::uint8_t place, std::uint8_t value) override {
    if (place == lsm::common_control && value % 2 == 1) return reset();
    if (place == lsm::identity) return;
    registers.at(place) = value;
    if (place == lsm::accelerometer_control || place == lsm::gyro_control) restart();
  }

 private:
  void reset() {
    registers = {};
    registers[lsm::identity] = 0x69;
    registers[lsm::common_control] = 0x04;
    restart();
  }

  unsigned control_of(lsm::Sensor sensor) const {
    return registers.at(lsm::accelerometer_control + unsigned{sensor});
  }

  /// Hz, or zero while it is powered down.
  double rate_of(lsm::Sensor sensor) const {
    const unsigned setting = std::min(control_of(sensor) / 16, 10U);
    return setting == 0 ? 0 : 13.0 * (1U << (setting - 1));
  }

  /// The data sheet gives no delays, so each is a first-order lag at a third of the data rate.
  Filter filter_of(lsm::Sensor sensor) const {
    const double bandwidth = std::max(rate_of(sensor), 13.0) / 3;
    return {bandwidth, 1 / (2 * std::numbers::pi * bandwidth)};
  }

  void restart() {
    set_filters(filter_of(lsm::accelerometer), filter_of(lsm::gyro));
    for (const lsm::Sensor sensor : {lsm::accelerometer, lsm::gyro}) await_sample(sensor);
  }

  void await_sample(lsm::Sensor sensor) {
    if (rate_of(sensor) == 0) return samples_.at(sensor)->cancel();
    samples_.at(sensor)->set(chip.now() + chip.cycles_in(1 / rate_of(sensor)));
  }

  std::int16_t counts_of(lsm::Sensor sensor, std::size_t axis) const {
    constexpr std::array forces{0.061, 0.488, 0.122, 0.244};  // mg for each count
    constexpr std::array rates{8.75, 17.5, 35.0, 70.0};       // m°/s
    const unsigned control = control_of(sensor);
    if (sensor == lsm::accelerometer)
      return force_counts(axis, forces.at(control / 4 % 4) * standard_gravity / 1000);
    return rate_counts(axis,
                       ((control & 2U) != 0 ? 4.375 : rates.at(control / 4 % 4)) * degree / 1000);
  }

  void take_sample(lsm::Sensor sensor) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto bits = static_cast<std::uint16_t>(counts_of(sensor, axis));
      const std::size_t place = (sensor == lsm::gyro ? 0 : 6) + 2 * axis;
      latest_.at(place) = static_cast<std::uint8_t>(bits);
      latest_.at(place + 1) = static_cast<std::uint8_t>(bits / 256);
    }
    set_ready(sensor, true);
    await_sample(sensor);
  }

  void set_ready(lsm::Sensor sensor, bool is_ready) {
    std::uint8_t& status = registers[lsm::status];
    status = static_cast<std::uint8_t>(is_ready ? status | 1U << sensor : status & ~(1U << sensor));
    signal((status & registers[lsm::interrupts_on]) != 0);
  }

  std::array<Microcontroller::Alarm*, 2> samples_;
  std::array<std::uint8_t, 12> latest_{};  // rates, then forces
};

}  // namespace

std::unique_ptr<Imu> make_lsm6ds33(Microcontroller& chip, Pins& pins, const Setup& setup) {
  return std::make_unique<Lsm6ds33>(chip, pins, setup);
}

}  // namespace trundle::emulation
