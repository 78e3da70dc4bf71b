#pragma once

#include "core/control/filters.h"
#include "core/control/gain_units.h"
#include "core/control/observer.h"
#include "core/control/poles.h"
#include "core/math/integrators.h"
#include "core/parts/timing.h"
#include "core/run/guide.h"
#include "core/study/parameter.h"

namespace trundle::cart_pole {

// The cart runs along x. The pole is a uniform rod, whose angle from upright is positive toward +x.

template <class T>
struct Parameters {
  T cart_mass, pole_mass, pole_length, cart_damping, pivot_damping;
  T most_effort, drive_lag, sensor_delay, position_noise, angle_noise, angle_bias;
  Integrator integrator;
  Timing timing;
  double gravity, time_step, settled_band, fall_angle;

  T mass() const { return cart_mass + pole_mass; }
  /// The pole's first and second moments about the pivot, kg·m and kg·m².
  T moment() const { return pole_mass * pole_length * T(0.5); }
  T inertia() const { return pole_mass * pole_length * pole_length / T(3); }

  void declare(auto& d) {
    using namespace unit;
    constexpr Varies live = Varies::during_run;
    constexpr Varies fixed = Varies::never;
    Parameter method =
        choice("integrator", "Integrator", integrator_names, "How each step is taken");
    method.nominal = static_cast<double>(Integrator::rk4);
    // clang-format off
    d.group("Cart and pole");
    d(cart_mass,      {"cart_mass", "Cart mass", kg, 0.5, {0.001, 1e4}, {0.1, 3}, "Without the pole", live});
    d(pole_mass,      {"pole_mass", "Pole mass", kg, 0.2, {0.001, 1e4}, {0.02, 1}, "Spread evenly along it", live});
    d(pole_length,    {"pole_length", "Pole length", mm, 0.6, {0.01, 100}, {0.1, 2}, "From the pivot to the tip"});
    d(cart_damping,   {"cart_damping", "Cart damping", n_s_per_m, 0.1, {0, 1e5}, {0, 3}, "Force lost for each m/s", live});
    d(pivot_damping,  {"pivot_damping", "Pivot damping", n_m_s, 0, {0, 1e4}, {0, 0.02}, "Torque lost for each rad/s", live});
    d(gravity,        {"gravity", "Gravity", m_s2, 9.81, {0, 50}, {1, 25}, "Acceleration of free fall", fixed});
    d.group("Drive and sensors");
    d(most_effort,    {"max_force", "Force limit", newton, 10, {0, 1e9}, {1, 30}, "Of the drive on the cart", live});
    d(drive_lag,      {"drive_lag", "Drive lag", ms, 0, {0, 5}, {0, 0.1}, "Time constant of the drive's response", live});
    d(sensor_delay,   {"sensor_delay", "Sensor delay", ms, 0, {0, 5}, {0, 0.1}, "Of the feedback"}, KeyRole::sensor_delay);
    d(position_noise, {"position_noise", "Position noise", mm, 0, {0, 1}, {0, 0.005}, "Uniform, either side of the true position", live}, KeyRole::noise);
    d(angle_noise,    {"angle_noise", "Angle noise", deg, 0, {0, 1}, {0, degree}, "Uniform, either side of the true angle", live}, KeyRole::noise);
    d(angle_bias,     {"angle_bias", "Angle bias", deg, 0, {-0.5, 0.5}, {-degree, degree}, "The measured angle is this much too great", live});
    d.group("Simulation");
    d(integrator,     method, KeyRole::integrator);
    d(time_step,      {"time_step", "Time step", ms, 0.005, {5e-5, 1}, {0.001, 0.05}, "Of the integrator, and of the controller too", fixed}, KeyRole::time_step);
    d(timing,         timing_parameter, KeyRole::timing);
    d(settled_band,   {"settled_band", "Settled within", mm, 0.02, {1e-9, 100}, {0.002, 0.1}, "Settled means the cart this near its target", fixed});
    d(fall_angle,     {"fall_angle", "Fall angle", deg, 60 * degree, {degree, 3600 * degree}, {10 * degree, 90 * degree}, "A run stops when the pole leans this far", fixed});
    // clang-format on
  }
};

struct ControllerSettings {
  enum class Type { lqr, gains, lqi, poles, plugin };
  static constexpr std::array<std::string_view, 5> types{"lqr", "gains", "lqi", "poles", "plugin"};

  Type type;
  double q_position, q_angle, q_velocity, q_rate, r_force, q_integral;
  PoleSettings<4> poles;
  double k_position, k_angle, k_velocity, k_rate, k_integral;
  ObserverKind observer;
  double observer_acceleration, observer_angular_acceleration;
  double observer_position_noise, observer_angle_noise;
  FilterSettings filters;
  double acceleration;

