#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/study/capabilities.h"
#include "core/study/derived_metrics.h"
#include "core/study/guesses.h"
#include "core/study/names.h"
#include "core/study/reach.h"
#include "core/study/study.h"

namespace trundle {
namespace {

void warn_if_outside(const Study& study, std::string_view whose, const Setting& setting,
                     std::vector<std::string>& warnings) {
  const Range* range = study.range_of(setting.index);
  if (!range || is_within_ranges(study, setting)) return;
  const auto [low, high] = range->span;
  const Parameter& parameter = study.model->robot[setting.index];
  warnings.push_back(fmt::format("{} {}, {}, is outside its range, {} to {}", whose, parameter.key,
                                 format_quantity(setting.value, parameter.unit),
                                 format_quantity(low, parameter.unit),
                                 format_quantity(high, parameter.unit)));
}

void warn_if_too_late(const Scenario& scenario, std::vector<std::string>& warnings) {
  const auto check = [&](std::string_view what, double at) {
    const double left = scenario.options.duration - at;
    if (left > std::min(0.1, scenario.options.duration / 20)) return;
    warnings.push_back(fmt::format("scenario {} ends {} its {} at {} begins", scenario.name,
                                   left > 0 ? "just as" : "before", what,
                                   format_quantity(at, unit::s)));
  };
  for (const Command& command : scenario.commands) check("command", command.at);
  for (const Push& push : scenario.pushes) check("push", push.at);
  for (const Event& event : scenario.events) {
    const auto [at, ramp] = event.timing;
    check("event", at);
    if (at < scenario.options.duration && at + ramp > scenario.options.duration + 1e-9)
      warnings.push_back(
          fmt::format("scenario {} ends before its event at {} has finished its ramp",
                      scenario.name, format_quantity(at, unit::s)));
  }
}

void warn_if_overruled(const Scenario& scenario, std::vector<std::string>& warnings) {
  const auto end_of = [&](const Command& command) {
    return std::min(command.at + command.duration, scenario.options.duration);
  };
  for (std::size_t i = 0; i < scenario.commands.size(); ++i) {
    const Command& own = scenario.commands[i];
    const auto covers = [&](const Command& later) {
      return !later.is_wave() && later.at + later.ramp_up <= own.at && end_of(later) >= end_of(own);
    };
    if (own.at < scenario.options.duration &&
        std::ranges::any_of(std::span(scenario.commands).subspan(i + 1), covers))
      warnings.push_back(
          fmt::format("commands.{} of scenario {} has no effect, since a later command covers it",
                      i + 1, scenario.name));
  }
  const double usual_height = schema_of<Feature>()[schema_of<Feature>().index("height")].nominal;
  for (std::size_t i = 0; i < scenario.features.size(); ++i) {
    const Feature& feature = scenario.features[i];
    if (feature.shape == Feature::Shape::patch && feature.height > usual_height)
      warnings.push_back(
          fmt::format("features.{}.height of scenario {} has no effect, since a patch is flat",
                      i + 1, scenario.name));
  }
}

void warn_if_too_wide(const Study& study, std::vector<std::string>& warnings) {
  for (std::size_t i = 0; i < study.gates.size(); ++i) {
    const Gate& gate = study.model->gates[i];
    const Parameter& key = gate.limit;
    const double limit = study.gates[i].value_or(0);
    const bool seems_unscaled =
        gate.rule != Gate::Rule::at_least && key.unit.si != 1 && limit > 2.5 * key.slider.high;
    const bool is_widest =
        gate.rule == Gate::Rule::at_most && limit >= key.valid.high && limit != key.nominal;
    if (!seems_unscaled && !is_widest) continue;
    warnings.push_back(fmt::format("the {} gate is {}, which little could fail{}", key.key,
                                   format_quantity(limit, key.unit),
                                   key.unit.si == 1 ? "" : "; a bare number is SI"));
  }
}

bool has_gate(const Study& study, const Scenario& scenario) {
  for (std::size_t gate = 0; gate < study.gates.size(); ++gate) {
    if (study.limit(gate, scenario)) return true;
  }
  return false;
}

/// The clearance is on in every study, but counts only once there is something to keep clear of.
bool is_every_gate_off(const Study& study) {
  const auto clearance = study.model->get<DerivedMetrics>().clearance;
  const bool has_barriers = std::ranges::any_of(
      study.scenarios, [](const Scenario& scenario) { return !scenario.barriers.empty(); });
  for (std::size_t gate = 0; gate < study.gates.size(); ++gate) {
    if (study.gates[gate] && (has_barriers || study.model->gates[gate].metric != clearance))
      return false;
  }
  return true;
}

void warn_if_route_is_too_long(const Study& study, const Scenario& scenario,
                               std::vector<std::string>& warnings) {
  if (!scenario.route) return;
  const double speed = study.controller[study.model->controller.index(KeyRole::top_speed)];
  const double duration = scenario.options.duration;
  if (scenario.route->length() <= speed * duration) return;
  warnings.push_back(
      fmt::format("the route of scenario {} cannot be covered in time: {} at {} takes over {}; {}",
                  scenario.name, format_quantity(scenario.route->length(), unit::m, 3),
                  format_quantity(speed, unit::m_s), format_quantity(duration, unit::s),
                  scenario.route->length() < speed * longest_run
                      ? "raise its duration"
                      : "no run is that long, so split the route or raise controller.max_speed"));
}

void warn_if_unjudged(const Study& study, const Scenario& scenario,
                      std::vector<std::string>& warnings) {
  const bool lets_go = !scenario.commands.empty() &&
                       std::ranges::all_of(scenario.commands, [&](const Command& command) {
                         return command.at + command.duration < scenario.options.duration - 1e-9;
                       });
  Scenario longer = scenario;
  longer.options.duration += 2 * longest_run;
  for (std::size_t i = 0; i < study.gates.size(); ++i) {
    const Parameter& gate = study.model->gates[i].limit;
    if (study.limit(i, scenario)) {
      const auto wait = study.model->robot.find(study.model->gates[i].waits_for);
      if (wait && with_settings(study.robot, scenario.robot)[*wait] >= scenario.options.duration)
        warnings.push_back(
            fmt::format("scenario {} ends before robot.{}, so the gate {} is not judged",
                        scenario.name, study.model->robot[*wait].key, gate.key));
      continue;
    }
    const auto own = std::ranges::find(scenario.gates, i, &GateOverride::gate);
    if (lets_go && study.limit(i, longer)) {
      warnings.push_back(fmt::format("scenario {} ends too soon for the gate {} to be judged",
                                     scenario.name, gate.key));
    } else if (own != scenario.gates.end() && own->limit) {
      warnings.push_back(
          fmt::format("scenario {} sets the gate {}, which cannot be judged there ({})",
                      scenario.name, gate.key, gate.help));
    }
  }
}

void warn_if_never_judged(const Study& study, std::span<const GateOverride> given,
                          std::vector<std::string>& warnings) {
  std::vector<std::string> names;
  for (const GateOverride& each : given) {
    const Gate& gate = study.model->gates[each.gate];
    if (!each.limit) continue;
    if (!study.is_ever(gate.needs)) {
      warnings.push_back(fmt::format(R"(gates.{} is never judged, since robot.{} is never "{}"{})",
                                     gate.name(), gate.needs.setting, gate.needs.choices.front(),
                                     gate.needs.choices.size() > 1 ? " or the like" : ""));
    } else if (gate.applies != nullptr && std::ranges::none_of(study.scenarios, gate.applies)) {
      names.push_back(fmt::format("gates.{}", gate.name()));
    }
  }
  if (names.empty()) return;
  warnings.push_back(fmt::format("{} {} never judged, since no scenario calls for {}",
                                 joined_with_and(names), names.size() == 1 ? "is" : "are",
                                 names.size() == 1 ? "it" : "them"));
}

void warn_if_wave_is_lost(const Study& study, const Scenario& scenario,
                          std::vector<std::string>& warnings) {
  const Schema& schema = study.model->robot;
  const Values robot = with_settings(study.robot, scenario.robot);
  const auto key = schema.find(KeyRole::control_rate);
  const double rate = key ? robot[*key] : 1 / robot[schema.index(KeyRole::time_step)];
  for (std::size_t i = 0; i < scenario.commands.size(); ++i) {
    const Command& command = scenario.commands[i];
    if (2 * std::max(command.frequency, command.end_frequency) < rate) continue;
    warnings.push_back(fmt::format(
        "commands.{} of scenario {} swings too fast for a controller that reads it at {}", i + 1,
        scenario.name, format_quantity(rate, unit::hz)));
  }
}

void warn_if_between_steps(const Study& study, const Scenario& scenario,
                           std::vector<std::string>& warnings) {
  const Schema& schema = study.model->robot;
  const auto rate = schema.find(KeyRole::physics_rate);
  const std::size_t key = rate ? *rate : schema.index(KeyRole::time_step);
  const double value = with_settings(study.robot, scenario.robot)[key];
  const double step = rate ? 1 / value : value;
  for (const Push& push : scenario.pushes) {
    if (push.duration >= step * (1 - 1e-9)) continue;
    warnings.push_back(fmt::format(
        "robot.{} is too coarse for scenario {}: its push of {} is spread over a step of {}",
        schema[key].key, scenario.name, format_quantity(push.duration, unit::ms),
        format_quantity(step, unit::ms)));
  }
}

}  // namespace

std::string route_warning(const Study& study, const Scenario& scenario) {
  if (!scenario.route) return {};
  const double least = study.model->get<FollowsRoutes>().least_radius(study.robot);
  const auto bend = least > 0 ? scenario.route->first_bend_under(least) : std::nullopt;
  if (!bend) return {};
  return fmt::format(
      "the route of scenario {} bends at ({:.4g}, {:.4g}) with a radius of {}, tighter than the "
      "{} that this robot can turn, so it will swing wide; spread the waypoints, raise "
      "corner_radius, or draw a loop where it doubles back",
      scenario.name, bend->at.x, bend->at.y, format_quantity(bend->radius, unit::m, 3),
      format_quantity(least, unit::m, 3));
}

std::vector<std::string> find_warnings(const Study& study, std::span<const GateOverride> given) {
  std::vector<std::string> warnings;
  for (const Range& range : study.ranges) {
    warn_if_outside(study, "the nominal", {range.index, study.robot[range.index]}, warnings);
  }
  for (const StoredConfiguration& corner : study.configurations) {
    for (const Setting& setting : corner.values) {
      warn_if_outside(study, fmt::format("corner {}:", corner.name), setting, warnings);
    }
  }
  if (!study.ranges.empty() &&
      std::ranges::none_of(study.configurations, &StoredConfiguration::is_draw)) {
    warnings.emplace_back("no configuration is drawn from the ranges; add one with draw = true");
  }
  if (is_every_gate_off(study)) {
    warnings.emplace_back("every gate is off, so a pass means nothing");
  } else {
    for (const Scenario& scenario : study.scenarios) {
      if (has_gate(study, scenario)) continue;
      warnings.push_back(
          fmt::format("no gate judges scenario {}, so a pass there means nothing", scenario.name));
    }
  }
  warn_if_too_wide(study, warnings);
  for (const auto* list : {&study.scenarios, &study.challenges}) {
    for (const Scenario& scenario : *list) {
      warn_if_too_late(scenario, warnings);
      warn_if_overruled(scenario, warnings);
      warn_if_unjudged(study, scenario, warnings);
      warn_if_between_steps(study, scenario, warnings);
      warn_if_wave_is_lost(study, scenario, warnings);
      warn_if_route_is_too_long(study, scenario, warnings);
      if (auto tight = route_warning(study, scenario); !tight.empty())
        warnings.push_back(std::move(tight));
    }
  }
  warn_if_never_judged(study, given, warnings);
  for (std::string& each : ignored_caveats(study, {})) warnings.push_back(std::move(each));
  if (study.model->has<HasParts>())
    std::ranges::move(study.model->get<HasParts>().doubts(study), std::back_inserter(warnings));
  if (auto guesses = guesses_caveat(study); !guesses.empty())
    warnings.push_back(std::move(guesses));
  return warnings;
}

}  // namespace trundle
