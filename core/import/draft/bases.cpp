#include "core/import/draft/bases.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace trundle::drafting {

// It pivots nearer to the axle that carries more, and so skids less than if they shared the load.
double skid_track_factor(const Draft& draft) {
  const double wheelbase = draft.value("wheelbase");
  const double track = draft.value("track");
  const double com_offset = draft.value("com_offset");
  const double front_load = std::clamp(0.5 + com_offset / wheelbase, 0.01, 0.99);
  double pivot = front_load;  // from the rear axle, as a share of the wheelbase
  const auto slip = [&] {     // of each tyre along itself, in wheelbases for each radian
    return 2 * pivot * (1 - pivot) * wheelbase / track;
  };
  for (int round = 0; round < 100; ++round) {
    const double front = front_load / std::hypot(slip(), 1 - pivot);
    const double rear = (1 - front_load) / std::hypot(slip(), pivot);
    pivot = std::clamp(front / (front + rear), 1e-6, 1 - 1e-6);
  }
  return std::min(10.0, 1 + 2 * slip() * wheelbase / track);
}

double Pace::ramp() const { return std::max(1.0, speed / std::min(acceleration, braking)); }

void guess_payload(Draft& draft) {
  draft.guess("payload_height", 1.5 * draft.value("com_height"),
              "m; there is no payload until you give one");
  draft.guess("payload_size", draft.value("track") / 2, "m");
}

void guess_casters(Draft& draft, double radius) {
  const double distance = draft.value("caster_distance");
  draft.guess("caster_radius", radius, "m; every caster is taken to swivel and roll");
  draft.guess("caster_trail", std::min(0.6 * radius, distance / 5), "m");
  draft.guess("caster_mass",
              std::min(0.005 * draft.value("mass"),
                       0.02 * draft.value("yaw_inertia") / (distance * distance)),
              "kg");
  draft.read("support_width", draft.value("track"), "m");
  draft.guess("linear_damping", 0, "1/s");
  draft.guess("yaw_damping", 0, "1/s");
}

void write_base_ranges(Draft& draft, const Pace& pace) {
  const double offset = draft.value("com_offset");
  draft.start_ranges();
  draft.relative_range("mass", 0.95, 1.15);
  draft.relative_range("yaw_inertia", 0.95, 1.25);
  draft.relative_range("com_height", 0.9, 1.2);
  draft.range("com_offset", offset - pace.com_play, offset + pace.com_play);
  draft.relative_range("wheel_radius", 0.995, 1.005);
  draft.relative_range("track", 0.99, 1.01);
}

double skidding_share(const Draft& draft) {
  const double wheelbase = draft.value("wheelbase");
  return wheelbase / std::hypot(wheelbase, draft.value("track"));
}

void write_skidding(Draft& draft, double track_factor, std::string_view source) {
  draft.number("track_factor", track_factor, source);
  draft.put("steer_by", "\"pose\"", "from outside; \"odometry\" cannot see it slide");
}

Bounds::Bounds(const Pace& pace)
    : speed(pace.speed),
      turn_rate(std::min(1.5 / pace.time(), 30.0)),
      yaw_acceleration(3 * pace.acceleration / pace.size) {}

void write_following(Draft& draft, const Pace& pace, const Bounds& bounds) {
  draft.number("acceleration", pace.acceleration, "m/s²");
  draft.number("braking", pace.braking, "m/s²");
  draft.number("yaw_acceleration", bounds.yaw_acceleration, "rad/s²");
  draft.number("max_speed", bounds.speed, "m/s");
  draft.number("max_turn_rate", bounds.turn_rate, "rad/s");
  draft.number("look_ahead", 0.35 * pace.size, "m");
  draft.number("look_ahead_time", 0.3 * std::min(pace.time(), 1.0), "s");
}

void write_base_gates(Draft& draft, const Pace& pace) {
  draft.start_gates();
  draft.number("cross_track", 0.15 * pace.size, "m from a route");
  draft.number("goal", 0.1 * pace.size, "m from its end");
  draft.number("path_error", 0.25 * pace.size, "m from where the command has got to");
}

void write_route(Draft& draft, const Pace& pace, const Bounds& bounds) {
  const double s = pace.size;
  // The least that its bends take, if it is slow to turn or to start turning.
  const double turning = 3.2 / bounds.turn_rate + 6 / std::sqrt(bounds.yaw_acceleration);
  draft.scenario("route", fmt::format("{:.3g} m with three bends", 10 * s),
                 std::max(12 * s / pace.speed, 6 * s / pace.speed + turning) + 2 * pace.ramp() + 4);
  draft.put(
      "route",
      fmt::format("{{ waypoints = [[0, 0], [{0:.3g}, 0], [{0:.3g}, {1:.3g}], [{2:.3g}, {3:.3g}], "
                  "[{4:.3g}, {3:.3g}]], corner_radius = {5:.3g} }}",
                  3 * s, 2.6 * s, 5.2 * s, 3.6 * s, 7.95 * s, 1.2 * s));
}

void write_drive(Draft& draft, const Pace& pace, std::string_view name,
                 std::string_view description, double speed, double turn_rate) {
  const double ramp = pace.ramp();
  draft.scenario(name, description, 2 * ramp + 6);
  draft.put("commands",
            fmt::format("[{{ at = 0.2, duration = {0:.3g}, speed = {1:.3g}, turn_rate = {2:.3g}, "
                        "ramp_up = {3:.3g}, ramp_down = {3:.3g} }}]",
                        ramp + 4, speed, turn_rate, ramp));
}

void write_hard_stop(Draft& draft, const Pace& pace, double top_speed) {
  const double cruise = std::min(top_speed / 2, fastest_command);
  const double held = cruise / pace.acceleration + 2;
  draft.scenario("hard-stop", "Up to half of its top speed, along, and a hard stop",
                 held + cruise / pace.braking + 2);
  draft.put("commands",
            fmt::format("[{{ at = 0.2, duration = {:.3g}, speed = {:.3g} }}]", held, cruise));
}

void write_turns(Draft& draft, const Pace& pace, bool spins) {
  write_drive(draft, pace, "arc", "A steady bend", 0.75 * pace.speed, 0.5 * pace.speed / pace.size);
  if (spins) write_drive(draft, pace, "spin", "A turn on the spot", 0, pace.speed / pace.size);
}

}  // namespace trundle::drafting
