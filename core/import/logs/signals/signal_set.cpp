#include "core/import/logs/signals/signal_set.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <numeric>

#include "core/files/encoding.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr std::size_t most_signal_names = 40'000;
constexpr std::size_t most_signal_numbers = 30'000'000;
constexpr std::size_t longest_signal_name = 500;
constexpr double no_sample = std::numeric_limits<double>::quiet_NaN();

std::string checked_name(std::string_view name, std::size_t& names) {
  if (++names > most_signal_names)
    throw InputError("has more than the limit of 40,000 topics and signals");
  if (name.size() > longest_signal_name)
    throw InputError("has a name longer than the limit of 500 letters");
  const bool is_ascii = std::ranges::all_of(name, [](unsigned char c) { return c < 128; });
  std::string text = is_ascii ? std::string(name) : decode_text(name);
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' '; }, '?');
  return text;
}

void sort_rows(SignalGroup& group) {
  if (std::ranges::is_sorted(group.times)) return;
  std::vector<std::size_t> order(group.times.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t row) { return group.times[row]; });
  const auto reorder = [&](std::vector<double>& values) {
    std::vector<double> sorted(order.size());
    std::ranges::transform(order, sorted.begin(), [&](std::size_t row) { return values[row]; });
    values = std::move(sorted);
  };
  reorder(group.times);
  for (LoggedSignal& signal : group.fields) reorder(signal.values);
}

}  // namespace

SignalGroup& SignalSet::group(std::string_view name) {
  if (const auto found = place_of_group_.find(name); found != place_of_group_.end())
    return groups_[found->second];
  groups_.push_back({checked_name(name, names_)});
  place_of_group_.emplace(name, groups_.size() - 1);
  return groups_.back();
}

void SignalSet::count(std::size_t numbers) {
  numbers_ += numbers;
  if (numbers_ > most_signal_numbers)
    throw InputError(
        "has more than the limit of 30,000,000 numbers; keep fewer topics, or less time");
}

void SignalSet::add_row(SignalGroup& group, double time) {
  count(1 + group.fields.size());
  group.times.push_back(time);
  for (LoggedSignal& signal : group.fields) signal.values.push_back(no_sample);
}

void SignalSet::set(SignalGroup& group, std::string_view field, double value,
                    std::string_view unit) {
  auto found = group.place_of_field.find(field);
  if (found == group.place_of_field.end()) {
    count(group.times.size());
    group.fields.push_back({group.name + checked_name(field, names_), std::string(unit),
                            std::vector(group.times.size(), no_sample)});
    found = group.place_of_field.emplace(field, group.fields.size() - 1).first;
  }
  group.fields[found->second].values.back() = std::isfinite(value) ? value : no_sample;
}

void SignalSet::finish() {
  for (SignalGroup& group : groups_) {
    group.place_of_field.clear();
    std::erase_if(group.fields, [](const LoggedSignal& signal) {
      return std::ranges::all_of(signal.values, [](double value) { return std::isnan(value); });
    });
    sort_rows(group);
  }
  place_of_group_.clear();
  std::erase_if(groups_, [](const SignalGroup& group) { return group.fields.empty(); });
}

std::vector<double> joint_times(std::span<const TimedValues> series) {
  std::vector<double> times;
  std::vector<const double*> merged;  // signals of one group share their times
  for (const TimedValues& signal : series) {
    if (std::ranges::count(merged, signal.times.data()) > 0) continue;
    merged.push_back(signal.times.data());
    std::vector<double> both;
    std::ranges::merge(times, signal.times, std::back_inserter(both));
    both.erase(std::unique(both.begin(), both.end()), both.end());
    if (both.size() > most_log_rows) throw InputError("has more than the limit of 5,000,000 rows");
    times = std::move(both);
  }
  return times;
}

std::vector<double> values_at(const TimedValues& signal, std::span<const double> times) {
  std::vector values(times.size(), no_sample);
  for (std::size_t i = 0, row = 0; i < signal.times.size(); ++i) {
    while (row < times.size() && times[row] < signal.times[i]) ++row;
    if (row < times.size() && times[row] == signal.times[i] && !std::isnan(signal.values[i]))
      values[row] = signal.values[i];
  }
  return values;
}

}  // namespace trundle
