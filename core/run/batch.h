#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>

namespace trundle {

struct Progress {
  std::size_t done = 0;  ///< runs
  std::size_t total = 0;
  std::optional<double> seconds_left;
};

struct BatchControl {
  unsigned jobs = 0;  ///< threads; 0 takes every core
  std::stop_token stop{};
  std::function<void(const Progress&)> on_progress{};  ///< from worker threads, one at a time
};

unsigned thread_count(unsigned jobs);

/// Calls `work(0)` to `work(count - 1)` on several threads, starting them in order, until stopped.
/// Rethrows the first exception.
void run_parallel(std::size_t count, const BatchControl& control,
                  const std::function<void(std::size_t)>& work);

/// Counts finished runs and estimates the time left. Its caller does any locking.
class ProgressMeter {
 public:
  /// `effort` is any measure that grows with a run's cost, such as simulated seconds.
  ProgressMeter(const BatchControl& control, std::size_t runs, double effort);
  void add(std::size_t runs, double effort);
  double seconds() const;

 private:
  const BatchControl* control_;
  Progress progress_;
  double effort_;
  double effort_done_ = 0;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace trundle
