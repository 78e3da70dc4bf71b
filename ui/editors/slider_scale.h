#pragma once

#include "core/study/parameter.h"

namespace trundle::ui {

/// Maps a slider's whole positions to numbers that are round in the parameter's unit. It is
/// logarithmic if its span covers two decades or more.
class SliderScale {
 public:
  /// Covers the parameter's usual span, widened to take in `also`.
  SliderScale(const Parameter& parameter, Span also);

  int first() const { return position(span_.low); }
  int last() const { return position(span_.high); }
  int position(double value) const;
  double value(int position) const;

 private:
  bool is_log() const { return span_.low > 0 && span_.high >= 100 * span_.low; }

  Span valid_;
  Span span_;
  double unit_;
  double step_;
};

}  // namespace trundle::ui
