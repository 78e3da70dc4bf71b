#pragma once

#include <functional>

#include "core/study/study.h"

namespace trundle::bench {

/// Drives the nominal balancer through a flat scenario in MuJoCo, with cylinder wheels. Returns
/// work that replays the recorded torques, so that timing it counts nothing but MuJoCo's steps.
std::function<void()> mujoco_replay(const Study& study, const Scenario& scenario);

}  // namespace trundle::bench
