#include "core/study/derived_metrics.h"

#include <algorithm>

namespace trundle {
namespace {

bool commands_speed(const Scenario& scenario) {
  return std::ranges::any_of(scenario.commands, [&](const Command& command) {
    return command.speed != 0 && command.at < scenario.options.duration;
  });
}

bool is_controlled(const Scenario& scenario) { return scenario.options.controller_on; }

bool has_barriers(const Scenario& scenario) { return !scenario.barriers.empty(); }

void add_derived(Model& model, const Metric& metric, const Parameter& limit,
                 std::optional<Gate::Rule> rule, bool (*applies)(const Scenario&) = nullptr) {
  if (rule) {
    model.gates.push_back({.limit = limit,
                           .rule = *rule,
                           .metric = model.metrics.size(),
                           .applies = applies,
                           .unless_given = Gate::Default::off});
  }
  model.metrics.push_back(metric);
  ++model.derived_metrics;
}

}  // namespace

void add_derived_metrics(Model& model) {
  using namespace unit;
  using enum Gate::Rule;
  constexpr std::string_view no_margins = "its loop cannot be analysed";
  DerivedMetrics places;
  // clang-format off
  if (model.has_floor()) {
    places.overshoot = model.metrics.size();
    add_derived(model, {"overshoot_pct", "overshoot", percent, "Of speed, as a share of the step in its command; empty unless its gate is on", false, "its command never gets to a tenth of the speed that is asked"},
                {"overshoot", "Overshoot", percent, 0.25, {1e-6, 1e4}, {0.01, 1}, "Of speed, in scenarios that command one"}, at_most, commands_speed);
  }
  places.first_margin = model.metrics.size();
  add_derived(model, {"gain_margin_db", "gain margin", decibel, "By which any loop's gain may rise or fall; empty unless its gate is on, or if there is no limit", true, no_margins},
              {"gain_margin", "Gain margin", decibel, 6, {0.001, 100}, {1, 20}, "By which any loop's gain may rise or fall before it is unstable"}, at_least, is_controlled);
  add_derived(model, {"phase_margin_deg", "phase margin", deg, "The least of any loop; empty unless its gate is on, or if there is no limit", true, no_margins},
              {"phase_margin", "Phase margin", deg, 30 * degree, {0.001 * degree, 180 * degree}, {5 * degree, 90 * degree}, "The lag or lead that any loop must bear at its crossover"}, at_least, is_controlled);
  add_derived(model, {"delay_margin_ms", "delay margin", ms, "The further delay that every loop bears; empty unless its gate is on, or if there is no limit", true, no_margins},
              {"delay_margin", "Delay margin", ms, 0.005, {1e-6, 10}, {0.0005, 0.05}, "The further delay that every loop must bear"}, at_least, is_controlled);
  if (model.has_floor()) {
    places.clearance = model.metrics.size();
    add_derived(model, {"clearance_m", "clearance", m, "The least distance from its footprint to a wall or a keep-out zone; negative if they overlap, and empty if there are none", true},
                {"clearance", "Clearance", m, 0.01, {0, 100}, {0, 0.5}, "Of its footprint, in scenarios with walls or keep-out zones"}, at_least, has_barriers);
    model.gates.back().unless_given = Gate::Default::on;
  }
  // clang-format on
  places.first_own = model.metrics.size();
  model.capabilities.put(places);
}

void add_derived_metric(Model& model, const Metric& metric) {
  add_derived(model, metric, {}, std::nullopt);
  DerivedMetrics places = model.get<DerivedMetrics>();
  places.first_own = model.metrics.size();
  model.capabilities.put(places);
}

Model with_own_metrics(Model model, std::vector<OwnMetric> own) {
  DerivedMetrics places = model.get<DerivedMetrics>();
  places.own = std::move(own);
  // The metrics and gates view the names that the capability now keeps.
  for (const auto& [name, formula, rule] : model.capabilities.put(std::move(places)).own) {
    add_derived(model,
                {name, name, unit::none, formula, rule == Gate::Rule::at_least,
                 "its formula gives no finite number"},
                {name, name, unit::none, 1, {-1e12, 1e12}, {0, 1}, formula}, rule);
  }
  return model;
}

}  // namespace trundle
