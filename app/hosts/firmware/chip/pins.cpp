#include "app/hosts/firmware/chip/pins.h"

#include <algorithm>
#include <set>

namespace trundle::emulation {
namespace {

std::uint8_t mask_of(Pin pin) {
  return static_cast<std::uint8_t>(1U << static_cast<unsigned>(pin.bit));
}

std::uint8_t with_bits(unsigned byte, unsigned mask, unsigned bits) {
  return static_cast<std::uint8_t>((byte & ~mask) | (bits & mask));
}

/// simavr's ATmega2560 has pin-change interrupts on port B only.
void add_pin_changes_of_port_k(Microcontroller& chip, avr_ioport_t& port) {
  port.r_pcint = 0x6d;
  port.pcint.vector = 11;
  port.pcint.enable = {0x68, 2, 1};
  port.pcint.raised = {0x3b, 2, 1};
  avr_register_vector(&chip.avr(), &port.pcint);
}

}  // namespace

Pins::Pins(Microcontroller& chip)
    : chip_(chip), ports_(chip.modules<avr_ioport_t>("port")), outputs_(pwm_outputs(chip)) {
  // A write to PINx toggles pins.
  for (const avr_ioport_t* port : ports_)
    chip.around_write(port->r_pin, [&chip](std::uint8_t value, const auto& next) {
      next(chip.ones_written(value));
    });
  if (chip.is("atmega2560")) add_pin_changes_of_port_k(chip, port_of({'K', 0}));
  chip.on_reset([this] {
    for (const avr_ioport_t* port : ports_) chip_.memory(port->r_pin) = port->external.pull_value;
  });
}

avr_ioport_t& Pins::port_of(Pin pin) const {
  return **std::ranges::find(ports_, pin.port, &avr_ioport_t::name);
}

void Pins::drive(Pin pin, bool is_high) {
  avr_ioport_t& port = port_of(pin);
  // Otherwise each write to the port would put its pull-ups back, and make false edges.
  port.external.pull_mask = with_bits(port.external.pull_mask, mask_of(pin), 0xff);
  port.external.pull_value = with_bits(port.external.pull_value, mask_of(pin), is_high ? 0xff : 0);
  if ((chip_.memory(port.r_ddr) & mask_of(pin)) == 0)
    avr_raise_irq(port.io.irq + pin.bit, is_high ? 1 : 0);
}

double Pins::level(Pin pin) const {
  const avr_ioport_t& port = port_of(pin);
  for (const PwmOutput& output : outputs_) {
    if (output.pin != pin || (chip_.memory(port.r_ddr) & mask_of(pin)) == 0) continue;
    if (const auto duty = output.duty()) return *duty;
  }
  // A pull-up holds some drivers' inputs high.
  return (chip_.memory(port.r_port) & mask_of(pin)) == 0 ? 0 : 1;
}

void Pins::on_change(const std::vector<Pin>& pins, const std::function<void()>& work) {
  std::set<Address> registers;
  for (const Pin pin : pins) {
    const avr_ioport_t& port = port_of(pin);
    registers.insert({port.r_port, port.r_ddr, port.r_pin});
    for (const PwmOutput& output : outputs_) {
      if (output.pin == pin) registers.insert(output.registers.begin(), output.registers.end());
    }
    watched_.push_back(pin);
  }
  for (const Address address : registers) chip_.after_write(address, work);
  chip_.on_reset(work);
}

void Pins::on_new_duty(Pin pin, const std::function<void()>& work) {
  for (const PwmOutput& output : outputs_) {
    if (output.pin != pin) continue;
    chip_.after_write(output.control, work);
    chip_.after_write(output.compare, work);
  }
}

void Pins::on_rise(Pin pin, std::function<void()> work) {
  avr_irq_t& line = port_of(pin).io.irq[pin.bit];
  chip_.on_signal(line, [&line, work = std::move(work)](std::uint32_t value) {
    if ((value & 1U) > (line.value & 1U)) work();
  });
  watched_.push_back(pin);
}

std::vector<Pin> Pins::weakly_high() const {
  std::vector<Pin> all = watched_;
  std::erase_if(all, [&](Pin pin) {
    return level(pin) == 0 || (chip_.memory(port_of(pin).r_ddr) & mask_of(pin)) != 0;
  });
  return all;
}

std::vector<Pin> Pins::unwatched_pwm() const {
  std::vector<Pin> all;
  for (const PwmOutput& output : outputs_) {
    if (std::ranges::count(watched_, output.pin) == 0 && output.duty().value_or(0) > 0.01)
      all.push_back(output.pin);
  }
  return all;
}

}  // namespace trundle::emulation
