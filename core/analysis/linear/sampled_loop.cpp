#include "core/analysis/linear/sampled_loop.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/analysis/dual_start.h"
#include "core/parts/sensing/sample_moment.h"
#include "core/run/script.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

using Eigen::Index;

Stability stability_of(const std::vector<Pole>& poles) {
  constexpr double still = 1e-6;  // 1/s
  if (poles.empty() || poles[0].real() < -still) return Stability::stable;
  return poles[0].real() > still ? Stability::unstable : Stability::marginal;
}

/// Which states can be reached from those already marked, along the entries of `links` from column
/// to row.
std::vector<bool> reached(const Matrix& links, std::vector<bool> marked) {
  std::vector<std::size_t> to_follow;
  for (std::size_t i = 0; i < marked.size(); ++i) {
    if (marked[i]) to_follow.push_back(i);
  }
  for (std::size_t next = 0; next < to_follow.size(); ++next) {
    const auto column = links.col(static_cast<Index>(to_follow[next]));
    for (std::size_t row = 0; row < marked.size(); ++row) {
      if (marked[row] || column(static_cast<Index>(row)) == 0) continue;
      marked[row] = true;
      to_follow.push_back(row);
    }
  }
  return marked;
}

double own_value(const Study& study, const OperatingPoint& point, const Configuration& robot,
                 KeyRole role) {
  return with_settings(robot.robot, point.scenario.robot)[study.model->robot.index(role)];
}

}  // namespace

Timing timing_of(const Study& study, const OperatingPoint& point, const Configuration& robot) {
  return field_from<Timing>(own_value(study, point, robot, KeyRole::timing));
}

void sort_poles(std::vector<Pole>& poles) {
  std::ranges::sort(poles, std::greater{},
                    [](Pole pole) { return std::pair(pole.real(), pole.imag()); });
}

Matrix mixing(const Dynamics& dynamics) {
  Matrix mix(std::ssize(dynamics.inputs), std::ssize(dynamics.loops));
  Index column = 0;
  for (const FeedbackLoop& loop : dynamics.loops) mix.col(column++) = vector_of(loop.mix);
  return mix;
}

std::unique_ptr<DualLoop> steady_loop(const Study& study, const OperatingPoint& point,
                                      const Configuration& robot, double delay) {
  Dynamics::Overrides overrides = study.model->dynamics->steady;
  overrides.emplace_back(study.model->robot[study.model->robot.index(KeyRole::sensor_delay)].key,
                         delay);
  return start_dual_loop(study, point.scenario, robot, Dynamics::Steps::fine, overrides);
}

SampledLoop::SampledLoop(const Study& study, const OperatingPoint& point,
                         const Configuration& robot)
    : SampledLoop(study, point, robot, own_value(study, point, robot, KeyRole::sensor_delay)) {}

SampledLoop::SampledLoop(const Study& study, const OperatingPoint& point,
                         const Configuration& robot, double delay) {
  auto start = steady_loop(study, point, robot);
  period = start->script().control_period();
  const auto [periods, rest] = SplitDelay(delay, period, timing_of(study, point, robot));
  if (periods > most_delay_periods) {
    throw InputError(fmt::format("is {:g} control periods, and linear analysis takes at most {}",
                                 periods, most_delay_periods),
                     "sensor_delay", "configuration " + robot.name);
  }
  late = static_cast<Index>(periods);
  rest_of_delay = rest;
  if (rest > 0) start = steady_loop(study, point, robot, rest);

  const Matrix mix = mixing(*study.model->dynamics);
  // The mixes are at right angles to one another.
  const Matrix unmix = mix.colwise().squaredNorm().cwiseInverse().asDiagonal() * mix.transpose();
  const Index states = std::ssize(start->memory());
  const Index loops = mix.cols();
  Matrix next(states, states + 2 * loops);
  Matrix asked(loops, next.cols());
  for (Index seed = 0; seed < next.cols(); ++seed) {
    const auto loop = start->clone();
    const auto memory = loop->memory();
    const auto requests = loop->requests();
    const Index command = seed - states - loops;
    if (seed < states) memory[static_cast<std::size_t>(seed)]->slope = 1;
    loop->command();
    if (command >= 0) loop->commands()[static_cast<std::size_t>(command)]->slope = 1;
    loop->control();
    is_saturated = loop->is_saturated();
    asked.col(seed) = unmix * vector_of(slopes_of(requests));
    for (Index i = 0; i < mix.rows(); ++i)
      requests[static_cast<std::size_t>(i)]->slope =
          seed >= states && command < 0 ? mix(i, seed - states) : 0;
    loop->move();
    next.col(seed) = vector_of(slopes_of(memory));
  }
  if (!next.allFinite() || !asked.allFinite()) {
    throw InputError(
        "the equations have no finite slope here: an inertia is singular, or the step is far too "
        "long",
        {}, "configuration " + robot.name);
  }
  a = next.leftCols(states);
  b = next.middleCols(states, loops);
  b_command = next.rightCols(loops);
  c = asked.leftCols(states);
  d_command = asked.rightCols(loops);
}

