#include "physics/textbook/lumped_diff_drive.h"

#include <algorithm>
#include <cmath>

#include "core/study/input_error.h"

namespace trundle::textbook {

LumpedDiffDrive::LumpedDiffDrive(const Robot& robot, const Scenario& scenario,
                                 const diff_drive::Start& start)
    : robot_(robot),
      body_(robot),
      terrain_(scenario.slope, scenario.features),
      now_{start.x, start.y, start.yaw, start.speed, 0} {
  for (const Feature& feature : scenario.features) {
    if (feature.shape == Feature::Shape::patch) continue;
    throw InputError("the textbook engine has no bumps or slabs; use bullet", {},
                     "scenario " + scenario.name);
  }
  report(false);
}

void LumpedDiffDrive::set_robot(const Robot& robot) {
  robot_ = robot;
  body_ = diff_drive::Body(robot);
}

void LumpedDiffDrive::step(const std::array<double, 2>& torques, const Load& load) {
  const Point outside = terrain_.to_floor({load.force_x, load.force_y, -body_.weight});
  const double grip =
      robot_.friction * terrain_.grip_at(now_[x], now_[y]) * std::max(0.0, -outside[2]);
  const double left = torques[0] / body_.radius[0];
  const double right = torques[1] / body_.radius[1];
  const double force = clip(left + right, grip);
  const double moment = clip(right - left, grip) * robot_.track / 2;
  now_ = integrate(robot_.integrator, now_, speed, 1 / robot_.control_rate, [&](const Vector& s) {
    const double c = std::cos(s[yaw]);
    const double n = std::sin(s[yaw]);
    return Vector{
        s[speed] * c, s[speed] * n, s[turn_rate],
        (force + outside[0] * c + outside[1] * n) / body_.mass - robot_.linear_damping * s[speed],
        moment / body_.yaw_inertia - robot_.yaw_damping * s[turn_rate]};
  });
  report(std::abs(left) + std::abs(right) > grip);
}

void LumpedDiffDrive::turn_wheels(const std::array<double, 2>& speeds) {
  const double left = speeds[0] * body_.radius[0];
  const double right = speeds[1] * body_.radius[1];
  const double period = 1 / robot_.control_rate;
  now_[speed] = (left + right) / 2;
  now_[turn_rate] = (right - left) / robot_.track;
  const double mid_step = now_[yaw] + now_[turn_rate] * period / 2;
  now_[x] += now_[speed] * period * std::cos(mid_step);
  now_[y] += now_[speed] * period * std::sin(mid_step);
  now_[yaw] += now_[turn_rate] * period;
  report(false);
}

void LumpedDiffDrive::report(bool slips) {
  const Point axle = terrain_.to_world({now_[x], now_[y], robot_.wheel_radius});
  const double c = std::cos(now_[yaw]);
  const double n = std::sin(now_[yaw]);
  const double difference = now_[turn_rate] * robot_.track / 2;
  // The inner wheel's load is gone when v·ω reaches g·w/(2h).
  const double shift = std::clamp(
      now_[speed] * now_[turn_rate] * 2 * body_.com_z / (robot_.gravity * robot_.support_width),
      -1.0, 1.0);
  const auto at_rest = body_.static_loads();
  const double slip = slips ? 1 : 0;  // a wheel with no inertia spins freely once it lets go
  state_ = {.x = axle[0],
            .y = axle[1],
            .z = axle[2],
            .yaw = now_[yaw],
            .pitch = -std::asin(terrain_.to_world({c, n, 0})[2]),
            .roll = std::asin(terrain_.to_world({-n, c, 0})[2]),
            .speed = now_[speed],
            .yaw_rate = now_[turn_rate],
            .wheel_speed = {(now_[speed] - difference) / body_.radius[0],
                            (now_[speed] + difference) / body_.radius[1]},
            .slip = {slip, slip},
            .load = {at_rest[0] * (1 - shift), at_rest[1] * (1 + shift), at_rest[2]}};
}

}  // namespace trundle::textbook
