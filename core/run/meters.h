#pragma once

#include <limits>
#include <span>

#include "core/math/carry.h"
#include "core/run/verdict.h"

namespace trundle {

/// The greatest value seen, and when.
template <class T>
class Peak {
 public:
  void see(const T& value, const T& time) {
    const Mask<T> is_greater = value > value_;
    if (!any(is_greater)) [[likely]]
      return;
    time_ = select(is_greater, time, time_);
    value_ = select(is_greater, value, value_);
  }

  const T& value() const { return value_; }
  Reading reading(std::size_t index) const { return {lane(value_, index), lane(time_, index)}; }

 private:
  T value_{0};
  T time_{std::numeric_limits<double>::quiet_NaN()};
};

/// The least value seen, and when.
template <class T>
class Trough {
 public:
  void see(const T& value, const T& time) {
    time_ = select(value < value_, time, time_);
    value_ = min(value_, value);
  }

  Reading reading(std::size_t index) const { return {lane(value_, index), lane(time_, index)}; }

 private:
  T value_{std::numeric_limits<double>::infinity()};
  T time_{std::numeric_limits<double>::quiet_NaN()};
};

/// Counts the steps for which a condition has held without a break.
template <class T>
class Spell {
 public:
  const T& see(const Mask<T>& holds) { return steps_ = select(holds, steps_ + T(1), T(0)); }
  const T& steps() const { return steps_; }

 private:
  T steps_{0};
};

/// Fills the channels that every trace has, for a robot on a floor.
template <class T>
void sample_on_floor(const auto& loop, std::span<T> row) {
  const auto& state = loop.state();
  row[channel::x] = state.x;
  row[channel::y] = state.y;
  row[channel::yaw] = state.yaw;
  row[channel::z] = state.z;
  row[channel::pitch] = state.pitch;
  row[channel::roll] = state.roll;
  row[channel::speed] = state.speed;
  row[channel::yaw_rate] = state.yaw_rate;
  row[channel::commanded_x] = loop.guide().reference.x;
  row[channel::commanded_y] = loop.guide().reference.y;
  row[channel::commanded_speed] = loop.guide().wanted.speed;
  row[channel::commanded_yaw_rate] = loop.guide().wanted.turn_rate;
  row[channel::push_y] = T(loop.script().load().force_y);
}

}  // namespace trundle
