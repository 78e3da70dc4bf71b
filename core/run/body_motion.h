#pragma once

#include <array>
#include <optional>

#include "core/parts/joints.h"

namespace trundle {

/// The truth that a robot's sensors feel at one physics step.
struct BodyMotion {
  struct Wheel {
    double speed = 0;             ///< rad/s, relative to the body
    SensedTurn<double> sensed{};  ///< by its encoder, in the last step
  };

  double speed = 0;     ///< m/s, along the heading
  double sideways = 0;  ///< m/s, to the left
  double z = 0;         ///< m
  double pitch = 0, roll = 0, yaw_rate = 0;
  std::optional<double> climb{}, pitch_rate{};  ///< where the mechanics give them
  double imu_above = 0;  ///< m; how far the IMU is above the point that has those speeds

  std::array<Wheel, 4> wheels{};  ///< those that are driven
  std::size_t wheel_count = 0;
  double battery_voltage = 0;
  bool has_power = true;  ///< false in a brown-out
  bool is_stalled = false, has_lost_commands = false;
};

/// For a loop whose robot stands on a floor.
BodyMotion body_motion(const auto& loop) {
  const auto& state = loop.state();
  const auto& actuators = loop.actuators();
  const auto* parts = actuators.parts();
  BodyMotion own{.speed = state.speed,
                 .z = state.z,
                 .pitch = state.pitch,
                 .roll = state.roll,
                 .yaw_rate = state.yaw_rate,
                 .wheel_count = actuators.past() - actuators.first(),
                 .battery_voltage = actuators.voltage()};
  if constexpr (requires { state.sideways; }) own.sideways = state.sideways;
  if constexpr (requires { state.climb; }) {
    own.climb = state.climb;
    own.pitch_rate = state.pitch_rate;
    own.imu_above = loop.sensors().imu_above_com();
  }
  for (std::size_t i = 0; i < own.wheel_count; ++i) {
    own.wheels.at(i).speed = state.wheel_speed[actuators.first() + i];
    if (parts != nullptr) own.wheels.at(i).sensed = parts->sensed(i);
  }
  if (parts == nullptr) return own;
  own.has_power = !parts->faults().is_cut() && !(parts->pack() && parts->pack()->is_down());
  own.is_stalled = parts->faults().is_stalled();
  own.has_lost_commands = parts->faults().has_lost_commands();
  return own;
}

}  // namespace trundle
