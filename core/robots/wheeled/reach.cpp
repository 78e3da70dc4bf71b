#include "core/robots/power/model.h"
#include "core/robots/wheeled/model.h"

namespace trundle::wheeled {
namespace {

using Exceptions = std::vector<KeyReach::Exception>;

Exceptions common_exceptions() {
  const std::vector<std::string_view> chip{"imu_rate",        "gyro_density",   "gyro_drift",
                                           "gyro_drift_time", "gyro_bandwidth", "gyro_delay",
                                           "gyro_range",      "gyro_step"};
  return {
      {.keys = {"gyro_bias", "gyro_noise", "imu"},
       .setting = "feedback",
       .choices = {"true", "encoders"}},
      {.keys = chip, .setting = "imu", .choices = {"simple"}, .is_part = true},
      {.keys = chip, .setting = "feedback", .choices = {"true", "encoders"}},
      {.keys = {"gyro_noise"}, .setting = "imu", .choices = {"chip"}, .is_part = true},
      {.keys = {"stall_torque", "stall_current", "free_current", "current_limit"},
       .setting = "motor_model",
       .choices = {"simple"},
       .is_part = true},
      {.keys = {"max_torque", "full_torque_speed"},
       .setting = "motor_model",
       .choices = {"electrical"},
       .is_part = true},
      {.keys = {"max_torque", "full_torque_speed"},
       .setting = "drive",
       .choices = {"stepper"},
       .is_part = true},
      {.keys = {"controller.wheel_kf", "controller.wheel_kp", "controller.wheel_ki",
                "controller.wheel_kd", "controller.wheel_filter", "controller.pwm_range",
                "controller.pwm_offset", "controller.pid_form", "controller.wheel_ki_per_sample",
                "controller.wheel_kd_per_sample", "controller.wheel_kc", "controller.wheel_ti",
                "controller.wheel_td"},
       .setting = "controller.type",
       .choices = {"pi", "kinematic", "plugin", "firmware"},
       .is_part = true},
      {.keys = {"controller.anti_windup", "controller.kp_speed", "controller.ki_speed",
                "controller.kp_yaw", "controller.ki_yaw", "controller.k_acceleration",
                "controller.kp", "controller.ki"},
       .setting = "controller.type",
       .choices = {"kinematic", "wheel-pid"},
       .is_expected = true,
       .is_part = true},
      {.keys = {"sensor_delay"},
       .setting = "controller.type",
       .choices = {"kinematic"},
       .is_expected = true},
      {.keys = {"pose_noise", "pose_heading_noise", "pose_delay", "controller.follower",
                "controller.steer_by", "controller.max_speed", "controller.max_turn_rate",
                "controller.lateral_acceleration", "controller.look_ahead",
                "controller.look_ahead_time", "controller.k_goal", "controller.k_rho",
                "controller.k_alpha", "controller.k_beta", "controller.keep_heading",
                "controller.follower_rate"},
       .without_route = true,
       .is_expected = true},
      {.keys = {"pose_noise", "pose_heading_noise", "pose_delay"},
       .setting = "steer_by",
       .choices = {"odometry"}},
      {.keys = {"controller.k_rho", "controller.k_alpha", "controller.k_beta"},
       .setting = "follower",
       .choices = {"pure-pursuit", "holonomic"}},
      {.keys = {"controller.keep_heading"},
       .setting = "follower",
       .choices = {"pure-pursuit", "polar"}},
      {.keys = {"controller.anti_windup", "controller.kp_speed", "controller.ki_speed",
                "controller.kp_yaw", "controller.ki_yaw", "controller.k_acceleration",
                "controller.kp", "controller.ki", "controller.top_wheel_speed"},
       .setting = "controller.type",
       .choices = {"plugin", "firmware"},
       .is_expected = true},
      {.keys = {"tilt_inertia_ratio", "sag", "steering_torque", "scrub_radius", "slip_floor",
                "fall_angle"},
       .engines = {"textbook"}},
      {.keys = {"sag"}, .engines = {"fast"}},
      // It hands a run over as soon as a wheel lifts.
      {.keys = {"tilt_inertia_ratio", "fall_angle"}, .engines = {"fast"}, .is_expected = true},
  };
}

Exceptions caster_exceptions() {
  return {
      {.keys = {"support_width"}, .engines = {"bullet", "fast"}, .is_expected = true},
      {.keys = {"integrator", "ideal_wheels"}, .engines = {"bullet", "fast"}},
      {.keys = {"caster_share", "caster_stiffness"},
       .setting = "casters",
       .choices = {"front", "rear"}},
      {.keys = {"caster_radius", "caster_trail", "caster_mass", "caster_stiffness"},
       .engines = {"fast"}},
      {.keys = {"tread_width", "rolling_resistance", "caster_radius", "caster_trail", "caster_mass",
                "caster_stiffness", "pushes.force_y"},
       .engines = {"textbook"}},
      {.keys = {"wheel_mass", "free_speed", "full_torque_speed", "battery_voltage",
                "battery_resistance", "rated_voltage", "drive_lag", "physics_rate",
                "gates.least_voltage"},
       .engines = {"textbook"},
       .setting = "drive",
       .choices = {"torque"},
       .also = {{"motor_model", {"simple"}},
                {"gearbox", {"rigid"}},
                {"battery_model", {"simple"}},
                {"heat", {"false"}}}},
      {.keys = {"friction",
                "linear_damping",
                "yaw_damping",
                "max_torque",
                "motor_scale",
                "motor_mismatch",
                "sensor_delay",
                "timing",
                "integrator",
                "disturbance",
                "loop_jitter",
                "gear_ratio",
                "rotor_inertia",
                "yaw_inertia",
                "payload_size",
                "controller.anti_windup",
                "controller.kp_speed",
                "controller.ki_speed",
                "controller.kp_yaw",
                "controller.ki_yaw",
                "controller.k_acceleration",
                "gates.slip",
                "gates.saturation"},
       .engines = {"textbook"},
       .setting = "ideal_wheels",
       .choices = {"true"},
       .is_expected = true},
  };
}

Exceptions base_exceptions() {
  return {{.keys = {"com_height", "payload_height", "linked_wheels", "gates.slip", "gates.tipping"},
           .engines = {"textbook"}},
          // The robot's mass includes it, and the wheels' inertia has a key of its own.
          {.keys = {"wheel_mass"}, .engines = {"fast", "textbook"}, .is_expected = true}};
}

}  // namespace

KeyReach reach_of(const Layout& layout) {
  KeyReach reach{power::part_exceptions()};
  std::ranges::move(common_exceptions(), std::back_inserter(reach.exceptions));
  for (KeyReach::Exception& each : layout.has_casters() ? caster_exceptions() : base_exceptions())
    reach.exceptions.push_back(std::move(each));
  return reach;
}

}  // namespace trundle::wheeled
