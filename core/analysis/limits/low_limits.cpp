#include "core/analysis/limits/low_limits.h"

#include <fmt/format.h>

#include <numbers>

#include "core/study/names.h"

namespace trundle {
namespace {

/// Something that a limit makes take long.
struct Wait {
  std::string_view of;
  double seconds = 0;
  double most = 0;  ///< s that a user would put up with
};

Wait wait_under(const LimitValues& limits, std::size_t which) {
  const double speed = limits[limit::speed];
  const double turn_rate = limits[limit::turn_rate];
  const std::array<Wait, limit::count> waits{
      {{"a metre", 1 / speed, 10},
       {"a whole turn", 2 * std::numbers::pi / turn_rate, 15},
       {"reaching full speed", speed / limits[limit::acceleration], 8},
       {"a stop", speed / limits[limit::braking], 8},
       {"reaching the full turn rate", turn_rate / limits[limit::yaw_acceleration], 8}}};
  return waits.at(which);
}

constexpr std::array<std::string_view, constraint::count> remedies{
    "stronger or faster motors", "more grip, or more of the weight on the driven wheels",
    "more grip", "a lower or more central load"};

std::string cause_of(const Limits& limits, std::size_t which) {
  const Binding& binding = limits.recommendation.bindings.at(which);
  std::string cause = "It is " + describe_binding(limits, which);
  if (binding.ceiling.empty())
    cause += fmt::format(", and needs {}", remedies.at(binding.constraint));
  if (limits.margin > limits.request.margin) cause += ". Failed runs also widened its margin";
  if (!limits.fleet->is_working() && which <= limit::turn_rate)
    cause += ". Working limits, which slow down in bends, may allow more";
  return cause;
}

}  // namespace

std::vector<std::string> low_limit_caveats(const Limits& limits) {
  std::vector<std::string> all;
  const LimitValues& values = limits.recommendation.values;
  for (std::size_t i = 0; i < limit::count; ++i) {
    const Wait wait = wait_under(values, i);
    const bool is_cars_circle = limits.recommendation.bindings.at(i).ceiling == "steering";
    if (wait.seconds <= wait.most || limits.request.held.at(i) || is_cars_circle) continue;
    const Parameter& parameter = limit::parameters.at(i);
    all.push_back(fmt::format("The {} of {} is too low to use, since {} takes {:.0f} s. {}.",
                              lower_case(parameter.label),
                              format_quantity(values.at(i), parameter.unit, 3), wait.of,
                              wait.seconds, cause_of(limits, i)));
  }
  return all;
}

}  // namespace trundle
