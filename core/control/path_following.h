#pragma once

#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/control/commanded_motion.h"
#include "core/study/route.h"

namespace trundle {

/// How a robot follows a scenario's route.
struct FollowerSettings {
  enum class Law { pure_pursuit, polar, holonomic };
  static constexpr std::array<std::string_view, 3> laws{"pure-pursuit", "polar", "holonomic"};
  enum class Source { odometry, pose };
  static constexpr std::array<std::string_view, 2> sources{"odometry", "pose"};

  Law law;
  Source source;
  bool keeps_heading;
  double max_speed, max_turn_rate, lateral_acceleration, look_ahead, look_ahead_time, k_rho,
      k_alpha, k_beta, k_goal, rate;

  void declare(auto& d, bool is_holonomic) {
    using namespace unit;
    // clang-format off
    d.group("Following a route");
    d(law,                  choice("follower", "Follower", std::span(laws).first(is_holonomic ? 3 : 2), "The law that steers along a route"), KeyRole::follower);
    d(source,               choice("steer_by", "Steer by", sources, "Its own odometry, or a noisy and delayed pose from outside"), KeyRole::feedback);
    d(max_speed,            {"max_speed", "Top speed", m_s, 0.6, {0.001, 30}, {0.1, 2}, "Along a route"}, KeyRole::top_speed);
    d(max_turn_rate,        {"max_turn_rate", "Top turn rate", rad_s, 1.5, {0.001, 30}, {0.2, 4}, "It slows for a bend that would take more"}, KeyRole::top_turn_rate);
    d(lateral_acceleration, {"lateral_acceleration", "Lateral acceleration", m_s2, 1, {0.001, 100}, {0.1, 4}, "It slows for a bend that would take more"});
    d(look_ahead,           {"look_ahead", "Look-ahead", m, 0.3, {0.01, 50}, {0.1, 2}, "To the point that it steers for, at rest"});
    d(look_ahead_time,      {"look_ahead_time", "Look-ahead time", s, 0.3, {0, 10}, {0, 1.5}, "Adds this long at its speed; 0 is a fixed look-ahead"});
    d(k_goal,               {"k_goal", "Approach gain", per_s, 1.5, {0.01, 100}, {0.3, 5}, "Speed for each metre still to go"}, KeyRole::approach_gain);
    d(k_rho,                {"k_rho", "Polar kρ", none, 0.3, {0.001, 100}, {0.1, 1}, "On the distance to the pose ahead"}, KeyRole::polar_gain);
    d(k_alpha,              {"k_alpha", "Polar kα", none, 0.8, {0.001, 100}, {0.3, 3}, "On its bearing; must exceed k_rho"}, KeyRole::polar_gain);
    d(k_beta,               {"k_beta", "Polar kβ", none, -0.15, {-100, -0.001}, {-1, -0.01}, "On its heading"}, KeyRole::polar_gain);
    if (is_holonomic) d(keeps_heading, on_off("keep_heading", "Keep heading", false, "The holonomic follower faces one way throughout, not along the route"), KeyRole::keeps_heading);
    d(rate,                 {"follower_rate", "Follower rate", hz, 50, {1, 1000}, {5, 100}, "Rounded to whole control periods"});
    // clang-format on
  }

  /// Throws InputError if the polar law is chosen with gains that make it unstable.
  void check() const;
  double look_ahead_at(double speed) const {
    return look_ahead + look_ahead_time * std::abs(speed);
  }
};

/// The curvature of the arc to a point at this bearing from the heading, and this far, 1/m.
inline double pursuit_curvature(double bearing, double distance) {
  return 2 * std::sin(bearing) / distance;
}

/// The polar pose controller: v = kρ·ρ and ω = kα·α + kβ·β.
Twist polar_twist(const FollowerSettings& settings, const Pose& robot, const Pose& goal);

/// The share of its top speed that a motion asks of the fastest wheel.
using WheelDemand = std::function<double(const Twist&)>;

/// The most speed along a route that its bends and stops allow, in steps of `spacing`.
struct SpeedProfile {
  static constexpr double spacing = 0.05;  // m
  SpeedProfile(const Route& route, const FollowerSettings& settings, const Slew& slew,
               WheelDemand demand = {});
  double at(double along) const;
  /// The most by which the wheels let a motion be multiplied.
  double headroom(const Twist& twist) const;

  WheelDemand wheels;  ///< if empty, they set no limit
  std::vector<double> speeds;
};

/// Steers one robot along a route. The route and the profile must outlive it.
class Follower {
 public:
  /// `least_radius` is zero for a robot that can turn on the spot.
  Follower(const Route& route, const SpeedProfile& profile, const FollowerSettings& settings,
           const Slew& slew, double least_radius, double period);

  /// The command for the next period, from where it believes it is.
  const Twist& update(const Pose& seen);
  bool has_arrived() const { return leg_ == route_->stops().size(); }

 private:
  struct Aim {
    Pose target;
    double speed = 0;
  };

  /// Moves on to the next leg if it is at the end of this one.
  std::optional<Aim> take_aim(const Pose& seen);
  /// Once it has arrived, it corrects any drift that it can without turning.
  Twist hold_goal(const Pose& seen) const;
  Twist pursue(const Pose& seen, const Aim& aim) const;
  Twist slide(const Pose& seen, const Aim& aim) const;

  const Route* route_;
  const SpeedProfile* profile_;
  FollowerSettings settings_;
  Slew slew_;
  double least_radius_;
  double period_;
  std::size_t leg_ = 0;
  double progress_ = 0;
  std::optional<double> first_yaw_;
  Twist command_;
};

}  // namespace trundle
