#include "core/analysis/fit/motion_fit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/analysis/fit/motion_problem.h"
#include "core/analysis/fit/uncertainty.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

/// Levenberg–Marquardt on the exploring engine, with each unknown measured in its own scale.
class Descent {
 public:
  using Index = Eigen::Index;

  Descent(const MotionProblem& problem, EnginePair engines, const AnalysisControl& control)
      : problem_(&problem),
        engines_(engines),
        batch_{control.jobs, control.stop},
        width_(static_cast<Index>(problem.signals().size())),
        usual_(each(&Unknown::usual)),
        scales_(each(&Unknown::scale)),
        values_(usual_),
        offset_(Vector::Zero(problem.logged().size())),
        simulated_(predict(values_)) {
    reweigh();
  }

  const Vector& values() const { return values_; }
  const Vector& scales() const { return scales_; }
  const Vector& weights() const { return weights_; }
  const Vector& simulated() const { return simulated_; }
  const Matrix& jacobian() const { return jacobian_; }
  Vector residuals() const { return weighted(problem_->logged() - simulated_); }
  Vector weighted(const Vector& difference) const {
    return problem_->compared(difference).cwiseProduct(weights_);
  }
  /// A weak pull to the robot on paper, which decides only what the log does not.
  Vector prior() const { return Vector::Constant(values_.size(), 4); }

  /// Tries values far from the present ones, one unknown at a time.
  void scan() {
    for (Index i = 0; i < values_.size(); ++i) {
      if (unknown(i).kind != Unknown::Kind::robot && unknown(i).kind != Unknown::Kind::delay)
        continue;
      for (const double step : {-0.5, -0.2, 0.2, 0.6}) {
        Vector trial = values_;
        trial[i] = usual_[i] + step * scales_[i];
        take_if_better(problem_->rounded(trial));
      }
    }
  }

  void descend() {
    double damping = 1e-4;
    for (int round = 0; round < 25; ++round) {
      if (!holds_out_ && !pinned_) reweigh();
      find_jacobian();
      const double before = cost(values_, simulated_);
      const Matrix normal = jacobian_.transpose() * jacobian_ + Matrix(prior().asDiagonal());
      const Vector pull = jacobian_.transpose() * residuals() - prior().cwiseProduct(away(values_));
      while (damping < 100 && !take_if_better(values_ + step(normal, pull, damping))) damping *= 10;
      if (before - cost(values_, simulated_) < std::max(0.05, 1e-4 * before)) return;
      damping /= 10;
    }
  }

  /// Adds to every later simulation what the confirming engine, with noisy sensors, does otherwise
  /// here. So the slopes come from the quick engine, and the answer from the trusted one.
  std::optional<FitPoint> correct(std::size_t draws) {
    const Vector whole = problem_->rounded(values_);
    std::vector<MotionProblem::Simulated> runs(draws);
    in_parallel(draws, [&](std::size_t i) {
      runs[i] = problem_->simulate(whole, {engines_.confirming, i + 1});
    });
    offset_ = -problem_->simulate(whole, {engines_.exploring}).signals;
    for (const auto& run : runs) {
      if (run.fall) return run.fall;
      offset_ += run.signals / static_cast<double>(draws);
    }
    simulated_ = predict(values_);
    return std::nullopt;
  }

  double cost() const { return cost(values_, simulated_); }
  Matrix covariance() const { return robust_covariance(jacobian_, residuals(), width_, prior()); }

  /// Moves one unknown, and fits the others to it.
  void pin(Index i, double value) {
    pinned_ = i;
    values_[i] = value;
    simulated_ = predict(values_);
    descend();
    pinned_.reset();
  }

  void hold_out() {
    holds_out_ = true;
    for (Index at = 0; const FitPoint& point : problem_->points()) {
      if (point.is_held_out) weights_.segment(at, width_).setZero();
      at += width_;
    }
  }

