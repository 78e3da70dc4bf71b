#include "core/study/reach.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/study/capabilities.h"
#include "core/study/controller_type.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

struct Ignoring {
  std::string why{};  ///< empty if it acts
  bool is_expected = false;
  bool is_part = false;
};

bool lists(const std::vector<std::string_view>& names, std::string_view name) {
  return std::ranges::count(names, name) > 0;
}

/// "robot.drive = "torque"", if the setting has one of those choices all through the scenario.
std::string choice_held(const Study& study, const Scenario& scenario, const Condition& condition) {
  const Knob knob = find_knob(*study.model, condition.setting);
  const Parameter& parameter = knob.parameter(*study.model);
  const std::vector<double> values = knob.is_controller
                                         ? std::vector{knob.nominal(study)}
                                         : scenario.values_of(knob.index, knob.nominal(study));
  const auto is_listed = [&](double value) {
    return lists(condition.choices, parameter.name_of(value));
  };
  if (!std::ranges::all_of(values, is_listed)) return {};
  return fmt::format("{0} = {2}{1}{2}", dotted_key(*study.model, knob),
                     parameter.name_of(values.back()), parameter.is_switch ? "" : "\"");
}

/// "while …", or nothing if one of the exception's settings does not hold.
std::string settings_held(const Study& study, const Scenario& scenario,
                          const KeyReach::Exception& exception) {
  const std::string first = choice_held(study, scenario, {exception.setting, exception.choices});
  const auto holds = [&](const Condition& each) {
    return !choice_held(study, scenario, each).empty();
  };
  if (first.empty() || !std::ranges::all_of(exception.also, holds)) return {};
  if (exception.also.size() != 1) return "while " + first;
  return fmt::format("while {} and {}", first, choice_held(study, scenario, exception.also[0]));
}

Ignoring ignoring_in(const Study& study, const Scenario& scenario, std::string_view engine,
                     std::string_view key) {
  for (const KeyReach::Exception& exception : study.model->get<KeyReach>().exceptions) {
    if (!lists(exception.keys, key) || (exception.without_route && scenario.route)) continue;
    if (!exception.engines.empty() && !lists(exception.engines, engine)) continue;
    std::vector<std::string> clauses;
    if (!exception.engines.empty()) clauses.push_back(fmt::format("on {}", engine));
    if (exception.without_route) clauses.emplace_back("without a route");
    if (!exception.setting.empty() &&
        clauses.emplace_back(settings_held(study, scenario, exception)).empty())
      continue;
    return {clauses.empty() ? "on this robot" : fmt::format("{}", fmt::join(clauses, " ")),
            exception.is_expected, exception.is_part};
  }
  return {};
}

Ignoring ignoring_in(const Study& study, const Scenario& scenario, std::string_view engine,
                     const Knob& knob) {
  const Parameter& parameter = knob.parameter(*study.model);
  if (!knob.is_controller) return ignoring_in(study, scenario, engine, parameter.key);
  if (!type_takes(study.controller_type(), parameter))
    return {fmt::format(R"(unless controller.type = "{}")", parameter.controller_type),
            study.runs_own_code()};
  return ignoring_in(study, scenario, engine, dotted_key(*study.model, knob));
}

Ignoring ignoring_in_all(const Study& study, std::span<const Scenario> scenarios,
                         std::string_view engine, const Knob& knob) {
  Ignoring found;
  for (const Scenario& scenario : scenarios) {
    const bool is_replaced = !knob.is_controller && sets_from_start(scenario, knob.index);
    found = is_replaced ? Ignoring{fmt::format("while scenario {} sets it", scenario.name), true}
                        : ignoring_in(study, scenario, engine, knob);
    if (found.why.empty()) break;
  }
  return found;
}

/// Gathers what is ignored under its reasons.
class IgnoredList {
 public:
  IgnoredList(const Study& study, std::string_view engine) : study_(study), engine_(engine) {}

  void add_values() {
    for (const bool is_controller : {false, true}) {
      const Values& values = is_controller ? study_.controller : study_.robot;
      for (std::size_t i = 0; i < values.size(); ++i) {
        const Knob knob{is_controller, i};
        const Parameter& parameter = knob.parameter(model());
        const bool is_default =
            std::abs(values[i] - parameter.nominal) <= 1e-9 * std::abs(values[i]);
        // The reader speaks for computed gains, since only it sees what was typed.
        if (is_default || parameter.is_computed) continue;
        const Ignoring found = ignoring_in_all(study_, study_.scenarios, engine_, knob);
        if (!found.is_expected) add(found.why, dotted_key(model(), knob));
      }
    }
  }

