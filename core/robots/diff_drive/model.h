#pragma once

#include <optional>

#include "core/study/model.h"

namespace trundle::diff_drive {

namespace metric {
enum : std::size_t {
  path,
  endpoint,
  heading,
  odometry,
  slip,
  saturation,
  tipping,
  stopping,
  stopping_ratio,
  speed,
  torque,
  count
};
}

namespace channel {
using namespace trundle::channel;
enum : std::size_t {
  odometry_x = common_count,
  odometry_y,
  odometry_yaw,
  path_error,
  left_angle,
  right_angle,
  left_torque,
  right_torque,
  left_slip,
  right_slip,
  left_load,
  right_load,
  caster_load,
  first_swivel,
  second_swivel,
  payload,
  count
};
}  // namespace channel

const Model& model();

/// When the scenario's last command to move lets go, if that leaves a second to stop in.
std::optional<double> final_stop(const Scenario& scenario);

}  // namespace trundle::diff_drive
