#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/study/dynamics.h"
#include "core/study/study.h"

namespace trundle {

/// Tells a hopeless design from the poles of its loop, which cost far less than its runs.
class StabilityCheck {
 public:
  /// Its witnesses are the first few of `robots` that the design `leader` keeps stable. There are
  /// none for users' own code, which has no derivatives.
  StabilityCheck(const Study& leader, std::span<const Configuration> robots);

  /// If the design leaves most witnesses unstable, how fast their motion grows, 1/s. A single
  /// unstable robot is not enough, since friction may hold it to a small wobble that passes.
  std::optional<double> growth_under(const Study& design) const;

 private:
  std::optional<OperatingPoint> point_;
  std::vector<Configuration> witnesses_;
};

}  // namespace trundle
