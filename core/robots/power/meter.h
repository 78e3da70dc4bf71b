#pragma once

#include <array>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "core/control/signal_row.h"
#include "core/parts/power/powertrain.h"
#include "core/robots/power/model.h"
#include "core/run/meters.h"

namespace trundle::power {

/// Takes the parts' metrics and signals. A signal of a part that is off is zero.
template <class T>
class Meter {
 public:
  explicit Meter(const Model& model) : first_signal_(first_signal(model)) {}

  /// At the end of each control period.
  void see(const auto& loop) {
    T now(loop.script().time());
    if (const Powertrain<T>* parts = loop.actuators().parts()) [[unlikely]] {
      const auto& s = loop.state();
      if (parts->faults().has_begun())
        see_runout({s.x, s.y, s.yaw * loop.robot().track * T(0.5)}, loop.script().control_period());
      return see_parts(*parts, loop.actuators().supply(), now);
    }
    least_voltage_.see(loop.actuators().supply(), now);
  }

  /// Returns the rest of the row, for the robot's own signals.
  SignalRow<T> sample(const auto& loop, std::span<T> whole_row) const {
    const std::span<T> row = whole_row.subspan(first_signal_, signal::count);
    const auto& actuators = loop.actuators();
    for (T& each : row) each = T(0);
    row[signal::bus_voltage] = actuators.voltage();
    row[signal::drives_on] = T(1);
    for (std::size_t i = actuators.first(); i < actuators.past(); ++i)
      row[signal::motor_current] = max(row[signal::motor_current], actuators.current(i));
    if (actuators.parts() != nullptr) sample_parts(*actuators.parts(), loop.robot().heat, row);
    return {whole_row, first_signal_ + signal::count};
  }

  /// A request is given as a share of the greatest effort on paper, so it suits any drive.
  static void sample_wheel(const auto& loop, std::size_t wheel, SignalRow<T>& row) {
    const T& speed = loop.state().wheel_speed[wheel];
    row.put(speed);
    if (wheel < loop.actuators().first()) return;
    const double full = loop.law().drive().full();
    row.put(loop.actuators().requested()[wheel] * T(full > 0 ? 1 / full : 0),
            loop.actuators().duty(wheel, speed));
  }

  /// Of one lane. They go after the robot's own, in the last `metric::count` of `readings`.
  void read(const auto& loop, std::size_t i, std::span<Reading> readings) const {
    const std::span<Reading> all = readings.last(metric::count);
    all[metric::least_voltage] = least_voltage_.reading(i);
    if (std::isinf(all[metric::least_voltage].value))
      all[metric::least_voltage] = {lane(loop.actuators().supply(), i), 0};
    const Powertrain<T>* parts = loop.actuators().parts();
    // Lumped equations may have no battery at all.
    if (parts == nullptr && all[metric::least_voltage].value == 0) all[metric::least_voltage] = {};
    if (parts == nullptr) return;
    if (parts->pack() != nullptr) read_pack(*parts->pack(), i, all);
    read_motors(*parts, loop.robot(), i, all);
    if (!parts->faults().has_begun()) return;
    const bool runs_on = loop.script().is_over() && lane(size_of(velocity_), i) > stopped;
    all[metric::reaction].value = parts->faults().reaction_time();
    all[metric::runout] = {runs_on ? HUGE_VAL : lane(runout_, i), loop.script().time()};
  }

 private:
  static constexpr double stopped = 0.01;  // m/s

  /// x, y, and how far turning has moved a wheel.
  using Place = std::array<T, 3>;
  static T size_of(const Place& p) { return sqrt(p[0] * p[0] + p[1] * p[1]) + abs(p[2]); }

  [[gnu::noinline, gnu::flatten]] void see_runout(const Place& place, double period) {
    constexpr double smoothing = 0.1;  // s
    if (!std::exchange(has_place_, true)) first_ = last_ = place;
    Place moved;
    for (std::size_t i = 0; i < place.size(); ++i) {
      moved[i] = place[i] - first_[i];
      velocity_[i] +=
          (place[i] - last_[i] - velocity_[i] * T(period)) * T(1 / (period + smoothing));
    }
    last_ = place;
    runout_ = max(runout_, size_of(moved));
  }

