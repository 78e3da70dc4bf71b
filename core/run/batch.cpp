#include "core/run/batch.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace trundle {

unsigned thread_count(unsigned jobs) {
  return jobs > 0 ? jobs : std::max(1U, std::thread::hardware_concurrency());
}

void run_parallel(std::size_t count, const BatchControl& control,
                  const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto drain = [&] {
    try {
      for (auto i = next++; i < count && !failed && !control.stop.stop_requested(); i = next++) {
        work(i);
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    const auto threads = std::min<std::size_t>(count, thread_count(control.jobs));
    for (std::size_t i = 1; i < threads; ++i) others.emplace_back(drain);
    drain();
  }
  if (failure) std::rethrow_exception(failure);
}

ProgressMeter::ProgressMeter(const BatchControl& control, std::size_t runs, double effort)
    : control_(&control), progress_{0, runs, std::nullopt}, effort_(effort) {
  add(0, 0);
}

void ProgressMeter::add(std::size_t runs, double effort) {
  progress_.done += runs;
  effort_done_ += effort;
  if (effort_done_ > 0) {
    progress_.seconds_left = std::max(0.0, seconds() * (effort_ / effort_done_ - 1));
  }
  if (control_->on_progress) control_->on_progress(progress_);
}

double ProgressMeter::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

}  // namespace trundle
