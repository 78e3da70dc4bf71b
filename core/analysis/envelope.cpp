#include "core/analysis/envelope.h"

#include <algorithm>
#include <limits>

namespace trundle {

Envelope::Envelope(const Model& model, double duration) : model_(&model), duration_(duration) {
  constexpr double far = std::numeric_limits<double>::infinity();
  bands_.assign(model.charts.size(), {std::vector(buckets, far), std::vector(buckets, -far)});
}

double Envelope::time(std::size_t bucket) const {
  return duration_ * static_cast<double>(bucket) / (buckets - 1);
}

void Envelope::add(const Trace& trace) {
  ++runs_;
  const double reach = time(1) / 2;
  for (std::size_t bucket = 0; bucket < buckets && !trace.empty(); ++bucket) {
    if (time(bucket) - reach > trace.end_time()) break;
    filled_ = std::max(filled_, bucket + 1);
    const std::size_t first = trace.row_at(time(bucket) - reach);
    const std::size_t last = trace.row_at(time(bucket) + reach);
    for (std::size_t chart = 0; chart < bands_.size(); ++chart) {
      double& low = bands_[chart].low[bucket];
      double& high = bands_[chart].high[bucket];
      for (const ChartLine& line : model_->charts[chart].lines) {
        for (std::size_t row = first; row <= last && !line.is_reference; ++row) {
          low = std::min(low, trace.at(row, line.channel));
          high = std::max(high, trace.at(row, line.channel));
        }
      }
    }
  }
}

}  // namespace trundle
