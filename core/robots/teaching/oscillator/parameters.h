#pragma once

#include <array>
#include <string_view>

#include "core/control/filters.h"
#include "core/control/gain_units.h"
#include "core/control/observer.h"
#include "core/control/pid_forms.h"
#include "core/control/poles.h"
#include "core/math/integrators.h"
#include "core/math/number.h"
#include "core/parts/timing.h"
#include "core/run/guide.h"
#include "core/study/parameter.h"

namespace trundle::oscillator {

// Two systems share one equation, inertia·q̈ + damping·q̇ + stiffness·shape(q) = effort: a mass on
// a spring, whose shape is q, and a pendulum, which `Swings` and whose shape is sin q.

template <class T, bool Swings>
struct Parameters {
  T mass, length, spring, damping, most_effort, drive_lag, sensor_delay, sensor_noise;
  Integrator integrator;
  Timing timing;
  double time_step, gravity, settled_band;

  T inertia() const { return Swings ? mass * length * length : mass; }
  T stiffness() const { return Swings ? mass * T(gravity) * length : spring; }
  template <class Number>
  static Number shape(const Number& position) {
    return Swings ? sin(position) : position;
  }

  void declare(auto& d) {
    using namespace unit;
    constexpr Varies live = Varies::during_run;
    constexpr Varies fixed = Varies::never;
    // clang-format off
    if constexpr (Swings) {
      d.group("Pendulum");
      d(mass,         {"mass", "Mass", kg, 0.5, {0.001, 1e4}, {0.1, 2}, "Of the bob; the rod weighs nothing", live});
      d(length,       {"length", "Length", mm, 0.3, {0.005, 100}, {0.1, 1}, "From the pivot to the bob"});
      d(damping,      {"damping", "Damping", n_m_s, 0.02, {0, 1e5}, {0, 0.2}, "Torque lost for each rad/s", live});
      d(gravity,      {"gravity", "Gravity", m_s2, 9.81, {0, 50}, {1, 25}, "Acceleration of free fall", fixed});
      d.group("Drive and sensor");
      d(most_effort,  {"max_torque", "Torque limit", n_m, 3, {0, 1e9}, {0.2, 10}, "Of the motor at the pivot", live});
      d(sensor_noise, {"sensor_noise", "Sensor noise", deg, 0, {0, 1}, {0, 2 * degree}, "Uniform, either side of the true angle", live}, KeyRole::noise);
    } else {
      d.group("Mass, spring and damper");
      d(mass,         {"mass", "Mass", kg, 1, {0.001, 1e5}, {0.2, 5}, "Of the block", live});
      d(spring,       {"stiffness", "Stiffness", n_per_m, 5, {0, 1e9}, {0, 30}, "Of the spring", live});
      d(damping,      {"damping", "Damping", n_s_per_m, 0.8, {0, 1e7}, {0, 8}, "Force lost for each m/s", live});
      d.group("Drive and sensor");
      d(most_effort,  {"max_force", "Force limit", newton, 10, {0, 1e9}, {0.5, 30}, "Of the actuator", live});
      d(sensor_noise, {"sensor_noise", "Sensor noise", mm, 0, {0, 1}, {0, 0.005}, "Uniform, either side of the true position", live}, KeyRole::noise);
    }
    d(drive_lag,      {"drive_lag", "Drive lag", ms, 0, {0, 5}, {0, 0.1}, "Time constant of the drive's response", live});
    d(sensor_delay,   {"sensor_delay", "Sensor delay", ms, 0, {0, 5}, {0, 0.2}, "Of the feedback"}, KeyRole::sensor_delay);
    d.group("Simulation");
    Parameter method = choice("integrator", "Integrator", integrator_names, "How each step is taken");
    method.nominal = static_cast<double>(Integrator::rk4);
    d(integrator,     method, KeyRole::integrator);
    d(time_step,      {"time_step", "Time step", ms, 0.01, {5e-5, 1}, {0.001, 0.1}, "Of the integrator, and of the controller too", fixed}, KeyRole::time_step);
    d(timing,         timing_parameter, KeyRole::timing);
    d(settled_band,   Swings ? Parameter{"settled_band", "Settled within", deg, 2 * degree, {1e-9, 3}, {0.2 * degree, 10 * degree}, "Settled means this near the target", fixed}
                             : Parameter{"settled_band", "Settled within", mm, 0.005, {1e-9, 100}, {0.0005, 0.02}, "Settled means this near the target", fixed});
    // clang-format on
  }
};

enum class ControllerType { pid, lqr, open_loop, lqi, poles, plugin };
inline constexpr std::array<std::string_view, 6> controller_types{"pid", "lqr",   "open-loop",
                                                                  "lqi", "poles", "plugin"};

template <bool Swings>
struct ControllerSettings {
  ControllerType type;
  bool feed_forward;
  double kp, ki, kd, q_position, q_velocity, r_effort, q_integral, design_angle;
  PidForm pid_form;
  OtherPidForms forms;
  PoleSettings<2> poles;
  ObserverKind observer;
  double observer_acceleration, observer_noise;
  FilterSettings filters;

