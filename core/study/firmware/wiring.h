#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/study/firmware/boards.h"

namespace trundle {

/// One wheel's driver and encoder, as they are soldered.
struct MotorWiring {
  enum class Driver {
    none,
    pwm_and_direction,  ///< `direction` high drives forward
    pwm_and_inputs,     ///< `in1` high and `in2` low drives forward; both low coasts
    two_pwms,           ///< pulses on `in1` drive forward, and on `in2` backward
    stepper,            ///< each rise of `step` moves it, forward while `direction` is high
  };

  Driver driver = Driver::none;
  Pin pwm, direction, in1, in2, step;
  std::optional<Pin> enable;   ///< the driver works while this is high
  std::optional<Pin> disable;  ///< or while this is low
  bool is_inverted = false;    ///< so that "forward" above rolls the robot backward
  double steps_per_turn = 0;   ///< pulses for one turn of the wheel

  std::vector<Pin> encoder;  ///< one channel, or A and B; A leads as the wheel rolls forward
  bool is_encoder_inverted = false;
  bool is_encoder_xor = false;  ///< the first pin carries A xor B
  double counts = 0;            ///< edges on all its channels in one turn of the wheel
};

/// One of the chip's own axes, and whether it points that way or the other.
struct ChipDirection {
  std::size_t axis = 0;  ///< x is 0
  int sign = 1;
};

struct ImuWiring {
  enum class Kind { mpu6050, lsm6ds33 };

  Kind kind = Kind::mpu6050;
  int address = 0;
  ChipDirection forward{0, 1}, up{2, 1};
  std::optional<Pin> interrupt;
  bool uses_dmp = false;  ///< the MPU-6050's own estimate of attitude, which lags by sensor_delay

  ChipDirection left() const {
    const bool is_cyclic = (up.axis + 1) % 3 == forward.axis;
    return {3 - up.axis - forward.axis, up.sign * forward.sign * (is_cyclic ? 1 : -1)};
  }
};

struct BatteryWiring {
  int channel = 0;     ///< of the ADC
  double divider = 1;  ///< the share of the battery's voltage that reaches the pin
};

struct ButtonWiring {
  std::string name;
  Pin pin;
  bool is_high_when_pressed = false;
};

/// Stand-ins for what a firmware waits for, but which has no bearing on how the robot moves.
struct Stubs {
  struct Level {
    Pin pin;
    bool is_high = false;
  };
  struct Voltage {
    int channel = 0;
    double volts = 0;
  };
  /// It keeps what is written to it.
  struct I2cChip {
    int address = 0;
    std::vector<std::pair<int, int>> registers;  ///< and the rest hold zero
  };
  struct Reply {
    int port = 0;
    std::string hears, says;
  };

  std::vector<Level> levels;
  std::vector<Voltage> voltages;
  std::vector<I2cChip> i2c_chips;
  std::vector<Reply> replies;
  int spi_reply = 0;  ///< the answer to every byte
};

/// The ATmega32U4's, which is no UART.
inline constexpr int usb_serial_port = -1;

/// All that is joined to the microcontroller.
struct Wiring {
  const Board* board = nullptr;  ///< null if the study has no wiring
  double clock = 0;              ///< Hz
  int serial_port = 0;           ///< the UART of the serial monitor
  std::optional<ImuWiring> imu;
  std::array<MotorWiring, 2> motors;  ///< left and right
  std::optional<BatteryWiring> battery;
  std::vector<ButtonWiring> buttons;
  Stubs stubs;
};

}  // namespace trundle
