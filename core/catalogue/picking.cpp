#include "core/catalogue/picking.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/catalogue/catalogue.h"
#include "core/robots/models.h"
#include "core/study/format/study_reader.h"
#include "core/study/input_error.h"
#include "core/study/names.h"
#include "core/study/reach.h"
#include "core/study/side_runs.h"

namespace trundle {
namespace {

/// A value that a corner, a mitigation, a scenario or an event gives to one of the robot's keys.
struct OwnValue {
  KeyPath path;
  double value = 0;
  bool is_of_scenario = false;
};

std::vector<OwnValue> own_values(const Study& study, std::size_t key) {
  std::vector<OwnValue> all;
  const auto add = [&](const KeyPath& table, const std::vector<Setting>& settings, bool scenic) {
    const auto found = std::ranges::find(settings, key, &Setting::index);
    if (found != settings.end())
      all.push_back({table / study.model->robot[key].key, found->value, scenic});
  };
  for (const StoredConfiguration& corner : study.configurations)
    add({"configurations", corner.name}, corner.values, false);
  for (const Mitigation& mitigation : study.table<Mitigations>())
    add({"mitigations", mitigation.name, "robot"}, mitigation.robot, false);
  for (const auto* list : {&study.scenarios, &study.challenges}) {
    for (const Scenario& scenario : *list) {
      const KeyPath path = StudyEditor::path_of(scenario);
      add(path / "robot", scenario.robot, true);
      for (std::size_t i = 0; i < scenario.events.size(); ++i)
        add(path / "events" / std::to_string(i + 1) / "set", scenario.events[i].settings, true);
    }
  }
  return all;
}

/// What a value becomes with a new figure: it keeps its place in the range, or else its proportion.
double carried_value(const Study& study, const Setting& own, const Figure& figure) {
  const Range* range = study.range_of(own.index);
  if (range && figure.range && range->span.contains(own.value) &&
      range->span.high > range->span.low) {
    const double place = (own.value - range->span.low) / (range->span.high - range->span.low);
    return std::lerp(figure.range->low, figure.range->high, place);
  }
  const double nominal = study.robot[own.index];
  const Span valid = study.model->robot[own.index].valid;
  return std::clamp(nominal != 0 ? own.value / nominal * figure.value : own.value, valid.low,
                    valid.high);
}

class Picking {
 public:
  Picking(StudyEditor& editor, const Part& part)
      : editor_(&editor),
        part_(&part),
        before_(&editor.study()),
        after_(editor.study()),
        schema_(&editor.study().model->robot) {}

  Picked run() {
    throw_switches();
    for (const Figure& figure : part_->figures) {
      if (const auto key = schema_->find(figure.parameter.key)) after_.robot[*key] = figure.value;
    }
    for (const Figure& figure : part_->figures) fill(figure);
    for (const std::string_view name : part_->kind->optional) {
      const auto key = schema_->find(name);
      if (key && part_->find(name) == nullptr && acts(after_, {false, *key}))
        editor_->set(KeyPath{"guessed"} / name, (*schema_)[*key], after_.robot[*key]);
    }
    for (std::size_t i = 0; i < after_.robot.size(); ++i) remove_if_idle({false, i});
    for (std::size_t i = 0; i < after_.controller.size(); ++i) remove_if_idle({true, i});
    for (const Gate& gate : after_.model->gates) {
      if (before_->is_ever(gate.needs) && !after_.is_ever(gate.needs))
        editor_->remove(KeyPath{"gates"} / gate.name());
    }
    return std::move(picked_);
  }

 private:
  /// Even if every scenario gives it a value of its own.
  static bool acts(const Study& study, const Knob& knob) {
    const Scenario plain;
    return why_ignored(study, {}, knob, std::span(&plain, 1)).empty() ||
           why_ignored(study, {}, knob, study.scenarios).empty();
  }

  void throw_switches() {
    const PartKind& kind = *part_->kind;
    choose(kind.switched_on);
    if (!kind.if_still_idle.key.empty() &&
        !acts(after_, {false, schema_->index(kind.required.front())}))
      choose(kind.if_still_idle);
  }

  void choose(const PartKind::Switch& wanted) {
    const Model& model = *after_.model;
    const bool is_controller = find_knob(model, wanted.key).is_controller;
    const Setting choice =
        find_choice(is_controller ? model.controller : model.robot, wanted).value();
    (is_controller ? after_.controller : after_.robot)[choice.index] = choice.value;
    editor_->set_text(KeyPath{is_controller ? "controller" : "robot"} / wanted.key, wanted.choice);
  }

