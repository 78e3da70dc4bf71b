#include "core/export/firmware/arduino_sketch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "core/control/control_period.h"
#include "core/export/firmware/c_laws.h"
#include "core/export/firmware/sketch_imu.h"
#include "core/export/firmware/sketch_motors.h"
#include "core/files/files.h"
#include "core/robots/wheeled/layout.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

/// The side of each wheel, where 0 is left.
std::vector<std::size_t> wheel_sides(const Model& model) {
  if (!model.has<wheeled::Layout>()) return {0, 1};
  std::vector<std::size_t> sides;
  for (const wheeled::Mount& mount : model.get<wheeled::Layout>().wheels)
    sides.push_back(mount.side());
  return sides;
}

void require_two_motors(const Model& model, const CTemplate& c) {
  const bool is_sided = model.has<wheeled::Layout>() && !c.has("steers") && !c.has("holonomic");
  if (is_sided || (c.has("balances") && !c.has("legs"))) return;
  throw InputError(
      fmt::format("a sketch is written for a balancer, diff-drive, skid-steer or "
                  "tracked base, and not for a {}; --format c gives its controller",
                  model.name));
}

void require_drives(const Wiring& wiring, const CTemplate& c) {
  for (const MotorWiring& motor : wiring.motors) {
    if (motor.driver == MotorWiring::Driver::none)
      throw InputError("a sketch needs the pins of a left and a right motor", "firmware");
    if (motor.driver == MotorWiring::Driver::stepper) {
      if (c.has("stepper_drive")) continue;
      throw InputError("the wiring has steppers, so set this to \"stepper\"", "robot.drive");
    }
    if (!c.has("voltage_drive")) {
      throw InputError(
          "the wiring has H-bridges, which take a duty; set this to \"voltage\", and qualify that",
          "robot.drive");
    }
  }
}

bool needs_encoders(const Study& study, const CTemplate& c) {
  if (!c.has("balances")) return !c.has("kinematic");
  const auto is_on = [&](std::string_view key) {
    return study.controller[study.model->controller.index(key)] != 0;
  };
  return c.has("observer") ||
         (c.has("cascade") ? is_on("speed_kp") || is_on("speed_ki")
                           : is_on("k_distance") || is_on("k_speed") || is_on("k_integral"));
}

void require_sensors(const Study& study, const Wiring& wiring, const CTemplate& c) {
  if (c.has("true_feedback")) {
    throw InputError(
        R"(no sensor gives the true motion; set this to "encoders" or "encoders+gyro")",
        "controller.feedback");
  }
  if ((c.has("balances") || c.has("gyro")) && !wiring.imu)
    throw InputError("this controller needs an IMU, and none is wired", "firmware.imu");
  const auto is_blind = [](const MotorWiring& motor) {
    return motor.driver != MotorWiring::Driver::stepper && motor.encoder.empty();
  };
  if (std::ranges::any_of(wiring.motors, is_blind) && needs_encoders(study, c)) {
    throw InputError(fmt::format("this controller needs an encoder on each motor; wire them, or {}",
                                 c.has("balances") ? "set its gains on speed and distance to zero"
                                                   : "set controller.type to \"kinematic\""),
                     "firmware");
  }
}

void describe_sides(const Model& model, CTemplate& c) {
  const std::vector<std::size_t> sides = wheel_sides(model);
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < sides.size(); ++i)
    lines.push_back(
        fmt::format("  readings.wheel_turn[{}] = {};", i, sides[i] == 0 ? "left" : "right"));
  c.word("wheel_readings", fmt::format("{}", fmt::join(lines, "\n")));
  c.word("left_effort", std::to_string(std::ranges::find(sides, 0U) - sides.begin()));
  c.word("right_effort", std::to_string(std::ranges::find(sides, 1U) - sides.begin()));
}

void describe_board(const Study& study, const Wiring& wiring, CTemplate& c) {
  const Schema& keys = study.model->robot;
  c.word("board", std::string(wiring.board->name));
  c.word("megahertz", fmt::format("{:g}", wiring.clock / 1e6));
  c.word("serial",
         wiring.serial_port <= 0 ? "Serial" : fmt::format("Serial{}", wiring.serial_port));
  c.word("period_us", fmt::format("{:.0f}", 1e6 * control_period_of(keys, study.robot)));
  c.figure("fall_angle", study.robot[keys.index("fall_angle")], "rad; past this, the motors stop");
  c.figure("restart_lean", 5 * degree, "rad; after a fall, it starts again within this of trim");
  c.gain("wheel_response_time", 0.05,
         "s that a wheel takes to follow its duty, from which one channel gets its direction");
  describe_sides(*study.model, c);
  describe_motors(wiring, study.robot[keys.index("free_speed")], c);
  if (c.has("balances") || c.has("gyro")) describe_imu(study, *wiring.imu, c);
}

std::string sketch_text(const Study& study) {
  CTemplate c(Precision::single);
  c.set("fuses");  // the wired chips give no ready estimate, whatever robot.imu says
  const std::string_view law = describe_controller(study, c);
  require_two_motors(*study.model, c);
  const auto& wiring = study.table<Wiring>();
  if (wiring.board == nullptr) {
    throw InputError(
        "a sketch needs the robot's wiring; add a [firmware] table with the board and its pins, as "
        "hobby-balancer and hobby-rover have",
        "firmware");
  }
  require_drives(wiring, c);
  require_sensors(study, wiring, c);
  describe_board(study, wiring, c);
  c.word("controller", c.filled(law));
  c.word("numbers", "");
  c.word("numbers", c.declarations(c.filled("sketch_file"), true));
  return c.filled("sketch_file") + '\n';
}

}  // namespace

std::string arduino_sketch(const Study& study) {
  try {
    return sketch_text(study);
  } catch (const InputError& error) {
    if (!error.place().empty()) throw;
    throw error.within(study.source.name);
  }
}

std::string sketch_path(const Study& study) {
  constexpr std::size_t longest = 63;
  std::string name = path_text(path_from(study.source.name).stem()).substr(0, longest);
  std::ranges::replace_if(
      name, [](unsigned char each) { return each > '~' || std::isalnum(each) == 0; }, '_');
  name.erase(0, name.find_first_not_of('_'));
  return fmt::format("{0}/{0}.ino", name.empty() ? "robot" : name);
}

}  // namespace trundle
