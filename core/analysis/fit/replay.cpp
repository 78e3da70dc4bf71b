#include "core/analysis/fit/replay.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr std::size_t most_points_a_log = 4000;
constexpr std::size_t fewest_rows = 24;
/// How long the motion stays in doubt after a command that came at an unknown time, s.
constexpr double doubt_seconds = 1.5;

}  // namespace

std::vector<ReplayedSignal> replayed_signals(const Model& model, std::span<const Log> logs) {
  const auto is_logged = [&](std::size_t which) {
    return std::ranges::any_of(logs, [&](const Log& log) { return log.has(which); });
  };
  std::vector<ReplayedSignal> signals;
  for (std::size_t which = role::speed; which <= role::right_torque; ++which) {
    const bool is_place = which == role::x || which == role::y;
    const bool is_pitch = which == role::pitch || which == role::pitch_rate;
    if (!is_logged(which) || (is_place && is_logged(role::speed)) ||
        (which == role::yaw && is_logged(role::yaw_rate)) || (is_pitch && !model.balances()))
      continue;
    const Role& own = roles.at(which);
    const auto channel = std::ranges::find(
        model.channels, std::string(own.name).append(column_suffix(own.unit.dimension)));
    if (channel == model.channels.end()) continue;
    signals.push_back({which, static_cast<std::size_t>(channel - model.channels.begin()),
                       which >= role::x && which <= role::right_wheel_angle});
  }
  return signals;
}

bool Replay::counts(std::size_t row, const ReplayedSignal& signal) const {
  return !is_in_doubt_[row] && log_->has(signal.role) && !std::isnan((*log_)[signal.role][row]);
}

std::vector<double> Replay::means(auto reach, auto value) const {
  const std::size_t width = signals_.size();
  std::vector<double> sums(times_.size() * width);
  std::vector<double> rows(sums.size());
  for (std::size_t point = 0, row = 0; point < times_.size(); ++point) {
    for (; row < (point + 1) * rows_a_point_; ++row) {
      reach(row);
      for (std::size_t i = 0; i < width; ++i) {
        if (!counts(row, signals_[i])) continue;
        sums[point * width + i] += value(row, signals_[i]);
        ++rows[point * width + i];
      }
    }
  }
  for (std::size_t i = 0; i < sums.size(); ++i)
    sums[i] = rows[i] > 0 ? sums[i] / rows[i] : std::numeric_limits<double>::quiet_NaN();
  return sums;
}

Replay::Replay(const Log& log, std::vector<ReplayedSignal> signals, std::vector<std::string>& notes)
    : log_(&log),
      signals_(std::move(signals)),
      rows_(static_cast<std::size_t>(std::ranges::upper_bound(log[role::time], longest_run) -
                                     log[role::time].begin())),
      rows_a_point_(1 + rows_ / (most_points_a_log + 2)),
      is_in_doubt_(rows_) {
  if (rows_ < fewest_rows)
    throw InputError("has under 24 rows in its first 600 s, too few to fit to", {}, log.name);
  if (rows_ < log.rows())
    notes.push_back(fmt::format("{}: only its first {} s are used.", log.name, longest_run));
  const auto& time = log[role::time];
  for (std::size_t end = rows_a_point_; end <= rows_; end += rows_a_point_)
    times_.push_back((time[end - rows_a_point_] + time[end - 1]) / 2);
  take_orders();
  mark_gaps(notes);
  logged_ =
      means([](std::size_t /*row*/) {},
            [&](std::size_t row, const ReplayedSignal& signal) { return log[signal.role][row]; });
}

/// A new command is taken to have come midway between its row and the one before.
void Replay::take_orders() {
  const auto& time = (*log_)[role::time];
  const auto given = [&](std::size_t which, std::size_t row, double last) {
    return log_->has(which) && !std::isnan((*log_)[which][row]) ? (*log_)[which][row] : last;
  };
  orders_.push_back(
      {-longest_run, given(role::commanded_speed, 0, 0), given(role::commanded_yaw_rate, 0, 0)});
  for (std::size_t row = 1; row < rows_; ++row) {
    const Order last = orders_.back();
    const Order now{(time[row - 1] + time[row]) / 2, given(role::commanded_speed, row, last.speed),
                    given(role::commanded_yaw_rate, row, last.turn_rate)};
    if (now.speed != last.speed || now.turn_rate != last.turn_rate) orders_.push_back(now);
  }
}

