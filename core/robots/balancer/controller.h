#pragma once

#include <array>

#include "core/control/commanded_motion.h"
#include "core/robots/balancer/sensors.h"

namespace trundle::balancer {

/// The gains K for the error [distance, speed, pitch, pitch rate], with the sum of both torques
/// u = −K·error. Throws InputError if the weights have no stabilising solution.
std::array<double, 4> design_gains(const Parameters<double>& nominal,
                                   const ControllerSettings& weights);

template <class T>
struct TorqueRequest {
  std::array<T, 2> torque;
  Mask<T> is_clipped;
};

/// State feedback for balance and distance, and PD steering with the torque that is left.
template <class T>
class Controller {
 public:
  Controller(const ControllerSettings& settings, const T& trim, double period)
      : trim_(trim), settings_(settings), period_(period) {}

  void retune(const ControllerSettings& settings) { settings_ = settings; }
  Slew slew() const {
    return {settings_.acceleration, settings_.acceleration, settings_.yaw_acceleration};
  }
  const T& trim() const { return trim_; }

  TorqueRequest<T> update(const TwistOf<T>& command, const Measurement<T>& seen, const T& limit) {
    const ControllerSettings& s = settings_;
    const T behind = follow(distance_, command.speed, seen.distance, s.distance_clamp);
    const T heading_error = follow(heading_, command.turn_rate, seen.heading, s.heading_clamp);
    const T balance = T(s.k_distance / 2) * behind +
                      T(s.k_speed / 2) * (command.speed - seen.speed) +
                      T(s.k_pitch / 2) * (trim_ - seen.pitch) - T(s.k_rate / 2) * seen.pitch_rate;
    const T steer =
        T(s.k_yaw_rate) * (command.turn_rate - seen.yaw_rate) + T(s.k_heading) * heading_error;

    const T common = clip(balance, limit);
    const T difference = clip(steer, limit - abs(common));
    return {{common - difference, common + difference}, abs(balance) + abs(steer) > limit};
  }

  void memory(auto visit) {
    visit(distance_);
    visit(heading_);
  }

 private:
  /// Integrates a reference, keeps it near the measurement, and gives reference − measured.
  T follow(T& reference, const T& rate, const T& measured, double clamp) const {
    reference = min(max(reference + rate * T(period_), measured - T(clamp)), measured + T(clamp));
    return reference - measured;
  }

  T trim_;
  T distance_{0};
  T heading_{0};
  ControllerSettings settings_;
  double period_;
};

}  // namespace trundle::balancer
