#pragma once

#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "core/analysis/fit/fit.h"
#include "core/analysis/fit/playback.h"

namespace trundle {

/// A logged quantity that a simulation gives too.
struct ReplayedSignal {
  std::size_t role = 0;
  std::vector<std::size_t> channels;  ///< of which it is the mean
  bool accumulates = false;           ///< as a position does, so that it has no zero of its own
};

/// The signals among those roles. A pose is used only for want of speeds, and wheel speeds only
/// for want of both the body's speed and wheel angles.
std::vector<ReplayedSignal> replayed_signals(const Model& model, const LoggedRoles& logged);

/// One log, made ready to drive a simulation and to be compared with it. Values go by point, and
/// within a point by signal.
class Replay {
 public:
  virtual ~Replay() = default;

  /// Their `log` is left at zero.
  const std::vector<FitPoint>& points() const { return points_; }
  /// NaN where there is nothing to compare.
  const std::vector<double>& logged() const { return logged_; }
  /// What was last seen before each, where the simulation restarts from the log; otherwise zero.
  const std::vector<double>& last_seen() const { return last_seen_; }

  struct Result {
    std::vector<double> values;
    std::optional<double> fell_at{};  ///< after which the last values stand
    std::string_view beyond{};        ///< why, if it only left a reduced model
  };
  /// Throws Stopped.
  virtual Result run(Playback::Setup setup, const std::stop_token& stop) const = 0;

 protected:
  std::vector<FitPoint> points_;
  std::vector<double> logged_, last_seen_;
};

/// How many of its rows a fit uses. Adds to `notes` if that is not all. Throws InputError.
std::size_t rows_to_fit(const Log& log, std::vector<std::string>& notes);

// For these two, `log` must outlive the replay. They add to `notes` what they leave out, and throw
// InputError.

/// One run from the log's start to its end.
std::unique_ptr<Replay> whole_replay(const Study& study, const Log& log, FitSource source,
                                     std::vector<ReplayedSignal> signals,
                                     std::vector<std::string>& notes);

/// s for which each piece is foretold, unless rows are too far apart for that.
inline constexpr double piece_seconds = 0.2;
/// For a robot that falls without its controller. Each short piece starts from the state that the
/// rows just before it show, and is compared with the rows that follow.
std::unique_ptr<Replay> piecewise_replay(const Study& opened, const Log& log,
                                         std::vector<ReplayedSignal> signals,
                                         std::vector<std::string>& notes);
/// What such pieces are compared by. They cannot start in a turn, so the two wheels count as one.
std::vector<ReplayedSignal> piecewise_signals(const Model& model, LoggedRoles logged);

}  // namespace trundle
