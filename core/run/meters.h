#pragma once

#include <limits>

#include "core/math/number.h"
#include "core/run/verdict.h"

namespace trundle {

/// The greatest value seen. A single robot also remembers when.
template <class T>
class Peak {
 public:
  void see(const T& value, [[maybe_unused]] double time) {
    if constexpr (lanes_of<T> == 1) {
      if (any(value > value_)) time_ = time;
    }
    value_ = max(value_, value);
  }

  const T& value() const { return value_; }
  Reading reading(std::size_t index) const { return {lane(value_, index), time_}; }

 private:
  T value_{0};
  double time_ = std::numeric_limits<double>::quiet_NaN();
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
