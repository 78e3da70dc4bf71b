#pragma once

#include "core/analysis/sweep/sweep_plan.h"
#include "core/run/batch.h"

namespace trundle {

class KeptBatch;

struct SweepRun {
  Run run;
  double path_deviation = 0;    ///< m, RMS distance from the nominal run at the same moments
  std::vector<PlotPoint> path;  ///< thinned, for drawing; none if the run was recalled
};

struct Sweep {
  SweepPlan plan;
  SweepRun nominal;
  std::vector<SweepRun> runs;   ///< by the plan's points, from `first_point` on
  std::size_t first_point = 0;  ///< in a shard
};

/// If it is stopped it has the runs of the first points, as far as all are done.
Sweep sweep_until_stopped(const SweepPlan& plan, const BatchControl& control);
/// The same, of the points from `first` to before `past`. The nominal run is made only if `batch`
/// cannot recall them all.
Sweep sweep_until_stopped(const SweepPlan& plan, std::size_t first, std::size_t past,
                          const BatchControl& control, KeptBatch& batch);

/// The time that the sweep will take, s, judged from a moment of the nominal run.
double estimate_seconds(const SweepPlan& plan, unsigned jobs = 0);

/// What a sweep reports: the path deviation, then the model's metrics.
std::vector<Metric> sweep_metrics(const Model& model);
/// SI, by those metrics.
double sweep_value(const SweepRun& run, std::size_t metric);

/// How far one key moves a metric, in a sweep of one at a time.
struct TornadoBar {
  std::size_t axis = 0;
  std::size_t least = 0;  ///< the points at which the metric is least and greatest
  std::size_t greatest = 0;
};
/// Widest first. Values that are not finite are left out.
std::vector<TornadoBar> tornado(const Sweep& sweep, std::size_t metric);

}  // namespace trundle
