#include "core/analysis/limits/fleet.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/math/seed.h"
#include "core/study/capabilities.h"

namespace trundle {
namespace {

bool bears_on_capability(const Study& study, const Range& range) {
  // Motions with some of everything, slow and fast, since the top speed shows only in a fast one.
  constexpr Motion slow{0.03, 0.47, 0.23, 0.59};
  constexpr Motion fast{31, 0.01, 0.23, 0.59};
  Values high = study.robot;
  for (const Range& other : study.ranges) high[other.index] = other.span.high;
  const auto usage_at = [&](const Values& robot, double value) {
    const Capability capability = study.model->get<MotionLimits>().of(
        with_settings(robot, std::array{Setting{range.index, value}}));
    return std::pair(capability(slow), capability(fast));
  };
  return std::ranges::any_of(std::array{study.robot, high}, [&](const Values& robot) {
    return usage_at(robot, range.span.low) != usage_at(robot, range.span.high);
  });
}

}  // namespace

Fleet::Fleet(std::shared_ptr<const Study> study, LimitStyle style)
    : study_(std::move(study)),
      style_(style),
      least_radius_(study_->model->get<FollowsRoutes>().least_radius(study_->robot)),
      listed_(study_->built_configurations()) {
  const Model& model = *study_->model;
  for (const Range& range : study_->ranges)
    (bears_on_capability(*study_, range) ? ranges_ : other_ranges_).push_back(&range);
  const std::size_t corners =
      ranges_.empty() ? 0 : std::size_t{1} << std::min(ranges_.size(), most_ranges_listed);
  const auto factor = is_working() ? model.controller.find(KeyRole::track_factor) : std::nullopt;
  for (std::size_t robot = 0; robot < listed_.size() + corners; ++robot) {
    Capability own = model.get<MotionLimits>().of(configuration(robot).robot);
    if (factor) {
      own = [plain = std::move(own), driven_by = study_->controller[*factor]](Motion motion) {
        motion.track_factor = driven_by;
        return plain(motion);
      };
    }
    capabilities_.push_back(std::move(own));
  }
}

CommandBounds Fleet::bounds(const LimitValues& limits) const {
  return command_bounds(limits, style_, least_radius_, study_->model->moves_sideways());
}

Configuration Fleet::configuration(std::size_t robot) const {
  if (robot < listed_.size()) return listed_[robot];
  const std::size_t corner = robot - listed_.size();
  Configuration built{fmt::format("corner-{}", corner + 1), study_->robot};
  const std::uint64_t ends = has_every_corner() ? corner : derive_seed(study_->seed, built.name);
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    built.robot[ranges_[i]->index] =
        ((ends >> (i % 64)) & 1U) != 0 ? ranges_[i]->span.high : ranges_[i]->span.low;
  }
  return built;
}

std::string Fleet::describe(std::size_t robot) const {
  const Configuration built = configuration(robot);
  if (robot < listed_.size()) return built.name;
  std::vector<std::string> parts;
  for (const Range* range : ranges_) {
    const Parameter& parameter = study_->model->robot[range->index];
    parts.push_back(fmt::format("{} {}", parameter.key,
                                format_quantity(built.robot[range->index], parameter.unit)));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace trundle
