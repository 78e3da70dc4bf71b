#pragma once

#include <cmath>
#include <utility>

#include "core/robots/wheeled/base/belts.h"
#include "core/robots/wheeled/base/controller.h"
#include "core/robots/wheeled/kind.h"

namespace trundle::wheeled::base {

/// Also turns each steered wheel toward the controller's target, as its servo would, and joins
/// linked wheels.
template <class T>
class SteeredWheels : Wheels<T> {
 public:
  explicit SteeredWheels(const auto& outset)
      : Wheels<T>(outset),
        time_step_(outset.script.time_step()),
        stop_(Kinematics<T>(outset.robot, T(1)).steering_stop()),
        gain_(gain_of(outset.robot)),
        belts_(outset.robot, time_step_) {}

  void set_robot(const Parameters<T>& robot) {
    Wheels<T>::set_robot(robot);
    gain_ = gain_of(robot);
  }

  /// For a step that is then taken.
  Actuation<T> actuation(const PerWheel<T>& torques, const auto& loop) {
    belts_.wind(loop.state().wheel_speed);
    return std::as_const(*this).actuation(torques, loop);
  }

  Actuation<T> actuation(const PerWheel<T>& torques, const auto& loop) const {
    Actuation<T> own = Wheels<T>::actuation(torques, loop);
    belts_.pull(own.torque, loop.state().wheel_speed);
    const Parameters<T>& p = loop.robot();
    for (std::size_t i = 0; i < p.layout->wheels.size() && loop.is_controlled(); ++i) {
      if (!p.layout->wheels[i].is_steered) continue;
      const T target = clip(loop.law().steering_targets()[i] + p.steering_bias, stop_);
      own.steering_rate[i] = clip((target - loop.state().steer[i]) * gain_, p.steering_rate);
    }
    return own;
  }

 private:
  T gain_of(const Parameters<T>& robot) const {
    if (robot.timing == Timing::published) return T(1) / max(robot.steering_lag, T(time_step_));
    // Held for a step, this rate closes as much of the error as the servo does in that time.
    return each_lane(robot.steering_lag,
                     [&](double lag) { return -std::expm1(-time_step_ / lag) / time_step_; });
  }

  double time_step_;
  T stop_, gain_;
  Belts<T> belts_;
};

/// Any base's pieces of the loop.
template <class T>
struct Kind : WheeledKind<T, most_wheels> {
  using Settings = ControllerSettings;
  using Sensors = base::Sensors<T>;
  using Law = Controller<T>;
  using Coupling = SteeredWheels<T>;

  static bool serves(const Model& model) {
    return model.has<Layout>() && !model.get<Layout>().has_casters();
  }
};

}  // namespace trundle::wheeled::base
