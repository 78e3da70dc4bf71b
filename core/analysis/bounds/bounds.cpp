#include "core/analysis/bounds/bounds.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/analysis/bounds/steps.h"
#include "core/analysis/evaluation.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

double peak(const Series& series) { return std::ranges::max(series); }

/// A sentence on the keys that a claim does not cover, if there are any.
std::string proviso(const Bounds& bounds) {
  const auto& keys = bounds.gaps.ignored;
  if (keys.empty()) return {};
  return fmt::format(" That holds only with {} as nominal, since the equations ignore {}.",
                     joined_with_and(keys), keys.size() == 1 ? "it" : "them");
}

/// The key that moves the states most, to first order.
std::string_view strongest_key(const Bounds& bounds) {
  const Study& study = *bounds.study;
  std::vector<double> effects(study.ranges.size());
  for (const StateSpread& state : bounds.states) {
    for (std::size_t i = 0; i < effects.size(); ++i) {
      const double width = study.ranges[i].span.high - study.ranges[i].span.low;
      effects[i] += std::pow(width * vector_of(state.sensitivity[i]).cwiseAbs().maxCoeff(), 2);
    }
  }
  const auto strongest = std::ranges::max_element(effects) - effects.begin();
  return bounds.parameter(static_cast<std::size_t>(strongest)).key;
}

/// Its last value, or else the time from which it is too large to tell anything.
std::string describe_gronwall(const Bounds& bounds) {
  const Deviation& d = bounds.deviation;
  const double useless = 1000 * std::max(peak(d.first_order), peak(d.sampled));
  const auto past = std::ranges::find_if(d.gronwall, [&](double each) { return each > useless; });
  const auto index = static_cast<std::size_t>(past - d.gronwall.begin());
  if (index == bounds.times.size()) return fmt::format("ends at {:.2g}.", d.gronwall.back());
  return fmt::format("is of no use from {} on, where it is over a thousand times those figures.",
                     format_quantity(bounds.times[index], unit::s));
}

std::string describe_trajectory(const Bounds& bounds) {
  const Deviation& d = bounds.deviation;
  std::string text = fmt::format(
      "A first-order estimate says that a robot strays from the nominal run by up to {:.3g}, and "
      "the {} sampled robots stray by up to {:.3g}. Each figure combines all the states, in SI "
      "units.",
      peak(d.first_order), bounds.request.robots.size(), peak(d.sampled));
  if (peak(d.first_order) > 0)
    text += fmt::format(" The range of {} counts most.", strongest_key(bounds));
  text += " The Grönwall bound, a guarantee for the linearised deviation only, ";
  text += describe_gronwall(bounds);
  text += proviso(bounds);
  if (!bounds.saturated.empty()) {
    text += fmt::format(
        " The nominal run saturates from {}, where sensitivities hold on one side only.",
        format_quantity(bounds.saturated[0].low, unit::s));
  }
  if (bounds.times.back() < 0.99 * bounds.request.scenario.options.duration -
                                bounds.times[std::min<std::size_t>(1, bounds.times.size() - 1)]) {
    text += fmt::format(" The nominal run ends early, at {}.",
                        format_quantity(bounds.times.back(), unit::s));
  }
  return text;
}

/// Over the run, where `error` gives a row's at an instant.
double most_from_a_drive(const Bounds& bounds, bool with_nominal, const auto& error) {
  const bool adds = bounds.study->model->dynamics->regressor.rows_share_drives;
  double most = 0;
  for (std::size_t k = 0; k < bounds.times.size(); ++k) {
    double now = 0;
    for (const TorqueError& row : bounds.torques)
      now = adds ? now + error(row, k) : std::max(now, error(row, k));
    most = std::max(most, now + (with_nominal ? bounds.effort[k] : 0));
  }
  return most;
}

