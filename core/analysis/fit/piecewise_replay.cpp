#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "core/analysis/fit/replay.h"
#include "core/math/matrices.h"
#include "core/math/statistics.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr double lead_in_seconds = 0.06;
constexpr std::size_t most_pieces_a_log = 200;
constexpr std::size_t fewest_pieces = 8;
constexpr double fallen_pitch = 30 * degree;

/// The other side's role, or the same one.
std::size_t twin_of(std::size_t which) {
  return which == role::left_wheel_angle || which == role::left_wheel_speed ? which + 1 : which;
}

/// One signal's samples, without the empty cells.
struct Series {
  std::vector<double> times, values;

  Series(const Log& log, std::size_t rows, std::size_t which) {
    const std::size_t twin = log.has(twin_of(which)) ? twin_of(which) : which;
    for (std::size_t row = 0; log.has(which) && row < rows; ++row) {
      const double value = (log[which][row] + log[twin][row]) / 2;
      if (std::isnan(value)) continue;
      times.push_back(log[role::time][row]);
      values.push_back(value);
    }
  }

  /// The first sample after that time.
  std::size_t after(double time) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(times, time + 1e-9) - times.begin());
  }

  /// Its white noise, from third differences, in which smooth motion hardly shows.
  double noise() const {
    double sum = 0;
    for (std::size_t i = 3; i < values.size(); ++i)
      sum += std::pow(values[i] - 3 * values[i - 1] + 3 * values[i - 2] - values[i - 3], 2);
    return std::max(std::sqrt(sum / 20 / static_cast<double>(values.size() + 1)), 1e-5);
  }
};

/// One logged value.
struct PieceSample {
  double time = 0;
  std::size_t signal = 0;
  double value = 0;
  std::size_t place = 0;  ///< among the replay's values, if it is compared
};

/// Pitch, pitch rate and speed.
using PieceStart = std::array<double, 3>;

struct Piece {
  double from = 0;
  PieceStart guess{};
  std::vector<PieceSample> lead_in{};  ///< each in order of time
  std::vector<PieceSample> foretold{};
};

class PiecewiseReplay final : public Replay {
 public:
  PiecewiseReplay(const Study& opened, const Log& log, std::vector<ReplayedSignal> signals,
                  std::vector<std::string>& notes)
      : signals_(std::move(signals)),
        rows_(rows_to_fit(log, notes)),
        orders_(opened, log, rows_, FitSource::efforts),
        radius_(opened.robot[opened.model->robot.index(KeyRole::wheel_radius)]),
        starts_{opened.model->start.index(KeyRole::pitch),
                opened.model->start.index(roles[role::pitch_rate].name),
                opened.model->start.index(KeyRole::speed)} {
    for (const ReplayedSignal& signal : signals_) {
      if (signal.role == role::pitch) pitch_ = series_.size();
      noise_.push_back(series_.emplace_back(log, rows_, signal.role).noise());
    }
    row_ = usual_step(series_[pitch_].times);
    if (row_ <= 0 || row_ > 0.07)
      throw InputError("needs its pitch at least 15 times a second to be fitted from efforts", {},
                       log.name);
    lead_in_ = std::max(std::round(lead_in_seconds / row_), 3.0) * row_;
    length_ = std::max(std::round(piece_seconds / row_), 4.0) * row_;
    const std::vector<double> restarts = usable_restarts(log.name, notes);
    const std::size_t stride = 1 + (restarts.size() - 1) / most_pieces_a_log;
    if (stride > 1) notes.push_back(fmt::format("{}: one piece in {} is used.", log.name, stride));
    const double held_from = (1 - held_out_share) * static_cast<double>(restarts.size());
    for (std::size_t i = 0; i < restarts.size(); i += stride)
      add_piece(restarts[i], static_cast<double>(i) >= held_from);
  }

  Result run(Playback::Setup setup, const std::stop_token& stop) const override {
    Result result{std::vector(logged_.size(), std::numeric_limits<double>::quiet_NaN())};
    const std::string name = setup.robot.name;
    for (const Piece& piece : pieces_) {
      if (stop.stop_requested()) throw Stopped();
      setup.robot.name = fmt::format("{} at {}", name, piece.from);  // for a disturbance of its own
      Playback playback = started(setup, piece, best_start(setup, piece));
      const Vector offsets = offsets_of(piece, misses(playback, piece));
      for (const PieceSample& sample : piece.foretold) {
        playback.reach(sample.time);
        result.values[sample.place] = playback.value(signals_[sample.signal].channels) +
                                      offsets[static_cast<Eigen::Index>(sample.signal)];
      }
    }
    return result;
  }

