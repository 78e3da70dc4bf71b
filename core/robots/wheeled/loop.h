#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "core/robots/ground/drive.h"
#include "core/robots/ground/loop_frame.h"
#include "core/robots/wheeled/model.h"
#include "core/robots/wheeled/sensors.h"

namespace trundle::wheeled {

/// Any base in closed loop. Engines differ only in `Mechanics`, which provides:
///   Mechanics(parameters, scenario, start)    set_robot(parameters), for events
///   step(Actuation, Load)                     state()
template <class T, class Mechanics>
class Loop : public ground::RoutedFrame<T, Parameters<T>> {
  using Frame = ground::RoutedFrame<T, Parameters<T>>;
  using Frame::commanded_, Frame::controller_on_, Frame::reference_, Frame::robot_, Frame::script_,
      Frame::wanted_;

 public:
  Loop(const Study& study, const Scenario& scenario, const Crew& crew)
      : Loop(study, scenario, crew, *study.model->layout,
             settings_from(*study.model->layout, study.controller), ground::start_of(scenario)) {}

  void take_events() {
    if (!Frame::reload_robot()) return;
    configure();
    mechanics_.set_robot(robot_);
  }
  void command() {
    Frame::follow(controller_.settings().slew(), mechanics_.state(), sensors_.odometry);
  }
  void control() {
    const TrueState<T>& s = mechanics_.state();
    const Measurement<T> seen =
        sensors_.measure(s, robot_, controller_.kinematics(), controller_.settings().feedback);
    if (!controller_on_) return;
    const PerWheel<T> torques = controller_.request(wanted_, seen);
    is_clipped_ = Mask<T>(false);
    for (std::size_t i = 0; i < wheels(); ++i) {
      if (robot_.layout->wheels[i].is_driven)
        is_clipped_ = drives_[i].request(torques[i], s.wheel_speed[i]) || is_clipped_;
    }
    controller_.integrate(is_clipped_);
  }
  void move() {
    Actuation<T> actuation = passive();
    for (std::size_t i = 0; i < wheels(); ++i) {
      actuation.torque[i] = drives_[i].step();
      if (!robot_.layout->wheels[i].is_steered || !controller_on_) continue;
      const T target =
          clip(controller_.steering_targets()[i] + robot_.steering_bias, steering_stop_);
      actuation.steering_rate[i] =
          clip((target - mechanics_.state().steer[i]) * servo_gain_, robot_.steering_rate);
    }
    mechanics_.step(actuation, script_.load());
    script_.tick();
    observe();
  }

  const Mechanics& mechanics() const { return mechanics_; }
  void retune(const Values& controller) {
    controller_.retune(settings_from(*robot_.layout, controller));
  }

  Ending ending() const { return Frame::ending_in(mechanics_.state()); }

  std::vector<Reading> readings(std::size_t index) const {
    const TrueState<T>& s = mechanics_.state();
    auto all = Frame::with_route(
        metrics_.readings(index, s, commanded_.pose(), sensors_.odometry, script_.time()), index,
        s);
    all.push_back(friction_peak_.reading(index));
    if (robot_.layout->steering != Steering::skid) return all;
    constexpr double least_turn = 0.2;  // rad
    Reading effective;
    if (lane(turned_, index) > least_turn)
      effective.value = lane(outrun_, index) / lane(turned_, index);
    all.insert(all.end(), {effective, {effective.value / lane(robot_.track, index)}});
    return all;
  }

  void sample(std::span<T> row) const {
    const TrueState<T>& s = mechanics_.state();
    Frame::sample_common(row, s);
    row[channel::sideways] = s.sideways;
    row[channel::commanded_sideways] = wanted_.sideways;
    row[channel::odometry_x] = sensors_.odometry.x;
    row[channel::odometry_y] = sensors_.odometry.y;
    row[channel::odometry_yaw] = sensors_.odometry.yaw;
    row[channel::path_error] = Frame::path_error_or(metrics_.path_error());
    row[channel::payload] = robot_.payload_mass;
    for (std::size_t i = 0; i < wheels(); ++i) {
      row[channel::of(i, channel::angle)] = wheel_angle_[i];
      row[channel::of(i, channel::steer)] = s.steer[i];
      row[channel::of(i, channel::torque)] = drives_[i].torque();
      row[channel::of(i, channel::slip)] = s.slip[i];
      row[channel::of(i, channel::friction_use)] = friction_use_[i];
      row[channel::of(i, channel::load)] = s.load[i];
    }
  }

