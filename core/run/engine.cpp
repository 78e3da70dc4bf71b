#include "core/run/engine.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {

std::optional<Recording> Engine::run(const Study& study, const Scenario& scenario,
                                     const Configuration& configuration,
                                     const RunOptions& options) const {
  const auto simulation = start(study, scenario, configuration);
  const auto stride = std::max(1LL, std::llround(trace_interval / simulation->time_step()));
  std::vector<double> row(study.model->channels.size());
  Trace trace(row.size());
  const auto record = [&] {
    if (!options.trace) return;
    simulation->sample(row);
    if (std::ranges::all_of(row, [](double value) { return std::isfinite(value); })) {
      trace.append(row);
    }
  };
  for (record(); !simulation->finished(); record()) {
    if (options.stop.stop_requested()) return std::nullopt;
    simulation->advance(stride);
  }
  Outcome outcome = simulation->outcome();
  Verdict verdict = judge(study, scenario, outcome);
  return Recording{{configuration.name, scenario.name, std::move(outcome), std::move(verdict)},
                   std::move(trace)};
}

std::vector<const Engine*> Engines::supporting(const Model& model) const {
  auto found = engines_;
  std::erase_if(found, [&](const Engine* engine) { return !engine->supports(model); });
  return found;
}

const Engine& Engines::choose(const Model& model, std::string_view name) const {
  std::vector<std::string_view> known;
  for (const Engine* engine : supporting(model)) {
    if (name.empty() || engine->name() == name) return *engine;
    known.push_back(engine->name());
  }
  throw InputError(unknown_name(fmt::format("{} engine", model.name), name, known));
}

}  // namespace trundle
