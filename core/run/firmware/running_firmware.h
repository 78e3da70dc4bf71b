#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "core/run/firmware/emulator.h"
#include "core/run/firmware/firmware_log.h"
#include "core/run/raw_motion.h"
#include "core/study/study.h"

namespace trundle {

/// Emulators that have been through a robot's start-up, and wait for its next run.
class StartedFirmwares {
 public:
  struct Started {
    std::string key;  ///< all that its start-up depended on
    std::unique_ptr<Emulator> emulator;
    FirmwareLog log;
  };

  std::optional<Started> take(const std::string& key);
  void keep(Started started);
  /// How often one was asked for, and was not there.
  std::size_t misses() const;

 private:
  mutable std::mutex mutex_;
  std::list<Started> waiting_;
  std::size_t misses_ = 0;
};

/// A study's firmware on one robot, from the moment when the hand that holds it is ready to let go.
class RunningFirmware {
 public:
  /// The user must have agreed to the firmware.
  RunningFirmware(const Study& study, const Values& robot, double time_step, std::uint64_t seed);
  ~RunningFirmware();
  RunningFirmware(const RunningFirmware&) = delete;
  RunningFirmware& operator=(const RunningFirmware&) = delete;

  /// One step. After a crash it does nothing.
  const emulation::Reply& step(emulation::Request request);
  /// What the board feels in a hand, with its wheels still.
  emulation::Surroundings held_at(double pitch, double pitch_rate = 0) const;
  /// The same, `share` of the way through a smooth turn that takes `length` seconds.
  emulation::Surroundings turning(double from, double to, double share, double length) const;

  /// Writes it before the next step.
  void set(const Variable& typed, double value);
  /// Writes the study's own variables likewise, from Study::controller.
  void set_all(const Values& controller);

  const Image& image() const { return *learnt_.find<Image>(); }
  FirmwareLog& log() { return log_; }
  const FirmwareLog& log() const { return log_; }
  /// In SI, where the study gives a scale.
  double watched(std::size_t signal) const;

 private:
  emulation::Setup make_setup(const Study& study, const Values& robot);
  void start_up(const HandScript& hand, std::span<const ButtonWiring> buttons);

  ByType learnt_;
  ImuFigures imu_;
  double battery_voltage_;
  std::size_t first_parameter_;
  std::vector<Variable> set_;
  std::vector<std::pair<VariableType, double>> watched_;  // each with its scale
  std::vector<emulation::MemoryWrite> writes_;
  FirmwareLog log_;
  std::optional<StartedFirmwares::Started> started_;
};

/// What falls due in the step that begins at `time`.
std::string serial_due(std::span<const SerialMessage> messages, double time, double time_step);
/// A bit for each button.
std::uint32_t buttons_down(std::span<const ButtonPress> presses,
                           std::span<const ButtonWiring> buttons, double time);

}  // namespace trundle
