#include "core/run/features_reached.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/study/looks.h"

namespace trundle {
namespace {

/// Whether a tyre that rolled from one place to the next, in the floor's frame, met the feature.
bool rolls_over(const Feature& feature, const Point& from, const Point& to, const Solid& tyre) {
  // A slab's edge meets the tyre ahead of its lowest point.
  const double radius = tyre.size[0] / 2;
  const bool has_edge =
      feature.shape == Feature::Shape::slab || feature.shape == Feature::Shape::threshold;
  const double edge = has_edge ? std::min(feature.height, radius) : 0;
  const double reach = std::sqrt(edge * (2 * radius - edge));
  const auto overlaps = [&](std::size_t axis, double low, double high, double room) {
    return std::max(from[axis], to[axis]) + room >= low &&
           std::min(from[axis], to[axis]) - room <= high;
  };
  return overlaps(0, feature.x_from, feature.x_to, reach) &&
         overlaps(1, feature.y_from, feature.y_to, std::min(reach, tyre.size[1] / 2));
}

}  // namespace

std::vector<std::string> unreached_features(const Study& study, const Scenario& scenario,
                                            const Configuration& robot, const Run& run,
                                            const Trace& trace) {
  if (scenario.features.empty() || run.outcome.ending != Ending::completed) return {};
  constexpr std::size_t stride = 4;
  const Terrain terrain(scenario.slope, {});
  const Values values = with_settings(robot.robot, scenario.robot);
  std::vector<bool> is_reached(scenario.features.size());
  std::vector<Solid> before;
  for (std::size_t row = 0; row < trace.rows() && std::ranges::count(is_reached, false) > 0;
       row += stride) {
    std::vector<Solid> tyres = study.model->looks->solids(values, trace.row(row));
    std::erase_if(tyres, [](const Solid& each) { return each.finish != Solid::Finish::tyre; });
    for (Solid& tyre : tyres) tyre.centre = terrain.to_floor(tyre.centre);
    for (std::size_t tyre = 0; tyre < std::min(tyres.size(), before.size()); ++tyre) {
      for (std::size_t i = 0; i < is_reached.size(); ++i) {
        if (rolls_over(scenario.features[i], before[tyre].centre, tyres[tyre].centre, tyres[tyre]))
          is_reached[i] = true;
      }
    }
    before = std::move(tyres);
  }

  std::vector<std::string> sentences;
  for (std::size_t i = 0; i < is_reached.size(); ++i) {
    if (is_reached[i]) continue;
    const Feature& feature = scenario.features[i];
    sentences.push_back(fmt::format(
        "in scenario {}, no wheel of {} reaches the {} at x = {:g} to {:g} m (features.{})",
        scenario.name, robot.name, Feature::shapes.at(static_cast<std::size_t>(feature.shape)),
        feature.x_from, feature.x_to, i + 1));
  }
  return sentences;
}

}  // namespace trundle
