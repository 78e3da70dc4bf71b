#pragma once

#include "core/import/draft/draft.h"

// What the study of any new balancer has, whether it is imported or described.
namespace trundle::drafting {

/// A balancer over the built-in one, whose figures are carried over by dynamic similarity.
struct Similarity {
  /// Of the body's centre of mass above the floor, m.
  explicit Similarity(double height);

  double length, time;
  double slow;  ///< as `time`, but a small robot is not hurried
};

/// Starts [uncertainty], with the ranges of the body, the wheels and the floor.
void write_balancer_ranges(Draft& draft);

/// N·m on each wheel, for each rad/s² of turning. `wheel_inertia` includes the rotor's.
double turning_inertia(const Draft& draft, double yaw_inertia, double wheel_inertia);

/// The scenario `balance`.
void write_release(Draft& draft, double lean, const Similarity& scale);
/// The scenario `push`, which would give the whole robot this `speed`.
void write_push(Draft& draft, double speed, double duration, const Similarity& scale);

/// How a balancer is asked to travel.
struct Gait {
  double top_speed = 0;     ///< m/s, with no load
  double acceleration = 0;  ///< m/s²
  double bend_speed = 0.6;  ///< m/s, at the size of the built-in balancer
};
/// A scenario that goes up to half of its top speed, and stops.
void write_cruise(Draft& draft, std::string_view name, const Gait& gait, const Similarity& scale);
/// The scenario `turn`.
void write_turn(Draft& draft, const Gait& gait, const Similarity& scale);

}  // namespace trundle::drafting
