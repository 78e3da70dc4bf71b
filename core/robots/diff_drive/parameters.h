#pragma once

#include <array>
#include <string_view>

#include "core/math/integrators.h"
#include "core/study/parameter.h"

namespace trundle::diff_drive {

// Frames: x forward from the middle of the axle, y left, heights from the floor. Left comes first.

enum class Casters { both, front, rear };
inline constexpr std::array<std::string_view, 3> caster_layouts{"both", "front", "rear"};

/// The robot. Each field is SI, and is explained by its declaration below.
template <class T>
struct Parameters {
  T mass, yaw_inertia, com_height, com_offset, com_lateral, tilt_inertia_ratio;
  T payload_mass, payload_offset, payload_lateral, payload_height, payload_size;
  T friction, wheel_radius, radius_mismatch, track, wheel_mass, tread_width, rolling_resistance;
  T linear_damping, yaw_damping;
  Casters casters;
  T caster_distance, caster_radius, caster_trail, caster_mass, caster_share, caster_stiffness;
  T max_torque, motor_scale, motor_mismatch, free_speed, full_torque_speed, battery_voltage,
      rated_voltage, drive_lag;
  T encoder_counts, sensor_delay, gyro_bias, gyro_noise;
  T support_width;
  Integrator integrator;
  bool ideal_wheels;
  double control_rate, physics_rate, gravity, reaction_time, slip_floor, fall_angle;

  void declare(auto& d) {
    using namespace unit;
    constexpr Varies live = Varies::during_run;
    constexpr Varies fixed = Varies::never;
    // clang-format off
    d.group("Body");
    d(mass,               {"mass", "Mass", kg, 25, {0.05, 20000}, {5, 100}, "The whole robot, without its payload", live});
    d(yaw_inertia,        {"yaw_inertia", "Yaw inertia", kg_m2, 2, {1e-5, 1e5}, {0.5, 8}, "Of the same, about its centre of mass", live});
    d(com_height,         {"com_height", "Centre of mass height", mm, 0.2, {0.005, 5}, {0.05, 0.6}, "Above the floor"});
    d(com_offset,         {"com_offset", "Forward offset", mm, 0, {-3, 3}, {-0.2, 0.2}, "The centre of mass ahead of the axle"});
    d(com_lateral,        {"com_lateral", "Sideways offset", mm, 0, {-2, 2}, {-0.1, 0.1}, "The centre of mass to the left"});
    d(tilt_inertia_ratio, {"tilt_inertia_ratio", "Tilt inertia ratio", none, 0.7, {0.5, 20}, {0.5, 3}, "The chassis's pitch and roll inertia as a share of its yaw inertia"});
    d.group("Payload");
    d(payload_mass,       {"payload_mass", "Payload", kg, 0, {0, 20000}, {0, 80}, "Fixed to the chassis", live});
    d(payload_offset,     {"payload_offset", "Payload forward", mm, 0, {-3, 3}, {-0.3, 0.3}, "Its centre ahead of the axle"});
    d(payload_lateral,    {"payload_lateral", "Payload sideways", mm, 0, {-2, 2}, {-0.15, 0.15}, "Its centre to the left"});
    d(payload_height,     {"payload_height", "Payload height", mm, 0.35, {0.005, 5}, {0.2, 1}, "Its centre above the floor"});
    d(payload_size,       {"payload_size", "Payload size", mm, 0.2, {0.005, 5}, {0.1, 0.6}, "It has the inertia of a solid cube with this edge"});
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
    d.group("Battery and drive");
    d(max_torque,         {"max_torque", "Torque limit", n_m, 3, {0, 1e5}, {0.5, 20}, "Of each wheel", live});
    d(motor_scale,        {"motor_scale", "Motor strength", none, 1, {0, 20}, {0.4, 1.5}, "Multiplies the torque that is asked for, and with it the limit", live});
    d(motor_mismatch,     {"motor_mismatch", "Motor mismatch", none, 0, {-1, 1}, {-0.2, 0.2}, "The left motor is stronger by this share, and the right one weaker", live});
    d(free_speed,         {"free_speed", "Free speed", rad_s, 30, {0.1, 10000}, {5, 80}, "Of a wheel with no load, at the rated voltage", live});
    d(full_torque_speed,  {"full_torque_speed", "Full torque up to", percent, 0.75, {0, 0.95}, {0, 0.95}, "Above this share of the free speed, the torque falls in a straight line to nothing", live});
    d(battery_voltage,    {"battery_voltage", "Battery voltage", volt, 24, {0, 1000}, {12, 30}, "The free speed is in proportion to it", live});
    d(rated_voltage,      {"rated_voltage", "Rated voltage", volt, 24, {0.5, 1000}, {12, 48}, "At which the free speed holds", live});
    d(drive_lag,          {"drive_lag", "Drive lag", ms, 0, {0, 2}, {0, 0.1}, "Time constant of the torque's response", live});
    d.group("Sensors");
    d(encoder_counts,     {"encoder_counts", "Encoder counts", none, 16384, {4, 1e9}, {500, 65536}, "In one turn of the wheel"});
    d(sensor_delay,       {"sensor_delay", "Sensor delay", ms, 0, {0, 2}, {0, 0.2}, "Of the feedback; rounds up to whole control periods"});
    d(gyro_bias,          {"gyro_bias", "Gyro bias", deg_s, 0, {-1, 1}, {-degree, degree}, "Makes the gyro's heading drift", live});
    d(gyro_noise,         {"gyro_noise", "Gyro noise", rad_s, 0.005, {0, 10}, {0, 0.1}, "Uniform, either side of the true turn rate", live});
    d.group("Lumped model only");
    d(support_width,      {"support_width", "Support width", mm, 0.34, {0.02, 5}, {0.2, 0.8}, "The width that the simple tipping formula uses"});
    d(integrator,         choice("integrator", "Integrator", integrator_names, "How the textbook engine takes its one step in each control period"));
    d(ideal_wheels,       on_off("ideal_wheels", "Ideal wheels", false, "On the textbook engine, each wheel turns exactly as commanded, so only odometry errors remain"));
    d.group("Simulation");
    d(control_rate,       {"control_rate", "Control rate", hz, 100, {1, 20000}, {20, 1000}, "Of the sensors and the controller", fixed});
    d(physics_rate,       {"physics_rate", "Physics rate", hz, 1000, {100, 20000}, {500, 4000}, "A whole multiple of the control rate", fixed});
    d(gravity,            {"gravity", "Gravity", m_s2, 9.81, {0.1, 50}, {1, 25}, "Acceleration of free fall", fixed});
    d.group("How runs are measured");
    d(reaction_time,      {"reaction_time", "Reaction time", s, 0.2, {0.001, 10}, {0.05, 1}, "A stop may take the commanded distance, plus this long at full speed", fixed});
    d(slip_floor,         {"slip_floor", "Slip ratio's least speed", m_s, 0.1, {0.001, 5}, {0.02, 0.5}, "Slower than this, slip is divided by this speed, so that it is zero at rest", fixed});
    d(fall_angle,         {"fall_angle", "Fall angle", deg, 30 * degree, {degree, 85 * degree}, {10 * degree, 60 * degree}, "A run stops when the robot tilts this far from the floor", fixed});
    // clang-format on
  }
};

struct ControllerSettings {
  enum class Type { pi };
  static constexpr std::array<std::string_view, 1> types{"pi"};
  enum class Feedback { truth, encoders, encoders_and_gyro };
  static constexpr std::array<std::string_view, 3> feedbacks{"true", "encoders", "encoders+gyro"};

