#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/analysis/fit/replay.h"
#include "core/math/matrices.h"

namespace trundle {

/// One number that the fit moves.
struct Unknown {
  enum class Kind {
    robot,
    delay,  ///< of the robot too, and a short one passes for other things
    lead,   ///< of the commands over the motion, as loggers stamp them unevenly
    start,  ///< of one log's run
  };
  Kind kind = Kind::robot;
  std::size_t index = 0;  ///< in the robot's schema, or the start's
  double usual = 0;
  double scale = 1;  ///< its usual size
  Span valid;
  std::size_t log = 0;
};

/// Where a simulation of a log ends early.
struct Fall {
  std::size_t log = 0;
  double time = 0;
  std::string_view beyond{};  ///< why, if it only left a reduced model
};

/// The logs, and what the study's loop makes of them for any values of the unknowns.
/// A vector of signals goes by log, then by point, then by signal.
class MotionProblem {
 public:
  /// The logs must outlive it. Throws InputError.
  MotionProblem(const Study& study, std::span<const Log> logs, const FitRequest& request,
                FitSource source, std::stop_token stop, std::vector<std::string>& notes);

  /// The one that is simulated.
  const Study& study() const { return *study_; }
  /// Whether some logs are held out whole, so that no fit sees them.
  bool holds_out_logs() const { return holds_out_logs_; }
  /// Whether the simulation restarts from the log, again and again.
  bool is_piecewise() const { return is_piecewise_; }

  /// The robot's come first.
  const std::vector<Unknown>& unknowns() const { return unknowns_; }
  const std::vector<ReplayedSignal>& signals() const { return signals_; }
  const std::vector<FitPoint>& points() const { return points_; }
  const Vector& logged() const { return logged_; }
  void replace_logged(Vector signals) { logged_ = std::move(signals); }
  double period() const { return period_; }
  /// Whether a delay acts in whole control periods, as under the published timing.
  bool rounds_delay() const;
  /// With each delay at its nearest whole period, if it acts so.
  Vector rounded(Vector values) const;
  bool is_robot(const Vector& values) const;

  struct Conditions {
    const Engine* engine = nullptr;
    std::size_t noise = 0;  ///< which draw of the sensors' noise; 0 is none, so slopes are smooth
    double disturbance = 0;
    std::optional<std::size_t> only_log{};  ///< the others give zeros
  };
  struct Simulated {
    Vector signals;
    std::optional<Fall> fall{};
  };
  Simulated simulate(const Vector& values, const Conditions& conditions) const;

  /// What is compared of a difference in signals: its recent change where it accumulates, and zero
  /// where the log has nothing.
  Vector compared(const Vector& difference) const;
  /// The same, with NaN there.
  Vector compared_or_missing(const Vector& difference) const;
  /// The logs, less what is known of them without any model.
  Vector motion() const { return compared_or_missing(logged_ - last_seen_); }

 private:
  void add_robot_unknowns(const Study& on_paper, const std::vector<std::size_t>& parameters);
  void add_start_unknowns(const Log& log);
  void add_replay(std::shared_ptr<const Replay> replay, std::optional<bool> is_held_out);
  Values robot_of(const Vector& values) const;

  std::shared_ptr<const Study> study_;
  Scenario scenario_;
  std::stop_token stop_;
  double period_;
  bool holds_out_logs_, is_piecewise_;
  std::vector<ReplayedSignal> signals_;
  std::vector<std::shared_ptr<const Replay>> replays_;
  std::vector<Unknown> unknowns_;
  std::vector<FitPoint> points_;
  std::vector<std::size_t> earlier_;  // for each point, the one that a change is taken from
  Vector logged_, last_seen_;
};

}  // namespace trundle
