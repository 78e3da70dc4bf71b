#include "core/analysis/firmware/wiring_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/report/words.h"
#include "core/run/consent.h"
#include "core/run/firmware/command_sender.h"
#include "core/run/firmware/diagnosis.h"

namespace trundle {
namespace {

constexpr std::array<std::string_view, 2> side_names{"left", "right"};
constexpr double least_answer = 0.004;  // of full drive

/// What a hand does for a moment after start-up.
struct Trial {
  double tilt = 0;                       ///< rad
  std::array<double, 2> wheel_speeds{};  ///< rad/s
  Twist command{};
};
/// Each side's mean drive, as a share of the most.
using Answer = std::array<double, 2>;

class WiringChecker {
 public:
  explicit WiringChecker(const Study& study)
      : study_(study),
        wiring_(study.table<Wiring>()),
        balances_(study.model->balances()),
        time_step_(1 / robot(KeyRole::physics_rate)),
        top_speed_(study.robot[study.model->robot.index("free_speed")]),
        // A balancer's own integrators would soon saturate it in the hand.
        length_(balances_ ? 0.25 : 0.6) {}

  std::vector<WiringFinding> check() && {
    if (std::ranges::count(wiring_.motors, MotorWiring::Driver::none, &MotorWiring::driver) == 2)
      return {{"motors", false, "Neither has a driver yet. Say which pins they are on."}};
    const double speed = top_speed_ / 4 * robot(KeyRole::wheel_radius);
    const Trial usual{.command = {balances_ ? 0 : speed, 0}};
    const Answer motors = balances_ ? difference({.tilt = 4 * degree}, {.tilt = -4 * degree})
                                    : difference(usual, {.command = {-speed, 0}});
    if (!check_start()) return std::move(findings_);
    if (const std::string weak = weak_pins(*log_, *wiring_.board); !weak.empty())
      say("pin modes", false, as_sentence(weak));
    if (balances_ && log_->gyro.has_ticked() && is_stuck(motors)) return std::move(findings_);
    if (wiring_.imu) check_imu(motors);
    for (std::size_t side = 0; side < 2; ++side) check_motor(side, motors);
    if (std::ranges::min(motors) <= least_answer) return std::move(findings_);
    check_sides(speed);
    for (std::size_t side = 0; side < 2; ++side) check_encoder(side, usual);
    return std::move(findings_);
  }

 private:
  double robot(KeyRole role) const { return study_.robot[study_.model->robot.index(role)]; }
  const Image& image() const { return trusted_code(study_)->learnt.get<Image>(); }
  bool takes_commands() const { return CommandSender(study_, image()).has_a_way(); }
  void say(std::string part, std::optional<bool> is_right, std::string text) {
    findings_.push_back({std::move(part), is_right, std::move(text)});
  }

  Answer answer_to(const Trial& trial) {
    RunningFirmware firmware(study_, study_.robot, time_step_, study_.seed);
    CommandSender sender(study_, firmware.image());
    const double held = study_.table<Firmware>().start.hold;
    const double steps = std::round(length_ / time_step_);
    Answer mean{};
    for (int step = 0; step < steps; ++step) {
      const double time = step * time_step_;
      auto surroundings =
          firmware.turning(held, held + trial.tilt, 2 * time / length_, length_ / 2);
      for (std::size_t side = 0; side < 2; ++side)
        surroundings.wheel_angles.at(side) = trial.wheel_speeds.at(side) * time;
      const auto& reply =
          firmware.step({.surroundings = surroundings,
                         .typed = sender.send(firmware, time, trial.command, trial.command)});
      for (std::size_t side = 0; side < 2; ++side)
        mean.at(side) += drive_of(side, reply.drivers.at(side)) / steps;
    }
    if (!log_ || !log_->has_driven) log_ = firmware.log();
    return mean;
  }

  double drive_of(std::size_t side, const emulation::DriverActivity& activity) const {
    const MotorWiring& motor = wiring_.motors.at(side);
    if (motor.driver != MotorWiring::Driver::stepper) return activity.duty;
    return activity.steps * 2 * std::numbers::pi / (motor.steps_per_turn * time_step_ * top_speed_);
  }

  /// Both have the same noise, so what differs is the firmware's answer.
  Answer difference(const Trial& one, const Trial& other) {
    const Answer first = answer_to(one);
    const Answer second = answer_to(other);
    return {first[0] - second[0], first[1] - second[1]};
  }

  bool check_start() {
    const FirmwareLog& log = *log_;
    // A .hex file does not say which chip it is for.
    const std::string_view doubt =
        image().chip.empty() ? " Check that it was built for firmware.board." : "";
    if (!log.last.crash.empty()) {
      say("start-up", false,
          fmt::format("The firmware {} at {} after power-on.{}", log.last.crash,
                      format_quantity(log.time(), unit::s), doubt));
    } else if (!log.resets.empty()) {
      say("start-up", false,
          fmt::format("The firmware resets: {}.{}", why_reset(log.resets[0].cause), doubt));
    } else if (log.has_driven) {
      say("start-up", true, "The firmware starts, and drives a motor.");
      return true;
    } else if (balances_ || takes_commands()) {
      say("start-up", false, as_sentence(why_idle(log, image(), *wiring_.board)));
    } else {
      say("start-up", std::nullopt,
          "The motors cannot be checked until firmware.command or firmware.follow says how the "
          "firmware is told to drive.");
    }
    return false;
  }

