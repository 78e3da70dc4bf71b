#pragma once

#include "core/robots/wheeled/common_keys.h"

namespace trundle::wheeled::differential {

struct ControllerSettings : CommonSettings {
  bool anti_windup;
  double kp_speed, ki_speed, kp_yaw, ki_yaw, k_acceleration;

  void declare(auto& d) {
    using namespace unit;
    constexpr Span gain{0, 1e6};

    // clang-format off
    d(type,             choice("type", "Type", types, "PI on speed and turn rate, with the nominal drag fed forward; wheel speeds with no feedback; PID on each wheel; your own C or Python; or an Arduino binary"));
    d(feedback,         choice("feedback", "Feedback", feedbacks, "Where the speed and the turn rate come from"), KeyRole::feedback);
    d(anti_windup,      on_off("anti_windup", "Anti-windup", false, "While a torque is clipped, an integrator may only shrink the request"));
    d.group("Gains");
    d(kp_speed,         {"kp_speed", "Speed P", gain_unit::per_s, 4, gain, {0.3, 25}, "m/s² asked for each m/s of error"});
    d(ki_speed,         {"ki_speed", "Speed I", gain_unit::per_s2, 1.5, gain, {0, 60}, "m/s² asked for each metre of integrated error"});
    d(kp_yaw,           {"kp_yaw", "Turn P", gain_unit::per_s, 3, gain, {0.3, 25}, "rad/s² asked for each rad/s of error"});
    d(ki_yaw,           {"ki_yaw", "Turn I", gain_unit::per_s2, 1, gain, {0, 60}, "rad/s² asked for each radian of integrated error"});
    d(k_acceleration,   {"k_acceleration", "Acceleration feed-forward", none, 0, {0, 10}, {0, 1.5}, "The share of the command's own acceleration that is asked for directly"});
    // clang-format on
    declare_wheel_pid(d);
    filters.declare(d);
    declare_slew(d);
    follower.declare(d, false);
  }
};

}  // namespace trundle::wheeled::differential
