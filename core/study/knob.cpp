#include "core/study/knob.h"

#include <fmt/format.h>

#include <string>

#include "core/study/firmware/metrics.h"
#include "core/study/input_error.h"
#include "core/study/names.h"
#include "core/study/reach.h"

namespace trundle {
namespace {

/// The study's scenarios, without their own values of the key.
std::vector<Scenario> scenarios_leaving(const Study& study, const Knob& knob) {
  std::vector<Scenario> scenarios = study.scenarios;
  for (Scenario& scenario : scenarios) {
    const auto is_own = [&](const Setting& each) {
      return !knob.is_controller && each.index == knob.index;
    };
    std::erase_if(scenario.robot, is_own);
    for (Event& event : scenario.events) std::erase_if(event.settings, is_own);
  }
  return scenarios;
}

}  // namespace

std::string dotted_key(const Model& model, const Knob& knob) {
  std::string key(knob.parameter(model).key);
  if (key.find('.') != std::string::npos) return key;
  return (knob.is_controller ? "controller." : "robot.") + key;
}

Knob find_knob(const Model& model, std::string_view key) {
  // The names in a user's code keep their letter case, and come before Trundle's own.
  for (std::size_t i = 0; i < model.controller.size(); ++i) {
    const std::string_view own = model.controller[i].key;
    const std::size_t name = own.find(".set.");
    if (name != std::string_view::npos && (own == key || own.substr(name + 5) == key))
      return {true, i};
  }
  const std::string_view typed = key;
  const std::string lower = lower_case(trimmed(key));
  key = lower;
  if (key.starts_with("robot.")) return {false, model.robot.index(key.substr(key.find('.') + 1))};
  if (key.starts_with("controller."))
    return {true, model.controller.index(key.substr(key.find('.') + 1))};
  if (const auto index = model.robot.find(key)) return {false, *index};
  if (const auto index = model.controller.find(key)) return {true, *index};
  if (model.has<FirmwareMetrics>())
    throw InputError(fmt::format(
        R"(unknown key "{}"; a firmware's variable becomes a key once firmware.set gives it a value)",
        typed));
  auto known = model.robot.keys();
  for (const std::string_view other : model.controller.keys()) known.push_back(other);
  throw InputError(unknown_name("key", key, known));
}

bool is_turnable(const Study& study, const Knob& knob) {
  return knob.parameter(*study.model).is_number() &&
         why_ignored(study, {}, knob, scenarios_leaving(study, knob)).empty();
}

void check_turnable(const Study& study, const Knob& knob) {
  const Parameter& parameter = knob.parameter(*study.model);
  if (!parameter.is_number())
    throw InputError("is a choice, not a number", std::string(parameter.key));
  require_effect(study, {}, knob, scenarios_leaving(study, knob));
}

Study with_controller(Study study, std::span<const Setting> settings) {
  study.controller =
      study.model->design_controller(study.robot, with_settings(study.controller, settings));
  return study;
}

}  // namespace trundle
