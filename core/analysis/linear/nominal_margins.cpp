#include "core/analysis/linear/nominal_margins.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/analysis/linear/sampled_loop.h"

namespace trundle {

std::optional<Margins> nominal_margins(const Study& study) {
  Margins least;
  const auto keep = [](std::optional<double>& kept, const std::optional<double>& own, double sign) {
    if (own && (!kept || sign * *own < sign * *kept)) kept = own;
  };
  for (const OperatingPoint& point : operating_points(study)) {
    const Feedback feedback(SampledLoop(study, point, study.nominal()), *study.model->dynamics);
    if (feedback.stability() != Stability::stable) return std::nullopt;
    for (const Margins& loop : feedback.margins(true)) {
      keep(least.gain, loop.gain, 1);
      keep(least.lower_gain, loop.lower_gain, -1);
      keep(least.phase, loop.phase, 1);
    }
  }
  return least;
}

double gain_margin_db(const Margins& margins) {
  constexpr double endless = std::numeric_limits<double>::infinity();
  double least = margins.gain.value_or(endless);
  if (margins.lower_gain) least = std::min(least, 1 / *margins.lower_gain);
  return 20 * std::log10(least);
}

}  // namespace trundle
