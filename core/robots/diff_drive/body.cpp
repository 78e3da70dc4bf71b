#include "core/robots/diff_drive/body.h"

#include <cmath>

namespace trundle::diff_drive {

ground::Chassis chassis_of(const Parameters<double>& p) {
  std::vector<ground::Chassis::Part> parts;
  for (const double side : {1, -1})
    parts.push_back({p.wheel_mass,
                     {0, side * p.track / 2, p.wheel_radius},
                     p.wheel_mass * p.wheel_radius * p.wheel_radius / 4});
  for (const double x : caster_places(p)) parts.push_back({p.caster_mass, {x, 0, p.caster_radius}});
  return {p, parts};
}

}  // namespace trundle::diff_drive
