#include "core/run/firmware/loop_timer.h"

#include <algorithm>
#include <cmath>

namespace trundle {

void LoopTimer::take_gap(double time) {
  if (time - since_ <= longest_allowed_) return;
  longest_ = std::max(longest_, time - since_);
  if (!std::exchange(is_late_, true)) ++overruns_;
  if (!first_overrun_) first_overrun_ = since_ + longest_allowed_;
  for (const std::uint32_t place : std::exchange(recent_places_, {})) ++places_[place];
}

void LoopTimer::tick(double time) {
  if (has_ticked_) take_gap(time);
  if (is_whole_) {
    const double period = time - since_;
    count_ += 1;
    sum_ += period;
    squares_ += period * period;
    longest_ = std::max(longest_, period);
  }
  since_ = time;
  has_ticked_ = is_whole_ = true;
  is_late_ = false;
  recent_places_.clear();
}

void LoopTimer::wait(double time, std::uint32_t program_counter, bool may_rest) {
  if (!has_ticked_) return;
  if (may_rest) {
    since_ = time;
    is_whole_ = false;
    return recent_places_.clear();
  }
  recent_places_.push_back(program_counter);
  take_gap(time);
}

void LoopTimer::restart(double time, bool expects_more) {
  const bool had_ticked = has_ticked_;
  *this = LoopTimer(longest_allowed_);
  has_ticked_ = had_ticked && expects_more;
  since_ = time;
}

double LoopTimer::mean() const { return count_ > 0 ? sum_ / count_ : std::nan(""); }

double LoopTimer::deviation() const {
  return count_ > 0 ? std::sqrt(std::max(0.0, squares_ / count_ - mean() * mean())) : std::nan("");
}

double LoopTimer::longest() const { return longest_ > 0 ? longest_ : std::nan(""); }

double LoopTimer::first_overrun() const { return first_overrun_.value_or(std::nan("")); }

}  // namespace trundle
