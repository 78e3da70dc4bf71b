#include "core/export/firmware/sketch_motors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/export/firmware/avr_interrupts.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

using Driver = MotorWiring::Driver;

constexpr std::array<std::string_view, 2> motor_sides{"left", "right"};

std::string motor_key(std::size_t side) { return fmt::format("firmware.{}", motor_sides.at(side)); }

bool reads_encoder(const MotorWiring& motor) {
  return motor.driver != Driver::stepper && !motor.encoder.empty();
}

double counts_per_turn(const MotorWiring& motor) {
  return motor.driver == Driver::stepper ? motor.steps_per_turn : motor.counts;
}

std::vector<Pin> pwm_pins_of(const MotorWiring& motor) {
  if (motor.driver == Driver::stepper) return {};
  return motor.driver == Driver::two_pwms ? std::vector{motor.in1, motor.in2}
                                          : std::vector{motor.pwm};
}

/// Those that change whenever the encoder counts.
std::span<const Pin> edge_pins(const MotorWiring& motor) {
  if (!reads_encoder(motor)) return {};
  return std::span(motor.encoder).first(motor.is_encoder_xor ? 1 : motor.encoder.size());
}

bool needs_timer(const MotorWiring& motor, const Chip& chip) {
  return motor.driver == Driver::stepper ||
         std::ranges::any_of(edge_pins(motor), [&](Pin pin) { return !pin_interrupt(chip, pin); });
}

/// The rate of the timer that steps the motors, or that polls encoders; zero if none is needed.
double tick_rate_for(const Wiring& wiring, double top_speed) {
  constexpr double cycles_per_tick = 400;  // the least that leaves the controller enough time
  double rate = 0;
  for (std::size_t side = 0; side < 2; ++side) {
    const MotorWiring& motor = wiring.motors.at(side);
    if (!needs_timer(motor, *wiring.board->chip)) continue;
    const bool steps = motor.driver == Driver::stepper;
    // An encoder's edges are uneven, and a wheel can overrun its free speed.
    const double needed =
        (steps ? 1 : 1.5) * counts_per_turn(motor) * top_speed / (2 * std::numbers::pi);
    if (needed > wiring.clock / cycles_per_tick) {
      throw InputError(
          fmt::format("at the free speed this needs {:.0f} interrupts a second, and the board "
                      "manages {:.0f}; {}",
                      needed, wiring.clock / cycles_per_tick,
                      steps ? "use coarser microsteps, or lower robot.free_speed"
                            : "move the encoder to pins that have interrupts"),
          motor_key(side));
    }
    rate = std::max({rate, needed, wiring.clock / (2 * cycles_per_tick)});
  }
  return rate == 0 ? 0 : wiring.clock / std::floor(wiring.clock / rate);
}

/// Names one motor's pins, and sets them up.
class PinList {
 public:
  PinList(const Board& board, std::size_t side) : board_(&board), side_(side) {}

  void output(std::string_view role, Pin pin) {
    setup.push_back(fmt::format("  PIN_OUTPUT({});", define(role, pin)));
  }
  void input(std::string_view role, Pin pin) {
    setup.push_back(fmt::format("  PIN_WRITE({}, HIGH); /* its pull-up */", define(role, pin)));
  }
  void pwm(std::string_view role, Pin pin) {
    const auto number = board_->number_of(pin);
    if (!board_->has_pwm(pin)) {
      throw InputError(
          fmt::format("analogWrite gives no PWM on {}; choose another pin", board_->name_of(pin)),
          motor_key(side_));
    }
    // The cores for a bare chip number its pins in several ways, so MightyCore's name stands in.
    definitions.push_back(fmt::format(
        "#define {}_{} {}", prefix(), role,
        number ? std::to_string(*number) : fmt::format("PIN_P{}{}", pin.port, pin.bit)));
    setup.push_back(fmt::format("  pinMode({}_{}, OUTPUT);", prefix(), role));
  }
  std::string_view prefix() const { return side_ == 0 ? "LEFT" : "RIGHT"; }

  std::vector<std::string> definitions, setup;

 private:
  std::string define(std::string_view role, Pin pin) {
    std::string name = fmt::format("{}_{}", prefix(), role);
    definitions.push_back(
        fmt::format("#define {} {}, {} /* {} */", name, pin.port, pin.bit, board_->name_of(pin)));
    return name;
  }

  const Board* board_;
  std::size_t side_;
};

