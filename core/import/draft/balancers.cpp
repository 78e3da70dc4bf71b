#include "core/import/draft/balancers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace trundle::drafting {
namespace {

/// s, to reach a speed and hold it steadily
double starting_time(double speed, const Gait& gait, const Similarity& scale) {
  return speed / gait.acceleration + 2 * scale.slow;
}

/// s, to stop from it and settle
double stopping_time(double speed, const Gait& gait, const Similarity& scale) {
  return speed / gait.acceleration + 5 * scale.slow;
}

}  // namespace

Similarity::Similarity(double height)
    : length(height / 0.19), time(std::sqrt(length)), slow(std::max(1.0, time)) {}

void write_balancer_ranges(Draft& draft) {
  const double height = draft.value("com_height");
  draft.start_ranges();
  draft.relative_range("mass", 0.95, 1.15);
  draft.relative_range("com_height", 0.9, 1.1);
  draft.range("com_offset", -0.01 * height, 0.01 * height);
  draft.range("inertia_scale", 0.8, 1.2);
  draft.relative_range("wheel_radius", 0.995, 1.005);
  draft.range("friction", 0.45, 0.8);
}

double turning_inertia(const Draft& draft, double yaw_inertia, double wheel_inertia) {
  const double arm = draft.value("track") / (2 * draft.value("wheel_radius"));
  return (yaw_inertia + 2 * wheel_inertia * arm * arm) / (2 * arm);
}

void write_release(Draft& draft, double lean, const Similarity& scale) {
  draft.scenario("balance",
                 "It catches itself from a lean of " + format_quantity(lean, unit::deg, 1),
                 10 * scale.slow);
  draft.put("start", fmt::format("{{ pitch = {:.3g} }}", lean));
}

void write_push(Draft& draft, double speed, double duration, const Similarity& scale) {
  draft.scenario("push", "A shove from behind", 3 + 7 * scale.slow);
  draft.put(
      "pushes",
      fmt::format("[{{ at = 3, duration = {:.3g}, force_x = {:.3g}, height = {:.3g} }}]", duration,
                  draft.value("mass") * speed / duration, draft.value("com_height")));
}

void write_cruise(Draft& draft, std::string_view name, const Gait& gait, const Similarity& scale) {
  const double cruise = gait.top_speed / 2;
  const double held = starting_time(cruise, gait, scale) + scale.slow;
  draft.scenario(name, "Up to half of its top speed, along and to a stop",
                 1 + held + stopping_time(cruise, gait, scale));
  draft.put("commands", '[' + command_text(1, held, cruise, 0) + ']');
  draft.put("gates", fmt::format("{{ speed = {:.3g} }}", 1.3 * cruise));
}

void write_turn(Draft& draft, const Gait& gait, const Similarity& scale) {
  const double speed = std::min(gait.top_speed / 3, gait.bend_speed * scale.time);
  const double turn_rate = std::min(1 / scale.time, speed / draft.value("track"));
  const double turning = std::numbers::pi / 2 / turn_rate;
  const double starting = starting_time(speed, gait, scale);
  const double moving = starting + turning + 1;
  draft.scenario("turn", "A quarter circle to the left, on the move",
                 1 + moving + stopping_time(speed, gait, scale));
  draft.put("commands", fmt::format("[\n  {},\n  {},\n]", command_text(1, moving, speed, 0),
                                    command_text(1 + starting, turning, speed, turn_rate)));
}

}  // namespace trundle::drafting
