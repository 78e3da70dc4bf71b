#include "core/robots/wheeled/base/layouts.h"

#include <cmath>
#include <span>
#include <string_view>

#include "core/control/path_following.h"

namespace trundle::wheeled::base {

namespace {

constexpr double holonomic_follower = static_cast<double>(FollowerSettings::Law::holonomic);

}  // namespace

Layout skid_steer() {
  return {.name = "skid-steer",
          .title = "Skid-steer",
          .steering = Steering::skid,
          .wheels = four_corners(),
          .robot = {{"wheelbase", 0.3}, {"max_torque", 6}},
          .controller = {{"track_factor", 1.45}},
          .assumptions = {"Each wheel has its own motor. With linked wheels, a stiff belt joins "
                          "the two of each side."}};
}

Layout tracked() {
  return {.name = "tracked",
          .title = "Tracked",
          .steering = Steering::skid,
          .wheels = {{"left", 0, 1}, {"right", 0, -1}},
          .pads = {1, 1.0 / 3, -1.0 / 3, -1},
          .robot = {{"friction", 0.8},
                    {"rolling_resistance", 0.05},
                    {"wheel_mass", 2.5},
                    {"wheel_inertia", 0.025},
                    {"max_torque", 14}},
          .controller = {{"track_factor", 1.51}},
          .assumptions = {"A track touches the floor at four points, which move with its sprocket "
                          "and grip alike in every direction."}};
}

Layout ackermann() {
  auto wheels = four_corners();
  for (Mount& front : std::span(wheels).first(2)) {
    front.is_steered = true;
    front.is_driven = false;
  }
  return {.name = "ackermann",
          .title = "Ackermann",
          .steering = Steering::ackermann,
          .wheels = wheels,
          .robot = {{"max_torque", 5}, {"steering_rate", 180 * degree}},
          .controller = {{"look_ahead", 0.4}},
          .assumptions = {"Each rear wheel has its own motor, and each front wheel its own servo, "
                          "in place of a differential and a linkage."}};
}

Layout mecanum() {
  auto wheels = four_corners();
  for (Mount& each : wheels) each.roller = -each.ahead * each.left * 45 * degree;
  return {.name = "mecanum",
          .title = "Mecanum",
          .steering = Steering::rollers,
          .wheels = wheels,
          .robot = {{"track", 0.4},
                    {"wheel_radius", 0.05},
                    {"friction", 0.45},
                    {"wheel_inertia", 0.006},
                    {"max_torque", 2.5},
                    {"free_speed", 35}},
          .controller = {{"follower", holonomic_follower}},
          .assumptions = {"A wheel grips along its rollers' axis and rolls freely across it. The "
                          "rollers neither drag nor rumble."}};
}

Layout omni() {
  const auto at = [](std::string_view name, double angle) {
    return Mount{name, std::cos(angle), std::sin(angle), angle + 90 * degree, 0.0};
  };
  return {.name = "omni",
          .title = "Three omni wheels",
          .steering = Steering::rollers,
          .wheels = {at("front left", 30 * degree), at("rear left", 150 * degree),
                     at("right", 270 * degree)},
          .is_round = true,
          .robot = {{"mass", 12},
                    {"yaw_inertia", 0.3},
                    {"com_height", 0.09},
                    {"payload_height", 0.21},
                    {"track", 0.4},
                    {"wheel_radius", 0.05},
                    {"friction", 0.55},
                    {"wheel_mass", 0.4},
                    {"wheel_inertia", 0.005},
                    {"max_torque", 2},
                    {"free_speed", 35}},
          .controller = {{"follower", holonomic_follower}},
          .assumptions = {"A wheel grips along its rim and rolls freely across it. The rollers "
                          "neither drag nor rumble."}};
}

Layout swerve() {
  auto wheels = four_corners();
  for (Mount& each : wheels) each.is_steered = true;
  return {
      .name = "swerve",
      .title = "Swerve",
      .steering = Steering::swerve,
      .wheels = wheels,
      .robot = {{"track", 0.4},
                {"wheel_radius", 0.05},
                {"wheel_inertia", 0.006},
                {"max_torque", 3},
                {"free_speed", 35},
                {"steering_rate", 540 * degree}},
      .controller = {{"follower", holonomic_follower}},
      .assumptions = {"Each wheel steers about its own contact, and steering does not turn it."}};
}

}  // namespace trundle::wheeled::base
