#include "core/analysis/qualify/resumable.h"

#include <fmt/format.h>

#include "core/analysis/shards/kept_batch.h"

namespace trundle {

Qualification Resumable::qualify(const QualificationPlan& plan, QualificationObserver observer) {
  KeptBatch batch = job_->out_path() ? KeptBatch(*job_, BatchIdentity(plan)) : KeptBatch();
  if (resumptions_.empty()) batch.warn_of_other_work(*job_);
  observer.recall = [&](const Configuration& robot) {
    auto entry = batch.recall(robot);
    return entry ? entry->take_runs(*plan.study, plan.scenarios, robot) : std::vector<Run>();
  };
  observer.on_configuration = [&batch, also = observer.on_configuration](
                                  const Configuration& robot, std::span<const Run> runs) {
    if (also) also(robot, runs);
    batch.keep(runs);
  };
  Qualification result = trundle::qualify(plan, job_->control(), observer);
  if (batch.robots_kept() > 0)
    kept_ = fmt::format("{} robots on {}", batch.robots_kept(), plan.engine->name());
  if (!result.complete) throw_interrupted(kept_);
  resumptions_.insert(resumptions_.begin(), batch.resumption());
  return result;
}

Findings Resumable::noted(Findings findings) const {
  for (const std::string& sentence : resumptions_) say_first(findings.report, sentence);
  return findings;
}

}  // namespace trundle