  void add_ranges() {
    for (const Range& range : study_.ranges) {
      const Parameter& parameter = model().robot[range.index];
      // An emulated chip has a jitter of its own, so nothing goes untested.
      if (parameter.role == KeyRole::jitter && study_.controller_type() == "firmware") continue;
      add(why_ignored(study_, engine_, range.index), fmt::format("uncertainty.{}", parameter.key));
    }
  }

  /// Values that robots have of their own, with no range.
  void add_robots(std::span<const Configuration> robots) {
    for (std::size_t i = 0; i < study_.robot.size(); ++i) {
      const auto differs = std::ranges::find_if(
          robots, [&](const Configuration& each) { return each.robot[i] != study_.robot[i]; });
      if (differs == robots.end() || study_.range_of(i) != nullptr) continue;
      add(why_ignored(study_, engine_, i),
          fmt::format("{} of configuration {}", model().robot[i].key, differs->name));
    }
  }

  void add_scenario(const Scenario& scenario) {
    const auto add_own = [&](std::string_view key, std::string_view name) {
      add(ignoring_in(study_, scenario, engine_, key).why, std::string(name));
    };
    const auto add_settings = [&](const std::vector<Setting>& settings, std::string_view lead) {
      for (const Setting& setting : settings) {
        const std::string_view key = model().robot[setting.index].key;
        add_own(key, fmt::format("{}{} in scenario {}", lead, key, scenario.name));
      }
    };
    const auto add_if_given = [&](std::string_view key, double value) {
      if (value != 0) add_own(key, key);
    };
    add_settings(scenario.robot, "robot.");
    for (const Event& event : scenario.events) add_settings(event.settings, "the event on ");
    for (const Command& command : scenario.commands) {
      add_if_given("commands.speed", command.speed);
      add_if_given("commands.turn_rate", command.turn_rate);
      add_if_given("commands.height", command.height);
    }
    for (const Push& push : scenario.pushes) add_if_given("pushes.force_y", push.force_y);
    for (std::size_t gate = 0; gate < study_.gates.size(); ++gate)
      add_if_given(fmt::format("gates.{}", model().gates[gate].name()),
                   study_.limit(gate, scenario).value_or(0));
  }

  std::vector<std::string> sentences() const {
    std::vector<std::string> all;
    all.reserve(by_reason_.size());
    for (const auto& [why, names] : by_reason_)
      all.push_back(fmt::format("{} {} no effect {}", joined_with_and(names),
                                names.size() == 1 ? "has" : "have", why));
    return all;
  }

 private:
  const Model& model() const { return *study_.model; }

  void add(const std::string& why, std::string name) {
    if (!why.empty() && std::ranges::count(by_reason_[why], name) == 0)
      by_reason_[why].push_back(std::move(name));
  }

  const Study& study_;
  std::string_view engine_;
  std::map<std::string, std::vector<std::string>> by_reason_;
};

}  // namespace

std::string why_ignored(const Study& study, std::string_view engine, const Knob& knob,
                        std::span<const Scenario> scenarios) {
  return ignoring_in_all(study, scenarios, engine, knob).why;
}

std::string why_ignored(const Study& study, std::string_view engine, std::size_t robot_key) {
  return why_ignored(study, engine, {false, robot_key}, study.scenarios);
}

bool is_out_of_use(const Study& study, const Knob& knob) {
  if (knob.nominal(study) != knob.parameter(*study.model).nominal) return false;
  if (!knob.is_controller && study.range_of(knob.index) != nullptr) return false;
  bool has_seen_plain = false;
  const auto is_off = [&](const Scenario& each) {
    // Only a scenario's own values can turn a part on, so one without any speaks for all such.
    const bool is_plain = each.robot.empty() && each.events.empty();
    return (is_plain && std::exchange(has_seen_plain, true)) ||
           ignoring_in(study, each, {}, knob).is_part;
  };
  return std::ranges::all_of(study.scenarios, is_off) &&
         std::ranges::all_of(study.challenges, is_off);
}

