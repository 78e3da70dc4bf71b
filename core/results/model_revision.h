#pragma once

#include <array>
#include <string_view>

namespace trundle {

/// Add one with each correction that moves results, so that `verify --rerun` can tell an earlier
/// result from an altered one, and no journal or shard of the earlier model is taken up.
inline constexpr std::array<std::string_view, 4> model_corrections{
    "the timing of delays and drives, LQR on a voltage drive, the fast engine's precision and "
    "rolling resistance, and verdicts on routes",
    "the load on a balancer's slipping tyres on the fast engine",
    "the speed of a route's follower where the robot could not turn as fast",
    "rounding in the bullet and fast engines, which a robot that hunts about its rest amplifies"};

/// Results that record none are of revision 0.
inline constexpr std::size_t model_revision = model_corrections.size();

}  // namespace trundle
