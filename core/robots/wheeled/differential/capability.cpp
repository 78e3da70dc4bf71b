#include <algorithm>
#include <cmath>

#include "core/robots/wheeled/body.h"
#include "core/robots/wheeled/differential/model.h"
#include "core/robots/wheeled/drivetrain.h"
#include "core/robots/wheeled/metrics.h"
#include "core/robots/wheeled/ros_loop.h"

namespace trundle::wheeled::differential {
namespace {

/// The whole robot as one rigid body, whose casters swivel freely and so carry no level force.
Usage with_casters(const Parameters<double>& p, const Body<double>& body, const Motion& m) {
  const double w = m.turn_rate;
  const double force_x =
      body.mass * (m.acceleration - m.yaw_acceleration * body.com_y - w * w * body.com_x +
                   p.linear_damping * (m.speed - w * body.com_y));
  const double force_y = body.mass * (m.cornering + m.speed * w + m.yaw_acceleration * body.com_x -
                                      w * w * body.com_y + p.linear_damping * w * body.com_x);
  const auto load = body.loads(body.weight, force_x, force_y);
  const auto at_rest = body.static_loads();
  const double grip = p.friction * (load[0] + load[1]);
  const double turning = body.yaw_inertia * (m.yaw_acceleration + p.yaw_damping * w) +
                         body.com_x * force_y - body.com_y * force_x;
  const double moment = turning + std::copysign(grip * p.tread_width / 4, w == 0 ? turning : w) *
                                      (w == 0 && turning == 0 ? 0 : 1);

  Usage usage{};
  for (std::size_t side = 0; side < 2; ++side) {
    const double outward = side == 0 ? -1 : 1;
    const double radius = body.radius[side];
    const double force = force_x / 2 + outward * moment / p.track;
    const double spin = (m.speed + outward * w * p.track / 2) / radius;
    const double spin_up = (m.acceleration + outward * m.yaw_acceleration * p.track / 2) / radius;
    const double torque = radius * (force + body.wheel_inertia[side] / radius * spin_up +
                                    std::copysign(p.rolling_resistance * body.weight / 2, spin));
    usage[constraint::motor] =
        std::max(usage[constraint::motor], motor_usage(p, side, torque, spin));
    usage[constraint::traction] =
        std::max(usage[constraint::traction], share_of(force, p.friction * load[side]));
  }
  // The tyres share the side force as they share the load.
  usage[constraint::sliding] = std::hypot(usage[constraint::traction], share_of(force_y, grip));
  for (std::size_t i = 0; i < body.supports(); ++i) {
    usage[constraint::tipping] =
        std::max(usage[constraint::tipping], at_rest[i] > 0 ? 1 - load[i] / at_rest[i] : 2);
  }
  return usage;
}

/// All the weight on the driven wheels, wherever the centre of mass is.
Usage lumped(const Parameters<double>& p, const Body<double>& body, const Motion& m) {
  const double force =
      std::abs(body.mass * (m.acceleration + p.linear_damping * m.speed)) / 2 +
      std::abs(body.yaw_inertia * (m.yaw_acceleration + p.yaw_damping * m.turn_rate)) / p.track;
  const double rim_speed = std::abs(m.speed) + std::abs(m.turn_rate) * p.track / 2;
  const double sideways = m.cornering + m.speed * m.turn_rate;
  return {std::max(share_of(force * p.wheel_radius, p.max_torque),
                   share_of(rim_speed, p.free_speed * p.wheel_radius)),
          share_of(force, p.friction * body.weight / 2), share_of(sideways, p.friction * p.gravity),
          share_of(sideways, p.gravity * p.support_width / (2 * body.com_z))};
}

template <auto UsageOf>
auto capability_by(const Layout& layout) {
  return [&layout](const Values& robot) -> Capability {
    const auto p = parameters_from(layout, robot);
    return [p, body = Body(p)](const Motion& motion) { return UsageOf(p, body, motion); };
  };
}

}  // namespace

Drivetrain drivetrain_of(const Layout& layout, const Values& robot) {
  const auto p = parameters_from(layout, robot);
  Drivetrain own = common_drivetrain(p);
  own.sharing = 2;
  own.damping = p.linear_damping;
  for (std::size_t i = 0; i < 2; ++i)
    own.wheels.push_back(
        {layout.wheels[i].name, layout.channels.wheels[i].angle, layout.channels.wheels[i].torque});
  return own;
}

MotionLimits motion_limits(const Layout& layout) {
  return {capability_by<with_casters>(layout),
          capability_by<lumped>(layout),
          {"fall", "slip", "saturation", "tipping"},
          metric::stopping,
          drive_as_ros_does};
}

}  // namespace trundle::wheeled::differential
