#include "core/run/firmware/firmware_controller.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/run/consent.h"
#include "core/run/engine.h"
#include "core/run/firmware/diagnosis.h"
#include "core/run/firmware/loading.h"
#include "core/study/firmware/metrics.h"
#include "core/study/input_error.h"
#include "core/study/own_code.h"

namespace trundle {

FirmwareController::FirmwareController(const OutsideStart& start)
    : settings_(start.study.table<Firmware>()),
      wiring_(start.study.table<Wiring>()),
      serial_(start.scenario.serial),
      presses_(start.scenario.presses),
      has_route_(start.scenario.route != nullptr),
      balances_(start.study.model->balances()),
      must_drive_(balances_ || has_route_ || start.scenario.has_command()),
      reaction_metric_(start.study.model->metric_index("fault_reaction_ms")),
      first_metric_(start.study.model->get<FirmwareMetrics>().first),
      first_channel_(start.study.model->get<OwnCode>().first_channel),
      time_step_(start.time_step),
      top_wheel_speed_(start.crew.robots[0][start.study.model->robot.index("free_speed")]),
      motion_(*start.study.model, start.crew.robots[0], time_step_),
      drift_(*start.study.model, start.crew.robots[0], time_step_, start.crew.seeds[0]),
      firmware_(start.study, start.crew.robots[0], time_step_, start.crew.seeds[0]),
      sender_(start.study, firmware_.image()),
      held_at_(settings_.start.hold) {
  if (const auto pitch = start.study.model->start.find(KeyRole::pitch))
    let_go_at(start.scenario.start[*pitch]);
}

void FirmwareController::feel(const BodyMotion& motion) {
  if (steps_ == 0) let_go_at(motion.pitch);  // which a trim or a slope adds to
  motion_.feel(motion);
  lost_link_.see(motion, time_step_);
}

/// Start-up is shared by all of a robot's scenarios, so only now does the hand tip it to this
/// one's.
void FirmwareController::let_go_at(double pitch) {
  constexpr double tipping = 0.1;  // s
  const double held = std::exchange(held_at_, pitch);
  const auto steps = std::abs(pitch - held) < 1e-6 ? 0 : std::llround(tipping / time_step_);
  for (std::int64_t i = 0; i < steps; ++i) {
    const double share = (static_cast<double>(i) + 0.5) / static_cast<double>(steps);
    firmware_.step({.surroundings = firmware_.turning(held, pitch, share, tipping)});
  }
  firmware_.log().release(balances_);
  if (!log().last.crash.empty()) failure_ = log().last.crash + " before its release";
}

void FirmwareController::request(std::span<const NamedSignal> signals,
                                 std::span<double> /*efforts*/) {
  if (motion_.motion().has_lost_commands || !sender_.has_a_way()) return;
  const Twist ramped{signal_value(signals, "command_speed"),
                     signal_value(signals, "command_turn_rate")};
  const Twist asked{signal_value(signals, "asked_speed"), signal_value(signals, "asked_turn_rate")};
  typed_ += sender_.send(firmware_, time(), ramped, has_route_ ? ramped : asked);
}

emulation::Surroundings FirmwareController::surroundings() {
  const BodyMotion& body = motion_.motion();
  emulation::Surroundings own{motion_.imu().force,
                              drift_.added_to(motion_.imu().rate),
                              body.pitch + motion_.figures().pitch_bias,
                              body.roll + motion_.figures().misalignment,
                              {},
                              body.battery_voltage,
                              buttons_down(presses_, wiring_.buttons, time())};
  // The first left and right wheels carry the encoders.
  for (std::size_t side = 0; side < own.wheel_angles.size(); ++side)
    own.wheel_angles.at(side) = motion_.wheel_angle(side) + motion_.wheel_speed(side) * time_step_;
  return own;
}

std::array<DriverInput, 2> FirmwareController::run_step() {
  const BodyMotion& body = motion_.motion();
  typed_ += serial_due(serial_, time(), time_step_);
  if (!body.has_power) {
    if (!std::exchange(has_lost_power_, true))
      firmware_.log().add_reset(emulation::ResetCause::power_loss);
    inputs_.fill({0, true});
    typed_.clear();
  }
  if (!body.has_power || body.is_stalled) {
    firmware_.log().skip_step();
  } else {
    const emulation::Reply& reply =
        firmware_.step({.surroundings = surroundings(),
                        .follows_power_loss = std::exchange(has_lost_power_, false),
                        .typed = std::exchange(typed_, {})});
    if (failure_.empty()) failure_ = reply.crash;
    inputs_ = {input_for(0, reply.drivers[0]), input_for(1, reply.drivers[1])};
  }
  ++steps_;
  return inputs_;
}

DriverInput FirmwareController::input_for(std::size_t side,
                                          const emulation::DriverActivity& activity) {
  const MotorWiring& motor = wiring_.motors.at(side);
  const bool is_open = activity.open_share > 0.5;
  if (motor.driver != MotorWiring::Driver::stepper) return {activity.duty, is_open};
  // A drive takes no more than its top speed, so one coarse pulse may be spread over a few steps.
  const double pulse = 2 * std::numbers::pi / motor.steps_per_turn;
  const double reach = top_wheel_speed_ * time_step_;
  double& owed = owed_angles_.at(side);
  owed = std::clamp(owed + activity.steps * pulse, -reach - 2 * pulse, reach + 2 * pulse);
  const double turn = std::clamp(owed, -reach, reach);
  owed -= turn;
  return {turn / time_step_, is_open};
}

void FirmwareController::sample(std::span<double> row) const {
  for (std::size_t i = 0; i < settings_.watched.size(); ++i) {
    // A row that is not finite would be dropped, and the truth in it too.
    const double value = firmware_.watched(i);
    row[first_channel_ + i] = std::isfinite(value) ? value : 0;
  }
}

void FirmwareController::complete(Outcome& outcome) const {
  namespace metric = firmware_metric;
  const FirmwareLog& seen = log();
  const LoopTimer& loop = seen.loop();
  const bool is_idle = must_drive_ && !seen.has_driven;
  outcome.metrics.resize(first_metric_ + metric::count);
  const auto own = std::span(outcome.metrics).subspan(first_metric_);
  own[metric::resets].value = static_cast<double>(seen.reset_count);
  own[metric::overruns] = {1.0 * loop.overruns(), loop.first_overrun() - seen.released_at};
  own[metric::never_started].value = is_idle ? 1 : 0;
  own[metric::loop_period].value = loop.mean();
  own[metric::loop_jitter].value = loop.deviation();
  own[metric::longest_loop].value = loop.longest();
  own[metric::free_stack].value = seen.least_stack;
  own[metric::i2c_load].value = seen.i2c_time / std::max(time(), time_step_);

  if (const auto wait = lost_link_.longest_wait()) {
    double& reaction = outcome.metrics[reaction_metric_].value;
    reaction = std::fmax(reaction, *wait);
  }

  const auto remark = [&](std::size_t on, std::string text) {
    outcome.remarks.push_back({first_metric_ + on, std::move(text)});
  };
  if (!seen.resets.empty()) {
    const auto [at, cause] = seen.resets.front();
    if (at >= seen.released_at) own[metric::resets].time = at - seen.released_at;
    remark(metric::resets, std::string(why_reset(cause)));
  }
  if (loop.overruns() > 0)
    remark(metric::overruns, why_overrun(seen, firmware_.image(), settings_.period));
  if (is_idle) remark(metric::never_started, why_idle(seen, firmware_.image(), *wiring_.board));
}

FirmwareController* firmware_in(const Simulation& simulation) {
  return dynamic_cast<FirmwareController*>(simulation.outside());
}

void require_firmware(const Study& study) {
  const std::string& file = study.table<Firmware>().file;
  if (file.empty() || study.controller_type() != "firmware")
    throw InputError(
        "no firmware is loaded; choose one on the Firmware page (--firmware FILE in a terminal)",
        "controller.type", study.source.name);
  if (awaits_consent(study))
    throw InputError(
        fmt::format(
            "{} is code, and runs only if you agree to it (--firmware agrees, in a terminal)",
            file),
        "firmware.file", study.source.name);
  if (needs_compiling_again(study))
    throw InputError(
        "the sketch was compiled for another board, clock or settings; press Reload on the "
        "Firmware page");
  const Chip& chip = *study.table<Wiring>().board->chip;
  const auto& image = trusted_code(study)->learnt.get<Image>();
  if (!image.chip.empty() && image.chip != chip.name && image.chip + "p" != chip.name)
    throw InputError(fmt::format("this board has an {}, but {} was built for an {}", chip.name,
                                 file, image.chip),
                     "firmware.board", study.source.name);
  if (image.flash.size() > chip.flash_bytes)
    throw InputError(fmt::format("its {} has {} bytes of flash, but {} needs {}", chip.name,
                                 chip.flash_bytes, file, image.flash.size()),
                     "firmware.board", study.source.name);
}

}  // namespace trundle