  // For DualLoopOf.
  Mechanics& mechanics() { return mechanics_; }
  auto drives() { return std::span(drives_).first(wheels()).subspan(first_driven()); }
  std::vector<T*> commands() { return {&wanted_.speed, &wanted_.turn_rate, &wanted_.sideways}; }
  bool is_saturated() const { return is_clipped_; }
  std::vector<T> plant(std::span<const T> inputs) const {
    Actuation<T> actuation = passive();
    std::ranges::copy(inputs,
                      actuation.torque.begin() + static_cast<std::ptrdiff_t>(first_driven()));
    const auto rate = mechanics_.rate(actuation);
    std::vector<T> all(rate.begin(), rate.end());
    const auto speeds = std::span(mechanics_.state().wheel_speed).first(wheels());
    all.insert(all.end(), speeds.begin(), speeds.end());
    return all;
  }
  void memory(auto visit) {
    for (auto& drive : drives()) drive.memory(visit);
    controller_.memory(visit);
    sensors_.memory(visit);
    mechanics_.steering_memory(visit);
  }

 private:
  Loop(const Study& study, const Scenario& scenario, const Crew& crew, const Layout& layout,
       const ControllerSettings& settings, const ground::Start& start)
      : Frame(
            study, scenario, crew, [](const auto& p) { return p.physics_rate; }, settings, start,
            Parameters<T>::blank(layout)),
        sensors_(robot_, start, script_.control_period(), crew.seeds),
        controller_(settings, parameters_from(layout, study.robot), start.speed,
                    script_.control_period()),
        mechanics_(robot_, scenario, start),
        metrics_(scenario, robot_.reaction_time, script_.time_step(), wheels(), wheels()),
        steering_stop_(Kinematics<T>(robot_, T(1)).steering_stop()) {
    configure();
    sensors_.follow(mechanics_.state(), T(script_.control_period()));
  }

  std::size_t wheels() const { return robot_.layout->wheels.size(); }
  /// The driven wheels come last.
  std::size_t first_driven() const {
    return static_cast<std::size_t>(
        std::ranges::count(robot_.layout->wheels, false, &Mount::is_driven));
  }

  void configure() {
    const Body<T> body(robot_);
    const PerWheel<T> loads = body.static_loads();
    metrics_.set_static_loads(loads);
    radius_ = body.radius;
    for (std::size_t i = 0; i < wheels(); ++i) {
      drives_[i].configure(robot_, robot_.layout->wheels[i].side(), script_.time_step(), false);
      rolling_torque_[i] = -robot_.rolling_resistance * loads[i] * radius_[i];
    }
    servo_gain_ = T(1) / max(robot_.steering_lag, T(script_.time_step()));
  }

  Actuation<T> passive() const {
    Actuation<T> own;
    for (std::size_t i = 0; i < wheels(); ++i)
      own.rolling[i] = rolling_torque_[i] * tanh(mechanics_.state().wheel_speed[i] * radius_[i] *
                                                 T(1 / ground::rolling_onset));
    return own;
  }

  void observe() {
    constexpr double smoothing_time = 0.02;  // s; a rigid contact's force jumps from step to step
    const TrueState<T>& s = mechanics_.state();
    const T time_step(script_.time_step());
    sensors_.follow(s, time_step);
    T outrun(0);
    for (std::size_t i = 0; i < wheels(); ++i) {
      wheel_angle_[i] += s.wheel_speed[i] * time_step;
      friction_use_[i] +=
          (s.friction_use[i] - friction_use_[i]) * T(script_.time_step() / smoothing_time);
      friction_peak_.see(friction_use_[i], T(script_.time()));
      outrun -= T(robot_.layout->wheels[i].left) * s.wheel_speed[i] * radius_[i];
    }
    outrun_ += abs(outrun) * T(2 * script_.time_step() / static_cast<double>(wheels()));
    turned_ += abs(s.yaw_rate) * time_step;
    metrics_.see(s, sqrt(s.speed * s.speed + s.sideways * s.sideways), commanded_.twist(),
                 script_.time());
    if (script_.is_control_step())
      metrics_.see_control(s, reference_, drives_, is_clipped_, script_);
  }

  Sensors<T> sensors_;
  Controller<T> controller_;
  Mechanics mechanics_;
  ground::Metrics<T, most_wheels> metrics_;
  PerWheel<ground::Drive<T>> drives_;
  PerWheel<T> wheel_angle_{}, radius_{}, rolling_torque_{}, friction_use_{};
  Peak<T> friction_peak_;
  T steering_stop_, servo_gain_{0};
  T outrun_{0}, turned_{0};  // m that the right rims have gained on the left, and rad, either way
  Mask<T> is_clipped_{false};
};

}  // namespace trundle::wheeled
