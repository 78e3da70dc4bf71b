#include "core/control/path_following.h"

#include <algorithm>

#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr double planned_braking = 0.7;  // of the limit, so that the robot can keep to the plan
constexpr double heading_gain = 2;       // 1/s
constexpr double harmless_lag = 0.2;     // s, of the turn rate behind what the path calls for
constexpr double arrived = 0.01;         // m

double wrapped(double angle) { return std::remainder(angle, 360 * degree); }
double distance(const Pose& a, const Pose& b) { return std::hypot(b.x - a.x, b.y - a.y); }
double bearing(const Pose& from, const Pose& to) {
  return wrapped(std::atan2(to.y - from.y, to.x - from.x) - from.yaw);
}

}  // namespace

void FollowerSettings::check() const {
  if (law == Law::polar && k_alpha <= k_rho)
    throw InputError("the polar controller is unstable unless this exceeds k_rho", "k_alpha");
}

Twist polar_twist(const FollowerSettings& settings, const Pose& robot, const Pose& goal) {
  const double alpha = bearing(robot, goal);
  const double beta = wrapped(goal.yaw - robot.yaw - alpha);
  return {settings.k_rho * distance(robot, goal),
          settings.k_alpha * alpha + settings.k_beta * beta};
}

SpeedProfile::SpeedProfile(const Route& route, const FollowerSettings& settings, const Slew& slew,
                           WheelDemand demand)
    : wheels(std::move(demand)), speeds(static_cast<std::size_t>(route.length() / spacing) + 2) {
  // A corner is spread over the distance in which a follower takes it.
  const double half = settings.look_ahead_at(settings.max_speed) / 2;
  const auto curvature_at = [&](double along) {
    return (route.at(along + half).heading - route.at(along - half).heading) / (2 * half);
  };
  double next = settings.max_speed;
  for (std::size_t i = speeds.size(); i-- > 0;) {
    const double along = static_cast<double>(i) * spacing;
    const double curvature = std::abs(curvature_at(along)) + 1e-9;
    // Its turn rate must have changed within one and a half times its look-ahead.
    const double change = std::abs(curvature_at(along + half) - curvature_at(along - half)) + 1e-9;
    const bool turns = settings.law != FollowerSettings::Law::holonomic || !settings.keeps_heading;
    const double turnable = turns ? std::min(headroom({1, curvature}),
                                             std::sqrt(3 * half * slew.yaw_acceleration / change))
                                  : settings.max_speed;
    next = speeds[i] =
        std::min({settings.max_speed, turnable, settings.max_turn_rate / curvature,
                  std::sqrt(settings.lateral_acceleration / curvature),
                  std::sqrt(next * next + 2 * planned_braking * slew.braking * spacing)});
  }
}

double SpeedProfile::headroom(const Twist& twist) const {
  return wheels ? 1 / std::max(wheels(twist), 1e-9) : HUGE_VAL;
}

double SpeedProfile::at(double along) const {
  return speeds[std::min(speeds.size() - 1,
                         static_cast<std::size_t>(std::max(along, 0.0) / spacing))];
}

Follower::Follower(const Route& route, const SpeedProfile& profile,
                   const FollowerSettings& settings, const Slew& slew, double least_radius,
                   double period)
    : route_(&route),
      profile_(&profile),
      settings_(settings),
      slew_(slew),
      least_radius_(least_radius),
      period_(period) {}

std::optional<Follower::Aim> Follower::take_aim(const Pose& seen) {
  if (has_arrived()) return std::nullopt;
  const bool slides = settings_.law == FollowerSettings::Law::holonomic;
  const double end = route_->stops()[leg_];
  const double ahead = settings_.look_ahead_at(std::hypot(command_.speed, command_.sideways));
  progress_ =
      route_->nearest(seen.x, seen.y, {progress_, std::min(end, progress_ + 2 * ahead)}).along;

  const double reach = progress_ + (slides ? ahead / 2 : ahead);
  const Route::Place place = route_->at(std::min(reach, end - 1e-6));
  // Only a robot that can slide aims at the stop itself; any other aims straight through it.
  const double beyond = slides ? 0 : std::max(0.0, reach - end);
  // A chord's heading does not jump from one short line to the next.
  const Route::Place from = route_->at(std::max(progress_, place.along - ahead / 2) - 1e-3);
  const Route::Place to = route_->at(std::min(end, place.along + ahead / 2));
  const Pose target{place.x + beyond * std::cos(place.heading),
                    place.y + beyond * std::sin(place.heading),
                    std::atan2(to.y - from.y, to.x - from.x)};
  const double remaining = slides && reach >= end ? distance(seen, target) : end - progress_;
  if (remaining > arrived) {
    return Aim{target, std::min({profile_->at(progress_),
                                 std::sqrt(2 * planned_braking * slew_.braking * remaining),
                                 settings_.k_goal * (remaining + arrived)})};
  }
  progress_ = end;
  ++leg_;
  return std::nullopt;
}

