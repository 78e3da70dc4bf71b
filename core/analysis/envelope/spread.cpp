#include "core/analysis/envelope/spread.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "core/math/statistics.h"
#include "core/run/batches.h"
#include "core/study/footprint.h"
#include "core/study/input_error.h"
#include "core/study/looks.h"

namespace trundle {

SpreadFinder::SpreadFinder(std::shared_ptr<const Study> study, const Engine& engine,
                           Scenario scenario, ConfigurationSet robots, bool hand_over)
    : study_(std::move(study)),
      engine_(&engine),
      scenario_(std::move(scenario)),
      robots_(std::move(robots)),
      hand_over_(hand_over),
      spread_{.envelope = Envelope(*study_, scenario_.options.duration),
              .corridor = Corridor(scenario_.route)} {
  if (robots_.size() > most_spread_robots)
    throw InputError(fmt::format("an envelope takes at most {} robots", most_spread_robots));
}

std::optional<Spread> SpreadFinder::grow_to(std::size_t count, const BatchControl& control) {
  const std::size_t done = sketches_.size();
  const std::size_t more = std::max(std::min(count, robots_.size()), done) - done;
  const LaneGroups groups(*engine_, more);
  std::vector<Recording> recordings(more);
  ProgressMeter meter(control, more, static_cast<double>(more));
  std::mutex mutex;
  run_parallel(groups.size(), control, [&](std::size_t group) {
    const auto [first, robots] = groups[group];
    auto own =
        engine_->run_together(*study_, scenario_, robots_.slice(done + first, robots),
                              {.stop = control.stop, .sketch = true, .hand_over = hand_over_});
    std::ranges::move(own, recordings.begin() + static_cast<std::ptrdiff_t>(first));
    const std::scoped_lock lock(mutex);
    meter.add(own.size(), static_cast<double>(own.size()));
  });
  if (control.stop.stop_requested()) return std::nullopt;

  for (Recording& recording : recordings) {
    const Sketch& sketch = sketches_.emplace_back(std::move(recording.sketch));
    spread_.envelope.add(sketch);
    spread_.tally.add(*study_->model, {&recording.run, 1});
    if (scenario_.route)
      spread_.corridor.add(sketch, footprint_bounds(*study_, robots_[sketches_.size() - 1].robot));
    spread_.landings.push_back({sketch.place(sketch.size() - 1), recording.run.verdict.passed,
                                recording.run.outcome.is_unjudged()});
    if (spread_.fan.size() == most_paths) continue;
    auto& path = spread_.fan.emplace_back(sketch.size());
    for (std::size_t bucket = 0; bucket < path.size(); ++bucket)
      path[bucket] = sketch.place(bucket);
  }
  spread_.inner = inner_bands({control.jobs});
  return spread_;
}

std::vector<Band> SpreadFinder::inner_bands(const BatchControl& control) const {
  const std::size_t size = spread_.envelope.size();
  std::vector<Band> bands(spread_.envelope.charts(),
                          {std::vector<double>(size), std::vector<double>(size)});
  run_parallel(size, control, [&](std::size_t bucket) {
    std::vector<double> lows;
    std::vector<double> highs;
    for (std::size_t chart = 0; chart < bands.size(); ++chart) {
      lows.clear();
      highs.clear();
      for (const Sketch& sketch : sketches_) {
        if (bucket >= sketch.size()) continue;
        lows.push_back(sketch.low(bucket, chart));
        highs.push_back(sketch.high(bucket, chart));
      }
      bands[chart].low[bucket] = quantile(lows, 0.05);
      bands[chart].high[bucket] = quantile(highs, 0.95);
    }
  });
  return bands;
}

}  // namespace trundle
