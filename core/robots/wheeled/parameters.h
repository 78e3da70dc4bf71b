#pragma once

#include <array>
#include <string_view>

#include "core/math/integrators.h"
#include "core/parts/power/rated_drive.h"
#include "core/robots/wheeled/common_keys.h"
#include "core/robots/wheeled/layout.h"

namespace trundle::wheeled {

// Frames: x forward from the middle of the wheels, y left, heights from the floor.

enum class Casters { both, front, rear };
inline constexpr std::array<std::string_view, 3> caster_layouts{"both", "front", "rear"};

/// A wheeled robot. Its layout decides which of these it has, so set that first.
template <class T>
struct Parameters : BodyParameters<T>, RatedDrive<T>, SensorParameters<T>, RunSettings {
  const Layout* layout;
  T friction, wheel_radius, radius_mismatch, track, wheelbase, wheel_mass, wheel_inertia,
      rolling_resistance, sag;
  T max_steer, steering_rate, steering_lag, steering_torque, steering_bias, scrub_radius;
  Casters casters;
  T caster_distance, caster_radius, caster_trail, caster_mass, caster_share, caster_stiffness;
  T tread_width, linear_damping, yaw_damping, support_width;
  Integrator integrator;
  bool ideal_wheels, linked_wheels;
  double disturbance;

  static Parameters blank(const Layout& layout) {
    Parameters own{};
    own.layout = &layout;
    return own;
  }
  static Parameters blank(const Model& model) { return blank(model.get<Layout>()); }
  /// Without its rotor. A driven wheel between casters is a solid disc.
  T bare_wheel_inertia(const T& radius) const {
    return layout->has_casters() ? wheel_mass * radius * radius * T(0.5) : wheel_inertia;
  }
  const T& length() const { return layout->is_round ? track : wheelbase; }

  void declare(auto& d) {
    using namespace unit;
    constexpr Varies live = Varies::during_run;
    const bool has_casters = layout->has_casters();
    this->declare_body(d);
    // clang-format off
    d.group("Wheels and floor");
    d(friction,           {"friction", "Friction", none, 0.7, {0, 5}, {0, 1.2}, "Coulomb friction of tyre on floor", live}, KeyRole::friction);
    d(wheel_radius,       {"wheel_radius", "Wheel radius", mm, 0.075, {0.005, 1}, {0.03, 0.2}, "The mean of all the wheels but casters"}, KeyRole::wheel_radius);
    d(radius_mismatch,    {"radius_mismatch", "Radius mismatch", percent, 0, {-0.2, 0.2}, {-0.02, 0.02}, "A right wheel is larger than a left one by this share"});
    d(track,              {"track", "Track", mm, 0.45, {0.02, 5}, {0.2, has_casters ? 0.8 : 1}, layout->is_round ? "The diameter of the circle that the wheels stand on" : "Between the left and the right contacts"}, KeyRole::track);
    if (!layout->is_round && !has_casters) d(wheelbase, {"wheelbase", "Wheelbase", mm, 0.5, {0.02, 10}, {0.15, 1.2}, "Between the front and the rear contacts"});
    d(wheel_mass,         {"wheel_mass", "Wheel mass", kg, 0.8, {0.001, 500}, {0.1, 3}, has_casters ? "Of each driven wheel, a solid disc" : "Of each wheel or track"});
    if (has_casters) {
      d(tread_width,        {"tread_width", "Flat tread", mm, 0, {0, 0.5}, {0, 0.06}, "Width of tread that scrubs in a turn; 0 is a crowned tyre"});
      d(rolling_resistance, {"rolling_resistance", "Rolling resistance", none, 0, {0, 0.5}, {0, 0.06}, "Drag on the driven wheels, as a share of the whole weight", live});
      d(linear_damping,     {"linear_damping", "Linear damping", per_s, 0.6, {0, 20}, {0, 2}, "A drag on the body of this times its momentum", live});
      d(yaw_damping,        {"yaw_damping", "Yaw damping", per_s, 0.8, {0, 20}, {0, 2}, "A drag on the body of this times its yaw momentum", live});
      declare_casters(d);
    } else {
      d(wheel_inertia,      {"wheel_inertia", "Wheel inertia", kg_m2, 0.012, {1e-8, 500}, {0.002, 0.05}, "Of each about its axle, without what rotor_inertia adds"});
      d(rolling_resistance, {"rolling_resistance", "Rolling resistance", none, 0.02, {0, 0.5}, {0, 0.08}, "Drag on the wheels, as a share of the weight", live});
      d(sag,                {"sag", "Tyre and spring sag", mm, 0.002, {0.0001, 0.2}, {0.0005, 0.02}, "How far its starting weight presses them in"});
    }
    if (layout->steering == Steering::skid && !has_casters && !layout->has_tracks())
      d(linked_wheels,      on_off("linked_wheels", "Linked wheels", false, "A belt or a chain joins the wheels of each side, so that they share their torque"));
    if (layout->steers()) declare_steering(d);
    this->declare_drive(d);
    if (has_casters) d(disturbance, disturbance_parameter, KeyRole::disturbance);
    this->declare_sensors(d);
    if (has_casters) {
      d.group("Lumped model only");
      d(support_width,      {"support_width", "Support width", mm, 0.34, {0.02, 5}, {0.2, 0.8}, "The width that the simple tipping formula uses"});
      d(integrator,         choice("integrator", "Integrator", integrator_names, "How the textbook engine takes its one step in each control period"), KeyRole::integrator);
      d(ideal_wheels,       on_off("ideal_wheels", "Ideal wheels", false, "On the textbook engine, each wheel turns exactly as commanded, so only odometry errors remain"));
    }
    // clang-format on
    declare_settings(d);
  }

