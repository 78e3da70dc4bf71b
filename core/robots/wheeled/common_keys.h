#pragma once

#include <array>
#include <string_view>

#include "core/control/commanded_motion.h"
#include "core/control/filters.h"
#include "core/control/gain_units.h"
#include "core/control/path_following.h"
#include "core/control/pid_forms.h"
#include "core/parts/sensing/chip.h"
#include "core/parts/timing.h"
#include "core/run/guide.h"
#include "core/study/scenario.h"

namespace trundle::wheeled {

// The keys that do not depend on how the wheels are laid out.

template <class T>
struct BodyParameters {
  T mass, yaw_inertia, com_height, com_offset, com_lateral, tilt_inertia_ratio;
  T payload_mass, payload_offset, payload_lateral, payload_height, payload_size;

  void declare_body(auto& d) {
    using namespace unit;
    constexpr Varies live = Varies::during_run;
    // clang-format off
    d.group("Body");
    d(mass,               {"mass", "Mass", kg, 25, {0.05, 20000}, {5, 100}, "The whole robot, without its payload", live}, KeyRole::mass);
    d(yaw_inertia,        {"yaw_inertia", "Yaw inertia", kg_m2, 2, {1e-5, 1e5}, {0.5, 8}, "Of the same, about its centre of mass", live});
    d(com_height,         {"com_height", "Centre of mass height", mm, 0.2, {0.005, 5}, {0.05, 0.6}, "Above the floor"});
    d(com_offset,         {"com_offset", "Forward offset", mm, 0, {-3, 3}, {-0.2, 0.2}, "The centre of mass ahead of the axle, or of a base's middle"});
    d(com_lateral,        {"com_lateral", "Sideways offset", mm, 0, {-2, 2}, {-0.1, 0.1}, "The centre of mass to the left"});
    d(tilt_inertia_ratio, {"tilt_inertia_ratio", "Tilt inertia ratio", none, 0.7, {0.5, 20}, {0.5, 3}, "The chassis's pitch and roll inertia as a share of its yaw inertia"});
    d.group("Payload");
    d(payload_mass,       {"payload_mass", "Payload", kg, 0, {0, 20000}, {0, 80}, "Fixed to the chassis", live});
    d(payload_offset,     {"payload_offset", "Payload forward", mm, 0, {-3, 3}, {-0.3, 0.3}, "Its centre ahead of the axle, or of a base's middle"});
    d(payload_lateral,    {"payload_lateral", "Payload sideways", mm, 0, {-2, 2}, {-0.15, 0.15}, "Its centre to the left"});
    d(payload_height,     {"payload_height", "Payload height", mm, 0.35, {0.005, 5}, {0.2, 1}, "Its centre above the floor"});
    d(payload_size,       {"payload_size", "Payload size", mm, 0.2, {0.005, 5}, {0.1, 0.6}, "It has the inertia of a solid cube with this edge"});
    // clang-format on
  }
};

enum class GyroKind { simple, chip };
inline constexpr std::array<std::string_view, 2> gyro_kinds{"simple", "chip"};

template <class T>
struct SensorParameters {
  T encoder_counts, sensor_delay, gyro_bias, gyro_noise, pose_noise, pose_heading_noise, pose_delay;
  T loop_jitter;
  GyroKind imu;
  GyroKeys<T> gyro_chip;