 private:
  /// The ends of the lead-ins of the pieces in which it stands under power, with no gap in the log.
  std::vector<double> usable_restarts(const std::string& name,
                                      std::vector<std::string>& notes) const {
    const Series& pitch = series_[pitch_];
    std::vector<double> restarts;
    std::size_t left_out = 0;
    const double first = pitch.times.front() + lead_in_;
    const auto count = std::lround(std::floor((pitch.times.back() - first) / length_ + 1e-6));
    for (long i = 0; i < count; ++i) {
      const double at = first + static_cast<double>(i) * length_;
      const std::size_t from = pitch.after(at - lead_in_ - row_ / 2);
      const std::span own = std::span(pitch.values).subspan(from, pitch.after(at + length_) - from);
      const auto effort = orders_.mean(at - lead_in_, at + length_);
      const bool is_usable =
          static_cast<double>(own.size()) > 0.7 * (lead_in_ + length_) / row_ &&
          pitch.after(at) >= from + 3 &&
          std::ranges::all_of(own, [](double angle) { return std::abs(angle) < fallen_pitch; }) &&
          (effort[Orders::left_effort] != 0 || effort[Orders::right_effort] != 0);
      if (is_usable) restarts.push_back(at);
      left_out += is_usable ? 0 : 1;
    }
    if (restarts.size() < fewest_pieces) {
      std::vector<double> angles = pitch.values;
      throw InputError(
          fmt::format("shows the robot upright and under power for under {:.2g} s, and its usual "
                      "pitch is {}; check that column's unit, and that upright is zero",
                      fewest_pieces * length_,
                      format_quantity(quantile(angles, 0.5), unit::deg, 3)),
          {}, name);
    }
    if (left_out > 0) {
      notes.push_back(fmt::format(
          "{}: {:.3g} s are left out, in which the robot is down, its motors are off or rows are "
          "missing.",
          name, static_cast<double>(left_out) * length_));
    }
    return restarts;
  }

  void add_piece(double restart, bool is_held_out) {
    Piece& piece = pieces_.emplace_back();
    piece.from = series_[pitch_].times[series_[pitch_].after(restart - lead_in_ - row_ / 2)];
    // Many rows are thinned, so that each stage has a point or two.
    const std::size_t stride = 1 + static_cast<std::size_t>(length_ / row_) / (3 * fit_stages);
    std::vector<double> last(signals_.size(), std::numeric_limits<double>::quiet_NaN());
    for (std::size_t signal = 0; signal < series_.size(); ++signal) {
      const Series& own = series_[signal];
      const std::size_t next = own.after(restart);
      for (std::size_t i = own.after(piece.from - 1e-6); i < next; ++i)
        piece.lead_in.push_back({own.times[i], signal, last[signal] = own.values[i]});
      if (std::isnan(last[signal])) continue;
      for (std::size_t i = next + stride - 1; i < own.after(restart + length_); i += stride)
        piece.foretold.push_back({own.times[i], signal, own.values[i]});
    }
    for (auto* samples : {&piece.lead_in, &piece.foretold})
      std::ranges::stable_sort(*samples, {}, &PieceSample::time);
    for (PieceSample& sample : piece.foretold) {
      if (points_.empty() || points_.back().time != sample.time) {
        const double age = (sample.time - restart) / length_ - 1e-6;
        points_.push_back({0, sample.time, is_held_out,
                           std::min(static_cast<std::size_t>(age * fit_stages), fit_stages - 1)});
        logged_.resize(logged_.size() + last.size(), std::numeric_limits<double>::quiet_NaN());
        last_seen_.insert(last_seen_.end(), last.begin(), last.end());
      }
      sample.place = logged_.size() - last.size() + sample.signal;
      logged_[sample.place] = sample.value;
    }
    piece.guess = guess_at(piece.from, restart);
  }

  /// From the first rows of a lead-in.
  PieceStart guess_at(double from, double until) const {
    PieceStart guess{};
    double rolling = 0;  // rad/s, of the wheels against the body
    for (std::size_t signal = 0; signal < series_.size(); ++signal) {
      const Series& own = series_[signal];
      const std::size_t first = own.after(from - 1e-6);
      const std::size_t last = std::min(own.after(from + (until - from) / 2), own.times.size());
      if (last < first + 2 || own.times[last - 1] == own.times[first]) continue;
      const double value = own.values[first];
      const double rate = (own.values[last - 1] - value) / (own.times[last - 1] - own.times[first]);
      const std::size_t which = signals_[signal].role;
      if (which == role::pitch) guess = {value, rate, guess[2]};
      if (which == role::pitch_rate) guess[1] = value;
      if (which == role::speed || which == role::x) guess[2] = which == role::x ? rate : value;
      if (which >= role::left_wheel_angle) rolling = signals_[signal].accumulates ? rate : value;
    }
    if (guess[2] == 0) guess[2] = radius_ * (rolling + guess[1]);
    return guess;
  }

