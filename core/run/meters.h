#pragma once

#include <limits>

#include "core/math/number.h"
#include "core/run/verdict.h"

namespace trundle {

/// The greatest value seen, and when.
template <class T>
class Peak {
 public:
  void see(const T& value, const T& time) {
    time_ = select(value > value_, time, time_);
    value_ = max(value_, value);
  }

  const T& value() const { return value_; }
  Reading reading(std::size_t index) const { return {lane(value_, index), lane(time_, index)}; }

 private:
  T value_{0};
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

}  // namespace trundle
