#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/run/firmware/image.h"
#include "core/study/firmware/wiring.h"

// What Trundle and the firmware host say to each other. The host reads one file, if its arguments
// name one, and answers with a FileReading. Otherwise it takes a Setup, and answers each Request of
// the kind `step` with a Reply.
namespace trundle::emulation {

struct FileReading {
  Image image;
  std::string fault;  ///< why it is no firmware, if it is not
};

struct MemoryWrite {
  std::uint32_t address = 0;
  std::size_t size = 0;
  std::uint32_t bits = 0;
};

struct Setup {
  std::string chip;
  Image image;
  Wiring wiring;                                       ///< without its board
  double time_step = 0;                                ///< s
  double gyro_density = 0, accelerometer_density = 0;  ///< for each √Hz
  double dmp_lag = 0;                                  ///< s
  bool balances = false;  ///< so that its loop reads the pitch rate, and not only the yaw rate
  std::uint64_t seed = 0;
  std::vector<MemoryWrite> first_values;  ///< made each time the program starts
  std::vector<MemoryWrite> watched;       ///< their bits are unused
};

/// What the board is exposed to during one step. Vectors are forward, left and up.
struct Surroundings {
  std::array<double, 3> force{}, rate{};
  double pitch = 0, roll = 0;
  std::array<double, 2> wheel_angles{};  ///< rad, at the end of the step
  double battery_voltage = 0;
  std::uint32_t pressed = 0;  ///< a bit for each button
};

struct Request {
  enum class Kind {
    step,
    branch,  ///< goes on in a copy, with noise from `seed`
    rewind,  ///< drops that copy
  };

  Kind kind = Kind::step;
  std::uint64_t seed = 0;
  Surroundings surroundings{};
  bool follows_power_loss = false;
  std::string typed{};
  std::vector<MemoryWrite> writes{};
};

/// What one side's pins asked for during a step. Forward is positive.
struct DriverActivity {
  double duty = 0;
  double open_share = 0;  ///< of the step, for which the motor coasted
  int steps = 0;
};

/// Something that the firmware did, and that the wiring does not answer. Each comes once.
struct Notice {
  enum class Kind {
    no_i2c_chip,
    unwired_adc,
    unwired_pwm,
    dmp,
    used_spi,
    weak_pin,
    closed_port,
    asleep
  };

  Kind kind = Kind::no_i2c_chip;
  int number = 0;  ///< an address, a channel or a serial port
  Pin pin{};

  bool operator==(const Notice&) const = default;
};

enum class ResetCause { watchdog, jump_to_start, power_loss };

struct Reply {
  std::array<DriverActivity, 2> drivers{};
  std::string printed;
  std::vector<double> gyro_readings, motor_updates;  ///< s after the step began
  std::vector<ResetCause> resets;
  std::vector<Notice> notices;
  std::vector<std::uint32_t> watched;
  double i2c_time = 0;                ///< s
  std::uint32_t program_counter = 0;  ///< bytes
  bool is_halted = false;             ///< it is in an empty endless loop, or asleep for good
  std::uint32_t free_stack = 0;       ///< bytes
  std::string crash;                  ///< what it did, if it has
};

}  // namespace trundle::emulation
