#pragma once

#include <memory>
#include <span>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/control/filters.h"
#include "core/control/port.h"
#include "core/parts/power/actuators.h"
#include "core/run/kind.h"
#include "core/run/outside.h"
#include "core/run/verdict.h"

namespace trundle {

/// Any robot in closed loop, on doubles, vector lanes or dual numbers. Engines differ only in the
/// mechanics, which provide:
///   Mechanics(robot, scenario, start)    set_robot(robot), for events
///   step(actuation, Load)                state(), which has joint_speeds()
template <class OwnKind, class Mechanics>
class Loop {
 public:
  using Kind = OwnKind;
  using T = typename Kind::Number;
  using PerJoint = std::array<T, Kind::joints>;

  Loop(const Study& study, const Scenario& scenario, Crew crew)
      : Loop(Outset<Kind>(study, scenario, std::move(crew))) {}

  /// One physics step.
  void step() {
    take_events();
    if constexpr (has_raw_sensors) {
      if (outside_) [[unlikely]]
        return step_with_outside();
    }
    steer();
    move();
  }

  void take_events() {
    if (script_.robot_changes()) [[unlikely]]
      change_robot();
  }

  void command() { guide_.update(*this); }

  void control() {
    // `seen`, `limit` and `torques` are not const, or GCC would keep their lanes in memory.
    auto seen = sensors_.measure(state(), robot_, settings_);
    if (!is_controlled_) return;
    T limit = actuators_.update_limit(state().joint_speeds());
    const TwistOf<T>* command = &guide_.wanted;
    if constexpr (requires { law_.restart(is_clipped_, seen, settings_); }) {
      if (const auto* parts = actuators_.parts()) [[unlikely]] {
        if (parts->faults().is_stalled()) return;
        if (any(parts->is_off())) {
          law_.restart(parts->is_off(), seen, settings_);
          filters_.restart(parts->is_off());
        }
        command =
            &link_.pass(*command, parts->faults(), settings_.slew(), script_.control_period());
      }
    }
    const Port<T, std::decay_t<decltype(seen)>> port{*command, guide_.reference, seen, limit,
                                                     is_clipped_};
    is_clipped_ = ask_controller(port);
    if (const auto* parts = actuators_.parts()) is_clipped_ = is_clipped_ && !parts->is_off();
    clipped_periods_ += select(is_clipped_, T(1), T(0));
  }

  void move() {
    PerJoint torques = actuators_.step(state().joint_speeds());
    mechanics_.step(coupling_.actuation(torques, *this), script_.load());
    script_.tick();
    sensors_.follow(*this);
    meter_.see(*this);
  }

  void retune(const Values& controller) {
    settings_ = record_from(controller, settings_);
    if constexpr (requires { sensors_.retune(settings_); }) sensors_.retune(settings_);
    if constexpr (requires { law_.retune(settings_); }) law_.retune(settings_);
    filters_ = {settings_.filters, script_.control_period(), actuators_.requested()};
    if constexpr (takes_outside) {
      if (outside_) outside_->retune(controller);
    }
  }

  /// For one robot: why the run must stop, or `completed` while it may go on.
  Ending ending() const { return meter_.ending(*this); }
  std::vector<Reading> readings(std::size_t index) const { return meter_.readings(*this, index); }
  /// Null if the controller is built in.
  OutsideController* outside() const { return outside_.get(); }

  /// Fills one trace row.
  void sample(std::span<T> row) const {
    meter_.sample(*this, row);
    row[channel::time] = T(script_.time());
    row[channel::push_x] = T(script_.load().force_x);
  }

  /// All that one control period hands to the next: the plant's states, then the rest.
  void memory(auto visit) {
    mechanics_.memory(visit);
    if (!is_controlled_) return;
    actuators_.memory(visit);
    law_.memory(visit, settings_);
    filters_.memory(visit);
    sensors_.memory(visit, settings_);
  }

  decltype(auto) state() const { return mechanics_.state(); }
  const auto& robot() const { return robot_; }
  const auto& settings() const { return settings_; }
  const Script& script() const { return script_; }
  const auto& guide() const { return guide_; }
  const auto& sensors() const { return sensors_; }
  const auto& law() const { return law_; }
  const auto& actuators() const { return actuators_; }
  const auto& coupling() const { return coupling_; }
  const Mechanics& mechanics() const { return mechanics_; }
  const auto& meter() const { return meter_; }
  bool is_controlled() const { return is_controlled_; }
  const Mask<T>& is_clipped() const { return is_clipped_; }
  const T& clipped_periods() const { return clipped_periods_; }

  // For free drive, and for seeding derivatives.
  Script& script() { return script_; }
  auto& guide() { return guide_; }
  auto& actuators() { return actuators_; }
  Mechanics& mechanics() { return mechanics_; }

