#include "ui/editors/schema_forms.h"

#include <fmt/ranges.h>

#include <QLineEdit>
#include <QToolButton>

#include <algorithm>
#include <utility>

#include "core/study/capabilities.h"
#include "core/study/format/controller_format.h"
#include "core/study/guesses.h"
#include "ui/editors/key_layout.h"
#include "ui/widgets/text.h"

namespace trundle::ui {
namespace {

/// A form with no more keys than this folds none of them away at first.
constexpr std::size_t few_keys = 14;

std::vector<std::size_t> gates_in_use(const Study& study) {
  std::vector<std::size_t> gates;
  for (std::size_t i = 0; i < study.gates.size(); ++i) {
    if (study.model->get<DerivedMetrics>().is_own(study.model->gates[i])) continue;
    if (study.gates[i] || study.is_ever(study.model->gates[i].needs)) gates.push_back(i);
  }
  return gates;
}

QString listed(const std::vector<std::size_t>& indices) {
  return qt(fmt::format("{}", fmt::join(indices, " ")));
}

Binding key_binding(const Model& model, const Knob& knob) {
  const Parameter& parameter = knob.parameter(model);
  Binding binding =
      (knob.is_controller ? controller_binding : robot_binding)(parameter, knob.index);
  binding.is_passive = [knob](const Study& from) { return !why_unheeded(from, knob).empty(); };
  if (!knob.is_controller) {
    binding.remark = [knob](const Study& from) -> QString {
      return is_guessed(from, knob.index) ? "guessed" : "";
    };
  }
  return binding;
}

Binding study_gate_binding(const Gate& gate) {
  return gate_binding(
      gate, KeyPath{"gates"} / gate.name(),
      [name = std::string(gate.name())](const Study& from) { return named_limit(from, name); });
}

}  // namespace

QString KeyForm::shape() const { return listed(shown_keys(study(), is_controller_)); }

void KeyForm::add_groups(const std::vector<std::size_t>& keys,
                         const std::function<bool(const Parameter&)>& is_main) {
  const Model& model = *study().model;
  const Schema& schema = is_controller_ ? model.controller : model.robot;
  std::vector<std::string_view> groups;
  for (const std::size_t key : keys) {
    if (std::ranges::count(groups, schema[key].group) == 0) groups.push_back(schema[key].group);
  }
  for (const std::string_view group : groups) {
    std::vector<std::size_t> own = keys;
    std::erase_if(own, [&](std::size_t key) { return schema[key].group != group; });
    const auto fill = [&] {
      const Knob first{is_controller_, own.front()};
      if (schema[first.index].is_computed) {
        QLabel* note = make_label("Computed. Change one to set them by hand.", "muted");
        add(note);
        on_refresh(
            [this, note, first] { note->setVisible(!why_unheeded(study(), first).empty()); });
      }
      for (const std::size_t key : own) add_row(key_binding(model, {is_controller_, key}));
    };
    if (group.empty()) {
      fill();
    } else {
      add_fold(qt(group),
               std::ranges::any_of(own, [&](std::size_t key) { return is_main(schema[key]); }),
               fill);
    }
  }
}

void RobotForm::build() {
  add_description();
  std::vector<std::size_t> keys = shown_keys(study(), false);
  const bool is_short = keys.size() <= few_keys;
  if (!is_short) {
    // As it was opened, so that no edit moves a row.
    for (const std::size_t key : main_keys(document().as_opened(), keys)) {
      add_row(key_binding(*study().model, {false, key}));
      std::erase(keys, key);
    }
    add(make_label("More settings", "muted"));
  }
  add_groups(keys, [is_short](const Parameter& /*key*/) { return is_short; });
}

void RobotForm::add_description() {
  QLabel* words = make_label({}, "muted", "description");
  auto* field = new QLineEdit;
  field->setObjectName("description-field");
  field->setAccessibleName("Description");
  QToolButton* edit =
      button("edit", "Change the study's description", "edit-description", [this, field] {
        field->setText(qt(study().description));
        field->show();
        field->setFocus();
      });
  auto* line = new QWidget;
  auto* both = new QHBoxLayout(line);
  both->setContentsMargins(0, 0, 0, 6);
  both->addWidget(words, 1);
  both->addWidget(edit, 0, Qt::AlignTop);
  add(line);
  add(field);
  field->hide();
  connect(field, &QLineEdit::editingFinished, this, [this, field] {
    const bool is_typed = field->isModified();
    field->setModified(false);  // hiding it finishes it again
    field->hide();
    if (!is_typed) return;
    apply("Change the description", [field](StudyEditor& editor) {
      editor.set_text({"description"}, field->text().trimmed().toStdString());
    });
  });
  on_refresh([this, words] {
    words->setText(study().description.empty() ? "This study has no description yet."
                                               : qt(study().description));
  });
}

void ControllerForm::build() {
  const Model& model = *study().model;
  const std::vector<std::size_t> keys = shown_keys(study(), true);
  const bool is_all_main = keys.size() <= few_keys || !model.has<Tunable>();
  add_groups(keys, [&](const Parameter& key) {
    return is_all_main || !key.controller_type.empty() ||
           std::ranges::count(model.get<Tunable>().gains, key.key) > 0;
  });
  if (study().controller_type() == "firmware" && model.get<Tunable>().gains.empty())
    add(make_label(
        "Your firmware's variables become sliders here. Choose them on the Firmware page.",
        "muted"));
}

QString GatesForm::shape() const { return listed(gates_in_use(study())) + own_metrics_shape(); }

void GatesForm::build() {
  add(make_label("A run passes if it keeps every ticked gate. A scenario can override any of them.",
                 "muted"));
  for (const std::size_t i : gates_in_use(study()))
    add_row(study_gate_binding(study().model->gates[i]));
  build_own_metrics();
}

void SearchForm::search(const QString& query) {
  query_ = query;
  sync();
}

QString SearchForm::shape() const { return query_ + '\n' + listed(gates_in_use(study())); }

void SearchForm::build() {
  const bool has_robot = add_keys("Robot", false);
  const bool has_controller = add_keys("Controller", true);
  if (add_gates() || has_robot || has_controller) return;
  add(make_label("No setting of the robot, the controller or the gates has those words.", "muted",
                 "nothing-found"));
}

bool SearchForm::add_keys(const QString& heading, bool is_controller) {
  const Model& model = *study().model;
  std::vector<Knob> found;
  for (std::size_t i = 0; i < (is_controller ? model.controller : model.robot).size(); ++i) {
    const Knob knob{is_controller, i};
    if (matches_search(knob.parameter(model), query_)) found.push_back(knob);
  }
  std::ranges::stable_partition(
      found, [&](const Knob& knob) { return why_unheeded(study(), knob).empty(); });
  if (!found.empty()) add_heading(heading);
  for (const Knob& knob : found) {
    auto* note = new Notice("muted", "unheeded:" + add_row(key_binding(model, knob))->objectName());
    add(note);
    on_refresh([this, note, knob] {
      const QString why = qt(why_unheeded(study(), knob));
      const bool is_computed = knob.parameter(*study().model).is_computed;
      note->say(why.isEmpty() ? "" : (is_computed ? "Computed " : "No effect ") + why + '.');
    });
  }
  return !found.empty();
}

bool SearchForm::add_gates() {
  const std::vector<Gate>& gates = study().model->gates;
  std::vector<std::size_t> found = gates_in_use(study());
  std::erase_if(found, [&](std::size_t i) { return !matches_search(gates[i].limit, query_); });
  if (!found.empty()) add_heading("Gates");
  for (const std::size_t i : found) add_row(study_gate_binding(gates[i]));
  return !found.empty();
}

Binding robot_binding(const Parameter& parameter, std::size_t index) {
  return {parameter, KeyPath{"robot"} / parameter.key,
          [index](const Study& from) { return from.robot[index]; },
          [index](StudyEditor& editor, double value) { editor.set_nominal(index, value); }};
}

Binding controller_binding(const Parameter& parameter, std::size_t index) {
  return {parameter, in_controller(parameter.key),
          // The study as it was opened may lack a key of the user's own code.
          [index, key = std::string(parameter.key)](const Study& from) -> std::optional<double> {
            if (index >= from.controller.size() || from.model->controller[index].key != key)
              return {};
            return from.controller[index];
          },
          [index](StudyEditor& editor, double value) { editor.set_controller(index, value); }};
}

Binding gate_binding(const Gate& gate, const KeyPath& path,
                     std::function<GateLimit(const Study&)> limit) {
  if (gate.is_yes_or_no()) {
    return {gate.limit, path,
            [limit = std::move(limit)](const Study& from) { return limit(from) ? 1.0 : 0.0; }};
  }
  // A file switches any gate off with `false`.
  const Parameter as_switch = on_off(gate.limit.key, gate.limit.label, true, gate.limit.help);
  return {.parameter = gate.limit,
          .path = path,
          .read = std::move(limit),
          .switch_off = [path, as_switch](StudyEditor& editor) { editor.set(path, as_switch, 0); }};
}

GateLimit named_limit(const Study& study, std::string_view gate) {
  const auto index = study.model->find_gate(gate);
  return index ? study.gates[*index] : GateLimit();
}

}  // namespace trundle::ui
