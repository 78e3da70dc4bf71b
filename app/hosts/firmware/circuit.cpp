#include "app/hosts/firmware/circuit.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "app/hosts/firmware/chip/interrupt_flags.h"

namespace trundle::emulation {

Circuit::Circuit(const Setup& setup)
    : setup_(setup),
      chip_(setup),
      pins_(chip_),
      bus_(chip_),
      serial_(chip_, setup),
      adc_(*chip_.modules<avr_adc_t>("adc").at(0)) {
  const Wiring& wiring = setup.wiring;
  complete_timers(chip_);
  mend_interrupt_flags(chip_);
  if (wiring.imu) {
    const bool is_mpu = wiring.imu->kind == ImuWiring::Kind::mpu6050;
    imu_ = (is_mpu ? make_mpu6050 : make_lsm6ds33)(chip_, pins_, setup);
    bus_.attach(wiring.imu->address, *imu_);
  }
  for (const MotorWiring& motor : wiring.motors) {
    drivers_.emplace_back(chip_, pins_, motor);
    encoders_.emplace_back(chip_, pins_, motor);
  }
  drivers_.front().on_update(
      [this] { chip_.reply.motor_updates.push_back(chip_.seconds_in(chip_.now())); });
  attach_stubs();
  watch_adc();
}

void Circuit::attach_stubs() {
  const Stubs& stubs = setup_.wiring.stubs;
  for (const auto [pin, is_high] : stubs.levels) pins_.drive(pin, is_high);
  for (const auto [channel, volts] : stubs.voltages) voltages_[channel] = volts;
  for (const auto& [address, registers] : stubs.i2c_chips) {
    I2cDevice& device = stubs_.emplace_back();
    for (const auto& [place, value] : registers)
      device.registers.at(static_cast<std::size_t>(place)) = static_cast<std::uint8_t>(value);
    bus_.attach(address, device);
  }
  attach_spi_stub(chip_, static_cast<std::uint8_t>(stubs.spi_reply));
}

/// simavr has room for only eight channels. So each reads the first, which is given the right
/// voltage as a conversion starts.
void Circuit::watch_adc() {
  for (avr_adc_mux_t& input : adc_.muxmode) {
    if (input.kind != ADC_MUX_SINGLE) continue;
    input.diff = input.src & 0xffU;
    input.src = 0;
  }
  chip_.on_signal(adc_.io.irq[ADC_IRQ_OUT_TRIGGER], [this](std::uint32_t bits) {
    avr_adc_mux_t input{};
    std::memcpy(&input, &bits, sizeof bits);
    if (input.kind != ADC_MUX_SINGLE) return;
    const int channel = static_cast<int>(input.diff);
    if (!voltages_.contains(channel)) chip_.notice({Notice::Kind::unwired_adc, channel});
    adc_.adc_values[0] =
        static_cast<std::uint16_t>(std::lround(1000 * std::clamp(voltages_[channel], 0.0, 5.0)));
  });
}

void Circuit::expose_to(const Surroundings& surroundings, Cycles end) {
  const Wiring& wiring = setup_.wiring;
  if (imu_) imu_->feel(surroundings);
  for (std::size_t side = 0; side < encoders_.size(); ++side)
    encoders_[side].turn_to(surroundings.wheel_angles.at(side), end);
  if (wiring.battery)
    voltages_[wiring.battery->channel] = surroundings.battery_voltage * wiring.battery->divider;
  for (std::size_t i = 0; i < wiring.buttons.size(); ++i) {
    const bool is_pressed = (surroundings.pressed >> i) % 2 == 1;
    pins_.drive(wiring.buttons[i].pin, is_pressed == wiring.buttons[i].is_high_when_pressed);
  }
}

Reply Circuit::step(const Request& request) {
  constexpr std::int64_t steps_between_surveys = 20;
  const double began = static_cast<double>(steps_) * setup_.time_step;
  const Cycles end = chip_.cycles_in(began + setup_.time_step);
  if (request.follows_power_loss) chip_.reset_after_power_loss();
  for (const MemoryWrite& change : request.writes) chip_.write(change);
  expose_to(request.surroundings, end);
  serial_.receive(request.typed);
  chip_.run_until(end);

  if (steps_++ % steps_between_surveys == 0) {
    free_stack_ = chip_.untouched_memory();
    for (const Pin pin : pins_.unwatched_pwm()) chip_.notice({Notice::Kind::unwired_pwm, 0, pin});
    for (const Pin pin : pins_.weakly_high()) chip_.notice({Notice::Kind::weak_pin, 0, pin});
  }
  Reply reply = std::exchange(chip_.reply, {});
  reply.free_stack = free_stack_;
  reply.drivers = {drivers_[0].take_activity(), drivers_[1].take_activity()};
  for (const MemoryWrite& place : setup_.watched) reply.watched.push_back(chip_.read(place));
  for (auto* times : {&reply.gyro_readings, &reply.motor_updates}) {
    for (double& time : *times) time -= began;
  }
  return reply;
}

void Circuit::reseed(std::uint64_t seed) {
  if (imu_) imu_->reseed(seed);
}

}  // namespace trundle::emulation
