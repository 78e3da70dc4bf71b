#pragma once

#include <cmath>

#include "core/parts/noise.h"
#include "core/run/raw_motion.h"

namespace trundle {

/// The gyro's bias, as it wanders from where a firmware's calibration found it.
class GyroDrift {
 public:
  GyroDrift(const Model& model, const Values& robot, double time_step, std::uint64_t seed)
      : noise_({&seed, 1}, "drift"),
        forgetting_(time_step / robot[model.robot.index("gyro_drift_time")]),
        wandering_(robot[model.robot.index("gyro_drift")] *
                   std::sqrt(forgetting_ * (2 - forgetting_))) {}

  /// Once in each step.
  BodyVector added_to(BodyVector rate) {
    for (std::size_t axis = 0; axis < rate.size(); ++axis) {
      double& own = drift_.at(axis);
      own += wandering_ * noise_.normal() - forgetting_ * own;
      rate.at(axis) += own;
    }
    return rate;
  }

 private:
  Noise<double> noise_;
  double forgetting_, wandering_;
  BodyVector drift_{};
};

}  // namespace trundle
