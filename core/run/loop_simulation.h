#pragma once

#include <memory>
#include <type_traits>

#include "core/run/beyond.h"
#include "core/run/engine.h"
#include "core/run/loop.h"

namespace trundle {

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
      loop_.step();
      ending_ = beyond().empty() ? loop_.ending() : Ending::beyond_model;
      if (outside() != nullptr && !outside()->failure().empty())
        ending_ = Ending::controller_failed;
    }
  }

  void sample(std::span<double> row) const override {
    loop_.sample(row);
    if (outside() != nullptr) outside()->sample(row);
  }

  Outcome outcome() const override {
    Outcome outcome{ending_, time(), loop_.readings(0), {}, beyond()};
    if constexpr (requires { loop_.meter().remarks(loop_); })
      outcome.remarks = loop_.meter().remarks(loop_);
    if (ending_ == Ending::controller_failed)
      outcome.remarks = {{0, std::string(outside()->failure())}};
    if (outside() != nullptr) outside()->complete(outcome);
    if (ending_ == Ending::diverged) outcome.metrics.assign(outcome.metrics.size(), {});
    return outcome;
  }

  void steer(double speed, double turn_rate, double sideways) override {
    loop_.script().steer({speed, turn_rate, sideways});
  }
  void steer_height(double height) override { loop_.script().steer_height(height); }
  void shove(Push push) override { loop_.script().shove(push); }
  void retune(const Values& controller) override { loop_.retune(controller); }
  OutsideController* outside() const override { return loop_.outside(); }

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

/// An engine's loops, one for each kind of robot that it has mechanics for. Such a kind has
/// `serves(model)`.
template <class... Loops>
struct LoopList {
  static bool serves(const Model& model) { return (Loops::Kind::serves(model) || ...); }

  /// What `make(std::type_identity<Loop>)` gives for the model's loop.
  template <class Made>
  static std::unique_ptr<Made> make_for(const Model& model, auto make) {
    std::unique_ptr<Made> made;
    ((made = Loops::Kind::serves(model) ? make(std::type_identity<Loops>{}) : std::move(made)),
     ...);
    return made;
  }

  static std::unique_ptr<Simulation> simulate(const Study& study, const Scenario& scenario,
                                              const Configuration& configuration) {
    return make_for<Simulation>(*study.model, [&]<class Loop>(std::type_identity<Loop>) {
      return trundle::simulate<Loop>(study, scenario, configuration);
    });
  }
};

}  // namespace trundle
