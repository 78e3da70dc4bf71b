#pragma once

#include "core/math/number.h"
#include "core/robots/ground/parameters.h"

namespace trundle::ground {

/// The pose that a robot reckons from its measured motion, by the mid-step heading.
template <class T>
struct Odometry : PoseOf<T> {
  explicit Odometry(const Start& start) : PoseOf<T>{T(start.x), T(start.y), T(start.yaw)} {}

  void reckon(const TwistOf<T>& twist, double period) {
    const T mid_step = this->yaw + twist.turn_rate * T(period / 2);
    const T c = cos(mid_step);
    const T n = sin(mid_step);
    this->x += twist.speed * T(period) * c - twist.sideways * T(period) * n;
    this->y += twist.speed * T(period) * n + twist.sideways * T(period) * c;
    this->yaw += twist.turn_rate * T(period);
  }
};

}  // namespace trundle::ground