  void declare_sensors(auto& d) {
    using namespace unit;
    constexpr Varies live = Varies::during_run;
    // clang-format off
    d.group("Sensors");
    d(encoder_counts,     {"encoder_counts", "Encoder counts", none, 16384, {4, 1e9}, {500, 65536}, "In one turn of the wheel"}, KeyRole::encoder_counts);
    d(sensor_delay,       {"sensor_delay", "Sensor delay", ms, 0, {0, 2}, {0, 0.2}, "Of the feedback"}, KeyRole::sensor_delay);
    d(gyro_bias,          {"gyro_bias", "Gyro bias", deg_s, 0, {-1, 1}, {-degree, degree}, "Makes the gyro's heading drift", live});
    d(gyro_noise,         {"gyro_noise", "Gyro noise", rad_s, 0.005, {0, 10}, {0, 0.1}, "Uniform, either side of the true turn rate", live}, KeyRole::noise);
    d(pose_noise,         {"pose_noise", "Pose noise", mm, 0.01, {0, 10}, {0, 0.1}, "Uniform, either side of the true x and y, if it steers by a pose from outside"}, KeyRole::noise);
    d(pose_heading_noise, {"pose_heading_noise", "Pose heading noise", deg, 0.5 * degree, {0, 1}, {0, 5 * degree}, "The same, of its heading"}, KeyRole::noise);
    d(pose_delay,         {"pose_delay", "Pose delay", ms, 0.06, {0, 5}, {0, 0.5}, "Of that pose"});
    d(loop_jitter,        {"loop_jitter", "Loop jitter", ms, 0, {0, 0.1}, {0, 0.005}, "Each request reaches the drives up to this much later, at random, and in order"}, KeyRole::jitter);
    d(imu,                choice("imu", "Gyro", gyro_kinds, "The turn rate with noise; or a real chip, with its filter, drift and range"));
    // clang-format on
    gyro_chip.declare(d);
  }
};

struct RunSettings {
  double control_rate, physics_rate, gravity, reaction_time, slip_floor, fall_angle;
  Timing timing;

  void declare_settings(auto& d) {
    using namespace unit;
    constexpr Varies fixed = Varies::never;
    // clang-format off
    d.group("Simulation");
    d(control_rate,       {"control_rate", "Control rate", hz, 100, {1, 20000}, {20, 1000}, "Of the sensors and the controller", fixed}, KeyRole::control_rate);
    d(physics_rate,       {"physics_rate", "Physics rate", hz, 1000, {100, 20000}, {500, 4000}, "A whole multiple of the control rate", fixed}, KeyRole::physics_rate);
    d(timing,             timing_parameter, KeyRole::timing);
    d(gravity,            {"gravity", "Gravity", m_s2, 9.81, {0.1, 50}, {1, 25}, "Acceleration of free fall", fixed});
    d.group("How runs are measured");
    d(reaction_time,      {"reaction_time", "Reaction time", s, 0.2, {0.001, 10}, {0.05, 1}, "A stop may take the commanded distance, plus this long at full speed", fixed}, KeyRole::reaction_time);
    d(slip_floor,         {"slip_floor", "Slip ratio's least speed", m_s, 0.1, {0.001, 5}, {0.02, 0.5}, "Slower than this, slip is divided by this speed, so that it is zero at rest", fixed});
    d(fall_angle,         {"fall_angle", "Fall angle", deg, 30 * degree, {degree, 85 * degree}, {10 * degree, 60 * degree}, "A run stops when the robot tilts this far from the floor", fixed});
    // clang-format on
  }
};

enum class Feedback { truth, encoders, encoders_and_gyro };
inline constexpr std::array<std::string_view, 3> feedbacks{"true", "encoders", "encoders+gyro"};

/// What every wheeled controller has.
struct CommonSettings {
  enum class Type { pi, kinematic, wheel_pid, plugin, firmware };
  static constexpr std::array<std::string_view, 5> types{"pi", "kinematic", "wheel-pid", "plugin",
                                                         "firmware"};

  Type type;
  Feedback feedback;
  double acceleration, braking, yaw_acceleration;
  double wheel_kf, wheel_kp, wheel_ki, wheel_kd, wheel_filter, pwm_range, pwm_offset;
  PidForm pid_form;
  OtherPidForms wheel_forms;
  FilterSettings filters;
  FollowerSettings follower;

  Slew slew() const { return {acceleration, braking, yaw_acceleration}; }

