#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/run/loop.h"
#include "core/study/dynamics.h"

namespace trundle {

/// Presents a loop on dual numbers to the analyses. Its mechanics also provide `memory(visit)` and
/// `report()`, which brings `state()` up to date with that memory.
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
    const auto list = [&](Dual& each) { all.push_back(&each); };
    loop_.mechanics().memory(list);
    loop_.memory(list);
    return all;
  }
  std::vector<Dual*> commands() override { return loop_.commands(); }
  std::vector<Dual*> requests() override {
    std::vector<Dual*> all;
    for (auto& drive : loop_.drives()) all.push_back(&drive.target());
    return all;
  }

  std::vector<Dual> plant(std::span<const Dual> inputs) override {
    loop_.mechanics().report();
    return loop_.plant(inputs);
  }
  std::vector<double> efforts() override {
    std::vector<double> all;
    for (const auto& drive : loop_.drives()) all.push_back(drive.torque().value);
    return all;
  }
  bool is_saturated() const override { return loop_.is_saturated(); }
  bool has_ended() const override {
    return script().is_over() || loop_.ending() != Ending::completed;
  }
  void sample(std::span<Dual> row) const override { loop_.sample(row); }

 private:
  Loop loop_;
};

}  // namespace trundle
