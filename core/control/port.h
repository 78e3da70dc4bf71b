#pragma once

#include <string_view>
#include <vector>

#include "core/control/commanded_motion.h"
#include "core/math/number.h"

namespace trundle {

// The port joins a controller to a robot's parts: named signals in, and an effort for each driven
// joint out. A measurement names its signals in `static void each(auto visit, auto&... samples)`,
// with one `visit(name, samples.field...)` for each.
//
// A built-in law is a template on the number type, so that it runs on lanes and on dual numbers:
//   request(port, settings)        the efforts, before any clipping
//   conclude(clipped, settings)    hears whether a drive clipped them, and says if it is saturated
//   restart(robots, seen, settings)  if it drives wheels: forgets its state, as after a reset
//   memory(visit, settings)        its state, for derivatives
//   retune(settings)               if it keeps anything that is designed from them
// Its settings have `filters`, through which the loop passes the efforts.

/// All that a controller is told in one period.
template <class T, class Measurement>
struct Port {
  const TwistOf<T>& command;
  const PoseOf<T>& reference;  ///< where it should be
  const Measurement& seen;
  T limit;  ///< the most effort that every drive says it takes
  Mask<T> was_clipped;
};

struct NamedSignal {
  std::string_view name;
  double value = 0;  ///< SI
};

/// `asked` is the scenario's command, before any slew.
template <class Measurement>
std::vector<NamedSignal> named_signals(const Port<double, Measurement>& port, const Twist& asked,
                                       double time, double period) {
  std::vector<NamedSignal> all{{"time", time},
                               {"period", period},
                               {"command_speed", port.command.speed},
                               {"command_turn_rate", port.command.turn_rate},
                               {"command_sideways_speed", port.command.sideways},
                               {"asked_speed", asked.speed},
                               {"asked_turn_rate", asked.turn_rate},
                               {"asked_sideways_speed", asked.sideways},
                               {"reference_x", port.reference.x},
                               {"reference_y", port.reference.y},
                               {"reference_heading", port.reference.yaw},
                               {"limit", port.limit},
                               {"was_clipped", port.was_clipped ? 1.0 : 0.0}};
  Measurement::each(
      [&](std::string_view name, double value) {
        all.push_back({name, value});
      },
      port.seen);
  return all;
}

}  // namespace trundle
