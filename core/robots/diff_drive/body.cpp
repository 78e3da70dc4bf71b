#include "core/robots/diff_drive/body.h"

#include <cmath>

namespace trundle::diff_drive {

Chassis::Chassis(const Parameters<double>& p) : mass(p.mass), yaw_inertia(p.yaw_inertia) {
  const std::array whole{p.com_offset, p.com_lateral, p.com_height};
  std::array<double, 3> moment{};  // of what is left, about the whole's centre of mass
  const auto take_off = [&](double part, const std::array<double, 3>& at) {
    mass -= part;
    for (std::size_t i = 0; i < 3; ++i) moment[i] -= part * (at[i] - whole[i]);
    yaw_inertia -= part * (std::pow(at[0] - whole[0], 2) + std::pow(at[1] - whole[1], 2));
  };
  for (const double side : {1, -1}) {
    take_off(p.wheel_mass, {0, side * p.track / 2, p.wheel_radius});
    yaw_inertia -= p.wheel_mass * p.wheel_radius * p.wheel_radius / 4;
  }
  for (const double x : caster_places(p)) take_off(p.caster_mass, {x, 0, p.caster_radius});
  for (std::size_t i = 0; i < 3; ++i) com[i] = whole[i] + moment[i] / mass;
  yaw_inertia -= (moment[0] * moment[0] + moment[1] * moment[1]) / mass;
}

}  // namespace trundle::diff_drive
