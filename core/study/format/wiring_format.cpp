#include "core/study/format/wiring_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/study/names.h"

namespace trundle {
namespace {

constexpr std::size_t most_wired = 32;

bool read_switch(const TomlNode& node) { return node.value_or(on_off("", "", false, ""), 0) != 0; }

double read_number(const TomlNode& node, Span valid, double otherwise, Unit unit = unit::none) {
  return node.value_or({"", "", unit, 0, valid, valid, ""}, otherwise);
}

int read_whole(const TomlNode& node, Span valid, int otherwise = 0) {
  const double value = read_number(node, valid, otherwise);
  if (value != std::floor(value)) node.fail("must be a whole number");
  return static_cast<int>(value);
}

std::size_t read_choice(const TomlNode& node, std::span<const std::string_view> choices) {
  return static_cast<std::size_t>(node.value_or(choice("", "", choices, ""), 0));
}

bool read_is_high(const TomlNode& node) {
  constexpr std::array<std::string_view, 2> levels{"low", "high"};
  return read_choice(node, levels) == 1;
}

ChipDirection read_direction(const TomlNode& node, ChipDirection otherwise) {
  constexpr std::array<std::string_view, 9> names{"+x", "+y", "+z", "x", "y",
                                                  "z",  "-x", "-y", "-z"};
  if (!node.exists()) return otherwise;
  const std::size_t place = read_choice(node, names);
  return {place % 3, place < 6 ? 1 : -1};
}

class WiringReader {
 public:
  WiringReader(const Board& board, const Study& study) : board_(board), study_(study) {}

  Wiring read(const TomlNode& node) {
    Wiring wiring;
    wiring.board = &board_;
    const TomlNode& clock = node["clock"];
    wiring.clock = read_number(clock, {1e6, 32e6}, board_.clock, {"MHz", unit::hz.dimension, 1e6});
    wiring.serial_port = read_serial_port(node["serial"], board_.chip->serial_ports_from);
    if (node["imu"].exists()) wiring.imu = read_imu(node["imu"]);
    wiring.motors = {read_motor(node["left"]), read_motor(node["right"])};
    if (const TomlNode& battery = node["battery"]; battery.exists()) {
      battery.allow_only({"pin", "divider"});
      wiring.battery = {channel(battery.required("pin")),
                        read_number(battery.required("divider"), {0.001, 1}, 1)};
    }
    for (const TomlNode& entry : node["buttons"].entries(most_wired)) {
      entry.allow_only({"name", "pin", "pressed"});
      wiring.buttons.push_back({entry.required("name").string(), pin(entry.required("pin")),
                                read_is_high(entry["pressed"])});
    }
    for (const TomlNode& entry : node["stubs"].entries(most_wired))
      read_stub(entry, wiring.imu, wiring.stubs);
    if (wiring.imu || !wiring.stubs.i2c_chips.empty()) reserve(board_.i2c_pins(), "the I2C bus");
    const bool uses_serial = !node["command"].string().empty() || node["serial"].exists();
    if (uses_serial && wiring.serial_port != usb_serial_port)
      reserve(board_.serial_pins(wiring.serial_port), "the serial port");
    return wiring;
  }

 private:
  static std::string pin_name(const TomlNode& node) {
    return node.kind == TomlNode::Kind::number ? fmt::format("{:g}", node.number) : node.string();
  }

  /// Only a pin that switches the drivers on or off may serve twice.
  void claim(Pin own, const TomlNode& node) {
    const auto [first, is_new] = users_.try_emplace({own.port, own.bit}, &node);
    const bool is_shared =
        (node.key == "enable" || node.key == "disable") && first->second->key == node.key;
    if (!is_new && !is_shared)
      node.fail(fmt::format("{} is already {}", board_.name_of(own), first->second->path));
  }
  void reserve(const std::array<Pin, 2>& pins, std::string_view bus) const {
    for (const Pin own : pins) {
      if (const auto user = users_.find({own.port, own.bit}); user != users_.end())
        user->second->fail(
            fmt::format("on the {}, {} belongs to {}", board_.name, board_.name_of(own), bus));
    }
  }

  Pin pin(const TomlNode& node) {
    const Pin own = node.blaming([&] { return board_.pin(pin_name(node)); });
    claim(own, node);
    return own;
  }
  std::optional<Pin> pin_if_given(const TomlNode& node) {
    return node.exists() ? std::optional(pin(node)) : std::nullopt;
  }
  int channel(const TomlNode& node) {
    const int own = node.blaming([&] { return board_.adc_channel(pin_name(node)); });
    if (const auto port_pin = board_.pin_of_channel(own)) claim(*port_pin, node);
    return own;
  }

  int read_serial_port(const TomlNode& node, int otherwise) const {
    const Chip& chip = *board_.chip;
    if (node.kind == TomlNode::Kind::text && lower_case(node.text) == "usb")
      return chip.name == "atmega32u4" ? usb_serial_port : 0;
    return read_whole(node, {1.0 * chip.serial_ports_from, 1.0 * chip.serial_ports_to}, otherwise);
  }

