#include "core/robots/power/fitting.h"

#include <cmath>
#include <utility>

#include "core/study/input_error.h"

namespace trundle::power {
namespace {

/// A logged torque is the one on the wheel, after all that a drive does to a request.
void bypass_drives(const Schema& schema, Values& robot) {
  for (const std::string_view key :
       {"drive_lag", "torque_deadband", "lost_motion", "motor_mismatch"}) {
    if (const auto index = schema.find(key)) robot[*index] = 0;
  }
  robot[schema.index("motor_scale")] = 1;
  robot[schema.index("motor_model")] = static_cast<double>(MotorModel::simple);
  robot[schema.index("gearbox")] = static_cast<double>(GearboxKind::rigid);
}

}  // namespace

void scale_free_speed(const Schema& schema, Values& robot, double factor) {
  robot[schema.index("free_speed")] *= factor;
  if (field_from<MotorModel>(robot[schema.index("motor_model")]) == MotorModel::electrical)
    robot[schema.index("stall_torque")] /= factor;
}

bool has_steppers(const Schema& schema, const Values& robot) {
  return field_from<DriveKind>(robot[schema.index(KeyRole::drive)]) == DriveKind::stepper;
}

bool is_allowed(const Schema& schema, const Values& robot) {
  for (std::size_t i = 0; i < schema.size(); ++i) {
    if (schema[i].varies != Varies::never && !schema[i].valid.contains(robot[i])) return false;
  }
  return true;
}

DrivenWheels driven_wheels(const Schema& schema, std::vector<DrivenWheels::Wheel> wheels,
                           std::function<MotorLine(const Values&)> line_of) {
  const auto running_at = [schema, line_of = std::move(line_of)](
                              Values robot, double volts, double speed) -> std::optional<Values> {
    if (has_steppers(schema, robot)) return std::nullopt;
    const auto shortfall = [&] {
      const MotorLine line = line_of(robot);
      return speed * line.back_emf / (line.torque_per_volt * (volts - line.lost_volts));
    };
    scale_free_speed(schema, robot, shortfall());
    if (std::abs(shortfall() - 1) < 0.005 && is_allowed(schema, robot)) return robot;
    return std::nullopt;
  };
  return {std::move(wheels),
          [index = schema.index("battery_voltage")](const Values& robot) { return robot[index]; },
          running_at};
}

FitsEfforts fits_efforts(const Schema& schema, std::vector<std::string_view> duty_keys,
                         std::vector<std::string_view> torque_keys) {
  const auto opened = [schema](Values robot, MotorInput effort, std::optional<double> supply) {
    if (has_steppers(schema, robot))
      throw InputError("a stepper takes no duty or torque, so fit it from commands", "drive");
    robot[schema.index(KeyRole::drive)] =
        static_cast<double>(effort == MotorInput::duty ? DriveKind::voltage : DriveKind::torque);
    if (const auto gap = schema.find("drop_height")) robot[*gap] = 0;
    if (effort == MotorInput::torque) bypass_drives(schema, robot);
    if (supply) {
      robot[schema.index("battery_model")] = static_cast<double>(BatteryModel::simple);
      robot[schema.index("battery_voltage")] = *supply;
      robot[schema.index("battery_resistance")] = 0;
    }
    return robot;
  };
  return {std::move(duty_keys), std::move(torque_keys), opened};
}

}  // namespace trundle::power
