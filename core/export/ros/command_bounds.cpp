#include "core/export/ros/command_bounds.h"

#include <algorithm>
#include <cmath>

namespace trundle {
namespace {

constexpr double turn_at_full_speed = 1.0 / 8;  // of the full turn rate
constexpr double speed_at_full_turn = 1.0 / 4;  // of the full speed
constexpr double ahead_of_holonomic = 2.0 / 3;  // y has the rest, since both use the same wheels

/// The blend of the two with the greatest product of speed and turn rate, moved toward the turn
/// rates that a planner has use for.
Twist best_blend(const Twist& cruising, const Twist& turning) {
  constexpr Span useful_turn{0.5, 1};       // rad/s
  constexpr double most_for_turning = 0.8;  // of the way, so that some speed is left
  const double slower = cruising.speed - turning.speed;
  const double tighter = turning.turn_rate - cruising.turn_rate;
  if (slower <= 0 || tighter <= 0) return slower <= 0 ? turning : cruising;
  const double best = (cruising.speed / slower - cruising.turn_rate / tighter) / 2;
  const auto share_at = [&](double turn_rate) {
    return (turn_rate - cruising.turn_rate) / tighter;
  };
  const double least = std::min(share_at(useful_turn.low), most_for_turning);
  const double share = std::clamp(std::clamp(best, least, share_at(useful_turn.high)), 0.0, 1.0);
  return {cruising.speed - share * slower, cruising.turn_rate + share * tighter};
}

Twist shared_with_y(const Twist& twist) {
  return {ahead_of_holonomic * twist.speed, twist.turn_rate,
          (1 - ahead_of_holonomic) * twist.speed};
}

}  // namespace

CommandBounds command_bounds(const LimitValues& limits, LimitStyle style, double least_radius,
                             bool moves_sideways) {
  const double speed = limits[limit::speed];
  const double turn_rate = limits[limit::turn_rate];
  CommandBounds bounds{
      .cruising{speed, turn_rate},
      .turning{},
      .together{},
      .slew{limits[limit::acceleration], limits[limit::braking], limits[limit::yaw_acceleration]},
      .sideways_share = moves_sideways ? (1 - ahead_of_holonomic) / ahead_of_holonomic : 0,
      .least_radius = least_radius};
  if (style == LimitStyle::strict) {
    if (moves_sideways) {
      bounds.cruising = shared_with_y(bounds.cruising);
      bounds.slew.acceleration *= ahead_of_holonomic;
      bounds.slew.braking *= ahead_of_holonomic;
    }
    bounds.turning = bounds.together = bounds.cruising;
    bounds.reverse_speed = bounds.cruising.speed / 4;  // since reversing is not proved
    return bounds;
  }
  const double tightest = least_radius > 0 ? std::min(turn_rate, speed / least_radius) : turn_rate;
  bounds.cruising.turn_rate = turn_at_full_speed * tightest;
  bounds.turning = {std::max(speed_at_full_turn * speed, tightest * least_radius), tightest};
  bounds.together = best_blend(bounds.cruising, bounds.turning);
  if (moves_sideways) bounds.together = shared_with_y(bounds.together);
  bounds.reverse_speed = bounds.together.speed;
  return bounds;
}

}  // namespace trundle
