#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/math/number.h"
#include "core/run/beyond.h"
#include "core/run/engine.h"
#include "core/run/script.h"

// A loop is one kind of robot's controller, drives, sensors and metrics around some mechanics.
namespace trundle {

/// The true robots of one run, one to a lane.
struct Crew {
  Crew(const Study& study, const Scenario& scenario, std::span<const Configuration> configurations);

  std::vector<Values> robots;        ///< with the scenario's own values applied
  std::vector<std::uint64_t> seeds;  ///< of their sensor noise
};

/// Fills a record of parameters, with robot i in lane i. Settings come from the first robot.
template <class T, class Record>
Record lanes_from(std::span<const Values> robots, Record record = {}) {
  for_each_field(record, [&]<class Field>(Field& field, std::size_t index) {
    if constexpr (std::is_same_v<Field, T>) {
      field = NumberTraits<T>::gather([&](std::size_t i) { return robots[i][index]; });
    } else {
      field = field_from<Field>(robots[0][index]);
    }
  });
  return record;
}

/// Fills the channels that every model's trace has.
template <class T, class State>
void sample_common(std::span<T> row, const State& state, const CommandedMotion& commanded,
                   const Script& script) {
  row[channel::time] = T(script.time());
  row[channel::x] = state.x;
  row[channel::y] = state.y;
  row[channel::yaw] = state.yaw;
  row[channel::z] = state.z;
  row[channel::pitch] = state.pitch;
  row[channel::roll] = state.roll;
  row[channel::speed] = state.speed;
  row[channel::yaw_rate] = state.yaw_rate;
  row[channel::commanded_x] = T(commanded.pose().x);
  row[channel::commanded_y] = T(commanded.pose().y);
  row[channel::commanded_speed] = T(commanded.twist().speed);
  row[channel::commanded_yaw_rate] = T(commanded.twist().turn_rate);
  row[channel::push_x] = T(script.load().force_x);
  row[channel::push_y] = T(script.load().force_y);
}

/// One physics step.
template <class Loop>
void step_loop(Loop& loop) {
  loop.take_events();
  if (loop.script().is_control_step()) {
    loop.command();
    loop.control();
  }
  loop.move();
}

/// Presents a one-robot loop as a Simulation.
template <class Loop>
class LoopSimulation final : public Simulation {
 public:
  LoopSimulation(const Study& study, const Scenario& scenario, const Configuration& configuration)
      : loop_(study, scenario, Crew(study, scenario, {&configuration, 1})) {}

  double time_step() const override { return loop_.script().time_step(); }
  double time() const override { return loop_.script().time(); }
  bool finished() const override {
    return ending_ != Ending::completed || loop_.script().is_over();
  }

  void advance(std::int64_t steps) override {
    for (; steps > 0 && !finished(); --steps) {
      step_loop(loop_);
      ending_ = beyond().empty() ? loop_.ending() : Ending::beyond_model;
    }
  }

  void sample(std::span<double> row) const override { loop_.sample(row); }

  Outcome outcome() const override {
    Outcome outcome{ending_, time(), loop_.readings(0), {}, beyond()};
    if constexpr (requires { loop_.remarks(); }) outcome.remarks = loop_.remarks();
    if (ending_ == Ending::diverged) outcome.metrics.assign(outcome.metrics.size(), {});
    return outcome;
  }

  void steer(double speed, double turn_rate) override { loop_.script().steer({speed, turn_rate}); }
  void shove(Push push) override { loop_.script().shove(push); }
  void retune(const Values& controller) override { loop_.retune(controller); }

 private:
  std::string_view beyond() const {
    if constexpr (requires { loop_.mechanics().beyond(); }) {
      return beyond_reason(loop_.mechanics().beyond());
    } else {
      return {};
    }
  }

  Loop loop_;
  Ending ending_ = Ending::completed;
};

template <class Loop>
std::unique_ptr<Simulation> simulate(const Study& study, const Scenario& scenario,
                                     const Configuration& configuration) {
  return std::make_unique<LoopSimulation<Loop>>(study, scenario, configuration);
}

}  // namespace trundle
