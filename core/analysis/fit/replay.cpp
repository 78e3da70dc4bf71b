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

/// A role of one side stands for all of that side's driven wheels.
std::vector<std::size_t> channels_for(const Model& model, const Role& own) {
  std::string name = std::string(own.name).append(column_suffix(own.unit.dimension));
  std::vector<std::string> names;
  const bool is_left = name.starts_with("left_");
  const bool has_side = is_left || name.starts_with("right_");
  if (has_side) name.erase(0, name.find('_') + 1);
  if (has_side || name.starts_with("wheel_")) {
    for (const DrivenWheels::Wheel& wheel : model.get<DrivenWheels>().wheels) {
      if (!has_side || is_left == (wheel.side == 0)) names.push_back(wheel.name + '_' + name);
    }
  } else {
    names.push_back(name);
  }
  std::vector<std::size_t> channels;
  for (std::size_t i = 0; i < model.channels.size(); ++i) {
    if (std::ranges::count(names, model.channels[i]) > 0) channels.push_back(i);
  }
  return channels;
}

bool is_worth_comparing(const Model& model, const LoggedRoles& logged, std::size_t which) {
  switch (which) {
    case role::x:
    case role::y:
      return !logged[role::speed];
    case role::yaw:
      return !logged[role::yaw_rate];
    case role::pitch:
    case role::pitch_rate:
      return model.balances();
    case role::sideways_speed:
      return model.moves_sideways();
    case role::wheel_speed:
    case role::left_wheel_speed:
    case role::right_wheel_speed:
      return !logged[role::speed] && !logged[role::left_wheel_angle];
    default:
      return which >= role::speed && which <= role::right_torque;
  }
}

class WholeReplay final : public Replay {
 public:
  WholeReplay(const Study& study, const Log& log, FitSource source,
              std::vector<ReplayedSignal> signals, std::vector<std::string>& notes)
      : log_(&log),
        signals_(std::move(signals)),
        rows_(rows_to_fit(log, notes)),
        rows_a_point_(1 + rows_ / (most_points_a_log + 2)),
        orders_(study, log, rows_, source),
        is_in_doubt_(rows_) {
    const auto& time = log[role::time];
    for (std::size_t end = rows_a_point_; end <= rows_; end += rows_a_point_)
      points_.push_back({0, (time[end - rows_a_point_] + time[end - 1]) / 2});
    const double held_from = (1 - held_out_share) * points_.back().time;
    for (FitPoint& point : points_) point.is_held_out = point.time > held_from;
    mark_gaps(notes);
    logged_ =
        means([](std::size_t /*row*/) {},
              [&](std::size_t row, const ReplayedSignal& signal) { return log[signal.role][row]; });
    last_seen_.resize(logged_.size());
  }

  Result run(Playback::Setup setup, const std::stop_token& stop) const override {
    Playback playback(setup, orders_, 0);
    const auto reach = [&](std::size_t row) {
      if (row % 256 == 0 && stop.stop_requested()) throw Stopped();
      playback.reach((*log_)[role::time][row]);
    };
    Result result{means(reach, [&](std::size_t /*row*/, const ReplayedSignal& signal) {
      return playback.value(signal.channels);
    })};
    if (!playback.simulation().finished()) return result;
    result.fell_at = playback.simulation().time();
    result.beyond = playback.simulation().outcome().beyond;
    return result;
  }

 private:
  bool counts(std::size_t row, const ReplayedSignal& signal) const {
    return !is_in_doubt_[row] && log_->has(signal.role) && !std::isnan((*log_)[signal.role][row]);
  }

  /// Means of `value(row, signal)`, with `reach(row)` called first for each row in turn.
  template <class Reach, class Value>
  std::vector<double> means(Reach reach, Value value) const {
    const std::size_t width = signals_.size();
    std::vector<double> sums(points_.size() * width);
    std::vector<double> rows(sums.size());
    for (std::size_t point = 0, row = 0; point < points_.size(); ++point) {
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

  void mark_gaps(std::vector<std::string>& notes) {
    const auto& time = (*log_)[role::time];
    const double gap = std::max(5 * usual_step(time), 0.1);
    double doubt_ends = 0;
    std::size_t gaps = 0;
    for (std::size_t row = 1; row < rows_; ++row) {
      if (time[row] - time[row - 1] > gap && orders_.changes_within(time[row - 1], time[row])) {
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

  const Log* log_;
  std::vector<ReplayedSignal> signals_;
  std::size_t rows_;
  std::size_t rows_a_point_;
  Orders orders_;
  std::vector<bool> is_in_doubt_;
};

}  // namespace

std::vector<ReplayedSignal> replayed_signals(const Model& model, const LoggedRoles& logged) {
  std::vector<ReplayedSignal> signals;
  for (std::size_t which = 0; which < role::count; ++which) {
    if (!logged[which] || !is_worth_comparing(model, logged, which)) continue;
    std::vector<std::size_t> channels = channels_for(model, roles.at(which));
    if (channels.empty()) continue;
    signals.push_back(
        {which, std::move(channels), which >= role::x && which <= role::right_wheel_angle});
  }
  return signals;
}

std::size_t rows_to_fit(const Log& log, std::vector<std::string>& notes) {
  const auto rows = static_cast<std::size_t>(
      std::ranges::upper_bound(log[role::time], longest_run) - log[role::time].begin());
  if (rows < fewest_rows)
    throw InputError("has under 24 rows in its first 600 s, too few to fit to", {}, log.name);
  if (rows < log.rows())
    notes.push_back(fmt::format("{}: only its first {} s are used.", log.name, longest_run));
  return rows;
}

std::unique_ptr<Replay> whole_replay(const Study& study, const Log& log, FitSource source,
                                     std::vector<ReplayedSignal> signals,
                                     std::vector<std::string>& notes) {
  return std::make_unique<WholeReplay>(study, log, source, std::move(signals), notes);
}

}  // namespace trundle