 private:
  static constexpr bool takes_outside = std::is_same_v<T, double>;
  static constexpr bool has_raw_sensors =
      takes_outside && requires(const Mechanics& mechanics) { mechanics.state().wheel_speed; };

  explicit Loop(Outset<Kind>&& outset)
      : robot_(outset.robot),
        settings_(outset.settings),
        script_(outset.script),
        mechanics_(robot_, outset.scenario, outset.start),
        guide_(outset),
        sensors_(outset, mechanics_.state()),
        law_(outset),
        actuators_(Kind::actuators(robot_), Kind::wheel_on_paper(outset.nominal),
                   state().joint_speeds(), script_.time_step(), outset.crew.seeds, robot_.timing),
        filters_(settings_.filters, script_.control_period(), actuators_.requested()),
        coupling_(outset),
        meter_(outset, mechanics_.state()),
        initial_(outset.crew.robots),
        is_controlled_(outset.scenario.options.controller_on && Kind::takes_control(robot_)) {
    if constexpr (takes_outside) {
      if (outset.study.runs_own_code()) start_outside(outset);
    }
  }

  [[gnu::noinline, gnu::flatten]] void change_robot() {
    robot_ = lanes_from<T>(script_.robots_now(initial_), robot_);
    actuators_.configure(Kind::actuators(robot_), state().joint_speeds(), script_.time_step());
    mechanics_.set_robot(robot_);
    if constexpr (requires { coupling_.set_robot(robot_); }) coupling_.set_robot(robot_);
    if constexpr (requires { meter_.set_robot(robot_); }) meter_.set_robot(robot_);
  }

  void start_outside(const Outset<Kind>& outset) {
    using Seen = decltype(sensors_.measure(state(), robot_, settings_));
    const auto offered =
        signals_at(Port<T, Seen>{guide_.wanted, guide_.reference, Seen{}, T(0), is_clipped_});
    outside_ = outside_controller({outset.study, outset.scenario, outset.crew, script_.time_step(),
                                   script_.control_period(), offered});
    if (outside_ && outside_->is_wired())
      actuators_.wire(Kind::actuators(robot_), state().joint_speeds(), script_.time_step());
  }

  std::vector<NamedSignal> signals_at(const auto& port) const {
    auto all = named_signals(port, script_.command(), script_.time(), script_.control_period());
    if constexpr (requires { sensors_.add_signals(*this, all); }) sensors_.add_signals(*this, all);
    return all;
  }

  void steer() {
    if (!script_.is_control_step()) return;
    command();
    control();
  }

  [[gnu::noinline]] void step_with_outside() {
    outside_->feel(body_motion(*this));
    steer();
    if (outside_->is_wired() && is_controlled_) {
      const auto drivers = outside_->run_step();
      PerJoint efforts{};
      for (std::size_t i = actuators_.first(); i < actuators_.past(); ++i) {
        const DriverInput& own = drivers.at(actuators_.side_of(i));
        efforts[i] = own.effort;
        actuators_.set_open(i, own.is_open);
      }
      is_clipped_ = actuators_.request(efforts, actuators_.update_limit(state().joint_speeds()));
    }
    move();
  }

  /// Returns whether the controller is saturated.
  Mask<T> ask_controller(const auto& port) {
    if constexpr (takes_outside) {
      if (outside_) {
        PerJoint efforts{};
        outside_->request(
            signals_at(port),
            std::span(efforts).subspan(actuators_.first(), actuators_.past() - actuators_.first()));
        if constexpr (requires { law_.steering_targets(); })
          law_.steer_for(outside_->steering(), port, settings_);
        return outside_->is_wired() ? is_clipped_ : actuators_.request(efforts, port.limit);
      }
    }
    PerJoint efforts = law_.request(port, settings_);
    if (filters_.is_on()) [[unlikely]]
      efforts = filters_.pass(efforts);
    return law_.conclude(actuators_.request(efforts, port.limit), settings_);
  }

  typename Kind::Robot robot_;
  typename Kind::Settings settings_;
  Script script_;
  Mechanics mechanics_;
  typename Kind::Guide guide_;
  typename Kind::Sensors sensors_;
  typename Kind::Law law_;
  Actuators<T, Kind::joints> actuators_;
  EffortFilters<T, Kind::joints> filters_;
  typename Kind::Coupling coupling_;
  typename Kind::Meter meter_;
  std::vector<Values> initial_;
  std::conditional_t<takes_outside, std::unique_ptr<OutsideController>, std::monostate> outside_;
  CommandLink<T> link_;
  T clipped_periods_{0};
  Mask<T> is_clipped_{false};
  bool is_controlled_;
};

}  // namespace trundle