  ImuWiring read_imu(const TomlNode& node) {
    constexpr std::array<std::string_view, 2> chips{"mpu6050", "lsm6ds33"};
    node.allow_only({"chip", "address", "forward", "up", "interrupt", "dmp"});
    ImuWiring imu;
    imu.kind = static_cast<ImuWiring::Kind>(read_choice(node["chip"], chips));
    const bool is_mpu = imu.kind == ImuWiring::Kind::mpu6050;
    imu.address = read_whole(node["address"], {1, 127}, is_mpu ? 0x68 : 0x6b);
    imu.forward = read_direction(node["forward"], imu.forward);
    imu.up = read_direction(node["up"], imu.up);
    if (imu.forward.axis == imu.up.axis) node.fail("forward and up must be different axes");
    imu.interrupt = pin_if_given(node["interrupt"]);
    imu.uses_dmp = read_switch(node["dmp"]);
    if (imu.uses_dmp && !is_mpu) node["dmp"].fail("only the MPU-6050 has a DMP");
    return imu;
  }

  MotorWiring read_motor(const TomlNode& node) {
    MotorWiring motor;
    node.allow_only({"pwm", "dir", "in1", "in2", "step", "microsteps", "enable", "disable",
                     "invert", "encoder", "encoder_invert", "encoder_xor", "counts"});
    read_driver(node, motor);
    motor.enable = pin_if_given(node["enable"]);
    motor.disable = pin_if_given(node["disable"]);
    motor.is_inverted = read_switch(node["invert"]);
    for (const TomlNode& entry : node["encoder"].entries(2)) motor.encoder.push_back(pin(entry));
    motor.is_encoder_inverted = read_switch(node["encoder_invert"]);
    motor.is_encoder_xor = read_switch(node["encoder_xor"]);
    if (motor.is_encoder_xor && motor.encoder.size() != 2)
      node["encoder_xor"].fail("needs two pins under encoder");
    motor.counts = read_number(node["counts"], {1, 1e6}, 0);
    return motor;
  }

  void read_driver(const TomlNode& node, MotorWiring& motor) {
    using enum MotorWiring::Driver;
    std::string given;
    for (const auto& [key, field] : {std::pair{"pwm", &motor.pwm}, std::pair{"step", &motor.step},
                                     std::pair{"dir", &motor.direction},
                                     std::pair{"in1", &motor.in1}, std::pair{"in2", &motor.in2}}) {
      if (!node[key].exists()) continue;
      *field = pin(node[key]);
      given += fmt::format("{} ", key);
    }
    const std::map<std::string, MotorWiring::Driver> drivers{{"", none},
                                                             {"pwm dir ", pwm_and_direction},
                                                             {"pwm in1 in2 ", pwm_and_inputs},
                                                             {"in1 in2 ", two_pwms},
                                                             {"step dir ", stepper}};
    if (!drivers.contains(given))
      node.fail("a driver takes pwm and dir; pwm, in1 and in2; in1 and in2; or step and dir");
    motor.driver = drivers.at(given);
    const double microsteps = read_whole(node["microsteps"], {1, 256}, 16);
    if (motor.driver == stepper)
      motor.steps_per_turn = microsteps * robot("full_steps") * robot("gear_ratio");
  }

  void read_stub(const TomlNode& node, const std::optional<ImuWiring>& imu, Stubs& stubs) {
    if (node["volts"].exists()) {
      node.allow_only({"pin", "volts"});
      stubs.voltages.push_back(
          {channel(node.required("pin")), read_number(node["volts"], {0, 5}, 0, unit::volt)});
    } else if (node["pin"].exists()) {
      node.allow_only({"pin", "level", "volts"});
      stubs.levels.push_back({pin(node["pin"]), read_is_high(node.required("level"))});
    } else if (node["i2c"].exists()) {
      stubs.i2c_chips.push_back(read_i2c_stub(node));
      if (imu && imu->address == stubs.i2c_chips.back().address)
        node["i2c"].fail("that is the IMU's address");
    } else if (node["spi"].exists()) {
      node.allow_only({"spi"});
      stubs.spi_reply = read_whole(node["spi"], {0, 255});
    } else {
      node.allow_only({"pin", "i2c", "spi", "serial", "hears", "says"});
      if (node.required("hears").string().empty()) node["hears"].fail("is empty");
      stubs.replies.push_back({read_serial_port(node["serial"], board_.chip->serial_ports_from),
                               node["hears"].string(), node.required("says").string()});
    }
  }

  static Stubs::I2cChip read_i2c_stub(const TomlNode& node) {
    node.allow_only({"i2c", "registers"});
    Stubs::I2cChip chip{read_whole(node["i2c"], {1, 127}), {}};
    for (const TomlNode& entry : node["registers"].entries(256)) {
      const auto& pair = entry.entries(2);
      if (pair.size() != 2) entry.fail("write each as [register, value]");
      chip.registers.emplace_back(read_whole(pair[0], {0, 255}), read_whole(pair[1], {0, 255}));
    }
    return chip;
  }

  double robot(std::string_view key) const { return study_.robot[study_.model->robot.index(key)]; }

  const Board& board_;
  const Study& study_;
  std::map<std::pair<char, int>, const TomlNode*> users_;
};

}  // namespace

Wiring read_wiring(const TomlNode& firmware, const Study& study) {
  const TomlNode& name = firmware["board"];
  if (!name.exists()) {
    for (const std::string_view key : {"imu", "left", "right", "battery", "buttons", "stubs"}) {
      if (firmware[key].exists()) firmware.required("board");
    }
    return {};
  }
  const Board* board = name.blaming([&] { return &board_named(lower_case(name.string())); });
  Wiring wiring = WiringReader(*board, study).read(firmware);
  for (MotorWiring& motor : wiring.motors) {
    if (motor.counts == 0)
      motor.counts = study.robot[study.model->robot.index(KeyRole::encoder_counts)];
  }
  return wiring;
}

}  // namespace trundle
