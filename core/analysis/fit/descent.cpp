#include "core/analysis/fit/descent.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/analysis/fit/least_squares.h"
#include "core/analysis/fit/uncertainty.h"
#include "core/math/statistics.h"

namespace trundle {

Descent::Descent(const MotionProblem& problem, EnginePair engines, const AnalysisControl& control,
                 bool holds_out)
    : problem_(&problem),
      engines_(engines),
      batch_{control.jobs, control.stop},
      width_(static_cast<Index>(problem.signals().size())),
      usual_(each(&Unknown::usual)),
      scales_(each(&Unknown::scale)),
      values_(usual_),
      offset_(Vector::Zero(problem.logged().size())),
      simulated_(predict(values_)),
      holds_out_(holds_out) {
  reweigh();
}

std::optional<Fall> Descent::settle(std::initializer_list<std::size_t> draws) {
  scan();
  descend();
  for (const std::size_t count : draws) {
    if (const auto fall = correct(count)) return fall;
    descend();
  }
  return std::nullopt;
}

void Descent::scan() {
  for (Index i = 0; i < values_.size(); ++i) {
    if (unknown(i).kind != Unknown::Kind::robot && unknown(i).kind != Unknown::Kind::delay)
      continue;
    for (const double step : {-0.5, -0.2, 0.2, 0.6}) {
      Vector trial = values_;
      trial[i] = usual_[i] + step * scales_[i];
      try_values(problem_->rounded(trial));
    }
  }
}

/// The weights follow the errors, so it fits again for as long as a fit moves them.
void Descent::descend() {
  const bool is_reweighed = !pinned_;
  if (is_reweighed) reweigh();
  for (int round = 0; round < 8; ++round) {
    // Each better trial is kept on the way, with its simulation.
    minimise({.rows = simulated_.size() + values_.size(),
              .residuals = [this](const Vector& x) { return try_values(x); },
              .jacobian = [this](const Vector& /*x*/) { return slopes(); },
              .tolerance = std::max(0.05 / std::max(cost(), 1.0), 1e-4),
              .most_evaluations = 12},
             values_);
    if (!is_reweighed) return;
    const Vector earlier = weights_;
    reweigh();
    // With a weight for each stage of each piece, some always move.
    if (problem_->is_piecewise() && (weights_ - earlier).norm() < 0.1 * earlier.norm()) return;
    if (((weights_ - earlier).array().abs() <= 0.02 * earlier.array()).all()) return;
  }
}

std::optional<Fall> Descent::correct(std::size_t draws) {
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

Matrix Descent::covariance() const {
  std::vector<Index> seen;
  for (Index i = 0; i < weights_.size(); ++i) {
    if (weights_[i] > 0) seen.push_back(i);
  }
  return robust_covariance(jacobian()(seen, Eigen::indexing::all), residuals()(seen), width_,
                           prior());
}

Vector Descent::sigmas() const {
  const Matrix half = sensitivity_ * covariance();
  return half.cwiseProduct(sensitivity_).rowwise().sum().cwiseMax(0).cwiseSqrt();
}

void Descent::pin(Index i, double value) {
  pinned_ = i;
  values_[i] = value;
  simulated_ = predict(values_);
  descend();
  pinned_.reset();
}

void Descent::see_all() {
  holds_out_ = false;
  reweigh();
}

Vector Descent::each(double Unknown::*field) const {
  Vector all(static_cast<Index>(problem_->unknowns().size()));
  for (Index i = 0; i < all.size(); ++i) all[i] = unknown(i).*field;
  return all;
}

Vector Descent::away(const Vector& values) const {
  return (values - usual_).cwiseQuotient(scales_);
}

Vector Descent::misfit(const Vector& values, const Vector& simulated) const {
  Vector all(simulated.size() + values.size());
  all << weighted(simulated - problem_->logged()), prior().cwiseSqrt().cwiseProduct(away(values));
  return all;
}

void Descent::in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) const {
  run_parallel(count, batch_, work);
  if (batch_.stop.stop_requested()) throw Stopped();
}

/// Where delays are rounded, one between two whole periods gives a blend of both.
Vector Descent::predict(const Vector& values) const {
  Vector whole = problem_->rounded(values);
  const Vector nearest = problem_->simulate(whole, {engines_.exploring}).signals;
  Index delay = 0;
  const double share = (values - whole).cwiseAbs().maxCoeff(&delay) / problem_->period();
  if (share < 1e-6) return nearest + offset_;
  whole[delay] += std::copysign(problem_->period(), values[delay] - whole[delay]);
  return (1 - share) * nearest + share * problem_->simulate(whole, {engines_.exploring}).signals +
         offset_;
}

Vector Descent::try_values(Vector trial) {
  for (Index i = 0; i < trial.size(); ++i)
    trial[i] = std::clamp(trial[i], unknown(i).valid.low, unknown(i).valid.high);
  Vector present = misfit(values_, simulated_);
  if (trial == values_) return present;
  if (!problem_->is_robot(trial)) return 100 * present;  // so that it steps back
  Vector simulated = predict(trial);
  Vector found = misfit(trial, simulated);
  if (found.squaredNorm() < present.squaredNorm()) {
    values_ = std::move(trial);
    simulated_ = std::move(simulated);
  }
  return found;
}

/// MINPACK has no bounds, so an unknown that is pinned, or pressed against an end of its span, is
/// given no slope.
Matrix Descent::slopes() {
  find_jacobian();
  const Vector present = misfit(values_, simulated_);
  Matrix all(present.size(), values_.size());
  all << jacobian(), Matrix(prior().cwiseSqrt().asDiagonal());
  for (Index i = 0; i < values_.size(); ++i) {
    const Span valid = unknown(i).valid;
    const bool is_pressed =
        all.col(i).dot(present) > 0 ? values_[i] <= valid.low : values_[i] >= valid.high;
    all.col(i) *= is_pressed || pinned_ == i ? 0 : 1 / scales_[i];
  }
  return all;
}

/// Each signal counts in inverse proportion to its own error at that stage.
void Descent::reweigh() {
  const Vector errors = problem_->compared(problem_->logged() - simulated_);
  const Vector sizes = problem_->motion().unaryExpr([](double x) { return std::isnan(x) ? 0 : x; });
  std::array<std::vector<Index>, fit_stages> places;  // of the first signal
  for (Index at = 0; const FitPoint& point : problem_->points()) {
    if (!holds_out_ || !point.is_held_out) places.at(point.stage).push_back(at);
    at += width_;
  }
  weights_ = Vector::Zero(errors.size());
  for (std::vector<Index>& own : places) {
    const auto rms = [&](const Vector& all) {
      const Vector values = all(own);
      return values.norm() / std::sqrt(std::max(1.0, double((values.array() != 0).count())));
    };
    for (Index signal = 0; signal < width_; ++signal) {
      const double weight = 1 / std::max({rms(errors), 0.003 * rms(sizes), 2e-4});
      for (Index& at : own) weights_[at++] = weight;
    }
  }
  if (problem_->is_piecewise()) discount_upsets(errors);
}

/// A piece in which the robot was pushed or held is far out whatever its values are, and would
/// outweigh all the others. So each counts as under a Cauchy loss.
void Descent::discount_upsets(const Vector& errors) {
  const auto& points = problem_->points();
  std::vector<Index> ends;
  for (std::size_t i = 1; i <= points.size(); ++i) {
    if (i == points.size() || points[i].stage < points[i - 1].stage)
      ends.push_back(static_cast<Index>(i) * width_);
  }
  const Vector squares = errors.cwiseProduct(weights_).cwiseAbs2();
  std::vector<double> seen;
  for (Index from = 0; const Index end : ends) {
    if (const double mean = squares.segment(from, end - from).mean(); mean > 0)
      seen.push_back(mean);
    from = end;
  }
  if (seen.empty()) return;
  const double far = 9 * quantile(seen, 0.5);
  for (Index from = 0; const Index end : ends) {
    weights_.segment(from, end - from) /=
        std::sqrt(1 + squares.segment(from, end - from).mean() / far);
    from = end;
  }
}

void Descent::find_jacobian() {
  sensitivity_.resize(simulated_.size(), values_.size());
  in_parallel(problem_->unknowns().size(), [&](std::size_t index) {
    const auto i = static_cast<Index>(index);
    const Unknown& own = unknown(i);
    // The controller sees time in whole periods, so a shorter reach would show no true slope.
    const bool is_time = own.kind == Unknown::Kind::delay || own.kind == Unknown::Kind::lead;
    double reach = is_time ? problem_->period() : 0.01 * own.scale;
    if (own.kind == Unknown::Kind::delay && !problem_->rounds_delay()) reach /= 4;
    const auto moved = [&](double change) {
      Vector values = problem_->rounded(values_);
      values[i] = std::clamp(values[i] + change, own.valid.low, own.valid.high);
      return problem_->is_robot(values) ? values : problem_->rounded(values_);
    };
    MotionProblem::Conditions conditions{engines_.exploring};
    if (own.kind == Unknown::Kind::start) conditions.only_log = own.log;
    const Vector low = moved(-reach);
    const Vector high = moved(reach);
    sensitivity_.col(i) = problem_->compared(problem_->simulate(high, conditions).signals -
                                             problem_->simulate(low, conditions).signals) *
                          (own.scale / std::max(high[i] - low[i], 1e-3 * reach));
  });
}

}  // namespace trundle
