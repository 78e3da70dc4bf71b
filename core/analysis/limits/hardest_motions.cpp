#include "core/analysis/limits/hardest_motions.h"

#include <algorithm>
#include <cmath>

namespace trundle {
namespace {

std::vector<Motion> strict_corners(const LimitValues& limits) {
  std::vector<Motion> all;
  for (const double turning : {-1, 0, 1}) {
    for (const double speed : {0.0, limits[limit::speed]}) {
      for (const double acceleration : {limits[limit::acceleration], -limits[limit::braking]}) {
        for (const double way : {-1, 1})
          all.push_back({speed, turning * limits[limit::turn_rate], acceleration,
                         way * limits[limit::yaw_acceleration]});
      }
    }
  }
  return all;
}

/// Adds `twist` with every mix of the accelerations, since ROS limits those apart from the speeds.
void add_accelerating(std::vector<Motion>& all, const Twist& twist, const Slew& slew,
                      double cornering = 0) {
  const double either = std::max(slew.acceleration, slew.braking);
  const double way = twist.speed < 0 ? -1 : 1;
  for (const double acceleration : {twist.speed == 0 ? either : way * slew.acceleration,
                                    twist.speed == 0 ? -either : -way * slew.braking}) {
    for (const double turning : {-slew.yaw_acceleration, slew.yaw_acceleration})
      all.push_back(
          {twist.speed, twist.turn_rate, acceleration, turning, cornering, twist.sideways});
  }
}

std::vector<Motion> working_corners(const CommandBounds& b) {
  std::vector<Motion> all;
  for (const double speed : {b.cruising.speed, 0.0, -b.reverse_speed})
    add_accelerating(all, {speed}, b.slew);
  std::vector<Twist> turns{b.cruising,
                           b.turning,
                           {-b.turning.speed, b.turning.turn_rate},
                           {-b.reverse_speed, b.together.turn_rate}};
  // Cornering is hardest between the ends.
  for (const double share : {0.4, 0.6})
    turns.push_back({std::lerp(b.cruising.speed, b.turning.speed, share),
                     std::lerp(b.cruising.turn_rate, b.turning.turn_rate, share)});
  if (b.least_radius == 0) turns.push_back({0, b.turning.turn_rate});
  const double aside = b.sideways_share * std::max(b.slew.acceleration, b.slew.braking);
  for (const double left : {-1, 1}) {
    for (const Twist& turn : turns)
      add_accelerating(all, {turn.speed, left * turn.turn_rate}, b.slew);
    if (aside == 0) continue;
    for (const double speed : {b.together.speed, -b.reverse_speed}) {
      for (const double sideways : {-b.together.sideways, b.together.sideways}) {
        for (const double cornering : {-aside, aside})
          add_accelerating(all, {speed, left * b.together.turn_rate, sideways}, b.slew, cornering);
      }
    }
  }
  return all;
}

}  // namespace

std::vector<Motion> hardest_motions(const Fleet& fleet, const LimitValues& limits) {
  return fleet.is_working() ? working_corners(fleet.bounds(limits)) : strict_corners(limits);
}

Usage greatest_usage(const Capability& capability, std::span<const Motion> motions) {
  Usage most{};
  for (const Motion& motion : motions) {
    const Usage usage = capability(motion);
    for (std::size_t i = 0; i < most.size(); ++i) most[i] = std::max(most[i], usage[i]);
  }
  return most;
}

}  // namespace trundle