  /// Its target moves at once.
  static Slew slew() { return {1e9, 1e9, 1e9}; }

  void declare(auto& d) {
    using namespace unit;
    constexpr Span gain{0, 1e9};
    constexpr Span spread{1e-6, 1e4};
    // clang-format off
    d(type,         choice("type", "Type", controller_types, "pid takes the gains as typed; lqr designs P and D from the weights; open-loop has none; lqi designs I too; poles designs P and D from the poles; plugin is your own C or Python"));
    d(feed_forward, on_off("feed_forward", "Feed-forward", true, "Adds the effort that holds the system on paper at the target"));
    declare_pid(d);
    d.group("LQR weights", "lqr");
    d(q_position,   {"q_position", "Position weight", none, Swings ? 10.0 : 400.0, gain, {0, Swings ? 100.0 : 3000.0}, "Cost of being off the target"});
    d(q_velocity,   {"q_velocity", "Velocity weight", none, Swings ? 0.2 : 10.0, gain, {0, Swings ? 3.0 : 200.0}, "Cost of moving"});
    d(r_effort,     {"r_effort", "Effort weight", none, 1, {1e-9, 1e9}, {0.05, 20}, "Cost of effort; more gives gentler gains"});
    d.group("LQI weight", "lqi");
    d(q_integral,   {"q_integral", "Integral weight", none, Swings ? 20.0 : 100.0, {1e-9, 1e9}, {1, Swings ? 200.0 : 2000.0}, "Cost of error that lasts; more takes it away sooner"});
    poles.declare(d, {Swings ? -6.0 : -7.0, Swings ? -8.0 : -9.0});
    if constexpr (Swings) {
      d.group("Design");
      d(design_angle, {"design_angle", "Designed at", deg, 180 * degree, {-360 * degree, 360 * degree}, {0, 180 * degree}, "The angle to linearise about; 180° is upright"});
    }
    d.group("Observer");
    d(observer,     choice("observer", "Observer", observer_kinds, "kalman estimates the velocity from the model on paper, the effort and the measured position"));
    d(observer_acceleration, {"observer_acceleration", "Unknown acceleration", Swings ? rad_s2 : m_s2, Swings ? 40.0 : 4.0, spread, Swings ? Span{1, 200} : Span{0.1, 20}, "Standard deviation of what the model misses; more trusts the sensor more"});
    d(observer_noise, {"observer_noise", "Expected noise", Swings ? deg : mm, Swings ? 0.5 * degree : 0.001, spread, Swings ? Span{0.05 * degree, 2 * degree} : Span{0.0001, 0.005}, "Standard deviation of the sensor's reading"});
    filters.declare(d);
    // clang-format on
  }

