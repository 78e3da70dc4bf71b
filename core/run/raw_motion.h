#pragma once

#include <array>

#include "core/run/body_motion.h"
#include "core/study/model.h"

namespace trundle {

/// A robot's value for a key that its model may lack.
double key_or(const Model& model, const Values& robot, std::string_view key, double otherwise = 0);

/// Forward, left and up.
using BodyVector = std::array<double, 3>;

/// What an IMU is exposed to, with its biases but before any noise or filter.
struct ImuTruth {
  BodyVector force{};  ///< m/s²; at rest and upright, this is +g upward
  BodyVector rate{};   ///< rad/s
};

/// How one robot's IMU is mounted, and how it errs. A key that its model lacks counts as zero.
struct ImuFigures {
  ImuFigures(const Model& model, const Values& robot);

  /// In the chip's own axes, for a body so tilted that accelerates and turns so, in level axes.
  ImuTruth felt(double pitch, double roll, const BodyVector& acceleration,
                const BodyVector& body_rate) const;

  double gravity;
  double pitch_bias, misalignment;             ///< rad
  double pitch_gyro_bias, yaw_gyro_bias;       ///< rad/s
  double gyro_density, accelerometer_density;  ///< for each √Hz
};

/// Turns a robot's motion into what its IMU and encoders are exposed to.
class RawMotion {
 public:
  RawMotion(const Model& model, const Values& robot, double time_step);

  /// For events.
  void set_figures(const ImuFigures& figures) { figures_ = figures; }
  /// Once in each physics step.
  void feel(const BodyMotion& now);

  const ImuFigures& figures() const { return figures_; }
  const ImuTruth& imu() const { return imu_; }
  /// As a driven wheel's encoder has seen it since the start, before rounding to counts, rad.
  double wheel_angle(std::size_t wheel) const { return angles_.at(wheel); }
  /// That angle's rate, rad/s.
  double wheel_speed(std::size_t wheel) const { return speeds_.at(wheel); }
  const BodyMotion& motion() const { return last_; }

 private:
  void follow_wheels(const BodyMotion& now);
  BodyVector vibration(const BodyMotion& now);

  ImuFigures figures_;
  double time_step_;
  double shaking_;  // m/s² for each (rad/s)² of a wheel
  double gear_ratio_;
  bool has_begun_ = false;
  BodyMotion last_;
  BodyVector velocity_{};
  ImuTruth imu_;
  std::array<double, 4> angles_{}, speeds_{}, rotor_angles_{};
};

}  // namespace trundle
