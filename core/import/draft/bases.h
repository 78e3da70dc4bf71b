#pragma once

#include "core/import/draft/draft.h"

// What the study of any new base that stands by itself has, whether it is imported or described.
namespace trundle::drafting {

/// How a base is asked to move.
struct Pace {
  /// From the greater of its track and its wheelbase, m.
  explicit Pace(double length) : size(length / 0.45), com_play(0.02 * length) {}

  double size;                ///< over the built-in bases, whose route it follows
  double com_play;            ///< m, either way along x
  double speed = 0;           ///< m/s
  double acceleration = 0.5;  ///< m/s²
  double braking = 0.5;       ///< m/s²

  double time() const { return 0.6 * size / speed; }  ///< over the built-in bases'
  /// s, to reach a command or to let go of it
  double ramp() const;
};

void guess_payload(Draft& draft);
/// All but `casters` and `caster_distance`, which come first.
void guess_casters(Draft& draft, double radius);

/// Starts [uncertainty], with the ranges of the body and the wheels.
void write_base_ranges(Draft& draft, const Pace& pace);

/// The share of the tyres' grip that the motors must overcome to turn on the spot.
double skidding_share(const Draft& draft);

/// The effective track over the real one, at which the tyres' Coulomb forces balance in a slow
/// turn.
double skid_track_factor(const Draft& draft);
/// The controller's keys for a base that turns by skidding.
void write_skidding(Draft& draft, double track_factor,
                    std::string_view source = "as Coulomb friction gives");

/// The most that a base's controller asks for.
struct Bounds {
  explicit Bounds(const Pace& pace);

  double speed, turn_rate, yaw_acceleration;
};
/// The keys that slew its commands, and follow a route.
void write_following(Draft& draft, const Pace& pace, const Bounds& bounds);

/// Starts [gates].
void write_base_gates(Draft& draft, const Pace& pace);
/// The scenario `route`.
void write_route(Draft& draft, const Pace& pace, const Bounds& bounds);
/// A scenario with one command, which is ramped up and down.
void write_drive(Draft& draft, const Pace& pace, std::string_view name,
                 std::string_view description, double speed, double turn_rate);
/// The scenario `hard-stop`. `top_speed` is with no load, m/s.
void write_hard_stop(Draft& draft, const Pace& pace, double top_speed);
/// The scenarios `arc` and, if it can, `spin`.
void write_turns(Draft& draft, const Pace& pace, bool spins);

}  // namespace trundle::drafting
