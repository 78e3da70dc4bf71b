#include "core/run/trace.h"

#include <algorithm>

namespace trundle {

std::size_t Trace::row_at(double time) const {
  std::size_t first = 0;
  for (std::size_t past = rows(); past - first > 1;) {
    const std::size_t middle = (first + past) / 2;
    (at(middle, 0) <= time + 1e-9 ? first : past) = middle;
  }
  return first;
}

void Trace::append(std::span<const double> values) {
  values_.insert(values_.end(), values.begin(), values.end());
}

void Trace::drop_before(double time) {
  if (empty()) return;
  const auto dropped = static_cast<std::ptrdiff_t>(row_at(time) * channels_);
  values_.erase(values_.begin(), values_.begin() + dropped);
}

std::vector<PlotPoint> thinned(const Trace& trace, std::size_t channel, double from, double to,
                               std::size_t buckets) {
  std::vector<PlotPoint> points;
  if (trace.empty()) return points;
  const std::size_t first = trace.row_at(from);
  const std::size_t last = trace.row_at(to);
  std::size_t next = first;
  const auto keep = [&](std::size_t row) {
    if (row < next) return;
    points.push_back({trace.at(row, 0), trace.at(row, channel)});
    next = row + 1;
  };
  keep(first);
  const std::size_t width = (last - first) / buckets + 1;
  for (std::size_t begin = first; begin <= last; begin += width) {
    std::size_t least = begin;
    std::size_t greatest = begin;
    for (std::size_t row = begin; row <= std::min(last, begin + width - 1); ++row) {
      if (trace.at(row, channel) < trace.at(least, channel)) least = row;
      if (trace.at(row, channel) > trace.at(greatest, channel)) greatest = row;
    }
    keep(std::min(least, greatest));
    keep(std::max(least, greatest));
  }
  keep(last);
  return points;
}

}  // namespace trundle
