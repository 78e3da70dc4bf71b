#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "core/robots/diff_drive/model.h"
#include "core/robots/diff_drive/sensors.h"
#include "core/robots/ground/drive.h"
#include "core/robots/ground/loop_frame.h"
#include "core/run/plugin/plugin_input.h"

namespace trundle::diff_drive {

/// The differential drive in closed loop. Engines differ only in `Mechanics`, which provides:
///   Mechanics(parameters, scenario, start)    set_robot(parameters), for events
///   step(motor torques, Load)    state()      step_rate(parameters), Hz
///   is_lumped, and if so turn_wheels(speeds), for ideal wheels
template <class T, class Mechanics>
class Loop : public ground::RoutedFrame<T, Parameters<T>> {
  using Frame = ground::RoutedFrame<T, Parameters<T>>;
  using Frame::commanded_, Frame::controller_on_, Frame::reference_, Frame::robot_, Frame::script_,
      Frame::wanted_;

 public:
  Loop(const Study& study, const Scenario& scenario, const Crew& crew)
      : Loop(study, scenario, crew, record_from<Parameters<double>>(study.robot),
             record_from<ControllerSettings>(study.controller), ground::start_of(scenario)) {}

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
    const Measurement<T> seen = sensors_.seen(s, controller_.settings().feedback);
    if (!controller_on_ || has_ideal_wheels()) return;
    const auto torque = lanes_of<T> == 1 && plugin_.is_active()
                            ? ask_plugin(seen)
                            : controller_.request(wanted_, seen);
    const Mask<T> left_clips = drives_[0].request(torque[0], s.wheel_speed[0]);
    const Mask<T> right_clips = drives_[1].request(torque[1], s.wheel_speed[1]);
    is_clipped_ = left_clips || right_clips;
    controller_.integrate(is_clipped_);
  }
  void move() {
    turn_wheels();
    script_.tick();
    observe();
  }

  const Mechanics& mechanics() const { return mechanics_; }
  const std::string& controller_failure() const { return plugin_.failure(); }
  void retune(const Values& controller) {
    controller_.retune(record_from<ControllerSettings>(controller));
  }

  Ending ending() const { return Frame::ending_in(mechanics_.state()); }

  std::vector<Reading> readings(std::size_t index) const {
    const TrueState<T>& s = mechanics_.state();
    return Frame::with_route(
        metrics_.readings(index, s, commanded_.pose(), sensors_.odometry, script_.time()), index,
        s);
  }

  void sample(std::span<T> row) const {
    const TrueState<T>& s = mechanics_.state();
    Frame::sample_common(row, s);
    row[channel::odometry_x] = sensors_.odometry.x;
    row[channel::odometry_y] = sensors_.odometry.y;
    row[channel::odometry_yaw] = sensors_.odometry.yaw;
    row[channel::path_error] = Frame::path_error_or(metrics_.path_error());
    for (std::size_t side = 0; side < 2; ++side) {
      row[channel::left_angle + side] = wheel_angle_[side];
      row[channel::left_torque + side] = drives_[side].torque();
      row[channel::left_slip + side] = s.slip[side];
      row[channel::left_load + side] = s.load[side];
      row[channel::first_swivel + side] = s.swivel[side];
    }
    row[channel::caster_load] = s.load[2];
    row[channel::payload] = robot_.payload_mass;
  }

  // For DualLoopOf.
  Mechanics& mechanics() { return mechanics_; }
  auto& drives() { return drives_; }
  std::vector<T*> commands() { return {&wanted_.speed, &wanted_.turn_rate}; }
  bool is_saturated() const { return is_clipped_ || mechanics_.state().slip[0] > T(0); }
  std::vector<T> plant(std::span<const T> inputs) const {
    const auto rate = mechanics_.rate({inputs[0], inputs[1]});
    std::vector<T> all(rate.begin(), rate.end());
    all.insert(all.end(), {mechanics_.state().speed, mechanics_.state().yaw_rate});
    return all;
  }
  void memory(auto visit) {
    for (auto& drive : drives_) drive.memory(visit);
    controller_.memory(visit);
    sensors_.memory(visit, controller_.settings().feedback);
  }

 private:
  Loop(const Study& study, const Scenario& scenario, const Crew& crew,
       const Parameters<double>& nominal, const ControllerSettings& settings, const Start& start)
      : Frame(
            study, scenario, crew, [](const auto& p) { return Mechanics::step_rate(p); }, settings,
            start),
        sensors_(robot_, nominal, start, script_.control_period(), crew.seeds),
        controller_(settings, nominal, commanded_.twist(), script_.control_period()),
        plugin_(study),
        mechanics_(robot_, scenario, start),
        disturbance_(robot_.disturbance, script_.time_step(), crew.seeds),
        metrics_(scenario, robot_.reaction_time, script_.time_step(), 2,
                 robot_.casters == Casters::both ? 2 : 3),
        nominal_radius_(nominal.wheel_radius),
        nominal_track_(nominal.track) {
    configure();
    sensors_.read(mechanics_.state(), robot_, controller_.settings().feedback, true);
  }

  void configure() {
    metrics_.set_static_loads(Body(robot_).static_loads());
    for (std::size_t side = 0; side < 2; ++side)
      drives_[side].configure(robot_, side, script_.time_step(), Mechanics::is_lumped);
  }

  std::array<T, 2> ask_plugin(const Measurement<T>& seen) {
    const auto [left, right] = plugin_.step(plugin_input(
        script_, wanted_, seen.speed, seen.turn_rate, robot_.max_torque, any(is_clipped_)));
    return {T(left), T(right)};
  }

  bool has_ideal_wheels() const { return Mechanics::is_lumped && robot_.ideal_wheels; }

  void turn_wheels() {
    if constexpr (Mechanics::is_lumped) {
      if (has_ideal_wheels()) {
        const T difference = wanted_.turn_rate * T(nominal_track_) / T(2);
        mechanics_.turn_wheels({(wanted_.speed - difference) / T(nominal_radius_),
                                (wanted_.speed + difference) / T(nominal_radius_)});
        return;
      }
    }
    std::array torques{drives_[0].step(), drives_[1].step()};
    disturbance_.add_to(torques);
    mechanics_.step(torques, script_.load());
  }

  void observe() {
    const TrueState<T>& s = mechanics_.state();
    const T time_step(script_.time_step());
    sensors_.follow(s, time_step);
    wheel_angle_[0] += s.wheel_speed[0] * time_step;
    wheel_angle_[1] += s.wheel_speed[1] * time_step;
    metrics_.see(s, abs(s.speed), commanded_.twist(), script_.time());
    if (!script_.is_control_step()) return;
    sensors_.read(s, robot_, controller_.settings().feedback, false);
    metrics_.see_control(s, reference_, drives_, is_clipped_, script_);
  }

  Sensors<T> sensors_;
  Controller<T> controller_;
  PluginRun plugin_;
  Mechanics mechanics_;
  Disturbance<T> disturbance_;
  ground::Metrics<T, 3> metrics_;
  std::array<ground::Drive<T>, 2> drives_;
  std::array<T, 2> wheel_angle_{};
  Mask<T> is_clipped_{false};
  double nominal_radius_, nominal_track_;
};

}  // namespace trundle::diff_drive
