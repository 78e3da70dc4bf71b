#pragma once

#include <algorithm>
#include <cmath>

#include "core/study/parameter.h"
#include "ui/support/ticks.h"

namespace trundle::ui {

/// Maps a slider's whole positions to numbers that are round in the parameter's unit.
class SliderScale {
 public:
  /// Covers the parameter's usual span, widened to take in `also`.
  SliderScale(const Parameter& parameter, Span also)
      : valid_(parameter.valid),
        span_{std::min(parameter.slider.low, also.low), std::max(parameter.slider.high, also.high)},
        step_(round_step((span_.high - span_.low) / parameter.unit.si / 400) * parameter.unit.si) {}

  int first() const { return position(span_.low); }
  int last() const { return position(span_.high); }
  int position(double value) const { return static_cast<int>(std::lround(value / step_)); }
  double value(int position) const { return std::clamp(position * step_, valid_.low, valid_.high); }

 private:
  Span valid_;
  Span span_;
  double step_;
};

}  // namespace trundle::ui
