#include "core/robots/balancer/model.h"
#include "core/robots/power/model.h"

namespace trundle::balancer {

KeyReach make_reach() {
  KeyReach reach{power::part_exceptions()};
  const std::vector<std::string_view> of_observer{
      "controller.observer_acceleration", "controller.observer_angular_acceleration",
      "controller.observer_distance_noise", "controller.observer_pitch_noise",
      "controller.observer_rate_noise"};
  const std::vector<KeyReach::Exception> own{
      {.keys = of_observer, .setting = "observer", .choices = {"none"}, .is_part = true},
      {.keys = of_observer,
       .setting = "controller.type",
       .choices = {"plugin", "firmware"},
       .is_part = true},
      {.keys = {"controller.observer"},
       .setting = "controller.type",
       .choices = {"plugin", "firmware"},
       .is_part = true},
      {.keys = {"imu_rate", "gyro_density", "gyro_drift", "gyro_drift_time", "gyro_bandwidth",
                "gyro_delay", "gyro_range", "gyro_step", "accelerometer_density",
                "accelerometer_bandwidth", "accelerometer_delay", "accelerometer_range",
                "accelerometer_step", "imu_misalignment", "vibration"},
       .setting = "imu",
       .choices = {"estimate", "raw"},
       .is_part = true},
      {.keys = {"imu_height", "accelerometer_noise", "pitch_gyro_bias", "controller.estimator",
                "controller.filter_time", "controller.mahony_kp", "controller.mahony_ki",
                "controller.kalman_q_angle", "controller.kalman_q_bias", "controller.kalman_r"},
       .setting = "imu",
       .choices = {"estimate"},
       .is_part = true},
      {.keys = {"pitch_noise", "rate_noise", "heading_noise", "accelerometer_noise"},
       .setting = "imu",
       .choices = {"chip"},
       .is_part = true},
      {.keys = {"controller.filter_time"},
       .setting = "estimator",
       .choices = {"mahony", "kalman"},
       .is_part = true},
      {.keys = {"controller.mahony_kp", "controller.mahony_ki"},
       .setting = "estimator",
       .choices = {"complementary", "kalman"},
       .is_part = true},
      {.keys = {"controller.kalman_q_angle", "controller.kalman_q_bias", "controller.kalman_r"},
       .setting = "estimator",
       .choices = {"complementary", "mahony"},
       .is_part = true},
      {.keys = {"lost_motion", "play_closing_speed"},
       .setting = "motor_model",
       .choices = {"electrical"},
       .is_part = true},
      {.keys = {"torque_deadband"},
       .setting = "drive",
       .choices = {"voltage"},
       .also = {{"motor_model", {"electrical"}}},
       .is_part = true},
      {.keys = {"torque_deadband", "lost_motion", "play_closing_speed"},
       .setting = "drive",
       .choices = {"stepper"},
       .is_part = true},
      {.keys = {"controller.pwm_offset"},
       .setting = "drive",
       .choices = {"velocity", "stepper"},
       .is_part = true},
      {.keys = {"pitch_noise"}, .setting = "imu", .choices = {"raw"}},
      {.keys = {"controller.k_yaw_rate", "controller.k_heading", "controller.pwm_range",
                "controller.pwm_offset", "controller.distance_clamp", "controller.heading_clamp"},
       .setting = "controller.type",
       .choices = {"plugin", "firmware"},
       .is_expected = true},
      // It leaves a run unjudged before the robot can roll onto its side.
      {.keys = {"body_width"}, .engines = {"fast"}, .is_expected = true},
      {.keys = {"body_length", "body_width", "body_height", "body_rise", "com_lateral", "friction",
                "wheel_width", "drop_height", "separation_gap", "separation_after",
                "pushes.force_y", "gates.body_contact", "gates.separation", "gates.roll"},
       .engines = {"textbook"}},
  };
  reach.exceptions.insert(reach.exceptions.end(), own.begin(), own.end());
  return reach;
}

}  // namespace trundle::balancer