void describe_driver(const MotorWiring& motor, PinList& pins, CTemplate& c) {
  switch (motor.driver) {
    case Driver::pwm_and_direction:
      c.set("pwm_and_direction");
      pins.pwm("PWM", motor.pwm);
      pins.output("DIRECTION", motor.direction);
      break;
    case Driver::pwm_and_inputs:
      c.set("pwm_and_inputs");
      pins.pwm("PWM", motor.pwm);
      pins.output("IN1", motor.in1);
      pins.output("IN2", motor.in2);
      break;
    case Driver::two_pwms:
      c.set("two_pwms");
      pins.pwm("IN1", motor.in1);
      pins.pwm("IN2", motor.in2);
      break;
    default:
      c.set("stepper");
      pins.output("STEP", motor.step);
      pins.output("DIRECTION", motor.direction);
  }
  if (motor.enable) pins.output("ENABLE", *motor.enable);
  if (motor.disable) pins.output("DISABLE", *motor.disable);
  c.set("enable", motor.enable.has_value());
  c.set("disable", motor.disable.has_value());
  c.word("not", motor.is_inverted ? "!" : "");
  c.word("forward_input", motor.is_inverted ? "IN2" : "IN1");
  c.word("backward_input", motor.is_inverted ? "IN1" : "IN2");
}

std::string motor_code(const Wiring& wiring, std::size_t side, double tick_rate) {
  const MotorWiring& motor = wiring.motors.at(side);
  CTemplate c(Precision::single);
  PinList pins(*wiring.board, side);
  describe_driver(motor, pins, c);
  if (reads_encoder(motor)) {
    c.set("encoder");
    c.set("one_channel", motor.encoder.size() == 1);
    c.set("xor_encoder", motor.is_encoder_xor);
    c.set("inverted_encoder", motor.is_encoder_inverted);
    pins.input("ENCODER_A", motor.encoder.front());
    if (motor.encoder.size() > 1) pins.input("ENCODER_B", motor.encoder.back());
  }
  c.word("side", std::string(motor_sides.at(side)));
  c.word("SIDE", std::string(pins.prefix()));
  c.word("pins", fmt::format("{}", fmt::join(pins.definitions, "\n")));
  c.word("pin_setup", fmt::format("{}", fmt::join(pins.setup, "\n")));
  c.word("angle_per_count", fmt::format("TWO_PI / {}", c.literal(counts_per_turn(motor))));
  c.word("tick_rate", c.literal(tick_rate));
  return c.filled("sketch_motor");
}

AvrInterrupt timer_for(const Wiring& wiring, double tick_rate) {
  std::vector<Pin> taken;
  for (const MotorWiring& motor : wiring.motors)
    std::ranges::copy(pwm_pins_of(motor), std::back_inserter(taken));
  const auto timer = timer_interrupt(*wiring.board->chip, taken, tick_rate);
  if (!timer) {
    throw InputError(
        "the PWM pins leave no timer to poll an encoder with; move it to pins that have interrupts",
        "firmware");
  }
  return *timer;
}

void describe_interrupts(const Wiring& wiring, double tick_rate, CTemplate& c) {
  const Chip& chip = *wiring.board->chip;
  std::map<std::string, std::string> calls;  // by vector, which several pins may share
  std::vector<std::string> enabling;
  for (std::size_t side = 0; side < 2; ++side) {
    const std::string call = fmt::format("  {}_tick();\n", motor_sides.at(side));
    const auto add = [&](const AvrInterrupt& interrupt) {
      std::string& body = calls[interrupt.vector];
      if (!body.ends_with(call)) body += call;
      if (std::ranges::count(enabling, interrupt.enabling) == 0)
        enabling.push_back(interrupt.enabling);
    };
    const MotorWiring& motor = wiring.motors.at(side);
    if (needs_timer(motor, chip)) {
      add(timer_for(wiring, tick_rate));
    } else {
      for (const Pin pin : edge_pins(motor)) add(*pin_interrupt(chip, pin));
    }
  }
  std::string handlers;
  for (const auto& [vector, body] : calls)
    handlers += fmt::format("ISR({}) {{\n{}}}\n", vector, body);
  c.set("interrupts", !calls.empty());
  c.word("handlers", handlers);
  c.word("enabling", fmt::format("{}", fmt::join(enabling, "\n")));
}

}  // namespace

void describe_motors(const Wiring& wiring, double top_speed, CTemplate& c) {
  const double tick_rate = tick_rate_for(wiring, top_speed);
  c.word("left_motor", motor_code(wiring, 0, tick_rate));
  c.word("right_motor", motor_code(wiring, 1, tick_rate));
  describe_interrupts(wiring, tick_rate, c);
}

}  // namespace trundle
