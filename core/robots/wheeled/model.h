#pragma once

#include "core/robots/ground/definitions.h"
#include "core/robots/wheeled/layout.h"

namespace trundle::wheeled {

namespace metric {
using namespace ground::metric;
/// Only a skid-steered base has the last two.
enum : std::size_t { friction_use = ground::metric::count, effective_track, track_factor };
}  // namespace metric

namespace channel {
using namespace trundle::channel;
enum : std::size_t {
  sideways = common_count,
  commanded_sideways,
  odometry_x,
  odometry_y,
  odometry_yaw,
  path_error,
  payload,
  first_wheel
};

/// Each wheel then has these.
enum OfWheel : std::size_t { angle, steer, torque, slip, friction_use, load, per_wheel };
constexpr std::size_t of(std::size_t wheel, OfWheel what) {
  return first_wheel + wheel * per_wheel + what;
}
}  // namespace channel

/// The whole model of a base, from its layout. It lasts as long as the program.
const Model& make_model(Layout layout);

}  // namespace trundle::wheeled
