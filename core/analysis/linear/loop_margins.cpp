#include "core/run/loop_margins.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "core/analysis/linear/sampled_loop.h"
#include "core/math/seed.h"
#include "core/run/consent.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

LoopMargins all_margins(double value, const std::string& remark) {
  LoopMargins margins;
  margins.values.fill(value);
  margins.remarks.fill(remark);
  return margins;
}

LoopMargins unknown_margins(const std::string& why) {
  return all_margins(std::numeric_limits<double>::quiet_NaN(), why);
}

LoopMargins least_margins(const Dynamics& dynamics, const ClosedLoop& closed) {
  const bool is_stable = closed.stability == Stability::stable;
  LoopMargins least =
      is_stable
          ? all_margins(HUGE_VAL, {})
          : all_margins(0, fmt::format("the loop is {}", describe_stability(closed.stability)));
  for (std::size_t loop = 0; loop < closed.margins.size(); ++loop) {
    const auto note = [&](std::size_t kind, double value, std::string_view how = {}) {
      if (value >= least.values.at(kind)) return;
      least.values.at(kind) = value;
      if (is_stable)
        least.remarks.at(kind) = fmt::format("in the {} loop{}", dynamics.loops[loop].name, how);
    };
    const Margins& own = closed.margins[loop];
    if (own.gain) note(loop_margin::gain, 20 * std::log10(*own.gain), ", as its gain rises");
    if (own.lower_gain)
      note(loop_margin::gain, -20 * std::log10(*own.lower_gain), ", as its gain falls");
    if (own.phase) note(loop_margin::phase, *own.phase);
    if (own.delay) note(loop_margin::delay, *own.delay);
  }
  return least;
}

LoopMargins injected_margins(const Study& study, const OperatingPoint& point,
                             const Configuration& robot) {
  const Dynamics& dynamics = *study.model->dynamics;
  const Injection found = inject(study, point, robot);
  if (found.unsettled.is_unstable) return all_margins(0, found.unsettled.why);
  if (const std::string doubt = found.doubt(dynamics); !doubt.empty())
    return unknown_margins(doubt);
  ClosedLoop closed;
  for (const InjectedLoop& loop : found.loops) closed.margins.push_back(loop.assured);
  return least_margins(dynamics, closed);
}

LoopMargins find_loop_margins(const Study& study, const OperatingPoint& point,
                              const Configuration& robot) try {
  if (study.runs_own_code()) return injected_margins(study, point, robot);
  const Dynamics& dynamics = *study.model->dynamics;
  const SampledLoop sampled(study, point, robot);
  if (sampled.is_saturated) return unknown_margins("its drives or tyres are at their limit");
  const Feedback feedback(sampled, dynamics);
  bool has_feedback = false;
  for (std::size_t loop = 0; loop < dynamics.loops.size(); ++loop)
    has_feedback = has_feedback || std::isnormal(std::norm(feedback.gain(loop, 1)));
  if (!has_feedback) return unknown_margins("this controller feeds nothing back");
  return least_margins(dynamics, closed_loop(study, point, robot, sampled, feedback));
} catch (const InputError& error) {
  return unknown_margins(error.key().empty() ? error.cause() : error.key() + ' ' + error.cause());
}

LoopMargins least_over(const Study& study, std::span<const OperatingPoint> points,
                       const Configuration& robot) {
  LoopMargins least = all_margins(HUGE_VAL, {});
  for (const OperatingPoint& point : points) {
    const LoopMargins own = find_loop_margins(study, point, robot);
    for (std::size_t kind = 0; kind < loop_margin::count; ++kind) {
      if (std::isnan(least.values.at(kind)) || own.values.at(kind) >= least.values.at(kind))
        continue;
      least.values.at(kind) = own.values.at(kind);
      least.remarks.at(kind) = fmt::format("{}, {}", point.name, own.remarks.at(kind));
    }
  }
  return least;
}

std::uint64_t hash_of(std::initializer_list<Values> lists) {
  std::uint64_t hash = 0;
  for (const Values& values : lists) {
    hash = derive_seed(
        hash, {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double)});
  }
  return hash;
}

}  // namespace

LoopMargins loop_margins(const Study& study, const Scenario& scenario, const Configuration& robot) {
  constexpr std::size_t most_known = 8192;
  std::vector<OperatingPoint> points = operating_points(study);
  // A robot on a floor both rolls and stands. Another's points are targets, and it is held at one.
  if (!study.model->has_floor()) points.resize(1);
  for (OperatingPoint& point : points) point.scenario.robot = scenario.robot;
  // Copies of a study share the shelf, and may have another controller.
  const std::uint64_t hash =
      derive_seed(hash_of({study.robot, study.controller, points.front().scenario.start,
                           with_settings(robot.robot, scenario.robot)}),
                  code_digest(study));
  KnownMargins::Shelf& shelf = *study.table<KnownMargins>().shelf;
  std::unique_lock lock(shelf.mutex);
  if (const auto known = shelf.by_hash.find(hash); known != shelf.by_hash.end())
    return known->second;
  lock.unlock();
  LoopMargins found = least_over(study, points, robot);
  lock.lock();
  if (shelf.by_hash.size() == most_known) shelf.by_hash.clear();
  shelf.by_hash.emplace(hash, found);
  return found;
}

}  // namespace trundle
