#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace trundle {

/// Times a firmware's loop by something that it does once in each.
class LoopTimer {
 public:
  /// A loop that takes longer than `longest_allowed` seconds has overrun.
  explicit LoopTimer(double longest_allowed) : longest_allowed_(longest_allowed) {}

  void tick(double time);
  /// Once in each step, with where the program was. While it `may_rest`, it owes no ticks.
  void wait(double time, std::uint32_t program_counter, bool may_rest);
  /// Forgets all loops so far. Unless it `expects_more`, it waits for a first tick again.
  void restart(double time, bool expects_more);

  bool has_ticked() const { return has_ticked_; }
  /// These are in seconds, and NaN until a loop has been timed.
  double mean() const;
  double deviation() const;
  double longest() const;
  int overruns() const { return overruns_; }
  double first_overrun() const;
  /// How often the program was at each address, in the loops that overran.
  const std::map<std::uint32_t, int>& places() const { return places_; }

 private:
  void take_gap(double time);

  double longest_allowed_;
  double since_ = 0;
  bool has_ticked_ = false, is_whole_ = false, is_late_ = false;
  double count_ = 0, sum_ = 0, squares_ = 0, longest_ = 0;
  int overruns_ = 0;
  std::optional<double> first_overrun_;
  std::vector<std::uint32_t> recent_places_;
  std::map<std::uint32_t, int> places_;
};

}  // namespace trundle
