#include "ui/editors/key_layout.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/study/capabilities.h"
#include "core/study/format/toml_tree.h"
#include "core/study/guesses.h"
#include "core/study/reach.h"
#include "ui/widgets/text.h"

namespace trundle::ui {
namespace {

constexpr std::size_t most_main_keys = 10;

/// What any builder knows of a robot.
constexpr std::array main_roles{KeyRole::mass,         KeyRole::friction, KeyRole::wheel_radius,
                                KeyRole::track,        KeyRole::drive,    KeyRole::sensor_delay,
                                KeyRole::control_rate, KeyRole::time_step};

bool is_computed_gain(const Study& study, const Parameter& parameter) {
  // These types run no design, so whatever is computed under them goes unused.
  const std::string_view type = study.controller_type();
  return parameter.is_computed && !parameter.controller_type.empty() && type != "pid" &&
         !study.runs_own_code();
}

int importance(const Study& study, const TomlNode& written, std::size_t index) {
  const Model& model = *study.model;
  const Parameter& parameter = model.robot[index];
  const bool is_fitted = model.has<FitsMotion>() &&
                         std::ranges::count(model.get<FitsMotion>().keys, parameter.key) > 0;
  int points = 0;
  if (std::ranges::count(main_roles, parameter.role) > 0) points += 16;
  if (is_fitted) points += 8;
  if (is_guessed(study, index)) points += 2;
  if (study.range_of(index) != nullptr) points += 2;
  if (written.find(parameter.key) != nullptr) ++points;
  // A value of 0 or 1 is mostly an offset or a scale, there only to be varied.
  if (study.robot[index] != 0 && study.robot[index] != 1) ++points;
  return points;
}

}  // namespace

std::string why_unheeded(const Study& study, const Knob& knob) {
  std::string why;
  // Scenarios with no values of their own differ only in having a route, so two speak for all.
  std::array<bool, 2> has_seen_plain{};
  for (const auto* scenarios : {&study.scenarios, &study.challenges}) {
    for (const Scenario& each : *scenarios) {
      const bool is_plain = each.robot.empty() && each.events.empty();
      if (is_plain && std::exchange(has_seen_plain.at(each.route ? 1 : 0), true)) continue;
      // The controller still knows the nominal value of what a scenario replaces.
      if (!knob.is_controller && sets_from_start(each, knob.index)) return {};
      why = why_ignored(study, {}, knob, std::span(&each, 1));
      if (why.empty()) return why;
    }
  }
  return why;
}

std::vector<std::size_t> shown_keys(const Study& study, bool is_controller) {
  std::vector<std::size_t> keys;
  for (std::size_t i = 0; i < (is_controller ? study.controller : study.robot).size(); ++i) {
    const Knob knob{is_controller, i};
    const Parameter& parameter = knob.parameter(*study.model);
    // A fault belongs in an event.
    if (parameter.is_set_by_events && knob.nominal(study) == parameter.nominal) continue;
    if (is_computed_gain(study, parameter) || why_unheeded(study, knob).empty()) keys.push_back(i);
  }
  return keys;
}

std::vector<std::size_t> main_keys(const Study& study, std::vector<std::size_t> keys) {
  const TomlNode file = parse_toml(study.source.text);
  const auto points = [&](std::size_t index) { return importance(study, file["robot"], index); };
  std::erase_if(keys, [&](std::size_t index) { return points(index) < 2; });
  std::ranges::stable_sort(keys, std::greater{}, points);
  keys.resize(std::min(keys.size(), most_main_keys));
  std::ranges::sort(keys);
  return keys;
}

bool matches_search(const Parameter& parameter, const QString& query) {
  const QString text = qt(parameter.label) + ' ' + qt(parameter.key) + ' ' + qt(parameter.group) +
                       ' ' + qt(parameter.help);
  return std::ranges::all_of(query.split(' ', Qt::SkipEmptyParts), [&](const QString& word) {
    // A key may come with its table, as messages spell it.
    return text.contains(word.section('.', -1), Qt::CaseInsensitive);
  });
}

}  // namespace trundle::ui