std::string describe_torque(const Bounds& bounds) {
  const auto shown = [&](double value) { return format_quantity(value, bounds.effort_unit(), 3); };
  const auto greatest = [&](std::size_t kind, bool with_nominal) {
    return most_from_a_drive(bounds, with_nominal, [&](const TorqueError& row, std::size_t k) {
      return row.bounds.at(kind)[k];
    });
  };
  const double sampled = most_from_a_drive(
      bounds, false, [](const TorqueError& row, std::size_t k) { return row.sampled[k]; });
  const double box = greatest(knowledge::box, false);
  if (!bounds.guarantees_effort()) {
    return fmt::format(
        "There is no guarantee on effort, since the equations lack the effect of {}. The rest adds "
        "up to {} to what a drive must give, and up to {} in the samples.",
        joined_with_and(bounds.gaps.in_effort), shown(box), shown(sampled));
  }
  const double needed = greatest(knowledge::box, true);
  std::string text = fmt::format(
      "To repeat the nominal motion, the Box row guarantees that no robot needs more than {} extra "
      "from a drive; the samples need up to {}. With the nominal effort that is {}, {} the "
      "weakest drive's limit of {} at these speeds.",
      shown(box), shown(sampled), shown(needed), needed > bounds.effort_limit ? "over" : "within",
      shown(bounds.effort_limit));
  const double tightest = greatest(knowledge::polytope, true);
  if (needed > bounds.effort_limit && tightest <= bounds.effort_limit)
    text += fmt::format(" The polytope's tighter guarantee makes it {}, within the limit.",
                        shown(tightest));
  text += proviso(bounds);
  if (greatest(knowledge::covariance, false) > box)
    text += " The covariance's estimate passes the box, as it ignores where the ranges end.";
  const Scenario& scenario = bounds.request.scenario;
  if (scenario.slope.grade != 0 || scenario.slope.cross_slope != 0 || !scenario.pushes.empty()) {
    text += " These bounds leave out slopes and pushes, so errors in their effect come on top.";
  }
  return text;
}

std::string describe_acceleration(const Bounds& bounds) {
  const AccelerationError& error = bounds.acceleration;
  if (!bounds.guarantees_effort())
    return "There is no bound on acceleration, as there is none on effort.";
  if (error.sampled.empty())
    return "There is no bound on acceleration, as the inertia is singular.";
  const std::string sampled = fmt::format(
      "Among the sampled robots, the largest error in acceleration is {:.3g}, in SI units.",
      peak(error.sampled));
  if (error.bound.empty()) {
    return fmt::format(
        "There is no bound on acceleration. One needs the error in inertia to be smaller than the "
        "inertia, and these ranges allow {:.3g} times the inertia. {}",
        error.condition, sampled);
  }
  return fmt::format(
      "Under the same effort, the acceleration is guaranteed to be within {:.3g} of nominal, since "
      "the error in inertia is at most {:.3g} of the inertia.{} {}",
      peak(error.bound), error.condition, proviso(bounds), sampled);
}

}  // namespace

Scenario without_route(const Study& study, const Scenario& preferred) {
  const auto other =
      std::ranges::find_if(study.scenarios, [](const Scenario& each) { return !each.route; });
  return !preferred.route || other == study.scenarios.end() ? preferred : *other;
}

std::optional<Bounds> find_bounds(std::shared_ptr<const Study> study, const Engine& textbook,
                                  BoundsRequest request, const BatchControl& control) {
  require_ranges(*study);
  if (request.robots.size() > most_bounds_robots)
    throw InputError(fmt::format("bounds are set beside at most {} robots", most_bounds_robots));
  const ParameterErrors errors(*study, request);
  if (const auto own = study->model->robot.find(KeyRole::disturbance))
    request.disturbance += std::sqrt(study->model->dynamics->inputs.size()) * study->robot[*own];
  Bounds bounds;
  bounds.gaps = find_gaps(*study, request.scenario, textbook.name());
  bounds.study = std::move(study);
  bounds.request = std::move(request);
  const auto instants = follow_trajectory(bounds, textbook, control);
  if (control.stop.stop_requested()) return std::nullopt;

  bounds.effort_limit = weakest_drive(*bounds.study, bounds.request.scenario, instants);
  bounds.torques = torque_errors(*bounds.study, errors, instants);
  bounds.acceleration =
      acceleration_error(*bounds.study, errors, instants, bounds.request.disturbance, control.stop);
  if (control.stop.stop_requested()) return std::nullopt;
  if (!bounds.guarantees_effort()) bounds.acceleration.bound.clear();
  bounds.acceleration.summary = describe_acceleration(bounds);
  bounds.trajectory_summary = describe_trajectory(bounds);
  bounds.torque_summary = describe_torque(bounds);
  return bounds;
}

}  // namespace trundle
