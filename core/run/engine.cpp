#include "core/run/engine.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/run/derived_meter.h"
#include "core/run/recording.h"
#include "core/study/firmware/metrics.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {

std::string full_name(const Engine& engine) {
  if (engine.instruction_set().empty()) return std::string(engine.name());
  return fmt::format("{} ({})", engine.name(), engine.instruction_set());
}

std::int64_t trace_stride(double time_step) {
  return std::max(1LL, std::llround(trace_interval / time_step));
}

Run judged(const Study& study, const Scenario& scenario, const Configuration& configuration,
           Outcome outcome) {
  Verdict verdict = judge(study, scenario, outcome);
  for (const std::size_t gate : verdict.failed_gates) {
    const std::size_t metric = study.model->gates[gate].metric;
    const char* cause = outcome.metrics[metric].cause;
    if (cause != nullptr && std::ranges::count(outcome.remarks, metric, &Remark::metric) == 0)
      outcome.remarks.push_back({metric, cause});
  }
  return {configuration.name, scenario.name, std::move(outcome), std::move(verdict)};
}

std::optional<Recording> record(Simulation& simulation, const Study& study,
                                const Scenario& scenario, const Configuration& robot,
                                const RunOptions& options) {
  const auto stride = trace_stride(simulation.time_step());
  std::vector<double> row(study.model->channels.size());
  Trace trace(row.size());
  Sketcher<double> sketcher(study, scenario.options.duration);
  DerivedMeter derived(study, scenario, {&robot, 1});
  const auto take_row = [&] {
    if (!options.trace && !options.sketch && !derived.needs_rows()) return;
    simulation.sample(row);
    if (!std::ranges::all_of(row, [](double value) { return std::isfinite(value); })) return;
    derived.see(0, row);
    if (options.trace) trace.append(row);
    if (options.sketch) sketcher.see(simulation.time(), row);
  };
  for (take_row(); !simulation.finished(); take_row()) {
    if (options.stop.stop_requested()) return {};
    simulation.advance(stride);
  }
  return Recording{
      judged(study, scenario, robot, derived.completed(0, robot, simulation.outcome())),
      std::move(trace), sketcher.sketch(0)};
}

std::vector<Recording> Engine::run_together(const Study& study, const Scenario& scenario,
                                            std::span<const Configuration> configurations,
                                            const RunOptions& options) const {
  const Configuration& robot = configurations.front();
  std::vector<Recording> one;
  if (auto own = record(*start(study, scenario, robot), study, scenario, robot, options))
    one.push_back(std::move(*own));
  return one;
}

std::optional<Recording> Engine::run(const Study& study, const Scenario& scenario,
                                     const Configuration& configuration,
                                     const RunOptions& options) const {
  auto one = run_together(study, scenario, {&configuration, 1}, options);
  if (one.empty()) return std::nullopt;
  return std::move(one.front());
}

const Engine& Engines::quickest(const Model& model) const {
  // Emulation takes far longer than any engine.
  if (model.has<FirmwareMetrics>()) return choose(model);
  return *std::ranges::max(supporting(model), {}, &Engine::lanes);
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
  if (std::ranges::count(engines_, name, &Engine::name) > 0) {
    throw InputError(fmt::format("the {} engine cannot run this kind of robot, {}; use {}", name,
                                 model.name, fmt::join(known, " or ")));
  }
  throw InputError(unknown_name(fmt::format("{} engine", model.name), name, known));
}

}  // namespace trundle
