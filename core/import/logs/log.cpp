#include "core/import/logs/log.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/math/statistics.h"

namespace trundle {

bool is_input(std::size_t which) {
  constexpr std::array inputs{role::commanded_speed,
                              role::commanded_sideways_speed,
                              role::commanded_yaw_rate,
                              role::steering,
                              role::voltage,
                              role::left_voltage,
                              role::right_voltage,
                              role::duty,
                              role::left_duty,
                              role::right_duty};
  return std::ranges::count(inputs, which) > 0;
}

double usual_step(const std::vector<double>& times) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < times.size(); i += 1 + times.size() / 10'000) {
    const double step = std::abs(times[i] - times[i - 1]);
    if (step > 0) steps.push_back(step);
  }
  return steps.empty() ? 0 : quantile(steps, 0.5);
}

void unwrap(std::vector<double>& angles) {
  const double* last = nullptr;
  for (double& angle : angles) {
    if (std::isnan(angle)) continue;
    if (last != nullptr) angle = *last + std::remainder(angle - *last, 2 * std::numbers::pi);
    last = &angle;
  }
}

}  // namespace trundle
