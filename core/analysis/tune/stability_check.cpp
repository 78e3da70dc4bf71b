#include "core/analysis/tune/stability_check.h"

#include <algorithm>

#include "core/analysis/linear/sampled_loop.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr std::size_t most_witnesses = 3;
constexpr std::size_t most_witnesses_tried = 8;

/// Nothing where linear analysis cannot tell.
std::optional<Feedback> feedback_if_linear(const Study& study, const OperatingPoint& point,
                                           const Configuration& robot) try {
  const SampledLoop loop(study, point, robot);
  if (loop.is_saturated) return std::nullopt;
  return Feedback(loop, *study.model->dynamics);
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

StabilityCheck::StabilityCheck(const Study& leader, std::span<const Configuration> robots) {
  if (leader.runs_own_code() || !leader.model->dynamics) return;
  point_ = operating_points(leader).front();
  for (const Configuration& robot : robots.first(std::min(robots.size(), most_witnesses_tried))) {
    const auto feedback = feedback_if_linear(leader, *point_, robot);
    if (feedback && feedback->stability() == Stability::stable) witnesses_.push_back(robot);
    if (witnesses_.size() == most_witnesses) return;
  }
}

std::optional<double> StabilityCheck::growth_under(const Study& design) const {
  if (!point_) return std::nullopt;
  std::size_t unstable = 0;
  std::size_t others = 0;
  double growth = 0;
  for (const Configuration& robot : witnesses_) {
    const auto feedback = feedback_if_linear(design, *point_, robot);
    if (feedback && feedback->stability() == Stability::unstable) {
      growth = std::max(growth, feedback->poles().front().real());
      if (2 * ++unstable > witnesses_.size()) return growth;
    } else if (2 * ++others >= witnesses_.size()) {
      break;
    }
  }
  return std::nullopt;
}

}  // namespace trundle
