#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "core/control/port.h"
#include "core/robots/wheeled/base/sensors.h"
#include "core/robots/wheeled/wheel_laws.h"

namespace trundle::wheeled::base {

/// P on each wheel's speed. The integrators act on the body's motion, since one for each wheel
/// would wind up against the others whenever the wheels are not quite as on paper. The
/// other types are a law for each wheel.
template <class T>
class Controller {
 public:
  explicit Controller(const auto& outset)
      : free_speed_(outset.nominal.free_speed),
        period_(outset.script.control_period()),
        inertia_(wheel_on_paper(outset.nominal).laden_inertia),
        last_{T(outset.start.speed)},
        wheels_(outset.nominal, Kinematics<T>(outset.nominal, 1.0).wheel_speeds(twist_of(last_)),
                period_) {}

  const PerWheel<T>& steering_targets() const { return targets_; }

  /// Under an outside controller, which may leave the steering of any wheel to this law.
  void steer_for(std::span<const double> asked, const Port<T, Measurement<T>>& port,
                 const ControllerSettings& s) {
    if (!s.layout->steers()) return;
    const Kinematics<T>& kinematics = *port.seen.kinematics;
    steer(kinematics.feasible(port.command, T(s.top_wheel_speed * free_speed_)), kinematics, s);
    for (std::size_t i = 0; i < std::min(asked.size(), most_wheels); ++i) {
      if (!std::isnan(asked[i])) targets_[i] = T(asked[i]);
    }
  }

  PerWheel<T> request(const Port<T, Measurement<T>>& port, const ControllerSettings& s) {
    const Measurement<T>& seen = port.seen;
    const Kinematics<T>& kinematics = *seen.kinematics;
    const TwistOf<T> twist = kinematics.feasible(port.command, T(s.top_wheel_speed * free_speed_));
    if (s.layout->steers()) steer(twist, kinematics, s);
    if (s.type != ControllerSettings::Type::pi) {
      PerWheel<T> efforts = kinematics.wheel_speeds(twist);
      for (std::size_t i = 0; i < kinematics.size(); ++i)
        efforts[i] = wheels_.following(i, efforts[i], seen.wheel_speed[i], s);
      return efforts;
    }
    const Three<T> wanted = three_of(twist);
    Three<T> acceleration{};
    for (std::size_t i = 0; i < 3; ++i) {
      error_[i] = wanted[i] - seen.body[i];
      used_integral_[i] = integral_[i];
      change_[i] = wanted[i] - last_[i];
      acceleration[i] =
          T(s.kp) * wanted[i] + T(s.ki) * integral_[i] + T(s.k_acceleration / period_) * change_[i];
    }
    has_terms_ = true;
    last_ = wanted;
    // Motors cannot correct a motion that fixed tyres or a steering linkage decide.
    if (!s.layout->is_holonomic()) error_[1] = T(0);
    if (s.layout->steering == Steering::ackermann) error_[2] = T(0);

    PerWheel<T> efforts = kinematics.wheel_speeds(twist_of(acceleration));
    const DriveOnPaper& drive = wheels_.drive();
    const PerWheel<T> speeds =
        drive.kind == DriveKind::voltage ? kinematics.wheel_speeds(twist) : PerWheel<T>{};
    for (std::size_t i = 0; i < kinematics.size(); ++i) {
      const T gaining = efforts[i] - T(s.kp) * seen.wheel_speed[i];
      efforts[i] = takes_speed(drive.kind) ? wheels_.accelerating(i, gaining, port)
                                           : drive.effort_for(T(inertia_) * gaining, speeds[i]);
    }
    return efforts;
  }

  void retune(const ControllerSettings& /*s*/) { has_terms_ = false; }

  const DriveOnPaper& drive() const { return wheels_.drive(); }
  const WheelLaws<T, most_wheels>& wheels() const { return wheels_; }

  /// P acts on each wheel, so its term is what that comes to for the body.
  void sample(const auto& loop, SignalRow<T>& row) const {
    const Measurement<T> seen = loop.sensors().last_seen(loop.state());
    const Three<T> rolled = three_of(seen.kinematics->twist(seen.wheel_speed));
    const ControllerSettings& s = loop.settings();
    const double on = has_terms_ ? 1 : 0;
    for (std::size_t i = 0; i < 3; ++i)
      sample_axis(T(on * s.kp) * (last_[i] - rolled[i]), T(on * s.ki) * used_integral_[i],
                  T(on * s.k_acceleration / period_) * change_[i], integral_[i], row);
  }

  void restart(const Mask<T>& robots, const Measurement<T>& /*seen*/, const ControllerSettings& s) {
    const auto forget = [&](T& each) { each = select(robots, T(0), each); };
    std::ranges::for_each(integral_, forget);
    wheels_.memory(forget, s);
  }

  /// While a torque is clipped, an integrator may only shrink.
  Mask<T> conclude(const Mask<T>& is_clipped, const ControllerSettings& /*s*/) {
    for (std::size_t i = 0; i < 3; ++i)
      integral_[i] +=
          select(is_clipped && error_[i] * integral_[i] >= T(0), T(0), error_[i] * T(period_));
    return is_clipped;
  }

  void memory(auto visit, const ControllerSettings& s) {
    wheels_.memory(visit, s);
    std::ranges::for_each(integral_, visit);
    std::ranges::for_each(last_, visit);
  }

 private:
  void steer(const TwistOf<T>& twist, const Kinematics<T>& kinematics,
             const ControllerSettings& s) {
    targets_ = kinematics.angles_for(twist, targets_);
    if (s.layout->steering != Steering::swerve) return;
    const Mask<T> rests = abs(twist.speed) + abs(twist.sideways) + abs(twist.turn_rate) < T(1e-4);
    rested_ = select(rests, rested_ + T(period_), T(0));
    const Mask<T> parks = rested_ > T(s.park_after);
    if (!any(parks)) return;
    const PerWheel<T> inward = kinematics.parked();
    for (std::size_t i = 0; i < most_wheels; ++i)
      targets_[i] = select(parks, inward[i], targets_[i]);
  }

  double free_speed_;
  double period_;
  double inertia_;  // that one wheel moves, kg·m²
  Three<T> last_, error_{}, integral_{};
  Three<T> used_integral_{}, change_{};  // of the last request, for the trace
  bool has_terms_ = false;
  PerWheel<T> targets_{};
  T rested_{0};
  WheelLaws<T, most_wheels> wheels_;
};

}  // namespace trundle::wheeled::base