Twist Follower::hold_goal(const Pose& seen) const {
  const Route::Place& end = route_->places().back();
  const Pose goal{end.x, end.y, 0};
  const auto speed = [&](double share) {
    constexpr double near_enough = 2 * arrived;
    const double error = distance(seen, goal) * share;
    return std::clamp(settings_.k_goal * (error - std::clamp(error, -near_enough, near_enough)),
                      -settings_.max_speed / 4, settings_.max_speed / 4);
  };
  const double alpha = bearing(seen, goal);
  return {speed(std::cos(alpha)), 0,
          settings_.law == FollowerSettings::Law::holonomic ? speed(std::sin(alpha)) : 0};
}

Twist Follower::pursue(const Pose& seen, const Aim& aim) const {
  const double alpha = bearing(seen, aim.target);
  if (least_radius_ == 0 && std::abs(alpha) > 60 * degree) {
    return {0, std::copysign(std::min({heading_gain * std::abs(alpha), settings_.max_turn_rate,
                                       std::sqrt(slew_.yaw_acceleration * std::abs(alpha))}),
                             alpha)};
  }
  const double reach = std::max(distance(seen, aim.target), 1e-3);
  double curvature = pursuit_curvature(std::clamp(alpha, -90 * degree, 90 * degree), reach);
  // The polar law gives the shape of the path, and the limits the speed along it.
  if (settings_.law == FollowerSettings::Law::polar)
    curvature = polar_twist(settings_, seen, aim.target).turn_rate / (settings_.k_rho * reach);
  if (least_radius_ > 0) curvature = std::clamp(curvature, -1 / least_radius_, 1 / least_radius_);

  const double bend = std::abs(curvature) + 1e-9;
  // While its turn rate lags far behind, it waits, and so catches up in a small share of its reach.
  const double lag =
      std::abs(command_.speed * curvature - command_.turn_rate) / slew_.yaw_acceleration -
      harmless_lag;
  const double most = std::min(
      {aim.speed, profile_->headroom({1, curvature}), settings_.max_turn_rate / bend,
       std::sqrt(settings_.lateral_acceleration / bend), 0.05 * reach / std::max(lag, 1e-9)});
  const double speed = slewed(command_, {most}, slew_, period_).speed;
  return {speed, speed * curvature};
}

Twist Follower::slide(const Pose& seen, const Aim& aim) const {
  const double alpha = bearing(seen, aim.target);
  const double facing = settings_.keeps_heading ? first_yaw_.value_or(0) : aim.target.yaw;
  return {aim.speed * std::cos(alpha), heading_gain * wrapped(facing - seen.yaw),
          aim.speed * std::sin(alpha)};
}

const Twist& Follower::update(const Pose& seen) {
  if (!first_yaw_) first_yaw_ = seen.yaw;
  Twist wanted = has_arrived() ? hold_goal(seen) : Twist{};
  if (const auto aim = take_aim(seen))
    wanted =
        settings_.law == FollowerSettings::Law::holonomic ? slide(seen, *aim) : pursue(seen, *aim);
  wanted.turn_rate =
      std::clamp(wanted.turn_rate, -settings_.max_turn_rate, settings_.max_turn_rate);
  if (const double room = profile_->headroom(wanted); room < 1)
    wanted = {wanted.speed * room, wanted.turn_rate * room, wanted.sideways * room};
  return command_ = slewed(command_, wanted, slew_, period_);
}

}  // namespace trundle
