#include "app/hosts/firmware/chip/i2c_bus.h"

namespace trundle::emulation {
namespace {

namespace twcr {
constexpr unsigned finished = 0x80, acknowledge = 0x40, start = 0x20, stop = 0x10, collision = 0x08,
                   enable = 0x04;
}
namespace twsr {
constexpr std::uint8_t started = 0x08, restarted = 0x10, writer_heard = 0x18, writer_unheard = 0x20,
                       sent = 0x28, unheard = 0x30, reader_heard = 0x40, reader_unheard = 0x48,
                       received = 0x50, received_last = 0x58, nothing = 0xf8;
constexpr unsigned prescaler = 0x03;
}  // namespace twsr

constexpr unsigned bits_in_byte = 9;  // with its acknowledgement

}  // namespace

I2cBus::I2cBus(Microcontroller& chip)
    : chip_(chip),
      twi_(*chip.modules<avr_twi_t>("twi").at(0)),
      done_(chip.alarm([this] { finish(); })) {
  chip.around_write(twi_.r_twcr,
                    [this](std::uint8_t value, const auto& /*next*/) { control(value); });
  chip.around_write(twi_.r_twdr, [this](std::uint8_t value, const auto& /*next*/) {
    std::uint8_t& state = chip_.memory(twi_.r_twcr);
    const bool is_ready = (state & twcr::finished) != 0;
    if (is_ready) chip_.memory(twi_.r_twdr) = value;
    state =
        static_cast<std::uint8_t>(is_ready ? state & ~twcr::collision : state | twcr::collision);
  });
  chip.on_read(twi_.r_twdr, [this] { return chip_.memory(twi_.r_twdr); });
  chip.on_reset([this] { control(0); });
}

void I2cBus::control(std::uint8_t value) {
  std::uint8_t& state = chip_.memory(twi_.r_twcr);
  const bool goes_on = (value & twcr::finished) != 0;
  const unsigned flags = goes_on ? twcr::collision : twcr::collision | twcr::finished;
  const bool was_finished = (state & twcr::finished) != 0;
  state = static_cast<std::uint8_t>((value & ~twcr::finished & ~twcr::collision) | (state & flags));
  if (goes_on) avr_clear_interrupt(&chip_.avr(), &twi_.twi);
  if ((value & twcr::enable) == 0) {
    phase_ = Phase::idle;
    return done_.cancel();
  }
  if (!goes_on) {
    if (was_finished) avr_raise_interrupt(&chip_.avr(), &twi_.twi);
    return;
  }
  if ((value & twcr::stop) != 0) phase_ = Phase::idle;
  if ((value & twcr::start) != 0) {
    finish_in(1, phase_ == Phase::idle ? twsr::started : twsr::restarted);
    phase_ = Phase::addressing;
  } else if ((value & twcr::stop) != 0) {
    finish_in(1, twsr::nothing);
  } else if (was_finished && phase_ != Phase::idle) {
    transfer((value & twcr::acknowledge) != 0);
  }
}

void I2cBus::transfer(bool acknowledges) {
  std::uint8_t& data = chip_.memory(twi_.r_twdr);
  if (phase_ == Phase::addressing) return address(data);
  if (phase_ == Phase::reading) {
    data = device_ == nullptr ? 0xff : device_->read(device_->chosen);
    if (device_ != nullptr) device_->chosen = device_->after(device_->chosen);
    return finish_in(bits_in_byte, acknowledges ? twsr::received : twsr::received_last);
  }
  finish_in(bits_in_byte, device_ == nullptr ? twsr::unheard : twsr::sent);
  if (device_ == nullptr) return;
  if (phase_ == Phase::writing) device_->write(device_->chosen, data);
  device_->chosen = phase_ == Phase::writing ? device_->after(device_->chosen) : data;
  phase_ = Phase::writing;
}

void I2cBus::address(std::uint8_t byte) {
  const auto found = devices_.find(byte / 2);
  const bool reads = byte % 2 == 1;
  device_ = found == devices_.end() ? nullptr : found->second;
  phase_ = reads ? Phase::reading : Phase::choosing;
  if (device_ == nullptr) {
    chip_.notice({Notice::Kind::no_i2c_chip, byte / 2});
    return finish_in(bits_in_byte, reads ? twsr::reader_unheard : twsr::writer_unheard);
  }
  if (reads) device_->begin_reading();
  finish_in(bits_in_byte, reads ? twsr::reader_heard : twsr::writer_heard);
}

void I2cBus::finish_in(unsigned bits, std::uint8_t status) {
  const unsigned prescaler = 1U << (2 * (chip_.memory(twi_.r_twsr) & twsr::prescaler));
  const Cycles length = Cycles{bits} * (16 + 2 * chip_.memory(twi_.r_twbr) * prescaler);
  chip_.reply.i2c_time += chip_.seconds_in(length);
  status_ = status;
  done_.set(chip_.now() + length);
}

void I2cBus::finish() {
  std::uint8_t& status = chip_.memory(twi_.r_twsr);
  status = static_cast<std::uint8_t>(status_ | (status & twsr::prescaler));
  chip_.memory(twi_.r_twcr) &= static_cast<std::uint8_t>(~twcr::stop);
  if (status_ != twsr::nothing) avr_raise_interrupt(&chip_.avr(), &twi_.twi);
}

}  // namespace trundle::emulation