 private:
  const Unknown& unknown(Index i) const { return problem_->unknowns()[std::size_t(i)]; }
  Vector each(double Unknown::*field) const {
    Vector all(static_cast<Index>(problem_->unknowns().size()));
    for (Index i = 0; i < all.size(); ++i) all[i] = unknown(i).*field;
    return all;
  }
  Vector away(const Vector& values) const { return (values - usual_).cwiseQuotient(scales_); }
  double cost(const Vector& values, const Vector& simulated) const {
    return weighted(problem_->logged() - simulated).squaredNorm() +
           prior().dot(away(values).cwiseAbs2());
  }
  void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) const {
    run_parallel(count, batch_, work);
    if (batch_.stop.stop_requested()) throw Stopped();
  }

  /// A delay between two whole periods gives a blend of both.
  Vector predict(const Vector& values) const {
    Vector whole = problem_->rounded(values);
    const Vector nearest = problem_->simulate(whole, {engines_.exploring}).signals;
    Index delay = 0;
    const double share = (values - whole).cwiseAbs().maxCoeff(&delay) / problem_->period();
    if (share < 1e-6) return nearest + offset_;
    whole[delay] += std::copysign(problem_->period(), values[delay] - whole[delay]);
    return (1 - share) * nearest + share * problem_->simulate(whole, {engines_.exploring}).signals +
           offset_;
  }

  bool take_if_better(Vector trial) {
    for (Index i = 0; i < trial.size(); ++i)
      trial[i] = std::clamp(trial[i], unknown(i).valid.low, unknown(i).valid.high);
    if (!problem_->is_robot(trial)) return false;
    Vector simulated = predict(trial);
    if (cost(trial, simulated) >= cost(values_, simulated_)) return false;
    values_ = std::move(trial);
    simulated_ = std::move(simulated);
    return true;
  }

  /// An unknown that is pressed against an end of its span stays there.
  Vector step(Matrix normal, const Vector& pull, double damping) const {
    for (Index i = 0; i < pull.size(); ++i) {
      const Span valid = unknown(i).valid;
      const bool is_pressed = pull[i] < 0 ? values_[i] <= valid.low : values_[i] >= valid.high;
      normal(i, i) *= is_pressed || pinned_ == i ? 1e12 : 1 + damping;
    }
    const Vector balance = normal.diagonal().cwiseSqrt().cwiseInverse();
    const auto inverse = inverse_of(balance.asDiagonal() * normal * balance.asDiagonal());
    if (!inverse) return Vector::Zero(pull.size());
    return (*inverse * pull.cwiseProduct(balance)).cwiseProduct(balance).cwiseProduct(scales_);
  }

  /// Each signal counts in inverse proportion to its own error.
  void reweigh() {
    const auto rms = [&](const Vector& all, Index signal) {
      const auto own = all(Eigen::seq(signal, Eigen::last, width_));
      return own.norm() / std::sqrt(std::max(1.0, double((own.array() != 0).count())));
    };
    const Vector errors = problem_->compared(problem_->logged() - simulated_);
    const Vector sizes = problem_->compared(problem_->logged());
    weights_.resize(errors.size());
    for (Index i = 0; i < width_; ++i) {
      weights_(Eigen::seq(i, Eigen::last, width_))
          .setConstant(1 / std::max({rms(errors, i), 0.003 * rms(sizes, i), 2e-4}));
    }
  }

  void find_jacobian() {
    jacobian_.resize(simulated_.size(), values_.size());
    in_parallel(problem_->unknowns().size(), [&](std::size_t index) {
      const auto i = static_cast<Index>(index);
      const Unknown& own = unknown(i);
      // The controller sees time in whole periods, so a shorter reach would show no true slope.
      const bool is_time = own.kind == Unknown::Kind::delay || own.kind == Unknown::Kind::lead;
      const double reach = is_time ? problem_->period() : 0.01 * own.scale;
      const auto moved = [&](double change) {
        Vector values = problem_->rounded(values_);
        values[i] = std::clamp(values[i] + change, own.valid.low, own.valid.high);
        return problem_->is_robot(values) ? values : problem_->rounded(values_);
      };
      MotionProblem::Conditions conditions{engines_.exploring};
      if (own.kind == Unknown::Kind::start) conditions.only_log = own.log;
      const Vector low = moved(-reach);
      const Vector high = moved(reach);
      jacobian_.col(i) = weighted(problem_->simulate(high, conditions).signals -
                                  problem_->simulate(low, conditions).signals) *
                         (own.scale / std::max(high[i] - low[i], 1e-3 * reach));
    });
  }

  const MotionProblem* problem_;
  EnginePair engines_;
  BatchControl batch_;
  Index width_;
  Vector usual_, scales_, values_, offset_, simulated_, weights_;
  Matrix jacobian_;
  bool holds_out_ = false;
  std::optional<Index> pinned_;
};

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
  const Matrix plain =
      descent.jacobian().transpose() * descent.jacobian() + Matrix(descent.prior().asDiagonal());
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

/// A delay acts as the next whole period, so its interval reaches down to the one before.
void round_delay(FittedValue& delay, double period) {
  const double whole = std::round(delay.value / period);
  delay.value = whole * period;
  delay.interval = {(std::min(std::ceil(delay.interval.low / period), whole) - 1) * period,
                    std::max(std::floor(delay.interval.high / period), whole) * period};
  delay.sigma = std::max(delay.sigma, period / 2);
}

