#pragma once

#include <array>

#include "core/robots/wheeled/body.h"

namespace trundle::wheeled::base {

/// Joins the front and the rear wheel of each side, as a damped spring that is as stiff as the time
/// step can follow.
template <class T>
class Belts {
 public:
  Belts(const Parameters<T>& robot, double time_step)
      : are_fitted_(robot.linked_wheels), time_step_(time_step) {
    constexpr double radians_per_step = 0.3;  // of the two wheels' swing against each other
    const double frequency = radians_per_step / time_step;
    damping_ = Body(robot).wheel_inertia[0] * T(frequency / 2);
    stiffness_ = damping_ * T(frequency);
  }

  /// Once a step.
  void wind(const PerWheel<T>& speeds) {
    for (std::size_t side = 0; are_fitted_ && side < 2; ++side)
      lead_[side] += (speeds[side] - speeds[side + 2]) * T(time_step_);
  }

  void pull(PerWheel<T>& torques, const PerWheel<T>& speeds) const {
    for (std::size_t side = 0; are_fitted_ && side < 2; ++side) {
      const T torque = stiffness_ * lead_[side] + damping_ * (speeds[side] - speeds[side + 2]);
      torques[side] -= torque;
      torques[side + 2] += torque;
    }
  }

 private:
  bool are_fitted_;
  double time_step_;
  T stiffness_{0}, damping_{0};
  std::array<T, 2> lead_{};  // rad that each front wheel has gained on its rear one
};

}  // namespace trundle::wheeled::base
