#pragma once

#include "core/robots/wheeled/common_keys.h"
#include "core/robots/wheeled/layout.h"

namespace trundle::wheeled::base {

struct ControllerSettings : CommonSettings {
  const Layout* layout;
  double kp, ki, k_acceleration, top_wheel_speed, track_factor, park_after;

  static ControllerSettings blank(const Layout& layout) {
    ControllerSettings own{};
    own.layout = &layout;
    own.track_factor = 1;
    return own;
  }

  static ControllerSettings blank(const Model& model) { return blank(model.get<Layout>()); }

  void declare(auto& d) {
    using namespace unit;
    const bool skids = layout->steering == Steering::skid;  // so an effort for each side will do
    // clang-format off
    d(type,            choice("type", "Type", std::span(types).first(skids ? 5 : 4), skids ? "P on each wheel's speed, and I on the body's motion; wheel speeds with no feedback; PID on each wheel; your own C or Python; or an Arduino binary" : "P on each wheel's speed, and I on the body's motion; wheel speeds with no feedback; PID on each wheel; or your own C or Python"));
    d(feedback,        choice("feedback", "Feedback", feedbacks, "Where the body's motion comes from"), KeyRole::feedback);
    d.group("Gains");
    d(kp,              {"kp", "Wheel P", gain_unit::per_s, 25, {0, 1e6}, {2, 60}, "rad/s² asked of a wheel for each rad/s of error"});
    d(ki,              {"ki", "Body I", gain_unit::per_s2, 150, {0, 1e6}, {0, 500}, "m/s² asked for each metre of integrated error"});
    d(k_acceleration,  {"k_acceleration", "Acceleration feed-forward", none, 1, {0, 10}, {0, 1.5}, "The share of the command's own acceleration that is asked for directly"});
    d(top_wheel_speed, {"top_wheel_speed", "Top wheel speed", percent, 0.85, {0.01, 2}, {0.3, 1}, "Of the free speed; if one wheel would pass it, all slow alike"});
    if (skids) d(track_factor, {"track_factor", "Track factor", none, 1.5, {0.5, 10}, {1, 3}, "The effective track that it assumes, over the real one"}, KeyRole::track_factor);
    if (layout->steering == Steering::swerve) d(park_after, {"park_after", "Parks after", s, 0.5, {0, longest_run}, {0, 5}, "This long at rest, its wheels point inward"});
    // clang-format on
    declare_wheel_pid(d);
    filters.declare(d);
    declare_slew(d);
    follower.declare(d, layout->is_holonomic());
  }
};

}  // namespace trundle::wheeled::base