  Slew slew() const { return {acceleration, acceleration, acceleration}; }

  void declare(auto& d) {
    using namespace unit;
    constexpr Span weight{0, 1e9};
    constexpr Span gain{-1e6, 1e6};
    constexpr Span spread{1e-6, 1e4};
    // clang-format off
    d(type,         choice("type", "Type", types, "lqr designs the gains K from the weights; gains takes them as typed; lqi is lqr with an integrator on position; poles designs K from the poles; plugin is your own C or Python"));
    d.group("LQR weights", "lqr");
    d(q_position,   {"q_position", "Position weight", none, 25, {1e-9, 1e9}, {1, 500}, "Cost of the cart being off its target"});
    d(q_angle,      {"q_angle", "Angle weight", none, 50, weight, {0, 1000}, "Cost of the pole leaning"});
    d(q_velocity,   {"q_velocity", "Velocity weight", none, 1, weight, {0, 50}, "Cost of the cart's error in velocity"});
    d(q_rate,       {"q_rate", "Rate weight", none, 0.5, weight, {0, 20}, "Cost of the pole swinging"});
    d(r_force,      {"r_force", "Force weight", none, 1, {1e-9, 1e9}, {0.05, 20}, "Cost of force; more gives gentler gains"});
    d.group("LQI weight", "lqi");
    d(q_integral,   {"q_integral", "Integral weight", none, 60, {1e-9, 1e9}, {1, 400}, "Cost of position error that lasts; more takes it away sooner"});
    poles.declare(d, {-2, -3, -4, -6});
    d.group("Gains K", "gains");
    d(k_position,   computed({"k_position", "K position", gain_unit::force_per_length, -4.8, gain, {-25, 0}, "N for each metre past the target; force = −K·error"}));
    d(k_angle,      computed({"k_angle", "K angle", gain_unit::force_per_angle, -28.9, gain, {-100, 0}, "N for each radian from upright"}));
    d(k_velocity,   computed({"k_velocity", "K velocity", gain_unit::force_per_speed, -4.85, gain, {-25, 0}, "N for each m/s of error"}));
    d(k_rate,       computed({"k_rate", "K rate", gain_unit::force_per_rate, -5.41, gain, {-20, 0}, "N for each rad/s"}));
    d(k_integral,   computed({"k_integral", "K integral", gain_unit::force_per_length_time, 0, gain, {-25, 0}, "N for each metre of error that lasts a second"}));
    d.group("Observer");
    d(observer,     choice("observer", "Observer", observer_kinds, "kalman estimates all four states from the model on paper, the force, the position and the angle"));
    d(observer_acceleration,         {"observer_acceleration", "Unknown acceleration", m_s2, 3, spread, {0.2, 30}, "Standard deviation of what the model misses; more trusts the position sensor more"});
    d(observer_angular_acceleration, {"observer_angular_acceleration", "Unknown swinging", rad_s2, 15, spread, {1, 100}, "Standard deviation of what the model misses; more trusts the angle sensor more"});
    d(observer_position_noise,       {"observer_position_noise", "Expected position noise", mm, 0.001, spread, {0.0001, 0.005}, "Standard deviation of the measured position"});
    d(observer_angle_noise,          {"observer_angle_noise", "Expected angle noise", deg, 0.2 * degree, spread, {0.02 * degree, degree}, "Standard deviation of the measured angle"});
    filters.declare(d);
    d.group("Following commands");
    d(acceleration, {"acceleration", "Acceleration", m_s2, 1, {0.001, 1e4}, {0.1, 5}, "Speed commands are slewed at this rate"}, KeyRole::acceleration);
    // clang-format on
  }
};

/// Of all four states. Throws InputError if it never settles.
ObserverModel observer_model(const Parameters<double>& nominal, const ControllerSettings& settings,
                             double period);

struct Start {
  double position, angle, velocity, rate, target;

  Departure departure() const { return {{target, 0, 0}}; }

  void declare(auto& d) {
    using namespace unit;
    // clang-format off
    d(position, {"position", "Position", mm, 0, {-100, 100}, {-0.5, 0.5}, "Of the cart, from the middle of the rail"});
    d(angle,    {"angle", "Angle", deg, 0, {-180 * degree, 180 * degree}, {-30 * degree, 30 * degree}, "From upright, toward +x"});
    d(velocity, {"velocity", "Velocity", m_s, 0, {-100, 100}, {-1, 1}, "Of the cart"});
    d(rate,     {"rate", "Rate", rad_s, 0, {-100, 100}, {-2, 2}, "Of the pole"});
    d(target,   {"target", "Target", mm, 0, {-100, 100}, {-0.5, 0.5}, "Where the controller takes the cart; a command's speed moves this"});
    // clang-format on
  }
};

}  // namespace trundle::cart_pole
