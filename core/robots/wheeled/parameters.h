#pragma once

#include <array>
#include <string_view>

#include "core/control/path_following.h"
#include "core/robots/ground/parameters.h"
#include "core/robots/wheeled/layout.h"

namespace trundle::wheeled {

// Frames: x forward from the middle of the wheels, y left, heights from the floor.

/// A base. Its layout decides which of these it has, so set that first.
template <class T>
struct Parameters : ground::BodyParameters<T>,
                    ground::DriveParameters<T>,
                    ground::SensorParameters<T>,
                    ground::RunSettings {
  const Layout* layout;
  T friction, wheel_radius, radius_mismatch, track, wheelbase, wheel_mass, wheel_inertia,
      rolling_resistance, sag;
  T max_steer, steering_rate, steering_lag, steering_torque, steering_bias, scrub_radius;

  static Parameters blank(const Layout& layout) {
    Parameters own{};
    own.layout = &layout;
    return own;
  }
  const T& length() const { return layout->is_round ? track : wheelbase; }

  void declare(auto& d) {
    using namespace unit;
    constexpr Varies live = Varies::during_run;
    this->declare_body(d);
    // clang-format off
    d.group("Wheels and floor");
    d(friction,           {"friction", "Friction", none, 0.7, {0, 5}, {0, 1.2}, "Coulomb friction on the floor", live});
    d(wheel_radius,       {"wheel_radius", "Wheel radius", mm, 0.075, {0.005, 1}, {0.03, 0.2}, "The mean of all the wheels"});
    d(radius_mismatch,    {"radius_mismatch", "Radius mismatch", percent, 0, {-0.2, 0.2}, {-0.02, 0.02}, "The right wheels are larger than the left by this share"});
    d(track,              {"track", "Track", mm, 0.45, {0.02, 5}, {0.2, 1}, layout->is_round ? "The diameter of the circle that the wheels stand on" : "Between the left and the right contacts"});
    if (!layout->is_round) d(wheelbase, {"wheelbase", "Wheelbase", mm, 0.5, {0.02, 10}, {0.15, 1.2}, "Between the front and the rear contacts"});
    d(wheel_mass,         {"wheel_mass", "Wheel mass", kg, 0.8, {0.001, 500}, {0.1, 3}, "Of each wheel or track"});
    d(wheel_inertia,      {"wheel_inertia", "Wheel inertia", kg_m2, 0.012, {1e-8, 500}, {0.002, 0.05}, "Of each about its axle, with its motor and gearbox"});
    d(rolling_resistance, {"rolling_resistance", "Rolling resistance", none, 0.02, {0, 0.5}, {0, 0.08}, "Drag on the wheels, as a share of the weight", live});
    d(sag,                {"sag", "Tyre and spring sag", mm, 0.002, {0.0001, 0.2}, {0.0005, 0.02}, "How far its starting weight presses them in"});
    if (layout->steers()) {
      d.group("Steering");
      d(max_steer,        layout->is_holonomic() ? Parameter{"max_steer", "Steering limit", deg, 720 * degree, {90 * degree, 36000 * degree}, {90 * degree, 720 * degree}, "Either way from straight ahead"}
                                                 : Parameter{"max_steer", "Steering limit", deg, 35 * degree, {degree, 70 * degree}, {10 * degree, 60 * degree}, "Of a wheel midway between the two; the inner one turns further"});
      d(steering_rate,    {"steering_rate", "Steering rate", deg_s, 360 * degree, {0.01, 100}, {0.5, 15}, "The fastest that a wheel steers", live});
      d(steering_lag,     {"steering_lag", "Steering lag", ms, 0.04, {0.002, 2}, {0.01, 0.3}, "Time constant of its servo", live});
      d(steering_torque,  {"steering_torque", "Steering torque", n_m, 3, {0, 1e5}, {0.2, 10}, "The most that the servo gives each wheel", live});
      d(steering_bias,    {"steering_bias", "Steering bias", deg, 0, {-0.3, 0.3}, {-3 * degree, 3 * degree}, "Each steered wheel points this much further left than it reads"});
      d(scrub_radius,     {"scrub_radius", "Scrub radius", mm, 0.01, {0, 0.2}, {0, 0.03}, "The lever of the friction that resists steering"});
    }
    // clang-format on
    this->declare_drive(d);
    this->declare_sensors(d);
    declare_settings(d);
  }
};

inline Parameters<double> parameters_from(const Layout& layout, const Values& robot) {
  return record_from(robot, Parameters<double>::blank(layout));
}

struct ControllerSettings : ground::SlewSettings {
  enum class Type { pi };
  static constexpr std::array<std::string_view, 1> types{"pi"};

  const Layout* layout;
  Type type;
  ground::Feedback feedback;
  double kp, ki, k_acceleration, top_wheel_speed, track_factor, park_after;
  FollowerSettings follower;

  static ControllerSettings blank(const Layout& layout) {
    ControllerSettings own{};
    own.layout = &layout;
    own.track_factor = 1;
    return own;
  }

  void declare(auto& d) {
    using namespace unit;
    // clang-format off
    d(type,            choice("type", "Type", types, "P on each wheel's speed, and I on the body's motion"));
    d(feedback,        choice("feedback", "Feedback", ground::feedbacks, "Where the body's motion comes from"));
    d.group("Gains");
    d(kp,              {"kp", "Wheel P", none, 25, {0, 1e6}, {2, 60}, "rad/s² asked of a wheel for each rad/s of error"});
    d(ki,              {"ki", "Body I", none, 150, {0, 1e6}, {0, 500}, "m/s² asked for each metre of integrated error"});
    d(k_acceleration,  {"k_acceleration", "Acceleration feed-forward", none, 1, {0, 10}, {0, 1.5}, "The share of the command's own acceleration that is asked for directly"});
    d(top_wheel_speed, {"top_wheel_speed", "Top wheel speed", percent, 0.85, {0.01, 2}, {0.3, 1}, "Of the free speed; if one wheel would pass it, all slow alike"});
    if (layout->steering == Steering::skid) d(track_factor, {"track_factor", "Track factor", none, 1.5, {0.5, 10}, {1, 3}, "The effective track that it assumes, over the real one"});
    if (layout->steering == Steering::swerve) d(park_after, {"park_after", "Parks after", s, 0.5, {0, longest_run}, {0, 5}, "This long at rest, its wheels point inward"});
    // clang-format on
    declare_slew(d);
    follower.declare(d, layout->is_holonomic());
  }
};

inline ControllerSettings settings_from(const Layout& layout, const Values& controller) {
  return record_from(controller, ControllerSettings::blank(layout));
}

}  // namespace trundle::wheeled
