#pragma once

#include <array>

#include "core/control/filters.h"
#include "core/control/gain_units.h"
#include "core/control/observer.h"
#include "core/control/pid_forms.h"
#include "core/control/poles.h"
#include "core/parts/power/data_sheet_drive.h"
#include "core/parts/sensing/chip.h"
#include "core/parts/sensing/estimator.h"
#include "core/run/guide.h"
#include "core/study/parameter.h"

// Frames: x forward, y left, z up. Pitch is positive leaning forward. Left comes before right.
namespace trundle::balancer {

enum class ImuKind { estimate, raw, chip };
inline constexpr std::array<std::string_view, 3> imu_kinds{"estimate", "raw", "chip"};

/// The robot. Each field is SI, and is explained by its declaration below.
template <class T>
struct Parameters : DataSheetDrive<T> {
  T mass, com_height, com_offset, com_lateral, inertia_scale, inertia_length, inertia_height;
  T yaw_inertia_ratio, leg_angle, leg_length, leg_reference_angle;
  T body_length, body_width, body_height, body_rise;
  T friction, rolling_resistance, rolling_smoothing, wheel_radius, wheel_width, track;
  T wheel_mass, wheel_inertia, wheel_side_inertia;
  T sensor_delay, pitch_bias, gyro_bias, pitch_noise, rate_noise, heading_noise, encoder_counts;
  double speed_filter, control_rate, physics_rate, gravity, drop_height;
  double settled_pitch, settled_speed, settled_yaw_rate, recovery_hold;
  double fall_angle, separation_gap, separation_after;

  ImuKind imu;
  Timing timing;
  T imu_height, accelerometer_noise, pitch_gyro_bias, loop_jitter;
  GyroKeys<T> gyro_chip;
  AccelerometerKeys<T> accelerometer_chip;