  void fill(const Figure& figure) {
    const std::string_view name = figure.parameter.key;
    const auto key = schema_->find(name);
    if (!key) return;
    if (!acts(after_, {false, *key})) {
      picked_.left_out.emplace_back(name);
      return;
    }
    // Written afresh, since a comment beside the old value would be false of the new one.
    for (const char* table : {"guessed", "robot"}) editor_->remove(KeyPath{table} / name);
    editor_->put(KeyPath{"robot"} / name, figure.written_value);
    if (figure.basis != Figure::Basis::source)
      editor_->put(KeyPath{"guessed"} / name, figure.written_value);

    const Parameter& parameter = (*schema_)[*key];
    if (figure.range && parameter.varies != Varies::never) {
      editor_->put(KeyPath{"uncertainty"} / name, figure.written_range);
    } else if (before_->range_of(*key) != nullptr) {
      editor_->remove_range(*key);
    }
    if (!parameter.is_number()) return;
    for (const OwnValue& own : own_values(*before_, *key)) {
      const double value = carried_value(*before_, {*key, own.value}, figure);
      if (std::abs(value - own.value) > 1e-9 * std::abs(value))
        editor_->set(own.path, parameter, value);
    }
  }

  /// A scenario keeps its own value, and earns a caveat: without it, it would seem to be passed.
  void remove_if_idle(const Knob& knob) {
    if (!acts(*before_, knob) || acts(after_, knob)) return;
    const std::string_view name = knob.parameter(*after_.model).key;
    const KeyPath path = KeyPath{knob.is_controller ? "controller" : "robot"} / name;
    const bool has_range = !knob.is_controller && before_->range_of(knob.index) != nullptr;
    if (has_range || toml_value_at(before_->source.text, path)) picked_.removed.emplace_back(name);
    editor_->remove(path);
    if (knob.is_controller) return;
    editor_->remove(KeyPath{"guessed"} / name);
    if (has_range) editor_->remove_range(knob.index);
    for (const OwnValue& own : own_values(*before_, knob.index)) {
      if (!own.is_of_scenario) editor_->remove(own.path);
    }
  }

  StudyEditor* editor_;
  const Part* part_;
  const Study* before_;
  Study after_;  // only its values are kept up to date
  const Schema* schema_;
  Picked picked_;
};

Study with_parts(Study study, const std::vector<const Part*>& parts) {
  for (const Part* part : parts) {
    try {
      StudyEditor editor(study);
      pick_part(editor, *part);
      study = editor.result();
    } catch (const InputError& error) {
      throw InputError(error.cause(), error.key(),
                       fmt::format("{} with --part {}", study.source.name, part->name));
    }
  }
  return study;
}

/// With the assignments that set none of the parts' figures, so that a part fills the keys that
/// they switch on.
Study prepared_for(const std::vector<const Part*>& parts, const StudySource& source,
                   std::vector<std::string> assignments) {
  std::erase_if(assignments, [&](std::string_view assignment) {
    const std::string_view path = trimmed(assignment.substr(0, assignment.find('=')));
    const std::string_view key = path.substr(path.rfind('.') + 1);
    return std::ranges::any_of(parts, [&](const Part* part) { return part->find(key) != nullptr; });
  });
  try {
    return read_assigned(source, assignments);
  } catch (const InputError&) {
    // They may need the parts, as a flexible gearbox needs a rotor.
    return read_assigned(with_parts(read_study(source), parts).source, assignments);
  }
}

}  // namespace

Picked pick_part(StudyEditor& editor, const Part& part) {
  const Model& model = *editor.study().model;
  if (!part.kind->suits(model)) {
    const auto suits = [&](const Model& each) { return part.kind->suits(each); };
    throw InputError(fmt::format("{} are for a {}, and not for a {}", part.kind->heading,
                                 models_with(suits), model.name));
  }
  return Picking(editor, part).run();
}

Study read_with_parts(const StudySource& source, const std::vector<std::string>& part_names,
                      const std::vector<std::string>& assignments) {
  if (part_names.empty()) return read_assigned(source, assignments);
  const std::vector<Part> catalogue = load_catalogue();
  std::vector<const Part*> parts;
  parts.reserve(part_names.size());
  for (const std::string& name : part_names) parts.push_back(&find_part(catalogue, name));
  const Study study = with_parts(prepared_for(parts, source, assignments), parts);
  return read_assigned(study.source, assignments);
}

}  // namespace trundle
