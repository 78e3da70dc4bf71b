#include "core/analysis/linear/injection.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/linear/measured_margins.h"
#include "core/run/plugin/plugin.h"

namespace trundle {
namespace {

/// How long and how hard to probe.
struct ProbePlan {
  double left_alone = 0;  ///< s
  Multisine sines;
  int most_runs = 0;  ///< for each loop
};

constexpr double greatest_peak = 0.6;
constexpr double fine_error = 0.06;
constexpr double useless_error = 1.5;  // short of this, errors only lower the assured margins

ProbePlan probe_plan(const Study& study, bool is_coarse) {
  // A firmware is slow to emulate.
  if (study.controller_type() == "firmware") return {8, {4, 1.22, 0, 0.5}, 3};
  // The weakest signal that will do, since friction at rest is not linear for long.
  return {40, {16, 1.1, 0, is_coarse ? 0.2 : 0.001}, 6};
}

/// Without noise and play, as linear analysis has it. What the code may allow for stays: biases, a
/// dead zone of duty, and the encoders' counts if it reads them.
Scenario quiet_scenario(const Study& study, const OperatingPoint& point, bool has_counts) {
  const Model& model = *study.model;
  Scenario scenario = point.scenario;
  scenario.name = point.name;
  for (const auto& [key, value] : model.dynamics->bypassed) {
    const std::size_t index = model.robot.index(key);
    const KeyRole role = model.robot[index].role;
    if (role != KeyRole::duty_deadband && (role != KeyRole::encoder_counts || !has_counts))
      scenario.robot.push_back({index, value});
  }
  for (const auto& [key, value] : model.dynamics->steady) {
    const std::size_t index = model.robot.index(key);
    if (model.robot[index].varies == Varies::never) scenario.robot.push_back({index, value});
  }
  // A firmware starts up at rest, and is then told to go.
  if (const auto speed = model.start.find(KeyRole::speed);
      speed && study.controller_type() == "firmware")
    scenario.start[*speed] = 0;
  return scenario;
}

/// Seeks a signal that is strong enough to be measured and too weak to saturate, and slow enough to
/// take in every crossover.
class LoopProbe {
 public:
  using Runner = std::function<StimulatedRun(const Multisine&)>;

  LoopProbe(const ProbePlan& plan, std::size_t loop)
      : plan_(plan), sines_(plan.sines), loop_(loop) {}

  InjectedLoop measure(const Runner& run) {
    for (int runs = 0; runs < plan_.most_runs && wants_another(run(sines_)); ++runs) {
    }
    if (best_.peak == 0) return {.doubt = too_strong_};
    if (!feeds_back(best_.lines) && worst_error(best_.lines) < fine_error)
      return {.peak = best_.peak};
    if (worst_error(best_.lines) > useless_error) {
      best_.doubt = "its answer is too noisy, or too far from linear";
    } else if (!reaches_low_enough(best_.lines)) {
      best_.doubt = "it may have a crossover below the slowest sine";
    } else {
      best_.estimate = MeasuredGain(best_.lines).margins();
      best_.assured = assured_margins(best_.lines);
    }
    return best_;
  }

 private:
  bool wants_another(const StimulatedRun& run) {
    const Unsettled ending = early_ending(run.outcome);
    if (run.outcome.ending == Ending::controller_failed) {
      too_strong_ = ending.why;
      best_ = {};
      return false;
    }
    if (!ending.why.empty() || run.clipped_share(run.clipped.size() / 3) > 0.002) {
      too_strong_ =
          fmt::format("{} under a signal of only {:.2g} % of the limit",
                      ending.why.empty() ? "its drives saturate" : ending.why, 100 * sines_.peak);
      ceiling_ = sines_.peak / 3;
      sines_.peak = ceiling_;
      return ceiling_ > best_.peak || is_best_too_quick_;
    }
    return takes(sines_.measure(run, loop_));
  }

  bool takes(std::vector<MeasuredLine> lines) {
    const double error = worst_error(lines);
    // A dead zone hides the feedback from a weak signal.
    const bool is_fed_back = feeds_back(lines);
    const bool is_too_quick = is_fed_back && !reaches_low_enough(lines);
    if (std::exchange(is_best_too_quick_, false) || !feeds_back(best_.lines) ||
        error < worst_error(best_.lines))
      best_ = {std::move(lines), sines_.peak};
    const bool is_weak = error > fine_error || (!is_fed_back && sines_.peak < 0.25);
    if (is_too_quick && error < useless_error && sines_.period == plan_.sines.period) {
      sines_.period *= 4;
      is_best_too_quick_ = true;
      return true;
    }
    if (!is_weak || 1.5 * sines_.peak > ceiling_) return false;
    sines_.peak = std::min(7 * sines_.peak, ceiling_);
    return true;
  }

  ProbePlan plan_;
  Multisine sines_;
  std::size_t loop_;
  double ceiling_ = greatest_peak;
  InjectedLoop best_;
  bool is_best_too_quick_ = false;
  std::string too_strong_;
};

struct InjectionStopped {};

}  // namespace

std::string Injection::doubt(const Dynamics& dynamics) const {
  if (!unsettled.why.empty()) return unsettled.why;
  for (std::size_t i = 0; i < loops.size(); ++i) {
    if (!loops[i].doubt.empty())
      return fmt::format("in the {} loop, {}", dynamics.loops[i].name, loops[i].doubt);
  }
  const auto is_open = [](const InjectedLoop& loop) { return loop.lines.empty(); };
  return std::ranges::all_of(loops, is_open) ? "this controller feeds nothing back" : "";
}

Injection inject(const Study& study, const OperatingPoint& point, const Configuration& robot,
                 const std::stop_token& stop) {
  const Dynamics& dynamics = *study.model->dynamics;
  const bool has_counts = counts_pulses(study);
  const Scenario scenario = quiet_scenario(study, point, has_counts);
  const auto run_under = [&](const Stimulus& stimulus) {
    StimulatedRun run = stimulate(study, scenario, robot, stimulus, stop);
    if (stop.stop_requested()) throw InjectionStopped();
    return run;
  };
  const auto dead_zone = study.model->robot.find(KeyRole::duty_deadband);
  const bool is_coarse =
      has_counts || (dead_zone && with_settings(robot.robot, scenario.robot)[*dead_zone] > 0);
  ProbePlan plan = probe_plan(study, is_coarse);
  Injection found{robot.name, point.name};
  found.loops.resize(dynamics.loops.size());
  try {
    const StimulatedRun alone = run_under(knock(dynamics, plan.left_alone));
    found.unsettled = how_it_settles(alone, is_coarse);
    plan.sines.highest = 0.5 / alone.control_period;
    for (std::size_t i = 0; i < found.loops.size() && found.unsettled.why.empty(); ++i) {
      found.loops[i] = LoopProbe(plan, i).measure([&](const Multisine& sines) {
        return run_under({dynamics.loops[i].mix, [&](double step) { return sines.course(step); }});
      });
    }
  } catch (const InjectionStopped&) {
    found.unsettled = {"it was stopped"};
  }
  return found;
}

}  // namespace trundle
