#pragma once

#include <functional>

#include "core/parts/power/power_keys.h"
#include "core/study/fitting.h"
#include "core/study/model.h"

namespace trundle::power {

/// A motor that drives, as torque = torque_per_volt·(V − lost_volts) − back_emf·ω.
struct MotorLine {
  double torque_per_volt = 0;
  double back_emf = 0;
  double lost_volts = 0;  ///< to its deadbands and its own friction
};

/// Of the mean of a robot's motors, which are not steppers.
MotorLine motor_line(auto robot) {
  const double lost =
      robot.drive == DriveKind::voltage ? robot.duty_deadband * robot.battery_voltage : 0;
  robot.drive = DriveKind::voltage;
  robot.motor_mismatch = 0;
  if (!robot.is_electrical()) {
    const DriveFigures<double> own = robot.drive_on(0);
    return {own.motor.torque_per_volt, own.motor.back_emf,
            lost + own.deadband / own.motor.torque_per_volt};
  }
  const auto own = windings_of(robot, robot.motor_scale).with_friction(robot.bridge.gear_friction);
  const double resistance = own.resistance + robot.bridge.bridge_resistance;
  return {own.torque_constant / resistance, own.torque_constant * own.emf / resistance,
          lost + resistance * own.free_current};
}

/// Multiplies the free speed. An electrical motor changes as if by its gears, since its torque for
/// each ampere is bound to its back-EMF.
void scale_free_speed(const Schema& schema, Values& robot, double factor);
bool has_steppers(const Schema& schema, const Values& robot);
/// Whether each value lies within what its key allows.
bool is_allowed(const Schema& schema, const Values& robot);

/// For a robot with that schema, which has the keys of PowerKeys.
DrivenWheels driven_wheels(const Schema& schema, std::vector<DrivenWheels::Wheel> wheels,
                           std::function<MotorLine(const Values&)> line_of);
FitsEfforts fits_efforts(const Schema& schema, std::vector<std::string_view> duty_keys,
                         std::vector<std::string_view> torque_keys);

}  // namespace trundle::power