  void declare(auto& d) {
    using namespace unit;
    constexpr Varies live = Varies::during_run;
    constexpr Varies fixed = Varies::never;
    // clang-format off
    d.group("Body");
    d(mass,                {"mass", "Mass", kg, 2.5, {0.02, 1000}, {1, 5}, "The whole robot, wheels included", live}, KeyRole::mass);
    d(com_height,          {"com_height", "Centre of mass height", mm, 0.14, {0.005, 3}, {0.06, 0.3}, "The body's centre of mass above the axle"});
    d(com_offset,          {"com_offset", "Forward offset", mm, 0, {-0.5, 0.5}, {-0.02, 0.02}, "The body's centre of mass ahead of the axle; the controller does not know it"});
    d(com_lateral,         {"com_lateral", "Sideways offset", mm, 0, {-0.5, 0.5}, {-0.02, 0.02}, "The body's centre of mass to the left"});
    d(inertia_scale,       {"inertia_scale", "Inertia scale", none, 1, {0.05, 20}, {0.5, 2}, "Multiplies the body's inertia", live});
    d(inertia_length,      {"inertia_length", "Inertia box length", mm, 0.12, {0.005, 5}, {0.05, 0.3}, "Pitch and roll inertia are those of a solid box this long"});
    d(inertia_height,      {"inertia_height", "Inertia box height", mm, 0.18, {0.005, 5}, {0.05, 0.4}, "Pitch and roll inertia are those of a solid box this tall"});
    d(yaw_inertia_ratio,   {"yaw_inertia_ratio", "Yaw inertia ratio", none, 0.65, {0.02, 2}, {0.2, 2}, "The body's yaw inertia as a share of its pitch inertia"});
    d.group("Wheels and floor");
    d(friction,            {"friction", "Friction", none, 0.65, {0, 5}, {0, 1.2}, "Coulomb friction of tyre on floor", live}, KeyRole::friction);
    d(rolling_resistance,  {"rolling_resistance", "Rolling resistance", none, 0.015, {0, 0.5}, {0, 0.06}, "Drag on each wheel, as a share of its load", live});
    d(rolling_smoothing,   {"rolling_smoothing", "Rolling onset", rad_s, 0.2, {0.01, 20}, {0.05, 1}, "Wheel speed over which rolling resistance builds up"});
    d(wheel_radius,        {"wheel_radius", "Wheel radius", mm, 0.05, {0.005, 1}, {0.025, 0.12}, "Of each wheel"}, KeyRole::wheel_radius);
    d(wheel_width,         {"wheel_width", "Tyre width", mm, 0.025, {0.0005, 0.5}, {0.004, 0.06}, "A wider tread resists turning on the spot"});
    d(track,               {"track", "Track", mm, 0.23, {0.02, 3}, {0.15, 0.4}, "Between the wheels' centres"}, KeyRole::track);
    d(wheel_mass,          {"wheel_mass", "Wheel mass", kg, 0.125, {0.001, 100}, {0.03, 0.4}, "Of each wheel"});
    d(wheel_inertia,       {"wheel_inertia", "Wheel inertia", kg_m2, 0.00022, {1e-8, 50}, {0.00005, 0.0006}, "Of each wheel about its axle, without what rotor_inertia adds"});
    d(wheel_side_inertia,  {"wheel_side_inertia", "Wheel side inertia", kg_m2, 0.00012, {1e-8, 50}, {0.00003, 0.0004}, "Of each wheel about its other two axes"});
    this->declare_drive(d);
    d.group("Sensors");
    d(sensor_delay,        {"sensor_delay", "Sensor delay", ms, 0.004, {0, 1}, {0, 0.03}, "Of the whole measurement"}, KeyRole::sensor_delay);
    d(pitch_bias,          {"pitch_bias", "Pitch bias", deg, 0, {-30 * degree, 30 * degree}, {-degree, degree}, "Of the attitude estimate", live});
    d(gyro_bias,           {"gyro_bias", "Yaw gyro bias", deg_s, 0, {-1, 1}, {-degree, degree}, "Makes the measured heading drift", live});
    d(pitch_noise,         {"pitch_noise", "Pitch noise", deg, 0.015 * degree, {0, 30 * degree}, {0, 0.3 * degree}, "Uniform, either side of the true pitch", live}, KeyRole::noise);
    d(rate_noise,          {"rate_noise", "Pitch rate noise", rad_s, 0.015, {0, 10}, {0, 0.2}, "Uniform, either side of the true rate", live}, KeyRole::noise);
    d(heading_noise,       {"heading_noise", "Heading noise", rad_s, 0.015, {0, 10}, {0, 0.2}, "Uniform, on the yaw rate that is integrated to a heading", live}, KeyRole::noise);
    d(imu,                 choice("imu", "Pitch from", imu_kinds, "A ready estimate; a raw accelerometer and gyro under an estimator; or a real chip, which also feels bumps and vibration"));
    d(imu_height,          {"imu_height", "IMU height", mm, 0.05, {-1, 3}, {0, 0.3}, "Of a raw one or a chip, above the axle"});
    d(accelerometer_noise, {"accelerometer_noise", "Accelerometer noise", m_s2, 0.15, {0, 50}, {0, 1}, "Uniform, either side of the true acceleration, for a raw one", live}, KeyRole::noise);
    d(pitch_gyro_bias,     {"pitch_gyro_bias", "Pitch gyro bias", deg_s, 0, {-1, 1}, {-2 * degree, 2 * degree}, "Of a raw one or a chip", live});
    d(loop_jitter,         {"loop_jitter", "Loop jitter", ms, 0, {0, 0.1}, {0, 0.005}, "Each request reaches the drives up to this much later, at random, and in order"}, KeyRole::jitter);
    d(encoder_counts,      {"encoder_counts", "Encoder counts", none, 1920, {4, 1e9}, {200, 8192}, "In one turn of the wheel"}, KeyRole::encoder_counts);
    d(speed_filter,        {"speed_filter", "Speed filter", none, 0.18, {0.001, 1}, {0.02, 1}, "Weight of each new sample in the measured speed", fixed});
    gyro_chip.declare(d);
    accelerometer_chip.declare(d);
    d.group("Legs and shell");
    d(leg_angle,           {"leg_angle", "Leg angle", deg, 30 * degree, {-90 * degree, 90 * degree}, {0, 60 * degree}, "Moves the centre of mass; the controller knows the resulting trim"});
    d(leg_length,          {"leg_length", "Leg length", mm, 0.11, {0, 2}, {0, 0.25}, "Radius on which the leg angle moves the centre of mass"});
    d(leg_reference_angle, {"leg_reference_angle", "Upright leg angle", deg, 30 * degree, {-90 * degree, 90 * degree}, {0, 60 * degree}, "The leg angle at which the centre of mass is as given"});
    d(body_length,         {"body_length", "Shell length", mm, 0.12, {0.005, 3}, {0.05, 0.3}, "Of the box that must not touch the ground"});
    d(body_width,          {"body_width", "Shell width", mm, 0.11, {0.005, 3}, {0.05, 0.3}, "Of that box"});
    d(body_height,         {"body_height", "Shell height", mm, 0.15, {0.005, 3}, {0.05, 0.3}, "Of that box"});
    d(body_rise,           {"body_rise", "Shell rise", mm, 0.02, {-1, 2}, {-0.05, 0.1}, "That box's centre above the centre of mass"});
    d.group("Simulation");
    d(control_rate,        {"control_rate", "Control rate", hz, 500, {10, 20000}, {100, 1000}, "Of the sensors and the controller", fixed}, KeyRole::control_rate);
    d(physics_rate,        {"physics_rate", "Physics rate", hz, 1000, {100, 20000}, {500, 4000}, "A whole multiple of the control rate", fixed}, KeyRole::physics_rate);
    d(timing,              timing_parameter, KeyRole::timing);
    d(gravity,             {"gravity", "Gravity", m_s2, 9.81, {0, 50}, {1, 25}, "Acceleration of free fall", fixed});
    d(drop_height,         {"drop_height", "Starting gap", mm, 0.002, {0, 100}, {0, 0.02}, "A run starts with the wheels this far above the floor", fixed});
    d.group("How runs are measured");
    d(settled_pitch,       {"settled_pitch", "Settled pitch", deg, 3 * degree, {0, 90 * degree}, {0, 10 * degree}, "Settled means pitch within this of trim", fixed});
    d(settled_speed,       {"settled_speed", "Settled speed", m_s, 0.06, {0, 10}, {0, 0.2}, "Settled means slower than this", fixed});
    d(settled_yaw_rate,    {"settled_yaw_rate", "Settled yaw rate", rad_s, 0.12, {0, 10}, {0, 0.5}, "Settled means turning slower than this", fixed});
    d(recovery_hold,       {"recovery_hold", "Recovery hold", s, 1, {0.01, 60}, {0.1, 3}, "Recovered means settled for this long", fixed});
    d(fall_angle,          {"fall_angle", "Fall angle", deg, 45 * degree, {degree, 85 * degree}, {10 * degree, 80 * degree}, "A run stops past this much pitch or roll", fixed});
    d(separation_gap,      {"separation_gap", "Airborne gap", mm, 0.0008, {0.00001, 0.1}, {0.0001, 0.005}, "A wheel this far from all ground is airborne", fixed});
    d(separation_after,    {"separation_after", "Airborne counts after", s, 0.5, {0, 60}, {0, 2}, "Leaves out the landing at the start", fixed});
    // clang-format on
  }
};

struct ControllerSettings : EstimatorSettings {
  enum class Type { lqr, gains, pid, plugin, lqi, poles, firmware };
  static constexpr std::array<std::string_view, 7> types{"lqr", "gains", "pid",     "plugin",
                                                         "lqi", "poles", "firmware"};

