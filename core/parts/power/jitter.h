#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "core/parts/noise.h"
#include "core/parts/timing.h"

namespace trundle {

/// Holds back each set of requests for a random time, as a busy processor would. None overtakes an
/// earlier one.
template <class T, std::size_t Joints>
class Jitter {
 public:
  using Requests = std::array<T, Joints>;

  Jitter(const T& most, double time_step, std::span<const std::uint64_t> seeds, Timing timing)
      : noise_(seeds, "jitter"),
        most_steps_(most / T(time_step)),
        timing_(timing),
        is_on_(any(most > T(0))) {
    double longest = 0;
    for (std::size_t i = 0; i < lanes_of<T>; ++i) longest = std::max(longest, lane(most_steps_, i));
    if (is_on_) ring_.resize(std::bit_ceil(static_cast<std::size_t>(longest) + 3));
  }

  bool is_on() const { return is_on_; }
  void switch_off() { is_on_ = false; }

  /// What a drive has until the first request arrives.
  void start_with(std::size_t joint, const T& request) { arrived_[joint] = request; }

  /// At the control rate.
  void hold(const Requests& requests) {
    T wait = (noise_.next() + T(1)) * T(0.5) * most_steps_;
    if (timing_ == Timing::published) {
      // It waits whole steps, and a request that is still waiting goes out now.
      wait = nearest_integer(wait);
      for (; oldest_ != past_; ++oldest_) arrived_ = at(oldest_).requests;
    } else if (oldest_ != past_) {
      const Held& before = at(past_ - 1);
      wait = max(wait, before.wait - T(steps_ - before.since));
    }
    at(past_++) = {requests, wait, steps_};
  }

  /// At the physics rate: the mean of the requests that the drives have during this step.
  Requests step() {
    ++steps_;
    Requests mean = arrived_;
    const Requests* before = &arrived_;
    for (std::size_t k = oldest_; k != past_; ++k) {
      const Held& held = at(k);
      const T share = max(T(steps_ - held.since) - held.wait, T(0));
      if (!any(share > T(0))) break;
      for (std::size_t i = 0; i < Joints; ++i) {
        mean[i] = select(share < T(1), mean[i] + share * (held.requests[i] - (*before)[i]),
                         held.requests[i]);
      }
      before = &held.requests;
      if (k == oldest_ && !any(share < T(1))) arrived_ = at(oldest_++).requests;
    }
    return mean;
  }

 private:
  struct Held {
    Requests requests{};
    T wait{0};         // steps
    double since = 0;  // the step at which it was made
  };
  Held& at(std::size_t number) { return ring_[number & (ring_.size() - 1)]; }

  Noise<T> noise_;
  Requests arrived_{};  // the last that every robot has
  T most_steps_;
  std::vector<Held> ring_;
  std::size_t oldest_ = 0, past_ = 0;
  double steps_ = 0;
  Timing timing_;
  bool is_on_;
};

}  // namespace trundle
