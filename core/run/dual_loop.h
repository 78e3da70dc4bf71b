#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "core/run/loop.h"
#include "core/study/dynamics.h"

namespace trundle {

/// Presents a loop on dual numbers to the analyses. Its mechanics also provide `memory(visit)`;
/// `report()`, which brings `state()` up to date with that memory; and `plant(actuation)`, which
/// gives ẋ and then the outputs.
template <class Loop>
class DualLoopOf final : public DualLoop {
 public:
  DualLoopOf(const Study& study, const Scenario& scenario, Crew crew)
      : loop_(study, scenario, std::move(crew)) {}

  std::unique_ptr<DualLoop> clone() const override { return std::make_unique<DualLoopOf>(*this); }
  const Script& script() const override { return loop_.script(); }

  void command() override {
    loop_.mechanics().report();
    loop_.take_events();
    loop_.command();
  }
  void control() override { loop_.control(); }
  void move() override {
    for (loop_.move(); !script().is_control_step() && !script().is_over(); loop_.move())
      loop_.take_events();
  }

  std::vector<Dual*> memory() override {
    std::vector<Dual*> all;
    loop_.memory([&](Dual& each) { all.push_back(&each); });
    return all;
  }
  std::vector<Dual*> commands() override { return loop_.guide().commands(); }
  std::vector<Dual*> requests() override {
    std::vector<Dual*> all;
    for (std::size_t i = loop_.actuators().first(); i < loop_.actuators().past(); ++i)
      all.push_back(loop_.actuators().target(i));
    return all;
  }

  std::vector<Dual> plant(std::span<const Dual> inputs) override {
    loop_.mechanics().report();
    typename Loop::PerJoint torques{};
    std::size_t joint = loop_.actuators().first();
    for (const Dual& input : inputs) torques[joint++] = input;
    const auto& speeds = loop_.state().joint_speeds();
    for (std::size_t i = loop_.actuators().first(); i < loop_.actuators().past(); ++i)
      torques[i].slope -= loop_.actuators().damping(i).value * speeds[i].slope;
    return loop_.mechanics().plant(loop_.coupling().actuation(torques, loop_));
  }
  std::vector<double> efforts() override {
    std::vector<double> all;
    for (std::size_t i = loop_.actuators().first(); i < loop_.actuators().past(); ++i)
      all.push_back(loop_.actuators().torque(i).value);
    return all;
  }
  bool is_saturated() const override {
    if constexpr (requires { loop_.mechanics().slips(); }) {
      if (loop_.mechanics().slips()) return true;
    }
    return loop_.is_clipped();
  }
  bool has_ended() const override {
    return script().is_over() || loop_.ending() != Ending::completed;
  }
  void sample(std::span<Dual> row) const override { loop_.sample(row); }

 private:
  Loop loop_;
};

/// For Dynamics::start, where both kinds of steps are the same.
template <class Loop>
std::unique_ptr<DualLoop> start_dual(const Study& study, const Scenario& scenario, Crew crew,
                                     Dynamics::Steps /*steps*/) {
  return std::make_unique<DualLoopOf<Loop>>(study, scenario, std::move(crew));
}

}  // namespace trundle