  Type type;
  double q_distance, q_speed, q_pitch, q_rate, r_torque, q_integral;
  PoleSettings<4> poles;
  double k_distance, k_speed, k_pitch, k_rate, k_command, k_integral;
  double k_yaw_rate, k_heading;
  double angle_kp, angle_ki, angle_kd, integral_limit, d_filter, speed_kp, speed_ki, speed_kf,
      max_lean;
  PidForm pid_form;
  OtherPidForms angle_forms, speed_forms;
  double pwm_range, pwm_offset;
  ObserverKind observer;
  double observer_acceleration, observer_angular_acceleration;
  double observer_distance_noise, observer_pitch_noise, observer_rate_noise;
  FilterSettings filters;
  double acceleration, yaw_acceleration, distance_clamp, heading_clamp;

  Slew slew() const { return {acceleration, acceleration, yaw_acceleration}; }

  void declare(auto& d) {
    using namespace unit;
    constexpr Span weight{0, 1e9};
    constexpr Span gain{-1e6, 1e6};
    constexpr Span spread{1e-6, 1e4};
    // clang-format off
    d(type,             choice("type", "Type", types, "lqr designs the gains K from the weights; gains takes them as typed; pid is a speed loop round an angle loop; plugin is your own C or Python; lqi is lqr with an integrator on distance; poles designs K from the poles; firmware is an Arduino binary"));
    d.group("LQR weights", "lqr");
    d(q_distance,       {"q_distance", "Distance weight", none, 64, weight, {1, 200}, "Cost of straying from the commanded distance"});
    d(q_speed,          {"q_speed", "Speed weight", none, 12, weight, {0, 50}, "Cost of speed error"});
    d(q_pitch,          {"q_pitch", "Pitch weight", none, 120, weight, {0, 500}, "Cost of leaning away from trim"});
    d(q_rate,           {"q_rate", "Pitch rate weight", none, 2, weight, {0, 8}, "Cost of pitch rate; too much oscillates under delay"});
    d(r_torque,         {"r_torque", "Torque weight", none, 3, weight, {0.5, 15}, "Cost of torque; more gives gentler gains"});
    d.group("LQI weight", "lqi");
    d(q_integral,       {"q_integral", "Integral weight", none, 50, {1e-9, 1e9}, {1, 400}, "Cost of distance error that lasts; more takes it away sooner"});
    poles.declare(d, {-2, -3, -12, -25});
    d.group("Gains K", "gains");
    d(k_distance,       computed({"k_distance", "K distance", gain_unit::torque_per_length, -3.79481891, gain, {-12, 0}, "N·m for each metre of error; torque = −K·error"}));
    d(k_speed,          computed({"k_speed", "K speed", gain_unit::torque_per_speed, -3.55562508, gain, {-12, 0}, "N·m for each m/s of error"}));
    d(k_pitch,          computed({"k_pitch", "K pitch", gain_unit::torque_per_angle, -9.94101354, gain, {-30, 0}, "N·m for each radian from trim"}));
    d(k_rate,           computed({"k_rate", "K pitch rate", gain_unit::torque_per_rate, -1.31807674, gain, {-4, 0}, "N·m for each rad/s"}));
    d(k_command,        computed({"k_command", "Feed-forward", gain_unit::torque_per_speed, 0, gain, {0, 4}, "N·m added for each m/s commanded, against a voltage drive's back-EMF"}));
    d(k_integral,       computed({"k_integral", "K integral", gain_unit::torque_per_length_time, 0, gain, {-12, 0}, "N·m for each metre of error that lasts a second"}));
    d.group("Cascaded PID", "pid");
    d(pid_form,         pid_form_parameter);
    d(angle_kp,         {"angle_kp", "Angle P", gain_unit::counts_per_degree, 22, {0, 1e6}, {2, 80}, "PWM counts for each degree from the lean that is asked for"});
    d(angle_ki,         {"angle_ki", "Angle I", gain_unit::counts_per_degree_time, 120, {0, 1e6}, {0, 500}, "PWM counts for each degree that lasts a second"});
    d(angle_kd,         {"angle_kd", "Angle D", gain_unit::counts_per_degree_rate, 0.9, {0, 1e6}, {0, 4}, "PWM counts for each degree a second that the gyro measures"});
    d(angle_forms.ki_per_sample, {"angle_ki_per_sample", "Angle I per sample", gain_unit::counts_per_degree, 0.24, weight, {0, 5}, "Multiplies the sum of the errors so far"});
    d(angle_forms.kd_per_sample, {"angle_kd_per_sample", "Angle D per sample", gain_unit::counts_per_degree, 450, weight, {0, 2000}, "Multiplies the change of pitch in one period"});
    d(angle_forms.kc,   {"angle_kc", "Angle Kc", gain_unit::counts_per_degree, 14.6, {0, 1e6}, {2, 80}, "The gain of the series form"});
    d(angle_forms.ti,   {"angle_ti", "Angle Ti", s, 0.122, {0, 1e6}, {0.03, 1}, "Its integral time; zero for no integral"});
    d(angle_forms.td,   {"angle_td", "Angle Td", s, 0.0616, {0, 1e6}, {0, 0.2}, "Its derivative time"});
    d(integral_limit,   {"integral_limit", "Integrator clamp", gain_unit::counts, 200, {0, 1e6}, {0, 255}, "The most PWM counts that Angle I may give"});
    d(d_filter,         {"d_filter", "Derivative filter", ms, 0.004, {0, 1}, {0, 0.03}, "Time constant of the low-pass filter on that rate"});
    d(speed_kp,         {"speed_kp", "Speed P", gain_unit::degrees_per_speed, 14, {0, 1e6}, {0, 50}, "Degrees of lean for each m/s of error"});
    d(speed_ki,         {"speed_ki", "Speed I", gain_unit::degrees_per_length, 16, {0, 1e6}, {0, 60}, "Degrees of lean for each metre behind, up to the distance clamp"});
    d(speed_forms.ki_per_sample, {"speed_ki_per_sample", "Speed I per sample", gain_unit::degrees_per_speed, 0.032, weight, {0, 0.6}, "Multiplies the sum of the errors so far"});
    d(speed_forms.ti,   {"speed_ti", "Speed Ti", s, 0.875, {0, 1e6}, {0.2, 5}, "Speed P over Speed I; zero for no integral"});
    d(speed_kf,         {"speed_kf", "Speed feed-forward", gain_unit::counts_per_speed, 0, {0, 1e6}, {0, 400}, "PWM counts for each m/s commanded"});
    d(max_lean,         {"max_lean", "Lean limit", deg, 12 * degree, {0, 60 * degree}, {2 * degree, 25 * degree}, "The most that the speed loop asks for"});
    d.group("Steering");
    d(k_yaw_rate,       {"k_yaw_rate", "Yaw rate gain", gain_unit::torque_per_rate, 0.18, {0, 1e6}, {0, 0.6}, "N·m on each wheel for each rad/s of error"});
    d(k_heading,        {"k_heading", "Heading gain", gain_unit::torque_per_angle, 0.65, {0, 1e6}, {0, 3}, "N·m on each wheel for each radian of error"});
    d.group("Firmware");
    d(pwm_range,        {"pwm_range", "PWM range", none, 255, {1, 1e6}, {100, 4095}, "The counts that stand for a full duty, or for a torque drive's limit"});
    d(pwm_offset,       {"pwm_offset", "PWM offset", none, 0, {0, 1e6}, {0, 50}, "Counts added to each request against the deadband; a smaller request is doubled"});
    declare_estimator(d);
    d.group("Observer");
    d(observer,         choice("observer", "Observer", observer_kinds, "kalman estimates distance, speed, pitch and pitch rate from the robot on paper, the torque and the sensors"));
    d(observer_acceleration,         {"observer_acceleration", "Unknown acceleration", m_s2, 30, spread, {1, 100}, "Standard deviation of what the model misses; more trusts the encoders more"});
    d(observer_angular_acceleration, {"observer_angular_acceleration", "Unknown pitching", rad_s2, 30, spread, {1, 200}, "Standard deviation of what the model misses; more trusts the gyro more"});
    d(observer_distance_noise,       {"observer_distance_noise", "Expected distance noise", mm, 0.0001, spread, {0.00002, 0.002}, "Standard deviation of the encoders' distance"});
    d(observer_pitch_noise,          {"observer_pitch_noise", "Expected pitch noise", deg, 0.05 * degree, spread, {0.005 * degree, degree}, "Standard deviation of the sensors' pitch"});
    d(observer_rate_noise,           {"observer_rate_noise", "Expected rate noise", rad_s, 0.01, spread, {0.001, 0.2}, "Standard deviation of the gyro's rate"});
    filters.declare(d);
    d.group("Following commands");
    d(acceleration,     {"acceleration", "Acceleration", m_s2, 0.35, {0.001, 1e4}, {0.05, 2}, "Speed commands are slewed at this rate"}, KeyRole::acceleration);
    d(yaw_acceleration, {"yaw_acceleration", "Yaw acceleration", rad_s2, 1.2, {0.001, 1e4}, {0.1, 6}, "Turn commands are slewed at this rate"}, KeyRole::yaw_acceleration);
    d(distance_clamp,   {"distance_clamp", "Distance clamp", m, 0.2, {0, 1000}, {0.02, 0.6}, "The commanded distance is kept within this of the measured one"});
    d(heading_clamp,    {"heading_clamp", "Heading clamp", rad, 0.35, {0, 1000}, {0.05, 1.5}, "The commanded heading is kept within this of the measured one"});
    // clang-format on
  }
};

struct Start {
  double pitch, pitch_rate, speed, x, y, yaw;

  Departure departure() const { return {{x, y, yaw}, speed}; }

  void declare(auto& d) {
    using namespace unit;
    // clang-format off
    d(pitch,      {"pitch", "Pitch", deg, 0, {-80 * degree, 80 * degree}, {-15 * degree, 15 * degree}, "Lean from trim, forward positive"}, KeyRole::pitch);
    d(pitch_rate, {"pitch_rate", "Pitch rate", deg_s, 0, {-50, 50}, {-2, 2}, "Forward positive"});
    d(speed,      {"speed", "Speed", m_s, 0, {-30, 30}, {-1, 1}, "Rolling forward"}, KeyRole::speed);
    d(x,          {"x", "x", m, 0, {-1000, 1000}, {-2, 2}, "Of the middle of the axle"});
    d(y,          {"y", "y", m, 0, {-1000, 1000}, {-2, 2}, "Of the middle of the axle"});
    d(yaw,        {"yaw", "Heading", deg, 0, {-360 * degree, 360 * degree}, {-180 * degree, 180 * degree}, "From +x, left positive"});
    // clang-format on
  }
};

}  // namespace trundle::balancer
