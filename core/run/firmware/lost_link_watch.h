#pragma once

#include <algorithm>
#include <cmath>

#include "core/run/body_motion.h"

namespace trundle {

/// Nobody tells a firmware to stop when its commands are lost. So its reaction is taken from the
/// wheels: it is the time until they have lost half of their speed.
class LostLinkWatch {
 public:
  /// Once in each step.
  void see(const BodyMotion& now, double time_step) {
    constexpr double resting = 0.1;  // rad/s
    const double speed = std::max(std::abs(now.wheels[0].speed), std::abs(now.wheels[1].speed));
    if (now.has_lost_commands && !was_lost_) {
      slow_ = std::max(speed / 2, resting);
      wait_ = 0;
    }
    was_lost_ = now.has_lost_commands;
    if (!wait_) return;
    longest_ = std::max(longest_.value_or(0), *wait_ += time_step);
    if (speed < slow_ || !was_lost_) wait_.reset();
  }

  /// In seconds. Nothing if they were never lost, and infinite if it has yet to slow down.
  std::optional<double> longest_wait() const { return wait_ ? HUGE_VAL : longest_; }

 private:
  bool was_lost_ = false;
  double slow_ = 0;
  std::optional<double> wait_, longest_;
};

}  // namespace trundle
