#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/study/study.h"

namespace trundle::bench {

struct MujocoReplay {
  std::string name;  ///< with its version
  std::function<void()> work;
};

/// Drives the nominal balancer through a flat scenario in MuJoCo, with cylinder wheels. The work
/// replays the recorded torques, so that timing it counts nothing but MuJoCo's steps. The first is
/// the baseline. The current MuJoCo follows if the build has it, and otherwise a line says so.
std::vector<MujocoReplay> mujoco_replays(const Study& study, const Scenario& scenario);

}  // namespace trundle::bench
