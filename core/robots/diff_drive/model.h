#pragma once

#include <optional>

#include "core/study/model.h"

namespace trundle::diff_drive {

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

}  // namespace trundle::diff_drive
