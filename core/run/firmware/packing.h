#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include <cstring>
#include <sstream>

#include "core/run/firmware/protocol.h"

// The protocol's messages as bytes.
namespace trundle {

// clang-format off
void serialize(auto& to, Pin& a) { to(a.port, a.bit); }
void serialize(auto& to, ChipDirection& a) { to(a.axis, a.sign); }
void serialize(auto& to, MotorWiring& a) {
  to(a.driver, a.pwm, a.direction, a.in1, a.in2, a.step, a.enable, a.disable, a.is_inverted,
     a.encoder, a.is_encoder_inverted, a.is_encoder_xor, a.counts);
}
void serialize(auto& to, ImuWiring& a) { to(a.kind, a.address, a.forward, a.up, a.interrupt); }
void serialize(auto& to, BatteryWiring& a) { to(a.channel, a.divider); }
void serialize(auto& to, ButtonWiring& a) { to(a.pin, a.is_high_when_pressed); }
void serialize(auto& to, Stubs::Level& a) { to(a.pin, a.is_high); }
void serialize(auto& to, Stubs::Voltage& a) { to(a.channel, a.volts); }
void serialize(auto& to, Stubs::I2cChip& a) { to(a.address, a.registers); }
void serialize(auto& to, Stubs::Reply& a) { to(a.port, a.hears, a.says); }
void serialize(auto& to, Stubs& a) { to(a.levels, a.voltages, a.i2c_chips, a.replies, a.spi_reply); }
void serialize(auto& to, Wiring& a) { to(a.clock, a.serial_port, a.imu, a.motors, a.battery, a.buttons, a.stubs); }
void serialize(auto& to, Variable& a) { to(a.name, a.address, a.size, a.type, a.initial_bits); }
void serialize(auto& to, Function& a) { to(a.name, a.address, a.size); }
void serialize(auto& to, Image& a) { to(a.flash, a.eeprom, a.chip, a.variables, a.functions); }

namespace emulation {

void serialize(auto& to, FileReading& a) { to(a.image, a.fault); }
void serialize(auto& to, MemoryWrite& a) { to(a.address, a.size, a.bits); }
void serialize(auto& to, Setup& a) {
  to(a.chip, a.image, a.wiring, a.time_step, a.gyro_density, a.accelerometer_density, a.dmp_lag, a.balances,
     a.seed, a.first_values, a.watched);
}
void serialize(auto& to, Surroundings& a) { to(a.force, a.rate, a.pitch, a.roll, a.wheel_angles, a.battery_voltage, a.pressed); }
void serialize(auto& to, Request& a) { to(a.kind, a.seed, a.surroundings, a.follows_power_loss, a.typed, a.writes); }
void serialize(auto& to, DriverActivity& a) { to(a.duty, a.open_share, a.steps); }
void serialize(auto& to, Notice& a) { to(a.kind, a.number, a.pin); }
void serialize(auto& to, Reply& a) {
  to(a.drivers, a.printed, a.gyro_readings, a.motor_updates, a.resets, a.notices, a.watched,
     a.i2c_time, a.program_counter, a.is_halted, a.free_stack, a.crash);
}
// clang-format on

/// Each message begins with its length.
using Length = std::uint32_t;

std::string packed(const auto&... parts) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(Length{0}, parts...);
  std::string bytes = std::move(stream).str();
  const auto length = static_cast<Length>(bytes.size() - sizeof(Length));
  std::memcpy(bytes.data(), &length, sizeof length);
  return bytes;
}

/// From the bytes that follow the length.
template <class Message>
Message unpacked(std::string bytes) {
  std::istringstream stream(std::move(bytes));
  cereal::BinaryInputArchive archive(stream);
  Message message;
  archive(message);
  return message;
}

}  // namespace emulation
}  // namespace trundle