  /// A balancer that has been held for long may have wound itself up to full drive.
  bool is_stuck(const Answer& motors) {
    if (std::max(std::abs(motors[0]), std::abs(motors[1])) > least_answer) return false;
    const Answer held = answer_to({});
    if (std::max(std::abs(held[0]), std::abs(held[1])) < 0.2) return false;
    say("motors", false,
        "They run hard in the hand, however the robot tilts. Hold it nearer to where the firmware "
        "balances, or let go sooner (firmware.start), and check firmware.imu.");
    return true;
  }

  void check_imu(const Answer& motors) {
    const bool is_heeded = std::abs(motors[0]) > least_answer || std::abs(motors[1]) > least_answer;
    if (!log_->gyro.has_ticked()) {
      const auto clauses = unanswered(*log_, *wiring_.board);
      say("IMU", balances_ ? std::optional(false) : std::nullopt,
          fmt::format("The firmware never reads the gyro's axis that {}{}. Check the chip, "
                      "its address, forward and up.",
                      balances_ ? "pitches" : "turns",
                      clauses.empty() ? "" : "; " + clauses.front()));
    } else if (balances_ && !is_heeded && log_->has_noticed(emulation::Notice::Kind::asleep)) {
      say("IMU", false, as_sentence(imu_is_asleep));
    } else if (balances_ && !is_heeded) {
      say("IMU", false,
          "The firmware reads it, but tilting the robot changes nothing. Check forward and up.");
    } else {
      say("IMU", true, "The firmware reads it.");
    }
  }

  void check_motor(std::size_t side, const Answer& motors) {
    const std::string_view name = side_names.at(side);
    const std::string part = fmt::format("{} motor", name);
    const std::string_view test =
        balances_ ? "as the robot tilts forward" : "when told to go forward";
    if (motors.at(side) > least_answer)
      return say(part, true, fmt::format("It rolls forward {}.", test));
    if (motors.at(side) < -least_answer) {
      const bool may_be_imu = balances_ && motors.at(1 - side) < -least_answer;
      return say(
          part, false,
          fmt::format(
              "It is reversed: it rolls backward {}. Change firmware.{}.invert{}.", test, name,
              may_be_imu ? "; or, as both are reversed, the sign of firmware.imu.forward" : ""));
    }
    const std::string strays = stray_pwm(*log_, *wiring_.board);
    say(part, false,
        fmt::format(
            "It seems unconnected: its drive does not change {}.{}", test,
            strays.empty()
                ? ""
                : fmt::format(" The firmware pulses {}, where no motor is wired.", strays)));
  }

  void check_sides(double speed) {
    if (!takes_commands())
      return say("sides", std::nullopt,
                 "Left cannot be told from right until firmware.command or firmware.follow says "
                 "how the firmware is told to turn.");
    const double rate = 2 * speed / robot(KeyRole::track);
    const Answer turn = difference({.command = {0, rate}}, {.command = {0, -rate}});
    if (std::abs(turn[1] - turn[0]) <= least_answer)
      return say("sides", std::nullopt, "A command to turn changes nothing.");
    const bool is_right = turn[1] > turn[0];
    say("sides", is_right,
        is_right ? "It turns left when told to."
                 : "Left and right are swapped: it turns right when told to turn left.");
  }

  void check_encoder(std::size_t side, Trial forward) {
    const MotorWiring& motor = wiring_.motors.at(side);
    if (motor.encoder.empty()) return;
    const std::string part = fmt::format("{} encoder", side_names.at(side));
    const bool has_direction = motor.encoder.size() == 2;
    Trial backward = forward;
    forward.wheel_speeds.at(side) = top_speed_ / 4;
    backward.wheel_speeds.at(side) = has_direction ? -top_speed_ / 4 : 0;
    const Answer change = difference(forward, backward);
    const double own = change.at(side);
    const double other = change.at(1 - side);
    if (std::max(std::abs(own), std::abs(other)) <= least_answer)
      return say(part, false, "It seems unconnected: turning the wheel changes nothing.");
    if (!has_direction)
      return say(part, true, "The firmware counts it. One channel shows no direction.");
    if (!balances_ && std::abs(other) > 2 * std::abs(own))
      return say(part, false,
                 "It is swapped with the other: turning this wheel changes the other's drive.");
    // A rover holds its wheel back. A balancer first drives on, so as to lean back.
    if (balances_ ? own + other < 0 : own > 0)
      return say(part, false,
                 fmt::format("It is reversed: the firmware counts backward as the wheel rolls "
                             "forward. Change firmware.{}.encoder_invert.",
                             side_names.at(side)));
    if (balances_ && own - other > 5 * least_answer)
      return say(part, false,
                 "It seems swapped with the other, or the motors are: the firmware adds to a turn "
                 "that it should resist.");
    say(part, true, "It counts forward as the wheel rolls forward.");
  }

  const Study& study_;
  const Wiring& wiring_;
  bool balances_;
  double time_step_, top_speed_, length_;
  std::optional<FirmwareLog> log_;
  std::vector<WiringFinding> findings_;
};

}  // namespace

std::vector<WiringFinding> check_wiring(const Study& study) { return WiringChecker(study).check(); }

}  // namespace trundle
