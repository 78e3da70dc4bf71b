#pragma once

#include <array>
#include <string_view>

#include "core/control/disturbance.h"
#include "core/control/path_following.h"
#include "core/math/integrators.h"
#include "core/robots/ground/parameters.h"
#include "core/study/parameter.h"

namespace trundle::diff_drive {

// Frames: x forward from the middle of the axle, y left, heights from the floor. Left comes first.

enum class Casters { both, front, rear };
inline constexpr std::array<std::string_view, 3> caster_layouts{"both", "front", "rear"};

/// The robot. Each field is SI, and is explained by its declaration below.
template <class T>
struct Parameters : ground::BodyParameters<T>,
                    ground::DriveParameters<T>,
                    ground::SensorParameters<T>,
                    ground::RunSettings {
  T friction, wheel_radius, radius_mismatch, track, wheel_mass, tread_width, rolling_resistance;
  T linear_damping, yaw_damping;
  Casters casters;
  T caster_distance, caster_radius, caster_trail, caster_mass, caster_share, caster_stiffness;
  T support_width;
  Integrator integrator;
  bool ideal_wheels;

  double disturbance;

  void declare(auto& d) {
    using namespace unit;
    constexpr Varies live = Varies::during_run;
    this->declare_body(d);
    // clang-format off
    d.group("Wheels and floor");
    d(friction,           {"friction", "Friction", none, 0.7, {0, 5}, {0, 1.2}, "Coulomb friction of tyre on floor", live});
    d(wheel_radius,       {"wheel_radius", "Wheel radius", mm, 0.08, {0.005, 1}, {0.03, 0.2}, "The mean of both driven wheels"});
    d(radius_mismatch,    {"radius_mismatch", "Radius mismatch", percent, 0, {-0.2, 0.2}, {-0.02, 0.02}, "The right wheel is larger than the left by this share"});
    d(track,              {"track", "Track", mm, 0.34, {0.02, 5}, {0.2, 0.8}, "Between the driven wheels' contacts"});
    d(wheel_mass,         {"wheel_mass", "Wheel mass", kg, 0.5, {0.001, 500}, {0.1, 3}, "Of each driven wheel, a solid disc"});
    d(tread_width,        {"tread_width", "Flat tread", mm, 0, {0, 0.5}, {0, 0.06}, "Width of tread that scrubs in a turn; 0 is a crowned tyre"});
    d(rolling_resistance, {"rolling_resistance", "Rolling resistance", none, 0, {0, 0.5}, {0, 0.06}, "Drag on the driven wheels, as a share of the whole weight", live});
    d(linear_damping,     {"linear_damping", "Linear damping", per_s, 0.6, {0, 20}, {0, 2}, "A drag on the body of this times its momentum", live});
    d(yaw_damping,        {"yaw_damping", "Yaw damping", per_s, 0.8, {0, 20}, {0, 2}, "A drag on the body of this times its yaw momentum", live});
    d.group("Casters");
    d(casters,            choice("casters", "Casters", caster_layouts, "A sprung pair fore and aft, or one rigid caster"));
    d(caster_distance,    {"caster_distance", "Caster distance", mm, 0.25, {0.02, 5}, {0.1, 0.6}, "From the axle to a caster's contact, when driving forward"});
    d(caster_radius,      {"caster_radius", "Caster radius", mm, 0.03, {0.002, 0.5}, {0.015, 0.08}, "Of its wheel"});
    d(caster_trail,       {"caster_trail", "Caster trail", mm, 0.018, {0.001, 0.3}, {0.005, 0.05}, "How far its wheel follows its swivel"});
    d(caster_mass,        {"caster_mass", "Caster mass", kg, 0.15, {0.0005, 200}, {0.05, 1}, "Of each, shared by fork and wheel"});
    d(caster_share,       {"caster_share", "Caster preload", percent, 0.05, {0, 0.8}, {0, 0.4}, "The share of the empty weight that a sprung pair carries at rest"});
    d(caster_stiffness,   {"caster_stiffness", "Caster spring", n_per_m, 20000, {10, 1e8}, {5000, 100000}, "Of each of a sprung pair"});
    this->declare_drive(d);
    d(disturbance, disturbance_parameter);

    this->declare_sensors(d);

    d.group("Lumped model only");
    d(support_width,      {"support_width", "Support width", mm, 0.34, {0.02, 5}, {0.2, 0.8}, "The width that the simple tipping formula uses"});
    d(integrator,         choice("integrator", "Integrator", integrator_names, "How the textbook engine takes its one step in each control period"));
    d(ideal_wheels,       on_off("ideal_wheels", "Ideal wheels", false, "On the textbook engine, each wheel turns exactly as commanded, so only odometry errors remain"));
    // clang-format on
    declare_settings(d);
  }
};

using ground::Start;

struct ControllerSettings : ground::SlewSettings {
  enum class Type { pi, plugin };
  static constexpr std::array<std::string_view, 2> types{"pi", "plugin"};
  using Feedback = ground::Feedback;

  Type type;
  Feedback feedback;
  bool anti_windup;
  double kp_speed, ki_speed, kp_yaw, ki_yaw, k_acceleration;
  FollowerSettings follower;

  void declare(auto& d) {
    using namespace unit;
    constexpr Span gain{0, 1e6};

    // clang-format off
    d(type,             choice("type", "Type", types, "PI on speed and turn rate, with the nominal drag fed forward; or your own C"));
    d(feedback,         choice("feedback", "Feedback", ground::feedbacks, "Where the speed and the turn rate come from"));
    d(anti_windup,      on_off("anti_windup", "Anti-windup", false, "While a torque is clipped, an integrator may only shrink the request"));
    d.group("Gains");
    d(kp_speed,         {"kp_speed", "Speed P", none, 4, gain, {0.3, 25}, "m/s² asked for each m/s of error"});
    d(ki_speed,         {"ki_speed", "Speed I", none, 1.5, gain, {0, 60}, "m/s² asked for each metre of integrated error"});
    d(kp_yaw,           {"kp_yaw", "Turn P", none, 3, gain, {0.3, 25}, "rad/s² asked for each rad/s of error"});
    d(ki_yaw,           {"ki_yaw", "Turn I", none, 1, gain, {0, 60}, "rad/s² asked for each radian of integrated error"});
    d(k_acceleration,   {"k_acceleration", "Acceleration feed-forward", none, 0, {0, 10}, {0, 1.5}, "The share of the command's own acceleration that is asked for directly"});
    // clang-format on
    declare_slew(d);
    follower.declare(d, false);
  }
};

}  // namespace trundle::diff_drive
