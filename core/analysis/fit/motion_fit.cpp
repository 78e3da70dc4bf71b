#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/analysis/fit/coverage.h"
#include "core/analysis/fit/descent.h"
#include "core/analysis/fit/fit.h"
#include "core/analysis/fit/uncertainty.h"
#include "core/study/input_error.h"
#include "core/study/reach.h"

namespace trundle {
namespace {

/// A short delay looks at first like less mass, so slopes neither find it nor bound it. This tries
/// longer ones in turn, and gives the covariance with the bound that they show.
Matrix search_delay(const MotionProblem& problem, Descent& descent) {
  const auto& unknowns = problem.unknowns();
  const auto delay = std::ranges::find(unknowns, Unknown::Kind::delay, &Unknown::kind);
  Matrix covariance = descent.covariance();
  if (delay == unknowns.end()) return covariance;
  const Eigen::Index i = delay - unknowns.begin();
  const double sigma = std::sqrt(covariance(i, i)) * delay->scale;
  if (descent.values()[i] > sigmas_in_95 * sigma || sigma < problem.period() ||
      descent.jacobian().col(i).isZero())
    return covariance;

  // Correlated residuals make a difference in cost count for less.
  const Matrix jacobian = descent.jacobian();
  const Matrix plain = jacobian.transpose() * jacobian + Matrix(descent.prior().asDiagonal());
  const double telling =
      sigmas_in_95 * sigmas_in_95 *
      std::max(4.0, covariance(i, i) / inverse_of(plain).value_or(covariance)(i, i));
  const double stride = problem.period() * std::ceil(sigma / 5 / problem.period());
  double tried = problem.rounded(descent.values())[i];
  Descent trial = descent;
  for (int step = 0; step < 15 && trial.cost() < descent.cost() + telling; ++step) {
    tried = std::min(tried + stride, delay->valid.high);
    trial.pin(i, tried);
    if (trial.cost() < descent.cost()) descent = trial;
  }
  covariance = descent.covariance();
  const double bound = (tried - descent.values()[i]) / sigmas_in_95 / delay->scale;
  const double excess = std::max(0.0, 1 - bound * bound / covariance(i, i));
  return covariance - excess / covariance(i, i) * covariance.col(i) * covariance.row(i);
}

/// Where a delay acts as the next whole period, its interval reaches down to the one before.
void round_delay(FittedValue& delay, double period) {
  const double whole = std::round(delay.value / period);
  delay.value = whole * period;
  delay.interval = {(std::min(std::ceil(delay.interval.low / period), whole) - 1) * period,
                    std::max(std::floor(delay.interval.high / period), whole) * period};
  delay.sigma = std::max(delay.sigma, period / 2);
}

/// `scaled` is the covariance, in each unknown's scale.
void add_estimates(const MotionProblem& problem, const Descent& descent, const Matrix& scaled,
                   Fit& fit) {
  const auto& unknowns = problem.unknowns();
  for (Eigen::Index i = 0; const Unknown& unknown : unknowns) {
    if (unknown.kind == Unknown::Kind::lead) break;
    const Parameter& parameter = fit.study->model->robot[unknown.index];
    fit.estimates.push_back({parameter.key,
                             parameter.unit,
                             unknown.usual,
                             descent.values()[i],
                             0,
                             {},
                             descent.jacobian().col(i).squaredNorm() > 4 * descent.prior()[i]});
    ++i;
  }
  set_uncertainty(descent.scales().asDiagonal() * scaled * descent.scales().asDiagonal(),
                  descent.scales(), fit);
  for (std::size_t i = 0; FittedValue & estimate : fit.estimates) {
    const Unknown& unknown = unknowns[i++];
    if (unknown.kind == Unknown::Kind::delay && problem.rounds_delay())
      round_delay(estimate, problem.period());
    if (!estimate.is_seen) estimate.value = unknown.usual;
    estimate.interval = {std::max(estimate.interval.low, unknown.valid.low),
                         std::min(estimate.interval.high, unknown.valid.high)};
  }
}

/// The random torque that moves the robot as much as the residuals do. Products of neighbours
/// leave out the white noise of the log itself.
double equal_disturbance(const MotionProblem& problem, const Descent& descent, const Study& study,
                         const Engine& engine) {
  if (!study.model->robot.find(KeyRole::disturbance)) return 0;
  const auto nominal = [&](KeyRole role) { return study.robot[study.model->robot.index(role)]; };
  const double probe = 0.05 * nominal(KeyRole::mass) * nominal(KeyRole::wheel_radius);
  const Vector whole = problem.rounded(descent.values());
  const auto power = [&](const Vector& all) {
    const auto length = all.size() - static_cast<Eigen::Index>(problem.signals().size());
    return std::max(0.0, all.head(length).dot(all.tail(length)));
  };
  const double answer =
      power(descent.weighted(problem.simulate(whole, {&engine, 0, probe}).signals -
                             problem.simulate(whole, {&engine}).signals));
  return answer > 0 ? probe * std::min(std::sqrt(power(descent.residuals()) / answer), 200.0) : 0;
}

/// One signal out of all, moved to start where the log does if it accumulates.
std::vector<double> signal_of(const MotionProblem& problem, const Vector& all, std::size_t signal) {
  std::vector<double> values;
  std::optional<std::size_t> aligned_log;
  double shift = 0;
  for (const FitPoint& point : problem.points()) {
    const auto at = static_cast<Eigen::Index>(values.size() * problem.signals().size() + signal);
    if (problem.signals()[signal].accumulates && !problem.is_piecewise() &&
        aligned_log != point.log && !std::isnan(all[at])) {
      shift = problem.logged()[at] - all[at];
      aligned_log = point.log;
    }
    values.push_back(all[at] + shift);
  }
  return values;
}

/// Names the motions of which much is residual, unless that is only faint or white noise. A loop
/// that hunts leaves more, since no simulation keeps in step with it.
void note_unexplained(const MotionProblem& problem, const Descent& descent, Fit& fit) {
  const Vector sizes = problem.compared(problem.logged());
  const Vector errors = problem.compared(problem.logged() - descent.simulated());
  std::vector<std::string_view> names;
  for (Eigen::Index i = 0; const FitSignal& signal : fit.fitted_signals) {
    const auto own = Eigen::seq(i++, Eigen::indexing::last, std::ssize(fit.fitted_signals));
    const Vector error = errors(own);
    const double neighbours = error.head(error.size() - 1).dot(error.tail(error.size() - 1));
    const bool is_noise = std::abs(neighbours) < 0.3 * error.squaredNorm() && signal.error < 0.3;
    const bool is_commanded =
        !problem.is_piecewise() && (signal.role == role::speed || signal.role == role::yaw_rate ||
                                    signal.role == role::sideways_speed);
    const bool is_missed =
        error.norm() > 0.7 * sizes(own).norm() ||
        (is_commanded && !hunts(*fit.study) && neighbours > std::pow(0.15 * sizes(own).norm(), 2));
    const bool is_torque = signal.role == role::left_torque || signal.role == role::right_torque;
    if (!is_torque && signal.error > 0.03 && !is_noise && is_missed)
      names.push_back(roles.at(signal.role).name);
  }
  if (names.empty()) return;
  const bool is_controlled = fit.source == FitSource::commands;
  fit.caveats.push_back(fmt::format(
      "The simulation misses much of {}, so distrust this fit. Check the units and signs{}. If it "
      "was pushed or on a slope, name a scenario that has that.{}",
      fmt::join(names, ", "),
      is_controlled ? ", and that the log is not of another controller" : "",
      is_controlled ? " If it shakes, log it with gentler gains." : ""));
}

/// `errors`, `sigmas` and `motion` are of all the signals, as they are compared.
Forecast forecast_of(const Vector& errors, const Vector& sigmas, const Vector& motion,
                     std::size_t signal, std::size_t signals) {
  Forecast forecast;
  for (auto at = static_cast<Eigen::Index>(signal); at < errors.size();
       at += static_cast<Eigen::Index>(signals)) {
    forecast.errors.push_back(errors[at]);
    forecast.sigmas.push_back(sigmas[at]);
    forecast.motion.push_back(motion[at]);
  }
  return forecast;
}

/// `blind` has not seen the held-out points.
void add_signals(const MotionProblem& problem, const Vector& on_paper, const Descent& blind,
                 const Descent& descent, Fit& fit) {
  const Vector errors = problem.compared_or_missing(problem.logged() - blind.simulated());
  const Vector sigmas = blind.sigmas();
  const Vector motion = problem.motion();
  const std::size_t count = problem.signals().size();
  for (std::size_t i = 0; i < count; ++i) {
    FitSignal signal{problem.signals()[i].role, signal_of(problem, problem.logged(), i),
                     signal_of(problem, descent.simulated(), i)};
    signal.error_on_paper = rms_error(fit.points, signal.logged, signal_of(problem, on_paper, i));
    signal.error = rms_error(fit.points, signal.logged, signal.simulated);
    signal.held_out_error =
        rms_error(fit.points, signal.logged, signal_of(problem, blind.simulated(), i), true);
    add_envelope(fit.points, forecast_of(errors, sigmas, motion, i, count), signal);
    fit.fitted_signals.push_back(std::move(signal));
  }
}

[[noreturn]] void refuse_fall(const Fall& fall, const Fit& fit) {
  if (!fall.beyond.empty()) {
    throw InputError(
        fmt::format("{} cannot follow the best robot found beyond {:.3g} s, as {}; leave out "
                    "--engine, and check the columns' units and signs",
                    fit.engine->name(), fall.time, fall.beyond),
        {}, fit.logs[fall.log]);
  }
  throw InputError(
      fmt::format("the best robot found falls {:.3g} s into it; check the columns' units and "
                  "signs{}",
                  fall.time,
                  fit.source == FitSource::commands
                      ? ", and that the study has the controller that the robot ran"
                      : ""),
      {}, fit.logs[fall.log]);
}

void describe_replay(const MotionProblem& problem, std::span<const Log> logs, Fit& fit) {
  if (problem.is_piecewise()) {
    fit.notes.push_back(fmt::format(
        "A balancer falls without its controller, so the simulation restarts from the log about "
        "every {} s, and foretells only that far. The two wheels count as one.",
        piece_seconds));
  }
  for (const Log& log : logs) {
    const bool is_commanded = log.has(role::commanded_speed) || log.has(role::commanded_yaw_rate) ||
                              log.has(role::commanded_sideways_speed);
    if (fit.source == FitSource::commands && !is_commanded)
      fit.notes.push_back(log.name + ": it has no command, so the robot was told to stand still.");
  }
}

/// A key that only the exploring engine ignores would show no slope there.
EnginePair engines_heeding(const Study& study, const FitRequest& request, EnginePair engines) {
  const Scenario replayed;  // a log has no route, and no settings of its own
  for (const std::size_t key : request.parameters) {
    require_effect(study, engines.confirming->name(), {false, key}, {&replayed, 1});
    if (!why_ignored(study, engines.exploring->name(), {false, key}, {&replayed, 1}).empty())
      engines.exploring = engines.confirming;
  }
  return engines;
}

}  // namespace

void fit_motion(std::span<const Log> logs, const FitRequest& request, EnginePair engines,
                const AnalysisControl& control, Fit& fit) {
  const auto announce = [&](const char* doing, double share) {
    if (control.on_stage) control.on_stage({doing, share});
  };
  const MotionProblem problem(*fit.study, logs, request, fit.source, control.stop, fit.notes);
  describe_replay(problem, logs, fit);
  engines = engines_heeding(problem.study(), request, engines);
  fit.engine = engines.confirming;
  fit.points = problem.points();
  announce("Fitting", 0);
  // This one comes first, so that nothing of the held-out points can reach it.
  Descent blind(problem, engines, control, true);
  const Vector on_paper = blind.simulated();
  const bool is_final = problem.holds_out_logs();
  auto fall = is_final ? blind.settle({1, 3}) : blind.settle({1});
  Descent descent = blind;
  if (!is_final) {
    announce("Refining", 0.5);
    descent.see_all();
    fall = fall ? descent.settle({1, 3}) : descent.settle({3});
  }
  if (fall) refuse_fall(*fall, fit);
  Matrix covariance = search_delay(problem, descent);
  if (fit.source == FitSource::commands && hunts(*fit.study)) {
    announce("Rehearsing on known robots", 0.7);
    covariance += rehearsed_covariance(problem, descent.values(), *engines.exploring, control);
    fit.notes.emplace_back(
        "This loop hunts across its drive's deadband, so the intervals include the errors of fits "
        "to logs of known robots.");
  }
  add_estimates(problem, descent, covariance, fit);
  fit.disturbance = equal_disturbance(problem, descent, *fit.study, *engines.exploring);
  add_signals(problem, on_paper, blind, descent, fit);
  note_unexplained(problem, descent, fit);
}

}  // namespace trundle
