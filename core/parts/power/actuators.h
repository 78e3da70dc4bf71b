#pragma once

#include <array>
#include <optional>

#include "core/parts/joints.h"
#include "core/parts/power/disturbance.h"
#include "core/parts/power/jitter.h"
#include "core/parts/power/powertrain.h"

namespace trundle {

template <class T, std::size_t Most>
struct ActuatorFigures {
  std::array<DriveFigures<T>, Most> drives{};
  Battery<T> battery{};
  T jitter{0};             ///< s
  double disturbance = 0;  ///< N·m
  /// The joints that are driven. A robot with no more than two drives them all.
  std::size_t first = 0;
  std::size_t past = Most;

  // For a robot on wheels, which may ask for a powertrain.
  const PowerKeys<T>* keys = nullptr;
  std::array<std::size_t, Most> sides{};  ///< 0 is left
  std::array<T, Most> wheel_inertias{};   ///< without their rotors
};

/// All that lies between a controller's efforts and the torques on a robot's joints. That is simple
/// drives on a simple battery, until a part or a fault calls for a Powertrain in their place.
template <class T, std::size_t Most>
class Actuators {
 public:
  using PerJoint = std::array<T, Most>;

  Actuators(const ActuatorFigures<T, Most>& figures, const WheelOnPaper& paper, const auto& speeds,
            double time_step, std::span<const std::uint64_t> seeds, Timing timing)
      : jitter_(figures.jitter, time_step, seeds, timing),
        disturbance_(figures.disturbance, time_step, seeds),
        first_(figures.first),
        past_(figures.past),
        paper_(paper),
        timing_(timing) {
    each([&](std::size_t i) { drives_[i].start_at(speeds[i]); });
    configure(figures, speeds, time_step);
    supply_ = voltage();
    if (figures.keys != nullptr && takes_speed(figures.keys->drive))
      each([&](std::size_t i) { jitter_.start_with(i, requested_[i] = speeds[i]); });
  }

  /// For events. Jitter and disturbance stay as they began.
  void configure(const ActuatorFigures<T, Most>& figures, const auto& speeds, double time_step) {
    battery_ = figures.battery;
    each([&](std::size_t i) { drives_[i].configure(figures.drives[i], time_step, timing_); });
    if constexpr (has_wheels) {
      if (parts_ || (figures.keys != nullptr && figures.keys->needs_powertrain()))
        configure_parts(figures, speeds, time_step);
    }
  }

  /// For a controller whose pins reach the drivers. It may switch them off, and has its own jitter.
  void wire(const ActuatorFigures<T, Most>& figures, const auto& speeds, double time_step) {
    jitter_.switch_off();
    if constexpr (has_wheels) configure_parts(figures, speeds, time_step);
  }
  /// These two are for wired drives. Left is 0.
  std::size_t side_of(std::size_t joint) const { return parts_->wheels()[joint - first()].side(); }
  void set_open(std::size_t joint, bool is_open) {
    parts_->wheels()[joint - first()].set_open(is_open);
  }

  std::size_t first() const { return Most <= 2 ? 0 : first_; }
  std::size_t past() const { return Most <= 2 ? Most : past_; }
  /// Null while simple drives do.
  const Powertrain<T>* parts() const { return has_parts() ? &*parts_ : nullptr; }

  /// At the end of the last step.
  T torque(std::size_t joint) const {
    return ask(*this, joint, [](const auto& drive) { return T(drive.torque()); });
  }
  T current(std::size_t joint) const {
    return ask(*this, joint, [](const auto& drive) { return T(drive.current()); });
  }
  /// The share of the time for which a driven joint's bridge applies the supply, with its sign.
  T duty(std::size_t joint, const T& speed) const {
    if (!has_parts()) return drives_[joint].duty(requested_[joint], supply_, speed);
    return select(parts_->is_off(), T(0), parts_->wheels()[joint - first()].duty(voltage()));
  }
  /// The controller's last efforts, before any drive clipped them.
  const PerJoint& requested() const { return requested_; }
  /// N·m lost for each rad/s while the effort stays the same.
  T damping(std::size_t joint) const {
    return ask(*this, joint, [](const auto& drive) { return drive.damping(); });
  }
  /// The request that it holds, for derivatives.
  T* target(std::size_t joint) {
    return ask(*this, joint, [](auto& drive) { return &drive.target(); });
  }
  void memory(auto visit) {
    each([&](std::size_t i) { ask(*this, i, [&](auto& drive) { drive.memory(visit); }); });
  }