std::string parts_left_out(const Study& study, std::string_view what) {
  if (!study.model->has<HasParts>()) return {};
  std::vector<std::string> names;
  for (const HasParts::Effect& effect : study.model->get<HasParts>().effects) {
    if (study.is_ever(effect.needs))
      names.push_back(fmt::format("{} (robot.{})", effect.name, effect.needs.setting));
  }
  if (names.empty()) return {};
  return fmt::format("{} out {}, which only runs show", what, joined_with_and(names));
}

void require_effect(const Study& study, std::string_view engine, const Knob& knob,
                    std::span<const Scenario> scenarios) {
  if (const std::string why = why_ignored(study, engine, knob, scenarios); !why.empty())
    throw InputError("has no effect " + why, std::string(knob.parameter(*study.model).key));
}

bool sets_from_start(const Scenario& scenario, std::size_t robot_key) {
  const auto has_key = [&](const std::vector<Setting>& settings) {
    return std::ranges::count(settings, robot_key, &Setting::index) > 0;
  };
  return has_key(scenario.robot) || std::ranges::any_of(scenario.events, [&](const Event& event) {
           return event.timing.at == 0 && event.timing.ramp == 0 && has_key(event.settings);
         });
}

std::vector<std::string> replaced_range_caveats(const Study& study,
                                                std::span<const Scenario> scenarios) {
  const auto is_replaced = [](std::span<const Scenario> all, const Range& range) {
    return std::ranges::all_of(
        all, [&](const Scenario& each) { return sets_from_start(each, range.index); });
  };
  std::vector<std::string> caveats;
  for (const Range& range : study.ranges) {
    // If every scenario does so, the study has that caveat already.
    if (!is_replaced(scenarios, range) || is_replaced(study.scenarios, range)) continue;
    caveats.push_back(fmt::format("uncertainty.{} has no effect while scenario {} sets it",
                                  study.model->robot[range.index].key, scenarios.back().name));
  }
  return caveats;
}

bool is_within_ranges(const Study& study, const Setting& setting) {
  const Range* range = study.range_of(setting.index);
  const double nominal = study.robot[setting.index];
  const auto [low, high] = range != nullptr ? range->span : Span{nominal, nominal};
  const double rounding = 1e-9 * (std::abs(low) + std::abs(high));
  return Span{low - rounding, high + rounding}.contains(setting.value);
}

std::vector<Configuration> robots_beyond_ranges(const Study& study) {
  std::vector<Configuration> robots;
  for (const Scenario& scenario : study.scenarios) {
    std::vector<Setting> settings = scenario.robot;
    for (const Event& event : scenario.events)
      settings.insert(settings.end(), event.settings.begin(), event.settings.end());
    std::vector<std::string> values;
    for (const Setting& setting : settings) {
      const Parameter& key = study.model->robot[setting.index];
      if (key.varies != Varies::never && !is_within_ranges(study, setting))
        values.push_back(fmt::format("{} {}", key.key, format_quantity(setting.value, key.unit)));
    }
    if (!values.empty())
      robots.push_back({fmt::format("{} in {}", joined_with_and(values), scenario.name),
                        with_settings(study.robot, settings)});
  }
  return robots;
}

bool heeds_as_much(const Study& study, std::string_view engine, std::string_view trusted) {
  std::vector<std::size_t> varied;
  varied.reserve(study.ranges.size());
  for (const Range& range : study.ranges) varied.push_back(range.index);
  for (const Scenario& scenario : study.scenarios) {
    for (const Event& event : scenario.events) {
      for (const Setting& setting : event.settings) varied.push_back(setting.index);
    }
  }
  return std::ranges::all_of(varied, [&](std::size_t key) {
    return why_ignored(study, engine, key).empty() || !why_ignored(study, trusted, key).empty();
  });
}

std::vector<std::string> ignored_caveats(const Study& study, std::string_view engine,
                                         std::span<const Configuration> robots) {
  IgnoredList list(study, engine);
  list.add_values();
  list.add_ranges();
  list.add_robots(study.built_configurations());
  list.add_robots(robots);
  for (const Scenario& scenario : study.scenarios) list.add_scenario(scenario);
  return list.sentences();
}

}  // namespace trundle
