#include "core/analysis/limits/manoeuvres.h"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace trundle {
namespace {

constexpr double first_command = 0.2;  // s, once it has settled on its wheels

Scenario from_rest(std::string_view name, const Model& model) {
  Scenario scenario;
  scenario.name = std::string(name) + "-at-limits";
  scenario.start = model.start.defaults();
  return scenario;
}

/// Speed and turn rate reach their limits at the same instant, the turn reverses at full speed,
/// and then it brakes while the turn reverses again: every corner of the limits is met. `forward`
/// and `left` are shares of the limits.
Manoeuvre all_at_once(Scenario scenario, double forward, double left, const LimitValues& limits,
                      double hold) {
  const double speed = forward * limits[limit::speed];
  const double turn = left * limits[limit::turn_rate];
  const double speeding = speed / limits[limit::acceleration];
  const double turning = std::abs(turn) / limits[limit::yaw_acceleration];
  const double peak = first_command + std::max(speeding, turning);
  const double reversed = peak + hold + 2 * turning + hold;
  const double stopping = std::max(speed / limits[limit::braking], 2 * turning);

  scenario.options.duration = std::min(longest_run, reversed + stopping + turning + 2 * hold);
  const double both = peak - std::min(speeding, turning);
  scenario.commands = {{first_command, both - first_command, speeding > turning ? speed : 0,
                        speeding > turning ? 0 : turn},
                       {both, peak + hold - both, speed, turn},
                       {peak + hold, reversed - peak - hold, speed, -turn},
                       {reversed, stopping, 0, turn}};
  std::erase_if(scenario.commands, [](const Command& command) { return command.duration < 0.001; });
  LimitValues asked{};
  for (std::size_t i = 0; i < limit::count; ++i) {
    const bool is_turning = i == limit::turn_rate || i == limit::yaw_acceleration;
    asked[i] = std::abs(is_turning ? left : forward) * limits[i];
  }
  return {std::move(scenario), asked};
}

std::vector<Manoeuvre> strict_manoeuvres(const Model& model, const LimitValues& limits, bool spins,
                                         double hold) {
  std::vector<Manoeuvre> all{all_at_once(from_rest("straight", model), 1, 0, limits, hold)};
  if (spins) all.push_back(all_at_once(from_rest("spin", model), 0, 1, limits, hold));
  all.push_back(all_at_once(from_rest("left", model), 1, 1, limits, hold));
  all.push_back(all_at_once(from_rest("right", model), 1, -1, limits, hold));
  return all;
}

/// How long Nav2's smoother takes from one twist to another, when it scales all axes alike.
double ramp_time(const Twist& from, const Twist& to, const CommandBounds& bounds) {
  const Slew& slew = bounds.slew;
  const auto along = [&](double before, double after) {
    const double one_way = std::abs(after) > std::abs(before) ? slew.acceleration : slew.braking;
    return std::abs(after - before) /
           (before * after < 0 ? std::min(slew.acceleration, slew.braking) : one_way);
  };
  return std::max(
      {along(from.speed, to.speed),
       bounds.sideways_share > 0 ? along(from.sideways, to.sideways) / bounds.sideways_share : 0,
       std::abs(to.turn_rate - from.turn_rate) / slew.yaw_acceleration});
}

struct Leg {
  Twist twist;
  bool is_held = true;
};

/// Through each twist in turn and back to rest, as fast as the smoother allows.
Scenario through(Scenario scenario, const std::vector<Leg>& legs, const CommandBounds& bounds,
                 double hold) {
  double time = first_command;
  Twist now;
  for (const auto& [twist, is_held] : legs) {
    const double ramp = ramp_time(now, twist, bounds);
    // A command blends in over the one before, which must therefore outlast the ramp.
    if (!scenario.commands.empty()) scenario.commands.back().duration += ramp;
    const double lasts = ramp + (is_held ? hold : 0);
    scenario.commands.push_back(
        {time, lasts, twist.speed, twist.turn_rate, ramp, 0, twist.sideways});
    time += lasts;
    now = twist;
  }
  const double stopping = scenario.commands.back().ramp_down = ramp_time(now, {}, bounds);
  scenario.options.duration = std::min(longest_run, time + stopping + 2 * hold);
  return scenario;
}

/// The twist, inside the bounds, between which and rest both `acceleration` and the yaw
/// acceleration are at their limits.
Twist at_both_rates(const CommandBounds& b, double acceleration) {
  const double time =
      std::min(b.together.speed / acceleration, b.together.turn_rate / b.slew.yaw_acceleration);
  const double turn_rate = time * b.slew.yaw_acceleration;
  return {time * acceleration, std::min(turn_rate, time * acceleration / b.least_radius)};
}

std::vector<Manoeuvre> working_manoeuvres(const Model& model, const CommandBounds& b, double hold) {
  std::vector<Manoeuvre> all;
  const auto add = [&](std::string_view name, const std::vector<Leg>& legs,
                       const LimitValues& asked, double sideways = 0) {
    all.push_back({through(from_rest(name, model), legs, b, hold), asked, sideways});
  };
  const auto [acceleration, braking, yaw_acceleration] = b.slew;
  const double speed = b.cruising.speed;
  const double turn = b.turning.turn_rate;
  add("straight", {{{speed}}}, {speed, 0, acceleration, braking});
  if (b.least_radius == 0)
    add("spin", {{{0, turn}}, {{0, -turn}}}, {0, turn, 0, 0, yaw_acceleration});
  for (const double left : {1, -1}) {
    const auto bend = [&](const Twist& twist, double way) {
      return Twist{twist.speed, left * way * twist.turn_rate};
    };
    add(left > 0 ? "left" : "right",
        {{bend(at_both_rates(b, acceleration), 1), false},
         {bend(b.turning, 1)},
         {bend(b.cruising, 1)},
         {bend(b.together, 1), false},
         {bend(b.together, -1)},
         {bend(at_both_rates(b, braking), -1), false}},
        {speed, turn, 0, 0, yaw_acceleration});
  }
  const double back = -b.reverse_speed;
  add("reverse",
      {{{back}}, {{-b.turning.speed, turn}}, {{back, -b.together.turn_rate}}, {{back}, false}},
      {b.reverse_speed, turn, acceleration, braking});
  if (const auto [ahead, turning, aside] = b.together; aside > 0)
    add("sideways",
        {{{0, 0, aside}},
         {{ahead, turning, -aside}},
         {{back, turning, aside}},
         {{ahead, -turning, aside}}},
        {ahead, turning}, aside);
  return all;
}

}  // namespace

std::vector<Manoeuvre> manoeuvres_at(const Fleet& fleet, const LimitValues& limits, double hold) {
  const Model& model = *fleet.study().model;
  const CommandBounds bounds = fleet.bounds(limits);
  return fleet.is_working() ? working_manoeuvres(model, bounds, hold)
                            : strict_manoeuvres(model, limits, bounds.least_radius == 0, hold);
}

}  // namespace trundle
