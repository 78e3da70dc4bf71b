#include "core/analysis/scenario_envelope.h"

#include <mutex>

namespace trundle {

std::optional<Envelope> scenario_envelope(const Study& study, const Scenario& scenario,
                                          const Engine& engine, const BatchControl& control) {
  const std::vector<Configuration> configurations = study.built_configurations();
  Envelope envelope(*study.model, scenario.options.duration);
  std::mutex mutex;
  run_parallel(configurations.size(), control, [&](std::size_t index) {
    const auto recording =
        engine.run(study, scenario, configurations[index], {.stop = control.stop, .sketch = true});
    const std::scoped_lock lock(mutex);
    if (recording) envelope.add(recording->sketch);
  });
  if (control.stop.stop_requested()) return std::nullopt;
  return envelope;
}

}  // namespace trundle
