#include <algorithm>
#include <cmath>

#include "core/robots/wheeled/base/model.h"
#include "core/robots/wheeled/body.h"
#include "core/robots/wheeled/drivetrain.h"
#include "core/robots/wheeled/kinematics.h"
#include "core/robots/wheeled/metrics.h"
#include "core/robots/wheeled/ros_loop.h"

namespace trundle::wheeled::base {
namespace {

/// The rigid body's force and moment, shared among the tyres with the least sum of squares.
class ForceSharing {
 public:
  ForceSharing(const Parameters<double>& p, bool moves_load)
      : p_(p),
        body_(p),
        track_factor_(body_.coulomb_track_factor()),
        plain_(p, 1.0),
        turning_(p, track_factor_),
        skid_force_(skid_force(p)),
        moves_load_(moves_load) {
    ThreeByThree<double> normal{};
    for (std::size_t i = 0; i < plain_.size(); ++i) {
      if (p.layout->wheels[i].is_driven) add_square(normal, plain_.rolling(i), 1.0);
      add_square(normal, across(i), 1.0);
    }
    sharing_ = symmetric_inverse(normal);
  }

  Usage operator()(Motion m) const {
    const Layout& layout = *p_.layout;
    // A car cannot turn without driving.
    if (layout.steering == Steering::ackermann)
      m.speed = std::copysign(
          std::max(std::abs(m.speed), std::abs(m.turn_rate) / plain_.most_curvature()), m.speed);
    const Three<double> velocity{m.speed, m.sideways, m.turn_rate};
    const Three<double> rates{m.acceleration, m.cornering, m.yaw_acceleration};
    Three<double> wrench = times(body_.inertia(), rates);
    add_scaled(wrench, body_.whirling(velocity), 1.0);
    const Three<double> shares = times(sharing_, wrench);
    const auto at_rest = body_.static_loads();
    const auto loads = body_.loads(body_.weight, wrench[0], wrench[1]);

    Usage usage{};
    const auto note = [&](std::size_t which, double used) {
      usage[which] = std::max(usage[which], used);
    };
    for (std::size_t i = 0; i < plain_.size(); ++i) {
      const Mount& mount = layout.wheels[i];
      const double along = mount.is_driven ? dot(plain_.rolling(i), shares) : 0;
      const double aside = dot(across(i), shares);
      // A roller takes its force at an angle, so only part of its grip drives.
      const double grip =
          p_.friction *
          (moves_load_ ? loads[i] : body_.weight / static_cast<double>(plain_.size())) *
          std::cos(mount.roller.value_or(0));
      note(
          constraint::traction,
          share_of(mount.roller ? dot(plain_.rolling(i), times(sharing_, {wrench[0], 0, wrench[2]}))
                                : along,
                   grip));
      note(constraint::sliding, share_of(std::hypot(along, aside), grip));
      if (mount.is_driven)
        note(constraint::motor, motor_use(i, m,
                                          layout.steering == Steering::swerve
                                              ? std::copysign(std::hypot(along, aside), along)
                                              : along));
    }
    note(constraint::tipping, tipping(at_rest, loads, wrench));
    return usage;
  }

 private:
  /// Where a wheel can push sideways. A skid-steered base's tyres do so as one.
  Three<double> across(std::size_t wheel) const {
    if (p_.layout->steers()) return plain_.across(wheel);
    return {0, p_.layout->steering == Steering::skid ? 1.0 : 0.0, 0};
  }

  double motor_use(std::size_t i, const Motion& m, double force) const {
    const double turning = m.track_factor.value_or(track_factor_) / track_factor_;
    const Three<double> velocity{m.speed, m.sideways, turning * m.turn_rate};
    const Three<double> rates{m.acceleration, m.cornering, turning * m.yaw_acceleration};
    const double radius = body_.radius[i];
    double rim = dot(turning_.rolling(i), velocity);
    if (p_.layout->wheels[i].is_steered)
      rim = std::copysign(std::hypot(rim, dot(turning_.across(i), velocity)), rim);
    force += std::copysign(
        p_.rolling_resistance * body_.weight / static_cast<double>(plain_.size()), rim);
    if (velocity[2] != 0)
      force += std::copysign(m.skidding * skid_force_, turning_.rolling(i)[2] * velocity[2]);
    return motor_usage(
        p_, p_.layout->wheels[i].side(),
        radius * force + body_.wheel_inertia[i] * dot(turning_.rolling(i), rates) / radius,
        rim / radius);
  }

  double tipping(const PerWheel<double>& at_rest, const PerWheel<double>& loads,
                 const Three<double>& wrench) const {
    if (!moves_load_) return share_of(wrench[1] * body_.com_z, body_.weight * body_.half_track);
    // A track's own load says nothing of tipping forward or back.
    double most = p_.layout->has_tracks()
                      ? share_of(wrench[0] * body_.com_z,
                                 body_.weight * (body_.half_length - std::abs(body_.com_x)))
                      : 0;
    for (std::size_t i = 0; i < plain_.size(); ++i)
      most = std::max(most, at_rest[i] > 0 ? 1 - loads[i] / at_rest[i] : 2);
    return most;
  }

  Parameters<double> p_;
  Body<double> body_;
  double track_factor_;
  Kinematics<double> plain_, turning_;
  ThreeByThree<double> sharing_{};
  double skid_force_;
  bool moves_load_;
};

}  // namespace

MotionLimits motion_limits(const Layout& layout) {
  return {
      [&layout](const Values& robot) { return ForceSharing(parameters_from(layout, robot), true); },
      [&layout](const Values& robot) {
        return ForceSharing(parameters_from(layout, robot), false);
      },
      {"fall", "slip", "saturation", "tipping"},
      metric::stopping,
      drive_as_ros_does,
      layout.steering == Steering::skid ? std::optional<std::size_t>(metric::track_factor)
                                        : std::nullopt};
}

Drivetrain drivetrain_of(const Layout& layout, const Values& robot) {
  const auto p = parameters_from(layout, robot);
  const Body body(p);
  const Kinematics<double> kinematics(p, 1.0);
  const auto loads = body.static_loads();
  Drivetrain own = common_drivetrain(p);
  own.skid_force = skid_force(p);
  own.scrub_radius = p.scrub_radius;
  own.steering_torque = p.steering_torque;
  double greatest = 0;
  for (std::size_t i = 0; i < layout.wheels.size(); ++i) {
    const Mount& mount = layout.wheels[i];
    if (mount.is_steered) own.steered_load = std::max(own.steered_load, loads[i]);
    if (!mount.is_driven) continue;
    const double forward = std::abs(kinematics.rolling(i)[0]);
    own.sharing += forward * forward;
    greatest = std::max(greatest, forward);
    own.wheels.push_back(
        {mount.name, layout.channels.wheels[i].angle, layout.channels.wheels[i].torque});
  }
  own.sharing /= greatest;
  return own;
}

}  // namespace trundle::wheeled::base
