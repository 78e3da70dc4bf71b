#pragma once

#include <algorithm>
#include <cmath>

#include "core/robots/ground/laden_body.h"
#include "core/robots/wheeled/kinematics.h"

namespace trundle::wheeled {

/// All that the controller sees of the base's motion, beside its steering angles.
template <class T>
struct Measurement {
  PerWheel<T> wheel_speed;
  Three<T> body;  ///< vx, vy, ω

  void take_where(const Mask<T>& lanes, const Measurement& other) {
    for (std::size_t i = 0; i < most_wheels; ++i)
      wheel_speed[i] = select(lanes, other.wheel_speed[i], wheel_speed[i]);
    for (std::size_t i = 0; i < 3; ++i) body[i] = select(lanes, other.body[i], body[i]);
  }
  void memory(auto visit) {
    std::ranges::for_each(wheel_speed, visit);
    std::ranges::for_each(body, visit);
  }
};

/// P on each wheel's speed. The integrators act on the body's motion, since one for each wheel
/// would wind up against the others whenever the wheels are not quite as on paper.
template <class T>
class Controller {
 public:
  Controller(const ControllerSettings& settings, const Parameters<double>& nominal,
             double start_speed, double period)
      : settings_(settings),
        nominal_(nominal),
        kinematics_(nominal, settings.track_factor),
        period_(period),
        last_{T(start_speed)} {
    const Kinematics<double> plain(nominal, 1.0);
    double sharing = 0;
    for (std::size_t i = 0; i < plain.size(); ++i)
      sharing += nominal.layout->wheels[i].is_driven ? std::pow(plain.rolling(i)[0], 2) : 0;
    inertia_ = (nominal.mass + nominal.payload_mass) * nominal.wheel_radius * nominal.wheel_radius /
                   sharing +
               nominal.wheel_inertia;
  }

  void retune(const ControllerSettings& settings) {
    settings_ = settings;
    kinematics_ = Kinematics<T>(nominal_, settings.track_factor);
  }
  const ControllerSettings& settings() const { return settings_; }
  /// Of the base on paper.
  Kinematics<T>& kinematics() { return kinematics_; }
  const PerWheel<T>& steering_targets() const { return targets_; }

  /// The torque wanted of each wheel, before any clipping.
  PerWheel<T> request(const TwistOf<T>& command, const Measurement<T>& seen) {
    const ControllerSettings& s = settings_;
    const TwistOf<T> twist =
        kinematics_.feasible(command, T(s.top_wheel_speed * nominal_.free_speed));
    if (s.layout->steers()) steer(twist);

    const Three<T> wanted = three_of(twist);
    Three<T> acceleration{};
    for (std::size_t i = 0; i < 3; ++i) {
      error_[i] = wanted[i] - seen.body[i];
      acceleration[i] = T(s.kp) * wanted[i] + T(s.ki) * integral_[i] +
                        T(s.k_acceleration / period_) * (wanted[i] - last_[i]);
    }
    last_ = wanted;
    // Motors cannot correct a motion that fixed tyres or a steering linkage decide.
    if (!s.layout->is_holonomic()) error_[1] = T(0);
    if (s.layout->steering == Steering::ackermann) error_[2] = T(0);

    PerWheel<T> torques = kinematics_.wheel_speeds(twist_of(acceleration));
    for (std::size_t i = 0; i < kinematics_.size(); ++i) {
      torques[i] = s.layout->wheels[i].is_driven
                       ? T(inertia_) * (torques[i] - T(s.kp) * seen.wheel_speed[i])
                       : T(0);
    }
    return torques;
  }

  /// Call after `request`. While a torque is clipped, an integrator may only shrink.
  void integrate(const Mask<T>& is_clipped) {
    for (std::size_t i = 0; i < 3; ++i)
      integral_[i] +=
          select(is_clipped && error_[i] * integral_[i] >= T(0), T(0), error_[i] * T(period_));
  }

  void memory(auto visit) {
    std::ranges::for_each(integral_, visit);
    std::ranges::for_each(last_, visit);
  }

 private:
  void steer(const TwistOf<T>& twist) {
    targets_ = kinematics_.angles_for(twist, targets_);
    if (settings_.layout->steering != Steering::swerve) return;
    const Mask<T> rests = abs(twist.speed) + abs(twist.sideways) + abs(twist.turn_rate) < T(1e-4);
    rested_ = select(rests, rested_ + T(period_), T(0));
    const Mask<T> parks = rested_ > T(settings_.park_after);
    if (!any(parks)) return;
    const PerWheel<T> inward = kinematics_.parked();
    for (std::size_t i = 0; i < most_wheels; ++i)
      targets_[i] = select(parks, inward[i], targets_[i]);
  }

  ControllerSettings settings_;
  Parameters<double> nominal_;
  Kinematics<T> kinematics_;
  double period_;
  double inertia_ = 0;  // that one wheel moves, kg·m²
  Three<T> last_, error_{}, integral_{};
  PerWheel<T> targets_{};
  T rested_{0};
};

}  // namespace trundle::wheeled