  void declare_pid(auto& d) {
    using namespace unit;
    constexpr Span gain{0, 1e9};
    constexpr Unit p_unit = Swings ? gain_unit::torque_per_angle : gain_unit::force_per_length;
    constexpr Unit i_unit =
        Swings ? gain_unit::torque_per_angle_time : gain_unit::force_per_length_time;
    constexpr Unit d_unit = Swings ? gain_unit::torque_per_rate : gain_unit::force_per_speed;
    // clang-format off
    d.group("PID gains", "pid");
    d(pid_form,     pid_form_parameter);
    d(kp,           computed({"kp", "P", p_unit, Swings ? 4.0 : 20.0, gain, {0, Swings ? 15.0 : 100.0}, "Effort for each unit of error, in SI"}));
    d(ki,           computed({"ki", "I", i_unit, Swings ? 4.0 : 10.0, gain, {0, Swings ? 30.0 : 100.0}, "Effort for each unit of error that lasts a second"}));
    d(kd,           computed({"kd", "D", d_unit, Swings ? 0.7 : 9.0, gain, {0, Swings ? 3.0 : 30.0}, "Effort against each unit of measured velocity"}));
    d(forms.ki_per_sample, {"ki_per_sample", "I per sample", p_unit, Swings ? 0.04 : 0.1, gain, {0, Swings ? 0.3 : 1.0}, "Multiplies the sum of the errors so far"});
    d(forms.kd_per_sample, {"kd_per_sample", "D per sample", p_unit, Swings ? 70.0 : 900.0, gain, {0, Swings ? 300.0 : 3000.0}, "Multiplies the measured motion in one step"});
    d(forms.kc,     {"kc", "Kc", p_unit, Swings ? 3.1 : 13.2, gain, {0, Swings ? 15.0 : 100.0}, "The gain of the series form"});
    d(forms.ti,     {"ti", "Ti", s, Swings ? 0.774 : 1.32, gain, {0.1, 5}, "Its integral time; zero for no integral"});
    d(forms.td,     {"td", "Td", s, Swings ? 0.226 : 0.684, gain, {0, 2}, "Its derivative time"});
    // clang-format on
  }
};

/// A pendulum's leaves gravity out, to be taken as a known torque, and so holds at any angle.
/// Throws InputError if it never settles.
template <bool Swings>
ObserverModel observer_model(const Parameters<double, Swings>& nominal,
                             const ControllerSettings<Swings>& settings, double period);

template <bool Swings>
struct Start {
  double position, velocity, target, effort;

  Departure departure() const { return {{target, 0, 0}}; }

  void declare(auto& d) {
    using namespace unit;
    // clang-format off
    if constexpr (Swings) {
      constexpr Span turns{-720 * degree, 720 * degree};
      d(position, {"angle", "Angle", deg, 0, turns, {-180 * degree, 180 * degree}, "From hanging"});
      d(velocity, {"rate", "Rate", rad_s, 0, {-1000, 1000}, {-15, 15}, "Of swing"});
      d(target,   {"target", "Target", deg, 0, turns, {-180 * degree, 180 * degree}, "Where the controller takes it; a command's turn rate moves this"});
      d(effort,   {"torque", "Steady torque", n_m, 0, {-1e6, 1e6}, {-2, 2}, "From outside, for the whole run"});
    } else {
      d(position, {"position", "Position", mm, 0, {-100, 100}, {-0.2, 0.2}, "From where the spring is slack"});
      d(velocity, {"velocity", "Velocity", m_s, 0, {-1000, 1000}, {-1, 1}, "Away from the wall"});
      d(target,   {"target", "Target", mm, 0, {-100, 100}, {-0.2, 0.2}, "Where the controller takes it; a command's speed moves this"});
      d(effort,   {"force", "Steady force", newton, 0, {-1e6, 1e6}, {-2, 2}, "From outside, for the whole run"});
    }
    // clang-format on
  }
};

}  // namespace trundle::oscillator
