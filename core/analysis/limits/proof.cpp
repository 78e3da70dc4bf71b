#include "core/analysis/limits/proof.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/analysis/limits/manoeuvres.h"
#include "core/run/batches.h"
#include "core/study/drivetrain.h"
#include "core/study/names.h"
#include "core/study/reach.h"

namespace trundle {
namespace {

/// The share of each limit that counts as reaching it. The limits are on commands, and a controller
/// with no feed-forward rounds off a short ramp, so less is asked of the accelerations.
constexpr LimitValues enough_of_limit{0.9, 0.9, 0.5, 0.5, 0.5};

/// Those that bind a limit, those that come nearest each constraint, nominal, and any listed robot
/// that lies beyond the ranges, whose fault may be one that no formula has.
std::set<std::size_t> worst_robots(const Fleet& fleet, const Recommendation& recommendation) {
  std::array<Reach, constraint::count> nearest{};
  const auto motions = hardest_motions(fleet, recommendation.values);
  for (std::size_t robot = 0; robot < fleet.size(); ++robot) {
    const Usage usage = greatest_usage(fleet[robot], motions);
    for (std::size_t i = 0; i < usage.size(); ++i) {
      if (usage[i] > nearest[i].value) nearest[i] = {usage[i], robot};
    }
  }
  std::set<std::size_t> robots{0};
  for (const Reach& each : nearest) robots.insert(each.robot);
  for (const Binding& binding : recommendation.bindings) robots.insert(binding.robot);
  const Study& study = fleet.study();
  const std::vector<Configuration> listed = study.built_configurations();
  for (std::size_t robot = 0; robot < listed.size(); ++robot) {
    for (std::size_t key = 0; key < study.robot.size(); ++key) {
      if (!is_within_ranges(study, {key, listed[robot].robot[key]})) robots.insert(robot);
    }
  }
  return robots;
}

struct ProofRobot {
  Configuration configuration;
  std::string description;
};

/// The worst robots; then the lightest and the heaviest, which are the first to oscillate and the
/// last to stop, with the fleet's other ranges at either end.
std::vector<ProofRobot> proof_robots(const Fleet& fleet, const Recommendation& recommendation) {
  const auto& drivetrain = fleet.study().model->get<Sizable>().drivetrain;
  std::vector<double> masses(fleet.size());
  for (std::size_t robot = 0; robot < fleet.size(); ++robot) {
    // As the motors feel it.
    const Drivetrain own = drivetrain(fleet.configuration(robot).robot);
    masses[robot] = own.mass * own.wheel_radius / std::max(own.max_torque, 1e-9);
  }
  const auto [lightest, heaviest] = std::ranges::minmax_element(masses);
  const std::set extremes{static_cast<std::size_t>(lightest - masses.begin()),
                          static_cast<std::size_t>(heaviest - masses.begin())};

  std::set<std::size_t> worst = worst_robots(fleet, recommendation);
  if (fleet.other_ranges().empty()) worst.insert(extremes.begin(), extremes.end());
  std::vector<ProofRobot> all;
  all.reserve(worst.size() + 2 * extremes.size());
  for (const std::size_t robot : worst)
    all.push_back({fleet.configuration(robot), fleet.describe(robot)});
  if (fleet.other_ranges().empty()) return all;
  for (const std::size_t robot : extremes) {
    for (const bool is_high : {false, true}) {
      ProofRobot own{fleet.configuration(robot), fleet.describe(robot)};
      own.configuration.name += is_high ? "-high" : "-low";
      for (const Range* range : fleet.other_ranges()) {
        const Parameter& parameter = fleet.study().model->robot[range->index];
        const double value = is_high ? range->span.high : range->span.low;
        own.configuration.robot[range->index] = value;
        own.description +=
            fmt::format(", {} {}", parameter.key, format_quantity(value, parameter.unit));
      }
      all.push_back(std::move(own));
    }
  }
  return all;
}

/// The most of each limited quantity in a trace. Only motion the way of the command counts.
LimitValues greatest_motion(const Trace& trace) {
  constexpr double interval = 0.04;  // s, over which speeds are averaged and differenced
  LimitValues most{};
  const auto note = [&](std::size_t which, double value) {
    most.at(which) = std::max(most.at(which), value);
  };
  for (std::size_t from = 0, to = 1; to < trace.rows(); ++to) {
    const auto change = [&](std::size_t column) {
      return trace.at(to, column) - trace.at(from, column);
    };
    const auto its_way = [](double value, double command) {
      return command == 0 ? 0 : value * std::copysign(1, command);
    };
    const double time = change(channel::time);
    if (time < interval - 1e-9) continue;
    const double asked = trace.at(to, channel::commanded_speed);
    note(limit::speed, std::min(its_way(trace.at(from, channel::speed), asked),
                                its_way(trace.at(to, channel::speed), asked)));
    note(limit::turn_rate,
         its_way(change(channel::yaw) / time, trace.at(to, channel::commanded_yaw_rate)));
    const double way = asked + trace.at(from, channel::commanded_speed) < 0 ? -1 : 1;
    const bool brakes = way * change(channel::commanded_speed) < 0 || asked == 0;
    note(brakes ? limit::braking : limit::acceleration,
         (brakes ? -way : way) * change(channel::speed) / time);
    note(limit::yaw_acceleration, std::abs(change(channel::yaw_rate)) / time);
    from = to;
  }
  return most;
}

double greatest_sideways_speed(const Trace& trace) {
  double most = 0;
  for (std::size_t to = 1; to < trace.rows(); ++to) {
    const auto change = [&](std::size_t column) {
      return trace.at(to, column) - trace.at(to - 1, column);
    };
    const double yaw = trace.at(to, channel::yaw) - change(channel::yaw) / 2;
    const double aside = change(channel::y) * std::cos(yaw) - change(channel::x) * std::sin(yaw);
    most = std::max(most, std::abs(aside) / change(channel::time));
  }
  return most;
}

/// Fills in all that follows from the run's trace.
void assess(ProofRun& proof, const Trace& trace, const Manoeuvre& manoeuvre, const Model& model) {
  proof.shortfall.clear();
  const auto require = [&](double share, double enough, std::string_view quantity) {
    if (share < enough && proof.shortfall.empty())
      proof.shortfall = fmt::format("reaches only {:.0f} % of the {}", std::floor(100 * share),
                                    lower_case(quantity));
  };
  const LimitValues most = greatest_motion(trace);
  for (std::size_t i = 0; i < limit::count; ++i) {
    const double asked = manoeuvre.asked.at(i);
    proof.reached.at(i) = asked > 0 ? most.at(i) / asked : std::nan("");
    require(proof.reached.at(i), enough_of_limit.at(i), limit::parameters.at(i).label);
  }
  if (manoeuvre.sideways_speed > 0)
    require(greatest_sideways_speed(trace) / manoeuvre.sideways_speed,
            enough_of_limit[limit::speed], "sideways speed");
  proof.stop = proof.run.outcome.metrics[model.get<MotionLimits>().stopping_metric].value;
  if (manoeuvre.asked[limit::speed] > 0 && !std::isfinite(proof.stop) && proof.shortfall.empty())
    proof.shortfall = "does not stop";
}

}  // namespace

std::vector<ProofRun> drive_at_limits(const Fleet& fleet, const Recommendation& recommendation,
                                      const Study& driven, const Engine& engine,
                                      const BatchControl& control) {
  const auto manoeuvres = manoeuvres_at(fleet, recommendation.values, 1);
  std::vector<ProofRun> all;
  for (const auto& [configuration, description] : proof_robots(fleet, recommendation)) {
    for (const Manoeuvre& each : manoeuvres)
      all.push_back({configuration, description, each.scenario});
  }
  return drive_again(std::move(all), fleet, recommendation.values, driven, engine, control);
}

std::vector<ProofRun> drive_again(std::vector<ProofRun> runs, const Fleet& fleet,
                                  const LimitValues& limits, const Study& driven,
                                  const Engine& engine, const BatchControl& control) {
  // A slow integrator gets a second, longer run in which to reach the limits.
  const std::array tries{manoeuvres_at(fleet, limits, 1), manoeuvres_at(fleet, limits, 8)};
  run_counted(runs.size(), control, [&](std::size_t index) {
    ProofRun& proof = runs[index];
    for (const auto& manoeuvres : tries) {
      const Manoeuvre& manoeuvre =
          *std::ranges::find(manoeuvres, proof.scenario.name,
                             [](const Manoeuvre& each) { return each.scenario.name; });
      proof.scenario = manoeuvre.scenario;
      auto recording =
          engine.run(driven, proof.scenario, proof.configuration, {true, control.stop});
      if (!recording) return;
      proof.run = std::move(recording->run);
      assess(proof, recording->trace, manoeuvre, *driven.model);
      if (proof.holds() || !proof.run.verdict.passed) return;
    }
  });
  return runs;
}

}  // namespace trundle
