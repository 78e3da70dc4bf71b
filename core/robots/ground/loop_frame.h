#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "core/robots/ground/metrics.h"
#include "core/run/loop_frame.h"
#include "core/run/route_runs.h"

namespace trundle::ground {

/// The frame of a loop whose commands come from the scenario, or from following its route.
template <class T, class Robot>
class RoutedFrame : public LoopFrame<T, Robot> {
  using Frame = LoopFrame<T, Robot>;

 protected:
  RoutedFrame(const Study& study, const Scenario& scenario, const Crew& crew, auto step_rate,
              const auto& settings, const Start& start, const Robot& blank = {})
      : Frame(
            scenario, crew.robots,
            [&](const Robot& p) { return std::pair(step_rate(p), p.control_rate); },
            {start.x, start.y, start.yaw}, start.speed, blank),
        routes_(study, scenario, crew.robots, crew.seeds, settings.follower, settings.slew(),
                this->script_.control_period()) {}

  void follow(const Slew& slew, const auto& truth, const PoseOf<T>& odometry) {
    if (!routes_.has_route() || this->script_.is_steered()) return Frame::follow_script(slew);
    if (until_guidance_-- == 0) guide(truth, odometry);
    // The command moves evenly from one of the follower's updates to the next.
    const T left(static_cast<double>(until_guidance_) / routes_.stride());
    this->wanted_ = {goal_.speed - change_.speed * left, goal_.turn_rate - change_.turn_rate * left,
                     goal_.sideways - change_.sideways * left};
  }

  /// For one robot: why the run must stop, or `completed` while it may go on.
  Ending ending_in(const auto& s) const {
    if (!std::isfinite(lane(s.x + s.yaw + s.speed + s.wheel_speed[0] + s.wheel_speed[1], 0)))
      return Ending::diverged;
    return s.tilt > T(this->robot_.fall_angle) ? Ending::fell : Ending::completed;
  }

  /// On a route, as of the follower's last update: the reference stands still in between.
  const T& path_error_or(const T& from_command) const {
    return routes_.has_route() ? off_route_ : from_command;
  }

  std::vector<Reading> with_route(std::vector<Reading> all, std::size_t index,
                                  const auto& truth) const {
    if (!routes_.has_route()) return all;
    const auto [cross_track, goal, time] =
        routes_.result(index, pose_in(truth, index), this->script_.time());
    all[metric::path] = all[metric::cross_track] = cross_track;
    all[metric::endpoint] = all[metric::goal] = goal;
    all[metric::heading] = {};
    all[metric::route_time] = time;
    return all;
  }

 private:
  static Pose pose_in(const auto& poses, std::size_t index) {
    return {lane(poses.x, index), lane(poses.y, index), lane(poses.yaw, index)};
  }

  void guide(const auto& truth, const PoseOf<T>& odometry) {
    std::array<RouteRuns::Guidance, lanes_of<T>> all;
    for (std::size_t i = 0; i < all.size(); ++i)
      all[i] = routes_.update(i, pose_in(truth, i), pose_in(odometry, i), this->script_.time());
    const auto gathered = [&](auto part, auto field) {
      return NumberTraits<T>::gather(
          [&](std::size_t i) { return all[i % all.size()].*part.*field; });
    };
    constexpr auto command = &RouteRuns::Guidance::command;
    constexpr auto nearest = &RouteRuns::Guidance::nearest;
    goal_ = {gathered(command, &Twist::speed), gathered(command, &Twist::turn_rate),
             gathered(command, &Twist::sideways)};
    change_ = {goal_.speed - this->wanted_.speed, goal_.turn_rate - this->wanted_.turn_rate,
               goal_.sideways - this->wanted_.sideways};
    this->reference_ = {gathered(nearest, &Pose::x), gathered(nearest, &Pose::y),
                        gathered(nearest, &Pose::yaw)};
    off_route_ = Metrics<T, 1>::distance(truth, this->reference_.x, this->reference_.y);
    until_guidance_ = routes_.stride() - 1;
  }

  RouteRuns routes_;
  TwistOf<T> goal_, change_;
  T off_route_{0};
  int until_guidance_ = 0;
};

}  // namespace trundle::ground
