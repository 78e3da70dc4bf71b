#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "core/robots/balancer/body.h"
#include "core/robots/balancer/model.h"
#include "core/robots/power/meter.h"
#include "core/run/meters.h"
#include "core/run/script.h"

namespace trundle::balancer {

/// Says what keeps a robot in this state from counting as settled, if anything.
std::vector<Remark> settling_remarks(const Parameters<double>& robot,
                                     const TrueState<double>& state, double lean);

inline constexpr std::array<const char*, 4> unsettling_causes{
    nullptr, "it was last unsettled by leaning more than settled_pitch",
    "it was last unsettled by moving faster than settled_speed",
    "it was last unsettled by turning faster than settled_yaw_rate"};

/// Takes the metrics from the true state, at every physics step.
template <class T>
class Meter {
 public:
  Meter(const auto& outset, const TrueState<T>& /*state*/)
      : Meter(*outset.study.model, outset.robot, outset.scenario, outset.start) {}

  void see(const auto& loop) {
    const TrueState<T>& s = loop.state();
    const T lean = s.pitch - trim_;
    const std::array current{loop.actuators().current(0), loop.actuators().current(1)};
    const double time = loop.script().time();
    T now(time);
    pitch_.see(abs(lean), now);
    roll_.see(abs(s.roll), now);
    speed_.see(abs(s.speed), now);
    current_.see(max(current[0], current[1]), now);
    current_squared_[0] += current[0] * current[0];
    current_squared_[1] += current[1] * current[1];
    const T dx = s.x - start_x_;
    const T dy = s.y - start_y_;
    travel_squared_.see(dx * dx + dy * dy, now);

    if (loop.script().is_control_step()) power_.see(loop);
    if (time > separation_after_) see_separation(s, now);
    const Mask<T> is_upright = abs(lean) < settled_pitch_;
    const Mask<T> is_still = abs(s.speed) < settled_speed_;
    const Mask<T> is_straight = abs(s.yaw_rate) < settled_yaw_rate_;
    settled_.see(is_upright && is_still && is_straight);
    unsettled_by_ =
        select(is_upright, select(is_still, select(is_straight, unsettled_by_, T(3)), T(2)), T(1));
    if (const double recovery = time - hold_ - push_end_; recovery > -1e-9) {
      const Mask<T> recovered = settled_.steps() >= hold_steps_;
      recovery_ = select(recovered, min(recovery_, T(std::max(recovery, 0.0))), recovery_);
    }
  }

  /// For legs that move, and the trim with them.
  void set_trim(const T& trim) { trim_ = trim; }

  Ending ending(const auto& loop) const {
    const TrueState<T>& s = loop.state();
    if (!std::isfinite(lane(s.x + s.pitch + s.speed + s.wheel_speed[0] + s.wheel_speed[1], 0)))
      return Ending::diverged;
    if (loop.mechanics().body_touches()) return Ending::body_contact;
    return max(abs(s.pitch - trim_), abs(s.roll)) > T(loop.robot().fall_angle) ? Ending::fell
                                                                               : Ending::completed;
  }

  std::vector<Remark> remarks(const auto& loop) const {
    return settling_remarks(loop.robot(), loop.state(), loop.state().pitch - trim_);
  }

  void sample(const auto& loop, std::span<T> row) const {
    sample_on_floor(loop, row);
    row[channel::lean] = loop.state().pitch - trim_;
    row[channel::pitch_rate] = loop.state().pitch_rate;
    for (std::size_t side = 0; side < 2; ++side) {
      row[channel::left_angle + side] = loop.sensors().encoders.true_angle(side);
      row[channel::left_torque + side] = loop.actuators().torque(side);
      row[channel::left_current + side] = loop.actuators().current(side);
    }
    row[channel::voltage] = loop.actuators().voltage();
    SignalRow<T> signals = power_.sample(loop, row);
    for (std::size_t side = 0; side < 2; ++side) power::Meter<T>::sample_wheel(loop, side, signals);
    signals.put(select(loop.is_clipped(), T(1), T(0)));
    loop.sensors().sample(loop.law().correction(), signals);
    loop.law().sample(loop.settings(), signals);
  }

