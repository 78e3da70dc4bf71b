#pragma once

#include <array>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "core/parts/sensing/chip.h"
#include "core/run/outside.h"
#include "core/run/raw_motion.h"
#include "core/run/script.h"

namespace trundle {

/// What a robot's IMU, encoders and battery read before any estimator, with its noise and delay.
class RawSensors {
 public:
  /// The signals that `read` gives, for driven joints so named. The IMU's come first.
  static std::vector<std::string> names(std::span<const std::string> joints);
  static constexpr std::size_t imu_axes = 6;

  explicit RawSensors(const OutsideStart& start);

  /// Once in each physics step.
  void feel(const BodyMotion& motion);
  /// Once in each control period.
  const std::vector<double>& read();

 private:
  static constexpr std::size_t battery = imu_axes;
  static constexpr std::size_t first_wheel = battery + 1;
  /// The accelerometer, the gyro, the battery and the wheels' angles.
  using Sample = std::array<double, first_wheel + 4>;

  void take_figures(const Values& robot);
  void fit_chips();
  /// That many physics steps ago.
  double past(std::size_t signal, double steps) const;

  Model model_;
  Values robot_;
  std::vector<std::uint64_t> seeds_;
  Script script_;  // for its events
  RawMotion motion_;
  Noise<double> noise_;
  std::array<double, imu_axes> noise_sizes_{};  // of the axes that have no chip
  std::vector<ChipAxis<double>> accelerometer_;
  std::vector<ChipGyro<double>> gyro_;
  double counts_per_radian_ = 0;
  double rested_voltage_ = 0;
  double late_steps_ = 0;
  std::size_t steps_per_period_;
  std::deque<Sample> samples_;  // the newest first
  std::vector<double> readings_;
};

}  // namespace trundle