  void declare_wheel_pid(auto& d) {
    using namespace unit;
    constexpr Span gain{0, 1e6};
    // clang-format off
    d.group("PID on each wheel");
    d(pid_form,     pid_form_parameter);
    d(wheel_kf,     {"wheel_kf", "Wheel feed-forward", gain_unit::counts_per_rate, 0, gain, {0, 30}, "PWM counts for each rad/s commanded"});
    d(wheel_kp,     {"wheel_kp", "Wheel P", gain_unit::counts_per_rate, 40, gain, {2, 150}, "PWM counts for each rad/s of error"});
    d(wheel_ki,     {"wheel_ki", "Wheel I", gain_unit::counts_per_angle, 150, gain, {0, 800}, "PWM counts for each radian behind"});
    d(wheel_kd,     {"wheel_kd", "Wheel D", gain_unit::counts_per_turn_acceleration, 0, gain, {0, 1}, "PWM counts against each rad/s² that is measured"});
    d(wheel_forms.ki_per_sample, {"wheel_ki_per_sample", "Wheel I per sample", gain_unit::counts_per_rate, 1.5, gain, {0, 8}, "Multiplies the sum of the errors so far"});
    d(wheel_forms.kd_per_sample, {"wheel_kd_per_sample", "Wheel D per sample", gain_unit::counts_per_rate, 0, {0, 1e9}, {0, 100}, "Multiplies the change of the measured speed in one period"});
    d(wheel_forms.kc, {"wheel_kc", "Wheel Kc", gain_unit::counts_per_rate, 40, gain, {2, 150}, "The gain of the series form"});
    d(wheel_forms.ti, {"wheel_ti", "Wheel Ti", s, 0.267, gain, {0.03, 2}, "Its integral time; zero for no integral"});
    d(wheel_forms.td, {"wheel_td", "Wheel Td", s, 0, gain, {0, 0.03}, "Its derivative time"});
    d(wheel_filter, {"wheel_filter", "Speed filter", ms, 0, {0, 10}, {0, 0.1}, "Time constant of the low-pass filter on the measured speed"});
    d(pwm_range,    {"pwm_range", "PWM range", none, 255, {1, 1e6}, {100, 4095}, "The counts that stand for a full duty, the torque limit or the free speed"});
    d(pwm_offset,   {"pwm_offset", "PWM offset", none, 0, gain, {0, 100}, "Counts added in the commanded direction, against the dead zone"});
    // clang-format on
  }

  void declare_slew(auto& d) {
    using namespace unit;
    constexpr Span rate{0.001, 1e6};
    // clang-format off
    d.group("Following commands");
    d(acceleration,     {"acceleration", "Acceleration", m_s2, 10000, rate, {0.05, 10000}, "Speed commands grow no faster than this; the default is a step"}, KeyRole::acceleration);
    d(braking,          {"braking", "Braking", m_s2, 10000, rate, {0.05, 10000}, "Speed commands shrink no faster than this"}, KeyRole::braking);
    d(yaw_acceleration, {"yaw_acceleration", "Yaw acceleration", rad_s2, 10000, rate, {0.05, 10000}, "Turn commands change no faster than this"}, KeyRole::yaw_acceleration);
    // clang-format on
  }
};

struct Start {
  double speed, x, y, yaw;

  Departure departure() const { return {{x, y, yaw}, speed}; }

  void declare(auto& d) {
    using namespace unit;
    // clang-format off
    d(speed, {"speed", "Speed", m_s, 0, {-30, 30}, {-2, 2}, "Rolling forward"}, KeyRole::speed);
    d(x,     {"x", "x", m, 0, {-1000, 1000}, {-2, 2}, "Of the robot; with a route, from its first waypoint and along it"});
    d(y,     {"y", "y", m, 0, {-1000, 1000}, {-2, 2}, "Of the robot; with a route, from its first waypoint and along it"});
    d(yaw,   {"yaw", "Heading", deg, 0, {-360 * degree, 360 * degree}, {-180 * degree, 180 * degree}, "From +x, left positive"});
    // clang-format on
  }
};

/// With a route, the start is measured from its first waypoint, facing along it.
Start start_of(const Scenario& scenario);

}  // namespace trundle::wheeled
