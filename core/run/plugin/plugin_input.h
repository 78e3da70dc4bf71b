#pragma once

#include "core/math/number.h"
#include "core/run/plugin/plugin.h"
#include "core/run/script.h"

namespace trundle {

/// What every kind of robot tells a plug-in, with zeros for the rest.
template <class T>
trundle_input plugin_input(const Script& script, const TwistOf<T>& wanted, const T& speed,
                           const T& yaw_rate, const T& limit, bool was_clipped) {
  trundle_input input{};
  input.time = script.time();
  input.period = script.control_period();
  input.command_speed = lane(wanted.speed, 0);
  input.command_turn_rate = lane(wanted.turn_rate, 0);
  input.speed = lane(speed, 0);
  input.yaw_rate = lane(yaw_rate, 0);
  input.limit = lane(limit, 0);
  input.was_clipped = was_clipped ? 1 : 0;
  return input;
}

}  // namespace trundle