  void declare_casters(auto& d) {
    using namespace unit;
    // clang-format off
    d.group("Casters");
    d(casters,            choice("casters", "Casters", caster_layouts, "A sprung pair fore and aft, or one rigid caster"));
    d(caster_distance,    {"caster_distance", "Caster distance", mm, 0.25, {0.02, 5}, {0.1, 0.6}, "From the axle to a caster's contact, when driving forward"});
    d(caster_radius,      {"caster_radius", "Caster radius", mm, 0.03, {0.002, 0.5}, {0.015, 0.08}, "Of its wheel"});
    d(caster_trail,       {"caster_trail", "Caster trail", mm, 0.018, {0.001, 0.3}, {0.005, 0.05}, "How far its wheel follows its swivel"});
    d(caster_mass,        {"caster_mass", "Caster mass", kg, 0.15, {0.0005, 200}, {0.05, 1}, "Of each, shared by fork and wheel"});
    d(caster_share,       {"caster_share", "Caster preload", percent, 0.05, {0, 0.8}, {0, 0.4}, "The share of the empty weight that a sprung pair carries at rest"});
    d(caster_stiffness,   {"caster_stiffness", "Caster spring", n_per_m, 20000, {10, 1e8}, {5000, 100000}, "Of each of a sprung pair"});
    // clang-format on
  }

  void declare_steering(auto& d) {
    using namespace unit;
    constexpr Varies live = Varies::during_run;
    // clang-format off
    d.group("Steering");
    d(max_steer,        layout->is_holonomic() ? Parameter{"max_steer", "Steering limit", deg, 720 * degree, {90 * degree, 36000 * degree}, {90 * degree, 720 * degree}, "Either way from straight ahead"}
                                               : Parameter{"max_steer", "Steering limit", deg, 35 * degree, {degree, 70 * degree}, {10 * degree, 60 * degree}, "Of a wheel midway between the two; the inner one turns further"});
    d(steering_rate,    {"steering_rate", "Steering rate", deg_s, 360 * degree, {0.01, 100}, {0.5, 15}, "The fastest that a wheel steers", live});
    d(steering_lag,     {"steering_lag", "Steering lag", ms, 0.04, {0.002, 2}, {0.01, 0.3}, "Time constant of its servo", live});
    d(steering_torque,  {"steering_torque", "Steering torque", n_m, 3, {0, 1e5}, {0.2, 10}, "The most that the servo gives each wheel", live});
    d(steering_bias,    {"steering_bias", "Steering bias", deg, 0, {-0.3, 0.3}, {-3 * degree, 3 * degree}, "Each steered wheel points this much further left than it reads"});
    d(scrub_radius,     {"scrub_radius", "Scrub radius", mm, 0.01, {0, 0.2}, {0, 0.03}, "The lever of the friction that resists steering"});
    // clang-format on
  }
};

/// For statics and sizing: any motor is rated as a simple one, and any gearbox counts as rigid.
inline Parameters<double> parameters_from(const Layout& layout, const Values& robot) {
  auto own = record_from(robot, Parameters<double>::blank(layout));
  own.rate_motor();
  own.gearbox = GearboxKind::rigid;
  return own;
}

}  // namespace trundle::wheeled
