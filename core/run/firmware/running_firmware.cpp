#include "core/run/firmware/running_firmware.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/math/seed.h"
#include "core/run/consent.h"
#include "core/study/own_code.h"

namespace trundle {
namespace {

StartedFirmwares& shelf_of(const ByType& learnt) {
  return *learnt.get<std::shared_ptr<StartedFirmwares>>();
}

/// All that the hand does, and that the board feels in it.
std::string hand_key(const HandScript& hand, std::span<const ButtonWiring> buttons,
                     const ImuFigures& imu) {
  std::string key =
      fmt::format("{}", std::array{hand.lie, hand.lie_for, hand.lift_for, hand.hold, hand.release,
                                   hand.waits_for_drive ? 1.0 : 0.0, imu.gravity, imu.pitch_bias,
                                   imu.misalignment, imu.pitch_gyro_bias, imu.yaw_gyro_bias});
  for (const auto& [at, text] : hand.serial) key += fmt::format("{} {:?}", at, text);
  for (const auto& [at, duration, name] : hand.presses)
    key += fmt::format("{} {} {:?}", at, duration, name);
  for (const ButtonWiring& button : buttons) key += fmt::format("{:?}", button.name);
  return key;
}

}  // namespace

std::optional<StartedFirmwares::Started> StartedFirmwares::take(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(waiting_, key, &Started::key);
  if (found == waiting_.end()) {
    ++misses_;
    return std::nullopt;
  }
  Started own = std::move(*found);
  waiting_.erase(found);
  return own;
}

void StartedFirmwares::keep(Started started) {
  constexpr std::size_t most = 96;  // each is an idle process
  const std::scoped_lock lock(mutex_);
  waiting_.push_front(std::move(started));
  if (waiting_.size() > most) waiting_.pop_back();
}

std::size_t StartedFirmwares::misses() const {
  const std::scoped_lock lock(mutex_);
  return misses_;
}

RunningFirmware::RunningFirmware(const Study& study, const Values& robot, double time_step,
                                 std::uint64_t seed)
    : learnt_(trusted_code(study)->learnt),
      imu_(*study.model, robot),
      battery_voltage_(robot[study.model->robot.index("battery_voltage")]),
      first_parameter_(study.model->get<OwnCode>().first_parameter),
      log_(time_step, study.table<Firmware>().period) {
  const auto& firmware = study.table<Firmware>();
  const auto& wiring = study.table<Wiring>();
  emulation::Setup setup = make_setup(study, robot);
  std::string key =
      fmt::format("{} {} {} {}", setup_key(setup), hand_key(firmware.start, wiring.buttons, imu_),
                  wiring.battery ? battery_voltage_ : 0, firmware.period);
  started_ = shelf_of(learnt_).take(key);
  if (!started_) {
    setup.image = image();
    started_ = {std::move(key), std::make_unique<Emulator>(setup), log_};
    start_up(firmware.start, wiring.buttons);
    started_->log = log_;
  }
  log_ = started_->log;
  started_->emulator->branch(seed);
  // Again, for a variable that the firmware loads as it starts.
  set_all(study.controller);
}

RunningFirmware::~RunningFirmware() {
  if (!started_->emulator->is_alive()) return;
  try {
    started_->emulator->rewind();
    shelf_of(learnt_).keep(std::move(*started_));
  } catch (const std::exception&) {
    started_.reset();  // the next run starts a fresh one
  }
}

emulation::Setup RunningFirmware::make_setup(const Study& study, const Values& robot) {
  const auto& firmware = study.table<Firmware>();
  const auto& wiring = study.table<Wiring>();
  const bool uses_dmp = wiring.imu && wiring.imu->uses_dmp;
  // Robots whose sensors are alike calibrate alike, whatever their names and scenarios.
  const std::uint64_t seed = derive_seed(
      study.seed,
      fmt::format("{} {} {}", imu_.pitch_bias, imu_.pitch_gyro_bias, imu_.yaw_gyro_bias));
  emulation::Setup setup{std::string(wiring.board->chip->name),
                         {},
                         wiring,
                         log_.time_step,
                         imu_.gyro_density,
                         imu_.accelerometer_density,
                         uses_dmp ? robot[study.model->robot.index(KeyRole::sensor_delay)] : 0,
                         study.model->balances(),
                         seed,
                         {},
                         {}};
  for (const std::string& name : firmware.set)
    set_.push_back(typed_variable(image(), firmware, name));
  set_all(study.controller);
  setup.first_values = std::exchange(writes_, {});
  for (const auto& [name, scale] : firmware.watched) {
    const Variable variable = typed_variable(image(), firmware, name);
    setup.watched.push_back({variable.address, variable.size});
    watched_.emplace_back(*variable.type, scale);
  }
  return setup;
}

void RunningFirmware::start_up(const HandScript& hand, std::span<const ButtonWiring> buttons) {
  const double lifted = hand.lie_for + hand.lift_for;
  do {
    const double time = log_.time();
    const double share = time >= lifted         ? 1
                         : time <= hand.lie_for ? 0
                                                : (time - hand.lie_for) / hand.lift_for;
    emulation::Surroundings surroundings = turning(hand.lie, hand.hold, share, hand.lift_for);
    surroundings.pressed = buttons_down(hand.presses, buttons, time);
    step({.surroundings = surroundings, .typed = serial_due(hand.serial, time, log_.time_step)});
    if (hand.waits_for_drive && log_.has_driven && log_.time() >= lifted) break;
  } while (log_.last.crash.empty() && log_.time() < hand.release);
}

const emulation::Reply& RunningFirmware::step(emulation::Request request) {
  if (!log_.last.crash.empty()) return log_.last;
  request.writes = std::exchange(writes_, {});
  log_.add_typed(request.typed);
  log_.add(started_->emulator->step(request));
  return log_.last;
}

emulation::Surroundings RunningFirmware::held_at(double pitch, double pitch_rate) const {
  const auto [force, rate] = imu_.felt(pitch, 0, {}, {0, pitch_rate, 0});
  return {force, rate, pitch + imu_.pitch_bias, imu_.misalignment, {}, battery_voltage_};
}

emulation::Surroundings RunningFirmware::turning(double from, double to, double share,
                                                 double length) const {
  if (share <= 0 || share >= 1) return held_at(share <= 0 ? from : to);
  const double phase = std::numbers::pi * share;
  return held_at(from + (to - from) * (1 - std::cos(phase)) / 2,
                 (to - from) * std::sin(phase) * std::numbers::pi / (2 * length));
}

void RunningFirmware::set(const Variable& typed, double value) {
  writes_.push_back({typed.address, typed.size, bits_of_value(*typed.type, value)});
}

void RunningFirmware::set_all(const Values& controller) {
  for (std::size_t i = 0; i < set_.size() && first_parameter_ + i < controller.size(); ++i)
    set(set_[i], controller[first_parameter_ + i]);
}

double RunningFirmware::watched(std::size_t signal) const {
  if (signal >= log_.last.watched.size()) return 0;
  const auto [type, scale] = watched_[signal];
  return scale * value_of_bits(type, log_.last.watched[signal]);
}

std::string serial_due(std::span<const SerialMessage> messages, double time, double time_step) {
  std::string text;
  for (const SerialMessage& message : messages) {
    if (std::llround(message.at / time_step) == std::llround(time / time_step))
      text += message.text;
  }
  return text;
}

std::uint32_t buttons_down(std::span<const ButtonPress> presses,
                           std::span<const ButtonWiring> buttons, double time) {
  std::uint32_t down = 0;
  for (const auto& [at, duration, name] : presses) {
    for (std::size_t i = 0; i < buttons.size() && time >= at && time < at + duration; ++i) {
      if (buttons[i].name == name) down |= 1U << i;
    }
  }
  return down;
}

}  // namespace trundle