  Playback started(Playback::Setup& setup, const Piece& piece, const PieceStart& start) const {
    for (std::size_t i = 0; i < start.size(); ++i)
      setup.scenario.start[starts_.at(i)] = start.at(i);
    return {setup, orders_, piece.from};
  }

  /// The log less the simulation, through the lead-in.
  Vector misses(Playback& playback, const Piece& piece) const {
    Vector all(static_cast<Eigen::Index>(piece.lead_in.size()));
    for (Eigen::Index i = 0; const PieceSample& sample : piece.lead_in) {
      playback.reach(sample.time);
      all[i++] = sample.value - playback.value(signals_[sample.signal].channels);
    }
    return all;
  }

  /// By signal: the mean miss of one that accumulates, or zero.
  Vector offsets_of(const Piece& piece, const Vector& missed) const {
    Vector sums = Vector::Zero(static_cast<Eigen::Index>(signals_.size()));
    Vector counts = sums;
    for (Eigen::Index i = 0; const PieceSample& sample : piece.lead_in) {
      const auto signal = static_cast<Eigen::Index>(sample.signal);
      if (signals_[sample.signal].accumulates) sums[signal] += missed[i];
      ++counts[signal];
      ++i;
    }
    return sums.cwiseQuotient(counts.cwiseMax(1));
  }

  /// One Gauss–Newton step from the guess, on the lead-in alone.
  PieceStart best_start(Playback::Setup& setup, const Piece& piece) const {
    constexpr PieceStart doubt{0.1, 2, 0.3};
    constexpr double nudge = 0.03;  // of that
    const auto weighted = [&](const PieceStart& start) {
      Playback playback = started(setup, piece, start);
      Vector missed = misses(playback, piece);
      const Vector offsets = offsets_of(piece, missed);
      for (Eigen::Index i = 0; const PieceSample& sample : piece.lead_in) {
        missed[i] -= offsets[static_cast<Eigen::Index>(sample.signal)];
        missed[i++] /= noise_[sample.signal];
      }
      return missed;
    };
    const Vector now = weighted(piece.guess);
    Matrix slopes(now.size(), 3);
    for (std::size_t i = 0; i < 3; ++i) {
      PieceStart moved = piece.guess;
      moved.at(i) += nudge * doubt.at(i);
      slopes.col(static_cast<Eigen::Index>(i)) = (now - weighted(moved)) / nudge;
    }
    const Matrix normal = slopes.transpose() * slopes + Matrix::Identity(3, 3);
    const Vector step =
        inverse_of(normal).value_or(Matrix::Zero(3, 3)) * (slopes.transpose() * now);
    PieceStart best = piece.guess;
    for (std::size_t i = 0; i < 3; ++i)
      best.at(i) += doubt.at(i) * std::clamp(step[static_cast<Eigen::Index>(i)], -3.0, 3.0);
    return best;
  }

  std::vector<ReplayedSignal> signals_;
  std::size_t rows_;
  Orders orders_;
  double radius_;
  std::array<std::size_t, 3> starts_;  // where a PieceStart goes in a scenario's
  std::vector<Series> series_;         // by signal, as is the noise
  std::vector<double> noise_;
  std::size_t pitch_ = 0;                      // among the signals
  double row_ = 0, lead_in_ = 0, length_ = 0;  // s
  std::vector<Piece> pieces_;
};

}  // namespace

std::vector<ReplayedSignal> piecewise_signals(const Model& model, LoggedRoles logged) {
  if (logged[role::yaw] || logged[role::y] || logged[role::left_wheel_angle]) logged.reset(role::x);
  for (const std::size_t which :
       {role::y, role::yaw, role::yaw_rate, role::left_torque, role::right_torque})
    logged.reset(which);
  for (const std::size_t left : {role::left_wheel_angle, role::left_wheel_speed}) {
    if (logged[left]) logged.reset(twin_of(left));
  }
  std::vector<ReplayedSignal> signals = replayed_signals(model, logged);
  for (ReplayedSignal& signal : signals) {
    if (twin_of(signal.role) == signal.role) continue;
    for (const auto& twin : replayed_signals(model, LoggedRoles().set(twin_of(signal.role))))
      signal.channels.insert(signal.channels.end(), twin.channels.begin(), twin.channels.end());
  }
  return signals;
}

std::unique_ptr<Replay> piecewise_replay(const Study& opened, const Log& log,
                                         std::vector<ReplayedSignal> signals,
                                         std::vector<std::string>& notes) {
  return std::make_unique<PiecewiseReplay>(opened, log, std::move(signals), notes);
}

}  // namespace trundle
