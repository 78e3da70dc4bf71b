#include "app/cli/resumable.h"

#include <fmt/format.h>

#include <functional>
#include <stdexcept>

namespace trundle::cli {

Qualification Resumable::qualify(const QualificationPlan& plan, QualificationObserver observer) {
  const auto folder = job_.out_path();
  if (folder) {
    Checkpoint& checkpoint = checkpoints_.emplace_back(*folder, plan);
    observer.recall = std::bind_front(&Checkpoint::recall, &checkpoint);
    observer.on_configuration = [&checkpoint, also = observer.on_configuration](
                                    const Configuration& robot, std::span<const Run> runs) {
      if (also) also(robot, runs);
      checkpoint.keep(runs);
    };
  }
  Qualification result = trundle::qualify(plan, job_.control(), observer);
  job_.clear_progress();
  if (folder && result.tally.robots > 0)
    kept_ = fmt::format("{} robots on {}", result.tally.robots, plan.engine->name());
  if (!result.complete && !kept_.empty())
    throw std::runtime_error(
        fmt::format("interrupted after {}; the same command goes on from there", kept_));
  if (!result.complete) job_.end_batch();
  if (result.robots_recalled > 0)
    console_.out << fmt::format("Resumed: {} robots were done already.\n", result.robots_recalled);
  return result;
}

void Resumable::discard() {
  for (Checkpoint& checkpoint : checkpoints_) checkpoint.discard();
}

}  // namespace trundle::cli