Feedback::Feedback(const SampledLoop& loop, const Dynamics& dynamics)
    : period_(loop.period), late_(loop.late), rest_of_delay_(loop.rest_of_delay) {
  const Matrix links = loop.a.cwiseAbs() + Matrix(loop.b.cwiseAbs()) * Matrix(loop.c.cwiseAbs());
  std::vector<bool> speeds(static_cast<std::size_t>(links.rows()));
  std::vector<bool> driven = speeds;
  for (std::size_t i = 0; i < speeds.size(); ++i) {
    speeds[i] = i >= dynamics.first_speed() && i < dynamics.states.size();
    driven[i] = speeds[i] || !loop.b.row(static_cast<Index>(i)).isZero(0);
  }
  const auto downstream = reached(links, driven);
  const auto upstream = reached(links.transpose(), speeds);
  std::vector<Index> kept;
  for (std::size_t i = 0; i < speeds.size(); ++i) {
    if (downstream[i] && upstream[i]) kept.push_back(static_cast<Index>(i));
  }
  a_ = loop.a(kept, kept);
  b_ = loop.b(kept, Eigen::indexing::all);
  c_ = loop.c(Eigen::indexing::all, kept);
}

const std::vector<Pole>& Feedback::poles() const {
  if (!poles_) poles_ = closed_poles();
  return *poles_;
}

std::vector<Pole> Feedback::closed_poles() const {
  const Index states = a_.rows();
  const Index loops = b_.cols();
  Matrix closed = Matrix::Zero(states + late_ * loops, states + late_ * loops);
  closed.topLeftCorner(states, states) = late_ == 0 ? Matrix(a_ + Matrix(b_ * c_)) : a_;
  if (late_ > 0) {
    closed.topRightCorner(states, loops) = b_;
    closed.block(states, 0, loops, states) = c_;
    closed.block(states + loops, states, (late_ - 1) * loops, (late_ - 1) * loops).setIdentity();
  }
  constexpr double gone = 0.02;  // of a motion, left after one period
  std::vector<Pole> poles;
  for (const Complex z : eigenvalues_of(closed)) {
    if (std::abs(z) > gone) poles.push_back(std::log(z) / period_);
  }
  sort_poles(poles);
  return poles;
}

Stability Feedback::stability() const { return stability_of(poles()); }

const Transfer& Feedback::transfer() const {
  if (!transfer_) transfer_.emplace(a_, b_, c_);
  return *transfer_;
}

std::vector<double> Feedback::frequencies(std::size_t count) const {
  const double highest = std::numbers::pi / period_;
  double slowest = highest / 10;
  for (const Pole pole : poles()) slowest = std::min(slowest, std::max(std::abs(pole), 0.01));
  std::vector<double> peaks;
  for (const Complex z : transfer().poles()) {
    const Pole pole = std::log(z) / period_;
    if (std::abs(pole) > 0.01) slowest = std::min(slowest, std::abs(pole));
    if (pole.imag() > 5 * std::abs(pole.real()) && Span{0.01, 0.99 * highest}.contains(pole.imag()))
      peaks.push_back(pole.imag());
  }
  const double lowest = slowest / 50;
  std::vector<double> all(count);
  for (std::size_t i = 0; i < count; ++i)
    all[i] = lowest *
             std::pow(highest / lowest, static_cast<double>(i) / static_cast<double>(count - 1));
  for (const double peak : peaks) all.insert(all.end(), {0.997 * peak, 1.003 * peak});
  std::ranges::sort(all);
  return all;
}

Complex Feedback::gain(std::size_t loop, double frequency) const {
  return gain(loop, frequency, transfer().at(std::polar(1.0, frequency * period_)));
}

Complex Feedback::gain(std::size_t loop, double frequency, Transfer::Value open) const {
  const auto own = static_cast<Index>(loop);
  for (Index other = 0; other < open.rows(); ++other) {
    if (other == own) continue;
    const Complex through = 1.0 / (std::polar(1.0, frequency * whole_delay()) - open(other, other));
    const Transfer::Value before = open;
    for (Index i = 0; i < open.size(); ++i)
      open(i) += before(i % open.rows(), other) * through * before(other, i / open.rows());
  }
  return -open(own, own) * std::polar(1.0, frequency * rest_of_delay_);
}

std::optional<double> Feedback::delay_to_spare(std::size_t loop, double delay,
                                               double frequency) const {
  const std::array near{frequency / 1.25, std::min(frequency * 1.25, std::numbers::pi / period_)};
  const Margins found =
      find_margins([&](double w) { return gain(loop, w); }, near, delay, false, true);
  if (!found.delay || !found.delay_frequency) return std::nullopt;
  return std::remainder(*found.delay, 2 * std::numbers::pi / *found.delay_frequency);
}

std::vector<Margins> Feedback::margins(bool is_stable_undelayed) const {
  const auto grid = frequencies(80);
  std::vector<Transfer::Value> on_grid(grid.size());
  std::ranges::transform(grid, on_grid.begin(),
                         [&](double w) { return transfer().at(std::polar(1.0, w * period_)); });
  const bool is_stable = stability() == Stability::stable;

  std::vector<Margins> all(static_cast<std::size_t>(b_.cols()));
  for (std::size_t loop = 0; loop < all.size(); ++loop) {
    const auto own = [&](double frequency) {
      const auto known = std::ranges::lower_bound(grid, frequency);
      if (known == grid.end() || *known != frequency) return gain(loop, frequency);
      return gain(loop, frequency, on_grid[static_cast<std::size_t>(known - grid.begin())]);
    };
    all[loop] = find_margins(own, grid, delay(), is_stable, is_stable_undelayed);
  }
  return all;
}

}  // namespace trundle
