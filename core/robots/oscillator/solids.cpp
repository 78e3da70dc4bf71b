#include "core/robots/oscillator/solids.h"

#include <algorithm>

#include "core/robots/oscillator/model.h"
#include "core/robots/oscillator/parameters.h"
#include "core/robots/solids.h"

namespace trundle::oscillator {

std::vector<Solid> spring_solids(const Values& /*robot*/, std::span<const double> row) {
  using enum Solid::Finish;
  constexpr double edge = 0.12;  // m; the picture's sizes stand for no parameter
  constexpr double slack = 0.3;
  constexpr int coils = 9;
  constexpr double along_x = 90 * degree;
  const double gap = std::max(slack + row[channel::position], 0.06);
  const double wall = -edge / 2 - gap;

  SolidBuilder builder(row);
  builder.box(body, {0, 0, edge / 2}, {edge, edge, edge});
  builder.box(frame, {wall - 0.015, 0, 0.08}, {0.03, 0.2, 0.16});
  for (int i = 0; i < coils; ++i)
    builder.cylinder(hub, {wall + gap * (i + 0.5) / coils, 0, 0.088}, 0.024, 0.006, along_x);
  const double barrel = std::min(0.13, 0.9 * gap);
  builder.cylinder(tyre, {wall + barrel / 2, 0, 0.03}, 0.016, barrel, along_x);
  builder.cylinder(frame, {wall + (barrel + gap) / 2, 0, 0.03}, 0.005, gap - barrel, along_x);
  return builder.solids();
}

std::vector<Solid> pendulum_solids(const Values& robot, std::span<const double> row) {
  using enum Solid::Finish;
  const double l = record_from<Parameters<double, true>>(robot).length;
  SolidBuilder swinging(row);
  swinging.cylinder(hub, {}, 0.06 * l, 0.12 * l);
  swinging.box(frame, {0, 0, -0.46 * l}, {0.035 * l, 0.035 * l, 0.8 * l});
  swinging.cylinder(body, {0, 0, -l}, 0.14 * l, 0.12 * l);

  std::vector<double> level(row.size());
  SolidBuilder stand(level);
  const double top = (pivot_height + 0.08) * l;
  stand.box(tyre, {0, 0.11 * l, (top + 0.04 * l) / 2}, {0.1 * l, 0.08 * l, top - 0.04 * l});
  stand.box(tyre, {0, 0.11 * l, 0.02 * l}, {0.7 * l, 0.5 * l, 0.04 * l});

  std::vector<Solid> all = swinging.solids();
  all.insert(all.end(), stand.solids().begin(), stand.solids().end());
  return all;
}

}  // namespace trundle::oscillator