void Replay::mark_gaps(std::vector<std::string>& notes) {
  const auto& time = (*log_)[role::time];
  const double gap = std::max(5 * usual_step(time), 0.1);
  double doubt_ends = 0;
  std::size_t gaps = 0;
  for (std::size_t row = 1; row < rows_; ++row) {
    if (time[row] - time[row - 1] > gap &&
        std::ranges::binary_search(orders_, (time[row - 1] + time[row]) / 2, {}, &Order::from)) {
      doubt_ends = time[row] + doubt_seconds;
      ++gaps;
    }
    is_in_doubt_[row] = time[row] < doubt_ends;
  }
  if (gaps == 0) return;
  notes.push_back(fmt::format(
      "{}: the command changes during {} of its gaps; the {} s after each are left out.",
      log_->name, gaps, doubt_seconds));
}

double Replay::starting(std::size_t which) const {
  std::vector<double> values;
  for (std::size_t row = 0; log_->has(which) && row < rows_ && values.size() < 200; ++row) {
    if (!std::isnan((*log_)[which][row])) values.push_back((*log_)[which][row]);
  }
  return !values.empty() && std::abs(values[0]) > 4 * usual_step(values) ? values[0] : 0;
}

Replay::Order Replay::order_during(double from, double to, std::size_t& next) const {
  Order mean;
  for (double at = from; at < to;) {
    while (next < orders_.size() && orders_[next].from <= at) ++next;
    const double until = next < orders_.size() ? std::min(orders_[next].from, to) : to;
    mean.speed += orders_[next - 1].speed * (until - at) / (to - from);
    mean.turn_rate += orders_[next - 1].turn_rate * (until - at) / (to - from);
    at = until;
  }
  return mean;
}

Replay::Result Replay::run(const Engine& engine, const Study& study, const Scenario& scenario,
                           const Configuration& robot, double lead,
                           const std::stop_token& stop) const {
  const auto simulation = engine.start(study, scenario, robot);
  const double period = 1 / study.robot[study.model->robot.index(KeyRole::control_rate)];
  const double step = simulation->time_step();
  const std::int64_t steps_a_period = std::max(1LL, std::llround(period / step));
  std::int64_t steps = 0;
  std::size_t next_order = 1;
  const auto advance_to = [&](std::int64_t last) {
    while (steps < last && !simulation->finished()) {
      if (steps % steps_a_period == 0) {
        const double from = static_cast<double>(steps) * step + lead;
        const Order order = order_during(from, from + period, next_order);
        simulation->steer(order.speed, order.turn_rate, 0);
      }
      const std::int64_t taken = std::min(last - steps, steps_a_period - steps % steps_a_period);
      simulation->advance(taken);
      steps += taken;
    }
  };

  // A row's time falls between two physics steps.
  std::vector<double> before(study.model->channels.size());
  std::vector<double> after(before.size());
  simulation->sample(after);
  double share = 0;
  const auto reach = [&](std::size_t row) {
    if (row % 256 == 0 && stop.stop_requested()) throw Stopped();
    const double place = (*log_)[role::time][row] / step;
    const auto last = static_cast<std::int64_t>(std::ceil(place - 1e-6));
    share = place - static_cast<double>(last - 1);
    if (last == steps && last > 0) return;
    advance_to(last - 1);
    simulation->sample(before);
    advance_to(last);
    simulation->sample(after);
  };
  Result result{means(reach, [&](std::size_t /*row*/, const ReplayedSignal& signal) {
    const double value = std::lerp(before[signal.channel], after[signal.channel], share);
    return std::isfinite(value) ? std::clamp(value, -1e9, 1e9) : 1e9;
  })};
  if (!simulation->finished()) return result;
  result.fell_at = simulation->time();
  result.beyond = simulation->outcome().beyond;
  return result;
}

}  // namespace trundle