void add_estimates(const MotionProblem& problem, Descent& descent, Fit& fit) {
  const Matrix scaled = search_delay(problem, descent);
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
    if (unknown.kind == Unknown::Kind::delay) round_delay(estimate, problem.period());
    if (!estimate.is_seen) estimate.value = unknown.usual;
    estimate.interval = {std::max(estimate.interval.low, unknown.valid.low),
                         std::min(estimate.interval.high, unknown.valid.high)};
  }
}

/// The random torque that moves the robot as much as the residuals do. Products of neighbours
/// leave out the white noise of the log itself.
double equal_disturbance(const MotionProblem& problem, const Descent& descent, const Study& study,
                         const Engine& engine) {
  const auto nominal = [&](std::string_view key) {
    return study.robot[study.model->robot.index(key)];
  };
  const double probe = 0.05 * nominal("mass") * nominal("wheel_radius");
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
    if (problem.signals()[signal].accumulates && aligned_log != point.log && !std::isnan(all[at])) {
      shift = problem.logged()[at] - all[at];
      aligned_log = point.log;
    }
    values.push_back(all[at] + shift);
  }
  return values;
}

/// Names the motions that are mostly residual, unless that is only faint or white noise.
void note_unexplained(const MotionProblem& problem, const Descent& descent, Fit& fit) {
  const Vector sizes = problem.compared(problem.logged());
  const Vector errors = problem.compared(problem.logged() - descent.simulated());
  std::vector<std::string_view> names;
  for (Eigen::Index i = 0; const FitSignal& signal : fit.fitted_signals) {
    const auto own = Eigen::seq(i++, Eigen::last, std::ssize(fit.fitted_signals));
    const Vector error = errors(own);
    const double neighbours = error.head(error.size() - 1).dot(error.tail(error.size() - 1));
    const bool is_noise = std::abs(neighbours) < 0.3 * error.squaredNorm() && signal.error < 0.3;
    if (signal.role < role::left_torque && signal.error > 0.03 && !is_noise &&
        error.norm() > 0.7 * sizes(own).norm())
      names.push_back(roles.at(signal.role).name);
  }
  if (names.empty()) return;
  fit.notes.push_back(fmt::format(
      "The simulation explains little of {}, so distrust this fit. Check the units and signs, and "
      "that the study has the robot's controller. If the robot shakes, log it with gentler gains.",
      fmt::join(names, ", ")));
}

}  // namespace

void fit_motion(std::span<const Log> logs, const FitRequest& request, EnginePair engines,
                const AnalysisControl& control, Fit& fit) {
  const auto announce = [&](const char* doing, double share) {
    if (control.on_stage) control.on_stage({doing, share});
  };
  const MotionProblem problem(*fit.study, logs, request, control.stop, fit.notes);
  fit.engine = engines.confirming;
  fit.points = problem.points();
  announce("Fitting", 0);
  Descent descent(problem, engines, control);
  const Vector on_paper = descent.simulated();
  descent.scan();
  descent.descend();
  for (const std::size_t draws : {1U, 3U}) {
    announce("Refining", draws == 1 ? 0.4 : 0.6);
    if (const auto fall = descent.correct(draws)) {
      throw InputError(
          fmt::format("the best robot found falls {:.3g} s into it; check the columns' units and "
                      "signs, and that the study has the controller that the robot ran",
                      fall->time),
          {}, logs[fall->log].name);
    }
    descent.descend();
  }
  add_estimates(problem, descent, fit);
  fit.disturbance = equal_disturbance(problem, descent, *fit.study, *engines.exploring);

  announce("Testing on held-out data", 0.85);
  Descent early = descent;
  early.hold_out();
  early.descend();
  for (std::size_t i = 0; i < problem.signals().size(); ++i) {
    FitSignal signal{problem.signals()[i].role, signal_of(problem, problem.logged(), i),
                     signal_of(problem, descent.simulated(), i)};
    signal.error_on_paper = rms_error(fit.points, signal.logged, signal_of(problem, on_paper, i));
    signal.error = rms_error(fit.points, signal.logged, signal.simulated);
    signal.held_out_error =
        rms_error(fit.points, signal.logged, signal_of(problem, early.simulated(), i), true);
    fit.fitted_signals.push_back(std::move(signal));
  }
  note_unexplained(problem, descent, fit);
}

}  // namespace trundle
