#include "core/study/firmware/replaced_keys.h"

#include <algorithm>

namespace trundle {
namespace {

std::vector<std::string_view> replaced_keys(const Wiring& wiring) {
  std::vector<std::string_view> keys{"loop_jitter",
                                     "speed_filter",
                                     "pitch_noise",
                                     "rate_noise",
                                     "heading_noise",
                                     "accelerometer_noise",
                                     "gyro_noise",
                                     "encoder_counts",
                                     "imu",
                                     "imu_rate",
                                     "gyro_bandwidth",
                                     "gyro_delay",
                                     "gyro_range",
                                     "gyro_step",
                                     "accelerometer_bandwidth",
                                     "accelerometer_delay",
                                     "accelerometer_range",
                                     "accelerometer_step",
                                     "controller.estimator",
                                     "controller.filter_time",
                                     "controller.mahony_kp",
                                     "controller.mahony_ki",
                                     "controller.kalman_q_angle",
                                     "controller.kalman_q_bias",
                                     "controller.kalman_r",
                                     "controller.feedback"};
  if (!wiring.imu || !wiring.imu->uses_dmp) keys.emplace_back("sensor_delay");
  return keys;
}

}  // namespace

KeyReach reach_under_firmware(const Model& model, const Wiring& wiring) {
  KeyReach reach = model.get<KeyReach>();
  // Its IMU is always a chip.
  if (wiring.imu)
    std::erase_if(reach.exceptions, [](const auto& each) { return each.setting == "imu"; });
  reach.exceptions.insert(reach.exceptions.begin(), {.keys = replaced_keys(wiring),
                                                     .setting = "controller.type",
                                                     .choices = {"firmware"},
                                                     .is_expected = true,
                                                     .is_part = true});
  return reach;
}

bool is_replaced_by_firmware(const Study& study, std::size_t robot_key) {
  return study.controller_type() == "firmware" &&
         std::ranges::count(replaced_keys(study.table<Wiring>()),
                            study.model->robot[robot_key].key) > 0;
}

}  // namespace trundle
