#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace trundle {

inline constexpr std::size_t most_log_rows = 5'000'000;

struct LoggedSignal {
  std::string name;  ///< that of its group, followed by its field's
  std::string unit;
  std::vector<double> values{};  ///< by its group's rows; NaN where a message lacked it
};

/// Signals that are sampled together, such as the fields of a topic.
struct SignalGroup {
  std::string name;
  std::vector<double> times{};  ///< s
  std::vector<LoggedSignal> fields{};
  std::map<std::string, std::size_t, std::less<>> place_of_field{};
};

/// A recording that is not a table: its signals come at rates of their own. Adding to it throws
/// InputError past the limits of size.
class SignalSet {
 public:
  /// Made if it is new. The reference lasts until `finish`.
  SignalGroup& group(std::string_view name);
  void add_row(SignalGroup& group, double time);
  /// In the group's latest row.
  void set(SignalGroup& group, std::string_view field, double value, std::string_view unit = {});
  /// Counts numbers that are kept beside the set against its limit.
  void count(std::size_t numbers);
  /// Puts each group's rows in time order, and drops the signals and groups that hold nothing.
  void finish();

  const std::deque<SignalGroup>& groups() const { return groups_; }

  std::vector<std::string> notes;  ///< each a sentence that follows the log's name

 private:
  std::deque<SignalGroup> groups_;
  std::map<std::string, std::size_t, std::less<>> place_of_group_;
  std::size_t names_ = 0;
  std::size_t numbers_ = 0;
};

/// Values at times that never fall.
struct TimedValues {
  std::span<const double> times;
  std::span<const double> values;
};

/// Each time at which any has a row. Throws InputError if they are too many.
std::vector<double> joint_times(std::span<const TimedValues> series);
/// The signal at those times: NaN wherever it has no sample of its own.
std::vector<double> values_at(const TimedValues& signal, std::span<const double> times);

}  // namespace trundle
