#include "core/analysis/fit/distrust.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/math/statistics.h"

namespace trundle {
namespace {

/// The RMS of what is left, without the log's white noise, over the RMS of the log.
double unexplained_share(const FitSignal& signal) {
  double neighbours = 0;
  double size = 0;
  for (std::size_t i = 1; i < signal.logged.size(); ++i) {
    neighbours +=
        (signal.logged[i] - signal.simulated[i]) * (signal.logged[i - 1] - signal.simulated[i - 1]);
    size += signal.logged[i] * signal.logged[i];
  }
  return size > 0 ? std::sqrt(std::max(neighbours, 0.0) / size) : 0;
}

/// By what factor the value on paper may be out. What is weighed or measured is known best.
double likely_factor(const Parameter& parameter) {
  const bool is_measured = parameter.role == KeyRole::mass || parameter.role == KeyRole::track ||
                           parameter.role == KeyRole::wheel_radius;
  return is_measured ? 1.5 : 3;
}

void distrust_value(const FittedValue& estimate, Fit& fit) {
  const Study& study = *fit.study;
  const std::size_t index = study.model->robot.index(estimate.key);
  const Parameter& parameter = study.model->robot[index];
  const auto shown = [&](double value) { return format_quantity(value, parameter.unit, 3); };
  const double paper = study.robot[index];
  const bool is_size = parameter.valid.low > 0;
  const bool is_at_end = estimate.value >= parameter.valid.high ||
                         (estimate.value <= parameter.valid.low && parameter.valid.low != 0);
  if (is_at_end && estimate.value != paper) {
    fit.caveats.push_back(fmt::format(
        "{} came out at {}, the end of what it may be, so the true cause is something else. Check "
        "the log's units, and that it is not of another controller.",
        estimate.key, shown(estimate.value)));
    return;
  }
  Span likely{paper / likely_factor(parameter), paper * likely_factor(parameter)};
  if (const Range* range = study.range_of(index))
    likely = {std::min(likely.low, range->span.low), std::max(likely.high, range->span.high)};
  if (!is_size || (estimate.interval.high >= likely.low && estimate.interval.low <= likely.high))
    return;
  fit.caveats.push_back(fmt::format(
      "{} came out at {}, against {} on paper. Unless the paper is that far out, the log is of "
      "another {} than the study's, so distrust this fit.",
      estimate.key, shown(estimate.value), shown(paper),
      fit.source == FitSource::efforts ? "robot" : "controller or robot"));
}

/// How far the wheels turn and the body goes in a short while.
struct Travel {
  double time = 0;
  double turned = 0;  ///< rad, the mean of both wheels
  double gone = 0;    ///< m
};

std::vector<Travel> travels_in(const Log& log) {
  constexpr double span = 0.2;  // s
  const auto& time = log[role::time];
  const auto& speed = log[role::speed];
  const auto angle = [&](std::size_t row) {
    return (log[role::left_wheel_angle][row] + log[role::right_wheel_angle][row]) / 2;
  };
  std::vector<Travel> travels;
  double gone = 0;
  for (std::size_t first = 0, row = 1; row < log.rows(); ++row) {
    gone += (speed[row - 1] + speed[row]) / 2 * (time[row] - time[row - 1]);
    if (time[row] - time[first] < span) continue;
    const double turned = angle(row) - angle(first);
    if (time[row] - time[first] < 2 * span && std::isfinite(gone + turned))
      travels.push_back({time[first], turned, gone});
    first = row;
    gone = 0;
  }
  return travels;
}

/// The first time at which the wheels and the body part company. The log's own usual ratio stands
/// for the radius, which may be among the unknowns.
std::optional<double> first_slip(const Log& log) {
  if (!log.has(role::speed) || !log.has(role::left_wheel_angle) ||
      !log.has(role::right_wheel_angle))
    return std::nullopt;
  const std::vector<Travel> travels = travels_in(log);
  double farthest = 0;
  for (const Travel& each : travels) farthest = std::max(farthest, std::abs(each.gone));
  if (farthest < 0.01) return std::nullopt;
  std::vector<double> radii;
  for (const Travel& each : travels) {
    if (std::abs(each.gone) > farthest / 2 && each.turned != 0)
      radii.push_back(each.gone / each.turned);
  }
  if (radii.empty()) return std::nullopt;
  const double radius = quantile(radii, 0.5);
  const auto slips = std::ranges::find_if(travels, [&](const Travel& each) {
    return std::abs(radius * each.turned - each.gone) > 0.3 * farthest;
  });
  return slips == travels.end() ? std::nullopt : std::optional(slips->time);
}

/// Logs that a wrong value would match just as well, so that no residual gives it away.
void distrust_witnesses(std::span<const Log> logs, Fit& fit) {
  const Study& study = *fit.study;
  const Schema& keys = study.model->robot;
  const auto is_fitted = [&](KeyRole role) {
    return std::ranges::any_of(fit.estimates, [&](const FittedValue& each) {
      return each.is_seen && each.key == keys[keys.index(role)].key;
    });
  };
  if ((is_fitted(KeyRole::wheel_radius) || is_fitted(KeyRole::track)) &&
      std::ranges::any_of(logs, &Log::has_odometry_speed))
    fit.caveats.emplace_back(
        "The speeds are odometry. If that comes from the wheels alone, the fitted radius and track "
        "only repeat its own settings; calibrate them against a tape measure or motion capture.");

  const bool holds_speed = study.is_ever({"drive", {"velocity"}});
  if (holds_speed && fit.source == FitSource::commands && is_fitted(KeyRole::mass))
    fit.caveats.emplace_back(
        "A velocity drive hides the load: a slower speed loop than the study's passes for more "
        "mass and inertia, and the intervals do not allow for that. Weigh the robot instead.");

  const double rate =
      study.robot[holds_speed ? keys.index("speed_loop_rate") : keys.index(KeyRole::control_rate)];
  for (const Log& log : logs) {
    const double step = usual_step(log[role::time]);
    if (fit.source != FitSource::efforts || !log.has(role::left_torque) || step * rate < 1.5)
      continue;
    fit.caveats.push_back(fmt::format(
        "{} has the motors' efforts every {}, but they change at {}. What it misses biases the "
        "values, and the intervals do not allow for that.",
        log.name, format_quantity(step, unit::ms, 3), format_quantity(rate, unit::hz)));
  }
}

}  // namespace

bool distrust_drive(Fit& fit) {
  bool are_possible = true;
  for (const FittedValue& each : fit.estimates) {
    const bool is_friction = each.key == "ks";
    const double volts = fit.drive.volts;
    const bool is_possible = is_friction ? each.interval.high > -0.01 * volts && each.value < volts
                                         : each.interval.low > 0;
    if (is_possible || !each.is_seen) continue;
    are_possible = false;
    fit.caveats.push_back(fmt::format(
        "{} came out at {}, {}, so distrust this fit. Check the signs and units of voltage and "
        "speed in every log, and that the floor was level.",
        each.key, format_quantity(each.value, each.unit, 3),
        is_friction ? "which no drive has" : "and the log does not show that it is above zero"));
  }
  if (const double share = unexplained_share(fit.fitted_signals.front()); share > 0.15) {
    fit.caveats.push_back(fmt::format(
        "These constants miss the logged speed by {:.0f} %, so distrust them. A current limit, a "
        "collision or spinning wheels would do that.",
        100 * share));
  }
  return are_possible;
}

void distrust_motion(std::span<const Log> logs, Fit& fit) {
  for (const FittedValue& estimate : fit.estimates) {
    if (estimate.is_seen) distrust_value(estimate, fit);
  }
  distrust_witnesses(logs, fit);
  // A body that pitches, or that goes sideways, parts from its wheels anyway.
  if (fit.study->model->balances() || fit.study->model->moves_sideways()) return;
  for (const Log& log : logs) {
    const auto time = first_slip(log);
    if (!time) continue;
    fit.caveats.push_back(fmt::format(
        "The wheels spin or skid {:.3g} s into {}, so this fit rests on the floor's friction being "
        "the study's. Log gentler commands.",
        *time, log.name));
  }
}

}  // namespace trundle
