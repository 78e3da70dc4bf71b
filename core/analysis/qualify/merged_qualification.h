#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/analysis/job.h"
#include "core/analysis/qualify/qualification_files.h"
#include "core/results/shards.h"

namespace trundle {

/// For the summary.json of one shard of a qualification. The plan still has its extras.
nlohmann::ordered_json qualification_shard_record(const QualificationPlan& plan);
/// Runs only the extras and the confirmation. The job has adopted the shards' study and engine.
Findings merge_qualification(Job& job, Shards& shards);

/// Of a qualification that is no shard. `files` has taken the runs as they came, if there is a
/// folder.
Findings whole_findings(const Job& job, Qualification result,
                        const std::shared_ptr<QualificationFiles>& files);

}  // namespace trundle