  Type type;
  Feedback feedback;
  bool anti_windup;
  double kp_speed, ki_speed, kp_yaw, ki_yaw, k_acceleration;
  double acceleration, braking, yaw_acceleration;

  void declare(auto& d) {
    using namespace unit;
    constexpr Span gain{0, 1e6};
    constexpr Span rate{0.001, 1e6};
    // clang-format off
    d(type,             choice("type", "Type", types, "PI on speed and turn rate, with the nominal drag fed forward"));
    d(feedback,         choice("feedback", "Feedback", feedbacks, "Where the speed and the turn rate come from"));
    d(anti_windup,      on_off("anti_windup", "Anti-windup", false, "While a torque is clipped, an integrator may only shrink the request"));
    d.group("Gains");
    d(kp_speed,         {"kp_speed", "Speed P", none, 4, gain, {0.3, 25}, "m/s² asked for each m/s of error"});
    d(ki_speed,         {"ki_speed", "Speed I", none, 1.5, gain, {0, 60}, "m/s² asked for each metre of integrated error"});
    d(kp_yaw,           {"kp_yaw", "Turn P", none, 3, gain, {0.3, 25}, "rad/s² asked for each rad/s of error"});
    d(ki_yaw,           {"ki_yaw", "Turn I", none, 1, gain, {0, 60}, "rad/s² asked for each radian of integrated error"});
    d(k_acceleration,   {"k_acceleration", "Acceleration feed-forward", none, 0, {0, 10}, {0, 1.5}, "The share of the command's own acceleration that is asked for directly"});
    d.group("Following commands");
    d(acceleration,     {"acceleration", "Acceleration", m_s2, 10000, rate, {0.05, 10000}, "Speed commands grow no faster than this; the default is a step"});
    d(braking,          {"braking", "Braking", m_s2, 10000, rate, {0.05, 10000}, "Speed commands shrink no faster than this"});
    d(yaw_acceleration, {"yaw_acceleration", "Yaw acceleration", rad_s2, 10000, rate, {0.05, 10000}, "Turn commands change no faster than this"});
    // clang-format on
  }
};

struct Start {
  double speed, x, y, yaw;

  void declare(auto& d) {
    using namespace unit;
    // clang-format off
    d(speed, {"speed", "Speed", m_s, 0, {-30, 30}, {-2, 2}, "Rolling forward"});
    d(x,     {"x", "x", m, 0, {-1000, 1000}, {-2, 2}, "Of the middle of the axle"});
    d(y,     {"y", "y", m, 0, {-1000, 1000}, {-2, 2}, "Of the middle of the axle"});
    d(yaw,   {"yaw", "Heading", deg, 0, {-360 * degree, 360 * degree}, {-180 * degree, 180 * degree}, "From +x, left positive"});
    // clang-format on
  }
};

}  // namespace trundle::diff_drive
