#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "core/robots/diff_drive/drive.h"
#include "core/robots/diff_drive/metrics.h"
#include "core/run/loop.h"

namespace trundle::diff_drive {

/// The differential drive in closed loop. Engines differ only in `Mechanics`, which provides:
///   Mechanics(parameters, scenario, start)    set_robot(parameters), for events
///   step(motor torques, Load)    state()      step_rate(parameters), Hz
///   is_lumped, and if so turn_wheels(speeds), for ideal wheels
template <class T, class Mechanics>
class Loop {
 public:
  Loop(const Study& study, const Scenario& scenario, Crew crew)
      : Loop(record_from<Parameters<double>>(study.robot), record_from<Start>(scenario.start),
             study.controller, scenario, std::move(crew)) {}

  void step() {
    if (script_.robot_changes()) apply_events();
    if (script_.is_control_step()) control();
    move();
    script_.tick();
    observe();
  }

  Script& script() { return script_; }
  const Script& script() const { return script_; }
  const Mechanics& mechanics() const { return mechanics_; }
  void retune(const Values& controller) {
    controller_.retune(record_from<ControllerSettings>(controller));
  }

  /// For one robot: why the run must stop, or `completed` while it may go on.
  Ending ending() const {
    const TrueState<T>& s = mechanics_.state();
    if (!std::isfinite(s.x + s.yaw + s.speed + s.wheel_speed[0] + s.wheel_speed[1]))
      return Ending::diverged;
    return s.tilt > robot_.fall_angle ? Ending::fell : Ending::completed;
  }

  std::vector<Reading> readings(std::size_t index) const {
    return metrics_.readings(index, mechanics_.state(), commanded_.pose(), sensors_,
                             script_.time());
  }

  void sample(std::span<T> row) const {
    const TrueState<T>& s = mechanics_.state();
    sample_common(row, s, commanded_, script_);
    row[channel::odometry_x] = sensors_.x;
    row[channel::odometry_y] = sensors_.y;
    row[channel::odometry_yaw] = sensors_.yaw;
    row[channel::path_error] = metrics_.path_error();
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

 private:
  Loop(const Parameters<double>& nominal, const Start& start, const Values& controller,
       const Scenario& scenario, Crew crew)
      : initial_(std::move(crew.robots)),
        robot_(lanes_from<T, Parameters<T>>(initial_)),
        script_(scenario, Mechanics::step_rate(robot_), robot_.control_rate),
        commanded_({start.x, start.y, start.yaw}, {start.speed, 0}),
        sensors_(robot_, nominal, start, script_.control_period(), crew.seeds),
        controller_(record_from<ControllerSettings>(controller), nominal, commanded_.twist(),
                    script_.control_period()),
        mechanics_(robot_, scenario, start),
        metrics_(robot_, scenario, script_.time_step()),
        nominal_radius_(nominal.wheel_radius),
        nominal_track_(nominal.track),
        controller_on_(scenario.options.controller_on) {
    configure_drives();
    sensors_.read(mechanics_.state(), robot_, controller_.settings().feedback, true);
  }

  void configure_drives() {
    for (std::size_t side = 0; side < 2; ++side)
      drives_[side].configure(robot_, side, script_.time_step(), Mechanics::is_lumped);
  }

  void apply_events() {
    robot_ = lanes_from<T, Parameters<T>>(script_.robots_now(initial_));
    configure_drives();
    mechanics_.set_robot(robot_);
    metrics_.set_robot(robot_);
  }

  bool has_ideal_wheels() const { return Mechanics::is_lumped && robot_.ideal_wheels; }

  void control() {
    commanded_.advance(script_.command(), controller_.slew(), script_.control_period());
    if (!controller_on_ || has_ideal_wheels()) return;
    const auto& speed = mechanics_.state().wheel_speed;
    const auto torque = controller_.request(commanded_.twist(), sensors_.seen);
    const Mask<T> left_clips = drives_[0].request(torque[0], speed[0]);
    const Mask<T> right_clips = drives_[1].request(torque[1], speed[1]);
    is_clipped_ = left_clips || right_clips;
    controller_.integrate(is_clipped_);
  }

  void move() {
    if constexpr (Mechanics::is_lumped) {
      if (has_ideal_wheels()) {
        const auto [speed, turn_rate] = commanded_.twist();
        const double difference = turn_rate * nominal_track_ / 2;
        mechanics_.turn_wheels(
            {(speed - difference) / nominal_radius_, (speed + difference) / nominal_radius_});
        return;
      }
    }
    mechanics_.step({drives_[0].step(), drives_[1].step()}, script_.load());
  }

  void observe() {
    const TrueState<T>& s = mechanics_.state();
    const T time_step(script_.time_step());
    sensors_.follow(s, time_step);
    wheel_angle_[0] += s.wheel_speed[0] * time_step;
    wheel_angle_[1] += s.wheel_speed[1] * time_step;
    metrics_.see(s, commanded_.twist(), script_.time());
    if (!script_.is_control_step()) return;
    sensors_.read(s, robot_, controller_.settings().feedback, false);
    metrics_.see_control(s, commanded_.pose(),
                         max(abs(drives_[0].torque()), abs(drives_[1].torque())), is_clipped_,
                         script_.time());
  }

  std::vector<Values> initial_;
  Parameters<T> robot_;
  Script script_;
  CommandedMotion commanded_;
  Sensors<T> sensors_;
  Controller<T> controller_;
  Mechanics mechanics_;
  Metrics<T> metrics_;
  std::array<Drive<T>, 2> drives_;
  std::array<T, 2> wheel_angle_{};
  Mask<T> is_clipped_{false};
  double nominal_radius_, nominal_track_;
  bool controller_on_;
};

}  // namespace trundle::diff_drive