  std::vector<Reading> readings(const auto& loop, std::size_t i) const {
    const TrueState<T>& s = loop.state();
    const Pose& commanded = loop.guide().commanded.pose();
    const Script& script = loop.script();
    const double end = script.time();
    const double rate = 1 / script.time_step();
    std::vector<Reading> all(metric_count_);
    all[metric::pitch] = pitch_.reading(i);
    all[metric::roll] = roll_.reading(i);
    all[metric::speed] = speed_.reading(i);
    all[metric::peak_current] = current_.reading(i);
    all[metric::rms_current].value = std::sqrt(
        std::max(lane(current_squared_[0].value(), i), lane(current_squared_[1].value(), i)) /
        static_cast<double>(script.steps()));
    all[metric::endpoint] = {std::hypot(lane(s.x, i) - commanded.x, lane(s.y, i) - commanded.y),
                             end};
    all[metric::heading] = {std::abs(lane(s.yaw, i) - commanded.yaw), end};
    all[metric::travel] = travel_squared_.reading(i);
    all[metric::travel].value = std::sqrt(all[metric::travel].value);
    all[metric::settled] = {lane(settled_.steps(), i) / rate, end,
                            unsettling_causes[static_cast<std::size_t>(lane(unsettled_by_, i))]};
    if (push_end_ != never) {
      const double recovery = lane(recovery_, i);
      all[metric::recovery] = {recovery, std::min(push_end_ + recovery, end)};
    }
    all[metric::separation] = separation_steps_.reading(i);
    all[metric::separation].value /= rate;
    all[metric::saturation].value = lane(loop.clipped_periods(), i) * script.control_period();
    power_.read(loop, i, all);
    return all;
  }

 private:
  Meter(const Model& model, const Parameters<T>& p, const Scenario& scenario,
        const TrimmedStart<T>& start)
      : trim_(start.trim),
        start_x_(start.x),
        start_y_(start.y),
        settled_pitch_(p.settled_pitch),
        settled_speed_(p.settled_speed),
        settled_yaw_rate_(p.settled_yaw_rate),
        separation_gap_(p.separation_gap),
        hold_steps_(std::round(p.recovery_hold * p.physics_rate)),
        separation_after_(p.separation_after),
        hold_(p.recovery_hold),
        push_end_(is_standing_push(scenario) ? *scenario.last_push_end() : never),
        metric_count_(model.metered_metrics()),
        power_(model) {}

  void see_separation(const TrueState<T>& s, const T& now) {
    const Mask<T> left = s.wheel_gap[0] >= separation_gap_;
    const Mask<T> right = s.wheel_gap[1] >= separation_gap_;
    if (!was_airborne_ && !any(left || right)) [[likely]]
      return;
    was_airborne_ = any(left || right);
    separation_steps_.see(max(airborne_[0].see(left), airborne_[1].see(right)), now);
  }

  static constexpr double never = std::numeric_limits<double>::infinity();

  Peak<T> pitch_, roll_, speed_, current_, travel_squared_, separation_steps_;
  std::array<Sum<T>, 2> current_squared_{};
  std::array<Spell<T>, 2> airborne_;
  bool was_airborne_ = false;  // any wheel, in the last step
  Spell<T> settled_;
  T unsettled_by_{0};  ///< the latest of the unsettling_causes
  T recovery_{never};
  T trim_, start_x_, start_y_;
  T settled_pitch_, settled_speed_, settled_yaw_rate_, separation_gap_, hold_steps_;
  double separation_after_, hold_, push_end_;
  std::size_t metric_count_;
  power::Meter<T> power_;
};

}  // namespace trundle::balancer
