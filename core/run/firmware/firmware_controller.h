#pragma once

#include "core/run/firmware/command_sender.h"
#include "core/run/firmware/gyro_drift.h"
#include "core/run/firmware/lost_link_watch.h"
#include "core/run/outside.h"

namespace trundle {

/// An emulated microcontroller, wired to a robot's sensors and drivers.
class FirmwareController final : public OutsideController {
 public:
  explicit FirmwareController(const OutsideStart& start);

  void feel(const BodyMotion& motion) override;
  void request(std::span<const NamedSignal> signals, std::span<double> efforts) override;
  std::string_view failure() const override { return failure_; }
  bool is_wired() const override { return true; }
  std::array<DriverInput, 2> run_step() override;
  void sample(std::span<double> row) const override;
  void complete(Outcome& outcome) const override;
  void retune(const Values& controller) override { firmware_.set_all(controller); }

  /// For free drive.
  void type(std::string_view text) { typed_ += text; }
  void press(ButtonPress press) { presses_.push_back(std::move(press)); }

  const FirmwareLog& log() const { return firmware_.log(); }

 private:
  double time() const { return static_cast<double>(steps_) * time_step_; }
  void let_go_at(double pitch);
  emulation::Surroundings surroundings();
  DriverInput input_for(std::size_t side, const emulation::DriverActivity& activity);

  Firmware settings_;
  Wiring wiring_;
  std::vector<SerialMessage> serial_;
  std::vector<ButtonPress> presses_;
  bool has_route_, balances_, must_drive_;
  std::size_t reaction_metric_, first_metric_, first_channel_;
  double time_step_, top_wheel_speed_;
  RawMotion motion_;
  GyroDrift drift_;
  RunningFirmware firmware_;
  CommandSender sender_;
  LostLinkWatch lost_link_;
  double held_at_;
  std::int64_t steps_ = 0;
  std::string typed_, failure_;
  bool has_lost_power_ = false;
  std::array<DriverInput, 2> inputs_{};
  std::array<double, 2> owed_angles_{};  // that steppers have been told to turn, rad
};

class Simulation;
/// Null unless that is its controller.
FirmwareController* firmware_in(const Simulation& simulation);

/// Throws InputError if the study names no firmware, or the user has not agreed to it.
void require_firmware(const Study& study);

}  // namespace trundle
