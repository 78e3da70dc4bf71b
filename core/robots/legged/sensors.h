#pragma once

#include "core/robots/balancer/sensors.h"
#include "core/robots/legged/linkage.h"

namespace trundle::legged {

/// What the controller knows of the legs.
struct LegReading {
  double angle = 0;  ///< the mean of both
  double trim = 0;
  double trim_rate = 0;
  double roll = 0;

  static void each(auto visit, auto&... m) {
    visit("angle", m.angle...);
    visit("trim", m.trim...);
    visit("trim_rate", m.trim_rate...);
    visit("roll", m.roll...);
  }
};

template <class T>
struct Measurement : balancer::Measurement<T> {
  LegReading legs;
};

/// Whether a loop's legs move. Where they do not, they stay at `leg_angle`.
template <class Loop>
concept MovesLegs = requires(const Loop& loop) { loop.mechanics().legs(); };

/// The balancer's sensors, with the servos' encoders and the estimate of roll.
template <class T>
class Sensors : public balancer::Sensors<T> {
 public:
  Sensors(const auto& outset, const balancer::TrueState<T>& state)
      : balancer::Sensors<T>(outset, state),
        linkage_(outset.nominal),
        period_(outset.script.control_period()),
        delay_(lane(outset.robot.sensor_delay, 0), period_, outset.robot.timing) {
    angles_.fill(lane(outset.robot.leg_angle, 0));
    newest_ = {angles_[0], linkage_.stance(angles_).trim()};
    legs_ = newest_;
  }

  template <class Loop>
  void follow(const Loop& loop) {
    balancer::Sensors<T>::follow(loop);
    if constexpr (MovesLegs<Loop>)
      angles_ = {loop.coupling().hip(0).reading(), loop.coupling().hip(1).reading()};
  }

  Measurement<T> measure(const balancer::TrueState<T>& now, const Parameters<T>& p,
                         const ControllerSettings& s) {
    const double trim = linkage_.stance(angles_).trim();
    const double rate = std::lerp(newest_.trim_rate, (trim - newest_.trim) / period_,
                                  period_ / (period_ + s.trim_filter));
    newest_ = {(angles_[0] + angles_[1]) / 2, trim, rate, lane(now.roll, 0) + p.roll_bias};
    legs_ = delay_.pass(newest_);
    Measurement<T> seen{balancer::Sensors<T>::measure(now, p, s), legs_};
    seen.trim = legs_.trim;
    return seen;
  }

  /// For an outside controller.
  void add_signals(const auto& /*loop*/, auto& signals) const {
    signals.push_back({"leg_angle", legs_.angle});
    signals.push_back({"trim_rate", legs_.trim_rate});
    signals.push_back({"roll", legs_.roll});
  }

  /// As last measured.
  const LegReading& legs() const { return legs_; }

 private:
  Linkage linkage_;
  double period_;
  DelayLine<double, LegReading> delay_;
  Pair angles_{};
  LegReading newest_, legs_;
};

}  // namespace trundle::legged