  /// W that something else takes from a pack, such as servos.
  void draw(const T& power) {
    if (has_parts()) parts_->draw(power);
  }

  T voltage() const {
    if (has_parts()) return parts_->voltage();
    T current = drives_[first()].current();
    for (std::size_t i = first() + 1; i < past(); ++i) current += drives_[i].current();
    return battery_.voltage_under(current);
  }
  /// That voltage at the last control step.
  const T& supply() const { return supply_; }

  /// At the control rate, before a request: the most effort that every drive says it takes.
  T update_limit(const auto& speeds) {
    supply_ = voltage();
    if (has_parts()) return parts_->update_limit(&speeds[first()]);
    T limit = drives_[first()].update_limit(supply_, speeds[first()]);
    for (std::size_t i = first() + 1; i < past(); ++i)
      limit = min(limit, drives_[i].update_limit(supply_, speeds[i]));
    return limit;
  }

  /// At the control rate. Returns whether any drive clips it.
  Mask<T> request(const PerJoint& efforts, const T& limit) {
    requested_ = efforts;
    if (jitter_.is_on()) {
      jitter_.hold(efforts);
    } else {
      pass_on(efforts);
    }
    Mask<T> clips(false);
    each([&](std::size_t i) {
      clips = clips || ask(*this, i, [&](auto& drive) { return drive.clips(efforts[i], limit); });
    });
    return clips;
  }

  /// At the physics rate: the torques on the joints.
  PerJoint step(const auto& speeds) {
    if (jitter_.is_on()) pass_on(jitter_.step());
    PerJoint torques{};
    if (has_parts()) [[unlikely]] {
      PerJoint own{};  // so that `torques` can stay in registers
      parts_->step(&speeds[first()], &own[first()]);
      torques = own;
    } else {
      each([&](std::size_t i) { torques[i] = drives_[i].step(speeds[i]); });
    }
    disturbance_.add_to(torques);
    return torques;
  }

 private:
  static constexpr bool has_wheels = Most > 1;

  bool has_parts() const { return has_wheels && parts_.has_value(); }
  void each(auto visit) const { each_joint<Most>(first_, past_, visit); }

  /// Puts a question to whichever drives that joint.
  static auto ask(auto& self, std::size_t joint, auto question) {
    if (self.has_parts() && joint >= self.first()) [[unlikely]]
      return question(self.parts_->wheels()[joint - self.first()]);
    return question(self.drives_[joint]);
  }

  void pass_on(const PerJoint& efforts) {
    each([&](std::size_t i) { ask(*this, i, [&](auto& drive) { drive.request(efforts[i]); }); });
  }

  void configure_parts(const ActuatorFigures<T, Most>& f, const auto& speeds, double time_step) {
    std::array<WheelFigures<T>, Most> all;
    each([&](std::size_t i) { all[i] = {f.keys, f.drives[i], f.sides[i], f.wheel_inertias[i]}; });
    const std::span<const WheelFigures<T>> driven(&all[first()], past() - first());
    if (parts_) return parts_->configure(driven);
    parts_.emplace(driven, std::span<const Drive<T>>(drives_).subspan(first()), paper_, time_step,
                   timing_);
    parts_->start_at(&speeds[first()]);
  }

  std::array<Drive<T>, Most> drives_;
  Battery<T> battery_;
  T supply_{0};
  PerJoint requested_{};
  Jitter<T, Most> jitter_;
  Disturbance<T, Most> disturbance_;
  std::size_t first_, past_;
  WheelOnPaper paper_;
  Timing timing_;
  std::optional<Powertrain<T>> parts_;
};

}  // namespace trundle
