#include "core/run/raw_motion.h"

#include <cmath>

namespace trundle {
namespace {

/// The same vector, in axes that are pitched forward and then rolled.
BodyVector in_tilted_axes(const BodyVector& level, double pitch, double roll) {
  const auto [forward, left, up] = level;
  const double raised = forward * std::sin(pitch) + up * std::cos(pitch);
  return {forward * std::cos(pitch) - up * std::sin(pitch),
          left * std::cos(roll) + raised * std::sin(roll),
          raised * std::cos(roll) - left * std::sin(roll)};
}

}  // namespace

double key_or(const Model& model, const Values& robot, std::string_view key, double otherwise) {
  const auto index = model.robot.find(key);
  return index ? robot[*index] : otherwise;
}

ImuFigures::ImuFigures(const Model& model, const Values& robot)
    : gravity(key_or(model, robot, "gravity", 9.81)),
      pitch_bias(key_or(model, robot, "pitch_bias")),
      misalignment(key_or(model, robot, "imu_misalignment")),
      pitch_gyro_bias(key_or(model, robot, "pitch_gyro_bias")),
      yaw_gyro_bias(key_or(model, robot, "gyro_bias")),
      gyro_density(key_or(model, robot, "gyro_density")),
      accelerometer_density(key_or(model, robot, "accelerometer_density")) {}

ImuTruth ImuFigures::felt(double pitch, double roll, const BodyVector& acceleration,
                          const BodyVector& body_rate) const {
  const BodyVector force{acceleration[0], acceleration[1], acceleration[2] + gravity};
  ImuTruth own{in_tilted_axes(force, pitch + pitch_bias, roll + misalignment),
               in_tilted_axes(body_rate, pitch + pitch_bias, roll + misalignment)};
  own.rate[1] += pitch_gyro_bias;
  own.rate[2] += yaw_gyro_bias;
  return own;
}

RawMotion::RawMotion(const Model& model, const Values& robot, double time_step)
    : figures_(model, robot),
      time_step_(time_step),
      shaking_(key_or(model, robot, "vibration") /
               std::pow(key_or(model, robot, "free_speed", 1), 2)),
      gear_ratio_(key_or(model, robot, "gear_ratio", 1)) {}

void RawMotion::feel(const BodyMotion& now) {
  if (!has_begun_) last_ = now;
  const double pitch_rate = now.pitch_rate.value_or((now.pitch - last_.pitch) / time_step_);
  const double roll_rate = (now.roll - last_.roll) / time_step_;
  const double climb = now.climb.value_or((now.z - last_.z) / time_step_);
  const double swing = now.imu_above * pitch_rate;
  const BodyVector velocity{now.speed + swing * std::cos(now.pitch), now.sideways,
                            climb - swing * std::sin(now.pitch)};
  if (!has_begun_) velocity_ = velocity;
  // The level axes turn with the heading.
  const BodyVector acceleration{
      (velocity[0] - velocity_[0]) / time_step_ - now.yaw_rate * velocity[1],
      (velocity[1] - velocity_[1]) / time_step_ + now.yaw_rate * velocity[0],
      (velocity[2] - velocity_[2]) / time_step_};
  imu_ = figures_.felt(now.pitch, now.roll, acceleration,
                       {roll_rate * std::cos(now.pitch), pitch_rate,
                        now.yaw_rate - roll_rate * std::sin(now.pitch)});
  const BodyVector shake = vibration(now);
  for (std::size_t axis = 0; axis < shake.size(); ++axis) imu_.force.at(axis) += shake.at(axis);
  follow_wheels(now);
  velocity_ = velocity;
  last_ = now;
  has_begun_ = true;
}

void RawMotion::follow_wheels(const BodyMotion& now) {
  for (std::size_t i = 0; i < now.wheel_count; ++i) {
    const auto& [speed, sensed] = now.wheels.at(i);
    const double turn =
        sensed.is_joints ? (speed + last_.wheels.at(i).speed) * time_step_ / 2 : sensed.angle;
    if (has_begun_) angles_.at(i) += turn;
    speeds_.at(i) = sensed.is_joints ? speed : turn / time_step_;
  }
}

BodyVector RawMotion::vibration(const BodyMotion& now) {
  BodyVector shake{};
  for (std::size_t i = 0; i < now.wheel_count && shaking_ > 0; ++i) {
    const double speed = now.wheels.at(i).speed;
    const double angle = rotor_angles_.at(i) += speed * gear_ratio_ * time_step_;
    shake[0] += shaking_ * speed * speed * std::sin(angle);
    shake[2] += shaking_ * speed * speed * std::cos(angle);
  }
  return shake;
}

}  // namespace trundle
