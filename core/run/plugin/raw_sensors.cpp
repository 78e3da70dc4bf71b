#include "core/run/plugin/raw_sensors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace trundle {
namespace {

/// A part's record, from the keys that it shares with the robot.
template <class Keys>
Keys part_of(const Model& model, const Values& robot) {
  Values own;
  for (const Parameter& key : schema_of<Keys>().parameters)
    own.push_back(key_or(model, robot, key.key));
  return record_from<Keys>(own);
}

}  // namespace

std::vector<std::string> RawSensors::names(std::span<const std::string> joints) {
  std::vector<std::string> all{"accelerometer_x", "accelerometer_y", "accelerometer_z", "gyro_x",
                               "gyro_y",          "gyro_z",          "battery_voltage"};
  for (const std::string& joint : joints)
    all.insert(all.end(), {joint + "_encoder_counts", joint + "_encoder_angle"});
  return all;
}

RawSensors::RawSensors(const OutsideStart& start)
    : model_(*start.study.model),
      robot_(start.crew.robots.front()),
      seeds_(start.crew.seeds),
      script_(start.scenario, 1 / start.time_step, 1 / start.control_period),
      motion_(model_, robot_, start.time_step),
      noise_(seeds_, "raw signals"),
      counts_per_radian_(key_or(model_, robot_, "encoder_counts") / (2 * std::numbers::pi)),
      late_steps_(key_or(model_, robot_, "sensor_delay") / start.time_step),
      steps_per_period_(
          static_cast<std::size_t>(std::llround(start.control_period / start.time_step))) {
  take_figures(robot_);
}

void RawSensors::take_figures(const Values& robot) {
  const auto figure = [&](std::string_view key) { return key_or(model_, robot, key); };
  // A balancer and a wheeled robot name their gyros' noise differently.
  const double force = figure("accelerometer_noise");
  const double tilting = figure("rate_noise") + figure("gyro_noise");
  noise_sizes_ = {force,   force,   force,
                  tilting, tilting, figure("heading_noise") + figure("gyro_noise")};
  rested_voltage_ = figure("battery_voltage");
  motion_.set_figures(ImuFigures(model_, robot));
}

/// Their filters start from what they first feel.
void RawSensors::fit_chips() {
  const std::size_t imu = model_.robot.index("imu");
  if (model_.robot[imu].name_of(robot_[imu]) != "chip") return;
  const auto gyro = part_of<GyroKeys<double>>(model_, robot_);
  const auto accelerometer = part_of<AccelerometerKeys<double>>(model_, robot_).accelerometer;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    gyro_.emplace_back(gyro, script_.time_step(), motion_.imu().rate.at(axis), seeds_,
                       fmt::format("raw gyro {}", axis));
    if (accelerometer.range == 0) continue;
    accelerometer_.emplace_back(accelerometer, gyro.imu_rate, script_.time_step(),
                                motion_.imu().force.at(axis),
                                Noise<double>(seeds_, fmt::format("raw accelerometer {}", axis)));
  }
}

void RawSensors::feel(const BodyMotion& motion) {
  if (script_.robot_changes()) take_figures(script_.robots_now({robot_}).front());
  script_.tick();
  motion_.feel(motion);
  if (samples_.empty()) fit_chips();

  Sample now{};
  std::ranges::copy(motion_.imu().force, now.begin());
  std::ranges::copy(motion_.imu().rate, now.begin() + 3);
  for (std::size_t axis = 0; axis < accelerometer_.size(); ++axis) {
    accelerometer_[axis].follow(now.at(axis));
    now.at(axis) = accelerometer_[axis].reading();
  }
  for (std::size_t axis = 0; axis < gyro_.size(); ++axis) {
    gyro_[axis].follow(now.at(3 + axis));
    now.at(3 + axis) = gyro_[axis].reading();
  }
  // The textbook's differential drive has no battery.
  const bool has_battery = motion.battery_voltage != 0 || !motion.has_power;
  now[battery] = has_battery ? motion.battery_voltage : rested_voltage_;
  for (std::size_t i = 0; i < motion.wheel_count; ++i)
    now.at(first_wheel + i) = motion_.wheel_angle(i);
  samples_.push_front(now);
  if (samples_.size() > static_cast<std::size_t>(late_steps_) + steps_per_period_ + 2)
    samples_.pop_back();
}

double RawSensors::past(std::size_t signal, double steps) const {
  const auto whole = static_cast<std::size_t>(steps);
  const auto at = [&](std::size_t age) {
    return samples_[std::min(age, samples_.size() - 1)].at(signal);
  };
  return std::lerp(at(whole), at(whole + 1), steps - static_cast<double>(whole));
}

const std::vector<double>& RawSensors::read() {
  readings_.clear();
  for (std::size_t axis = 0; axis < imu_axes; ++axis) {
    const bool is_gyro = axis >= 3;
    const bool has_chip = is_gyro ? !gyro_.empty() : !accelerometer_.empty();
    // With no chip to filter it, an accelerometer gives its mean over the period.
    const std::size_t steps = is_gyro || has_chip ? 1 : steps_per_period_;
    double sum = 0;
    for (std::size_t age = 0; age < steps; ++age)
      sum += past(axis, late_steps_ + static_cast<double>(age));
    readings_.push_back(sum / static_cast<double>(steps) +
                        (has_chip ? 0 : noise_sizes_.at(axis) * noise_.next()));
  }
  readings_.push_back(past(battery, 0));
  for (std::size_t i = 0; i < motion_.motion().wheel_count; ++i) {
    const double counts = std::round(past(first_wheel + i, late_steps_) * counts_per_radian_);
    readings_.insert(readings_.end(), {counts, counts / counts_per_radian_});
  }
  return readings_;
}

}  // namespace trundle
