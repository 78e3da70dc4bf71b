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
      if (!controller_failure().empty()) ending_ = Ending::controller_failed;
    }
  }

  void sample(std::span<double> row) const override { loop_.sample(row); }

  Outcome outcome() const override {
    Outcome outcome{ending_, time(), loop_.readings(0), {}, beyond()};
    if constexpr (requires { loop_.remarks(); }) outcome.remarks = loop_.remarks();
    if (ending_ == Ending::controller_failed)
      outcome.remarks = {{0, std::string(controller_failure())}};
    if (ending_ == Ending::diverged) outcome.metrics.assign(outcome.metrics.size(), {});
    return outcome;
  }

  void steer(double speed, double turn_rate, double sideways) override {
    loop_.script().steer({speed, turn_rate, sideways});
  }
  void shove(Push push) override { loop_.script().shove(push); }
  void retune(const Values& controller) override { loop_.retune(controller); }

 private:
  std::string_view controller_failure() const {
    if constexpr (requires { loop_.controller_failure(); }) {
      return loop_.controller_failure();
    } else {
      return {};
    }
  }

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