  [[gnu::noinline, gnu::flatten]] void see_parts(const Powertrain<T>& parts, const T& supply,
                                                 const T& now) {
    const Pack<T>* pack = parts.pack();
    least_voltage_.see(pack != nullptr ? pack->record().least_voltage : supply, now);
    if (pack != nullptr) {
      const PackRecord<T>& record = pack->record();
      peak_voltage_.see(record.peak_voltage, now);
      battery_current_.see(record.peak_current, now);
      brownout_.see(min(record.brownouts, T(1)), now);
      discharge_trip_.see(min(record.discharge_trips, T(1)), now);
      charge_trip_.see(min(record.charge_trips, T(1)), now);
    }
    for (const WheelDrive<T>& wheel : parts.wheels()) {
      load_angle_.see(wheel.stepper().peak_load_angle(), now);
      slip_.see(min(wheel.stepper().lost_steps(), T(1)), now);
    }
  }

  static void sample_parts(const Powertrain<T>& parts, bool has_heat, std::span<T> row) {
    row[signal::drives_on] = select(parts.is_off(), T(0), T(1));
    row[signal::gear_twist] = parts.wheels()[0].gearbox().lead();
    if (const Pack<T>* pack = parts.pack()) {
      row[signal::battery_current] = pack->current();
      row[signal::charge] = pack->charge();
    }
    T hottest = parts.wheels()[0].heat().temperature();
    for (const WheelDrive<T>& wheel : parts.wheels()) {
      row[signal::load_angle] = max(row[signal::load_angle], abs(wheel.stepper().load_angle()));
      hottest = max(hottest, wheel.heat().temperature());
    }
    if (has_heat) row[signal::winding_temperature] = hottest;
  }

  /// Values come from the parts, which also saw any steps after the last whole period.
  void read_pack(const Pack<T>& pack, std::size_t i, std::span<Reading> all) const {
    const PackRecord<T>& record = pack.record();
    const auto timed = [&](const T& value, const auto& when) {
      return Reading{lane(value, i), when.reading(i).time};
    };
    if (std::isfinite(lane(record.least_voltage, i)))
      all[metric::least_voltage] = timed(record.least_voltage, least_voltage_);
    all[metric::peak_voltage] = timed(record.peak_voltage, peak_voltage_);
    all[metric::battery_current] = timed(record.peak_current, battery_current_);
    all[metric::charge_used].value = lane(pack.drawn(), i);
    all[metric::brownouts] = timed(record.brownouts, brownout_);
    all[metric::discharge_trips] = timed(record.discharge_trips, discharge_trip_);
    all[metric::charge_trips] = timed(record.charge_trips, charge_trip_);
  }

  void read_motors(const Powertrain<T>& parts, const PowerKeys<T>& keys, std::size_t i,
                   std::span<Reading> all) const {
    double lost = 0;
    double angle = 0;
    double hottest = -HUGE_VAL;
    for (const WheelDrive<T>& wheel : parts.wheels()) {
      lost += lane(wheel.stepper().lost_steps(), i);
      angle = max(angle, lane(wheel.stepper().peak_load_angle(), i));
      if (keys.heat) hottest = max(hottest, wheel.heat().hottest(i));
    }
    if (keys.heat) all[metric::winding_temperature].value = hottest;
    if (!keys.is_stepper()) return;
    all[metric::lost_steps] = {lost, slip_.reading(i).time};
    all[metric::load_angle] = {angle, load_angle_.reading(i).time};
  }

  Trough<T> least_voltage_;
  Peak<T> peak_voltage_, battery_current_, load_angle_;
  Peak<T> brownout_, discharge_trip_, charge_trip_, slip_;  // when each first came
  Place first_{}, last_{}, velocity_{};                     // since the first fault
  T runout_{0};
  bool has_place_ = false;
  std::size_t first_signal_;
};

}  // namespace trundle::power
