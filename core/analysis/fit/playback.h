#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/fit/source.h"
#include "core/run/engine.h"

// Drives a simulation by what a log says that the real robot was told.
namespace trundle {

/// A copy of the study whose motors take the efforts in these logs, in place of its controller's.
/// Throws InputError.
Study opened_study(const Study& study, std::span<const Log> logs);

/// What a log asked of the robot over time. Each value holds until the next.
class Orders {
 public:
  enum : std::size_t { speed, turn_rate, sideways, left_effort, right_effort, count };
  using Order = std::array<double, count>;

  /// For a fit from efforts, `study` is the opened one.
  Orders(const Study& study, const Log& log, std::size_t rows, FitSource source);

  Order mean(double from, double to) const;
  /// Whether it changes after `from`, and at a time before `to` that is not known.
  bool changes_within(double from, double to) const;

 private:
  struct Change {
    double from = 0;
    Order order{};
  };
  std::vector<Change> changes_;
};

/// One simulation under a log's orders.
class Playback {
 public:
  struct Setup {
    const Engine* engine = nullptr;
    const Study* study = nullptr;
    Scenario scenario;
    Configuration robot;
    double lead = 0;  ///< s by which orders act sooner than the log has them
  };

  /// It starts at the log's time `from`. `orders` and the study must outlive it.
  Playback(const Setup& setup, const Orders& orders, double from);

  /// Moves on to a time of the log, or as far as the run goes.
  void reach(double time);
  /// The mean of those channels there.
  double value(std::span<const std::size_t> channels) const;
  const Simulation& simulation() const { return *simulation_; }

 private:
  void advance_to(std::int64_t last);

  std::unique_ptr<Simulation> simulation_;
  const Orders* orders_;
  double from_, lead_, step_;
  std::int64_t steps_a_period_;
  std::int64_t steps_ = 0;
  // A row's time falls between two physics steps.
  std::vector<double> before_, after_;
  double share_ = 0;
};

}  // namespace trundle
