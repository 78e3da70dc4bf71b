#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace trundle {

/// A run's history: rows in time order, one SI value for each of the model's channels.
class Trace {
 public:
  Trace() = default;
  explicit Trace(std::size_t channels) : channels_(channels) {}

  std::size_t channels() const { return channels_; }
  std::size_t rows() const { return channels_ == 0 ? 0 : values_.size() / channels_; }
  bool empty() const { return values_.empty(); }
  double at(std::size_t index, std::size_t channel) const { return row(index)[channel]; }
  std::span<const double> row(std::size_t index) const {
    return std::span(values_).subspan(index * channels_, channels_);
  }
  double end_time() const { return empty() ? 0 : at(rows() - 1, 0); }
  /// The last row at or before `time`, or the first. The trace must not be empty.
  std::size_t row_at(double time) const;

  void append(std::span<const double> values);
  void drop_before(double time);

 private:
  std::size_t channels_ = 0;
  std::vector<double> values_;
};

struct PlotPoint {
  double x = 0;
  double y = 0;
};

/// One channel from `from` to `to` seconds, thinned to the least and greatest of each bucket so
/// that no peak is lost.
std::vector<PlotPoint> thinned(const Trace& trace, std::size_t channel, double from, double to,
                               std::size_t buckets);

}  // namespace trundle
