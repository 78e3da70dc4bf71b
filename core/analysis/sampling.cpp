#include "core/analysis/sampling.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/study/input_error.h"

namespace trundle {

ConfigurationSet::ConfigurationSet(std::vector<Configuration> listed)
    : listed_(std::move(listed)), count_(listed_.size()) {}

ConfigurationSet::ConfigurationSet(std::shared_ptr<const Study> study, std::size_t count)
    : study_(std::move(study)), count_(count) {
  if (study_->ranges.empty()) {
    throw InputError("has no ranges to draw samples from; add some under [uncertainty]", {},
                     study_->source.name);
  }
  if (count == 0 || count > most_samples) {
    throw InputError(fmt::format("the number of samples must be from 1 to {}", most_samples));
  }
}

std::vector<Configuration> ConfigurationSet::slice(std::size_t first, std::size_t count) const {
  std::vector<Configuration> robots(std::min(count, count_ - first));
  for (Configuration& robot : robots) robot = (*this)[first++];
  return robots;
}

Configuration ConfigurationSet::operator[](std::size_t index) const {
  if (!study_) return listed_[index];
  return study_->build({fmt::format("sample-{}", index + 1), true, {}, {}});
}

}  // namespace trundle
