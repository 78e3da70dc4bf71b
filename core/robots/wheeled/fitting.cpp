#include "core/robots/wheeled/fitting.h"

#include <algorithm>
#include <cmath>

#include "core/robots/power/fitting.h"
#include "core/robots/wheeled/body.h"
#include "core/robots/wheeled/model.h"
#include "core/study/capabilities.h"

namespace trundle::wheeled {
namespace {

/// A robot that drives straight ahead, in volts at its motors.
struct StraightDrive {
  StraightDrive(const Layout& layout, const Values& robot) {
    const auto p = record_from(robot, Parameters<double>::blank(layout));
    const Body body(parameters_from(layout, robot));
    const double radius = p.wheel_radius;
    line = power::motor_line(p);
    const auto motors = std::ranges::count(layout.wheels, true, &Mount::is_driven);
    const double volts_a_newton = radius / (static_cast<double>(motors) * line.torque_per_volt);
    double moved = body.mass;
    for (const double inertia : body.wheel_inertia) moved += inertia / (radius * radius);
    of_weight = body.weight * volts_a_newton;
    of_back_emf = line.back_emf / line.torque_per_volt / radius;
    constants = {line.lost_volts + p.rolling_resistance * of_weight,
                 of_back_emf + p.linear_damping * body.mass * volts_a_newton,
                 moved * volts_a_newton};
  }

  power::MotorLine line;
  double of_weight = 0;    ///< V that would push with the robot's weight
  double of_back_emf = 0;  ///< the motors' own part of Kv
  DriveConstants constants;
};

/// Moves one robot's keys towards some constants. The mass stays, since it is easily weighed.
class DriveMatcher {
 public:
  DriveMatcher(const Layout& layout, const Schema& schema, Values robot)
      : layout_(&layout),
        schema_(&schema),
        robot_(std::move(robot)),
        is_electrical_(field_from<MotorModel>(key("motor_model")) == MotorModel::electrical) {}

  std::optional<Values> match(DriveConstants wanted, double push) {
    wanted.ks = std::max(wanted.ks, 0.0);
    const double limit = key("max_torque");
    // An electrical motor's keys each move more than one constant.
    for (int round = 0; round < 40; ++round) {
      match_ka(wanted.ka);
      match_kv(wanted.kv);
      match_ks(wanted.ks);
    }
    make_room(push, limit);
    const DriveConstants got = now().constants;
    const bool obeys = std::abs(got.ka / wanted.ka - 1) < 0.005 &&
                       std::abs(got.kv / wanted.kv - 1) < 0.005 &&
                       std::abs(got.ks - wanted.ks) < 0.005;
    if (obeys && power::is_allowed(*schema_, robot_)) return robot_;
    return std::nullopt;
  }

 private:
  double& key(std::string_view name) { return robot_[schema_->index(name)]; }
  StraightDrive now() const { return {*layout_, robot_}; }

  void match_ka(double ka) {
    const double stronger = now().constants.ka / ka;
    key(is_electrical_ ? "stall_torque" : "max_torque") *= stronger;
    if (is_electrical_) key("stall_current") *= stronger;
  }

  void match_kv(double kv) {
    // The drag on paper may not take more than half.
    if (const double drag = now().constants.kv - now().of_back_emf; drag > kv / 2)
      key("linear_damping") *= kv / 2 / drag;
    const StraightDrive drive = now();
    const double own = kv - (drive.constants.kv - drive.of_back_emf);
    power::scale_free_speed(*schema_, robot_, drive.of_back_emf / own);
  }

  /// What the motors do not lose themselves is rolling resistance.
  void match_ks(double ks) {
    const StraightDrive drive = now();
    key("rolling_resistance") = std::max(ks - drive.line.lost_volts, 0.0) / drive.of_weight;
    if (drive.line.lost_volts <= ks) return;
    key("duty_deadband") *= ks / drive.line.lost_volts;
    if (is_electrical_) key("free_current") *= ks / drive.line.lost_volts;
  }

  /// The limit on paper stands, unless the log shows more.
  void make_room(double push, double limit) {
    if (is_electrical_) {
      const double resistance =
          key("rated_voltage") / key("stall_current") + key("bridge_resistance");
      key("current_limit") = std::max(key("current_limit"), push / resistance);
      return;
    }
    const double stall = key("max_torque") / (1 - key("full_torque_speed"));
    const double share = std::max(limit / stall, push / key("rated_voltage"));
    key("full_torque_speed") = std::clamp(1 - share, 0.0, 0.95);
    key("max_torque") = stall * (1 - key("full_torque_speed"));
  }

  const Layout* layout_;
  const Schema* schema_;
  Values robot_;
  bool is_electrical_;
};

std::vector<DrivenWheels::Wheel> driven_mounts(const Layout& layout) {
  std::vector<DrivenWheels::Wheel> wheels;
  for (const Mount& mount : layout.wheels) {
    if (mount.is_driven) wheels.push_back({column_name(mount), mount.side()});
  }
  return wheels;
}

FitsMotion usual_motion_keys(const Layout& layout) {
  FitsMotion usual{{"mass", "yaw_inertia", "rolling_resistance"}};
  if (layout.steering == Steering::skid) usual.keys.emplace_back("friction");
  if (layout.steers()) usual.keys.emplace_back("steering_lag");
  return usual;
}

/// Efforts cannot tell a strong motor from a light robot. So a duty gives the motor, for the mass
/// on paper, and a torque gives the mass.
FitsEfforts usual_effort_keys(const Layout& layout, const Schema& schema) {
  FitsEfforts own = power::fits_efforts(schema, {"motor_scale", "free_speed"}, {"mass"});
  for (auto* keys : {&own.duty_keys, &own.torque_keys}) {
    keys->insert(keys->end(), {"rolling_resistance", "yaw_inertia"});
    if (layout.steering == Steering::skid) keys->emplace_back("friction");
  }
  if (layout.has_casters())
    own.torque_keys.insert(own.torque_keys.end(), {"linear_damping", "yaw_damping"});
  return own;
}

}  // namespace

void add_fitting(Model& model) {
  const auto& layout = model.get<Layout>();
  const auto parameters = [&layout](const Values& robot) {
    return record_from(robot, Parameters<double>::blank(layout));
  };
  if (!layout.has_casters()) model.capabilities.put(usual_motion_keys(layout));
  model.capabilities.put(power::driven_wheels(
      model.robot, driven_mounts(layout),
      [parameters](const Values& robot) { return power::motor_line(parameters(robot)); }));
  if (layout.steering == Steering::ackermann) {
    model.capabilities.put(SteersByAngle{[parameters](const Values& robot, double angle) {
      return std::tan(angle) / parameters(robot).wheelbase;
    }});
  }
  if (layout.steering == Steering::rollers) {
    model.capabilities.put(TurnsOnRollers{[parameters](const Values& robot, double scale) {
      const Parameters<double> p = parameters(robot);
      const double rest = p.layout->is_round ? 0 : p.wheelbase;
      return scale * (p.track + rest) - rest;
    }});
  }
  if (layout.is_round) return;  // no one voltage drives it ahead
  model.capabilities.put(usual_effort_keys(layout, model.robot));
  model.capabilities.put(TakesDriveConstants{
      [&layout, schema = model.robot](const Values& robot, DriveConstants constants, double push) {
        return power::has_steppers(schema, robot)
                   ? std::nullopt
                   : DriveMatcher(layout, schema, robot).match(constants, push);
      }});
}

}  // namespace trundle::wheeled
