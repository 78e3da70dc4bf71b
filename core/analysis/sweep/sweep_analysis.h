#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/analysis/analysis.h"
#include "core/analysis/sweep/sweep.h"

namespace trundle {

class Shards;

/// The whole analysis. With `merged` shards it recalls their runs, and makes none.
Findings sweep_findings(Job& job, Shards* merged);
/// What it does once it has read its options. The plans are of the same points.
Findings run_sweeps(const std::vector<SweepPlan>& plans, Job& job, Shards* merged = nullptr);

Report sweep_report(std::span<const Sweep> sweeps);

/// `parameter,scale,`, the metrics, the verdict, and each varied key's value in SI. The sweeps are
/// of the same points in different scenarios.
std::string sweep_csv(std::span<const Sweep> sweeps);

/// Writes sweep.csv, and finishes the folder with any `more` in its summary.
void save_sweeps(ResultFolder& folder, std::span<const Sweep> sweeps,
                 const nlohmann::ordered_json& more);

}  // namespace trundle
