#pragma once

#include <optional>
#include <vector>

#include "core/study/model.h"

namespace trundle::ground {

/// Every ground robot's metrics begin with these.
namespace metric {
enum : std::size_t {
  path,
  endpoint,
  heading,
  odometry,
  slip,
  saturation,
  tipping,
  stopping,
  stopping_ratio,
  speed,
  torque,
  energy,
  cross_track,
  goal,
  route_time,
  count
};
}

std::vector<Metric> metrics();
std::vector<Gate> gates();

/// When the scenario's last command to move lets go, if that leaves a second to stop in.
std::optional<double> final_stop(const Scenario& scenario);

}  // namespace trundle::ground
