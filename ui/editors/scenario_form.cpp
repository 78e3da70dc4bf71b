#include "ui/editors/scenario_form.h"

#include <fmt/ranges.h>

#include <QFileDialog>
#include <QPushButton>
#include <QToolButton>

#include <algorithm>
#include <utility>

#include "core/files/files.h"
#include "core/import/logs/command_log.h"
#include "core/study/firmware/wiring.h"
#include "core/study/looks.h"
#include "core/study/reach.h"
#include "ui/editors/schema_forms.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

namespace trundle::ui {
namespace {

std::vector<std::string_view> idle_keys_of(const Command& command, const Model& model) {
  std::vector<std::string_view> keys;
  if (!model.moves_sideways()) keys.emplace_back("sideways_speed");
  if (!model.changes_height()) keys.emplace_back("height");
  if (!command.is_wave()) keys.emplace_back("end_frequency");
  return keys;
}

std::vector<std::string_view> idle_keys_of(const Feature& feature, const Model& /*model*/) {
  std::vector<std::string_view> keys{feature.shape == Feature::Shape::gap ? "height" : "depth"};
  if (feature.shape != Feature::Shape::threshold) keys.emplace_back("bevel");
  if (feature.shape != Feature::Shape::rough) keys.insert(keys.end(), {"spacing", "seed"});
  return keys;
}

std::vector<std::string_view> idle_keys_of(const Push& /*push*/, const Model& /*model*/) {
  return {};
}

}  // namespace

ScenarioForm::ScenarioForm(StudyDocument& document, Selection& selection)
    : Form(document), selection_(&selection) {
  connect(&selection, &Selection::chosen, this, &ScenarioForm::sync);
}

QString ScenarioForm::shape() const {
  const Scenario& s = scenario();
  QStringList parts{dotted(path()), qt(s.description), shape_of(s.robot),
                    shape_of(study().model->gates)};
  for (const std::size_t count :
       {s.commands.size(), s.pushes.size(), s.features.size(), waypoints_of(s).size(),
        s.serial.size(), s.presses.size(), study().table<Wiring>().buttons.size()}) {
    parts << QString::number(count);
  }
  for (const Feature& feature : s.features)
    parts << qt(fmt::format("{}", fmt::join(idle_keys_of(feature, *study().model), " ")));
  for (const Barrier& barrier : s.barriers)
    parts << QString(barrier.is_zone() ? "zone %1" : "wall %1").arg(barrier.points.size());
  for (const Command& command : s.commands) parts << (command.is_wave() ? "wave" : "");
  for (const Event& event : s.events) parts << shape_of(event.settings);
  for (const GateOverride& own : s.gates) parts << QString::number(own.gate);
  return parts.join('\n');
}

void ScenarioForm::build() {
  const Model& model = *study().model;
  const double end = scenario().options.duration;
  build_title();
  build_record(schema_of<ScenarioOptions>(), path(),
               [](const Scenario& s) { return values_of(s.options); });

  // New entries do something at once, and well inside the run.
  Push push = model.looks->shove(study().robot);
  push.at = end / 5;
  if (model.follows_routes()) build_route();
  if (!scenario().route) {
    build_list("Commands", "command", "commands", &Scenario::commands,
               Command{end / 5, end / 2, model.looks->free_drive.speed / 2,
                       model.has_floor() ? 0 : model.looks->free_drive.turn_rate / 4});
    QPushButton* load = make_button("Load commands…", "load-commands");
    load->setToolTip("Makes a scenario from a CSV file with the columns time, speed and turn_rate");
    connect(load, &QPushButton::clicked, this, &ScenarioForm::load_commands);
    add(load);
  }
  build_list("Pushes", "push", "pushes", &Scenario::pushes, push);
  if (model.has_floor()) {
    build_list("Bumps, gaps and other ground", "feature", "features", &Scenario::features,
               default_record<Feature>());
    build_barriers();
  }
  build_events();
  build_firmware_inputs();

  if (model.has_floor()) {
    add_heading("Slope");
    build_record(schema_of<Slope>(), path() / "slope",
                 [](const Scenario& s) { return values_of(s.slope); });
  }
  add_heading("Starting state");
  build_record(model.start, path() / "start", [](const Scenario& s) { return s.start; });

  add_heading("Robot overrides",
              {settings_menu(path() / "robot", scenario().robot, Varies::between_robots)});
  add_settings(path() / "robot", [name = scenario().name](const Study& from) {
    const Scenario* found = from.find_scenario(name);
    return found ? &found->robot : nullptr;
  });
  build_gates();
}

void ScenarioForm::build_title() {
  const auto create = [this] {
    Scenario blank;
    blank.options = default_record<ScenarioOptions>();
    blank.start = study().model->start.defaults();
    add_scenario(blank, "scenario");
  };
  const auto duplicate = [this] { add_scenario(scenario(), scenario().name + "-copy"); };
  const auto remove = [this] {
    apply("Delete scenario", [this](StudyEditor& editor) { editor.remove_scenario(scenario()); });
  };
  add_heading(scenario().is_challenge ? "Challenge" : "Scenario",
              {button("add", "New scenario", "new-scenario", create),
               button("duplicate", "Duplicate this scenario", "duplicate-scenario", duplicate),
               button("delete", "Delete this scenario", "delete-scenario", remove)});
  add_name_field("scenario-name", scenario().name,
                 [this](StudyEditor& editor, const std::string& name) {
                   editor.rename_scenario(scenario(), name);
                 });
  if (!scenario().description.empty()) add(make_label(qt(scenario().description), "muted"));
}

void ScenarioForm::load_commands() {
  const QString file = QFileDialog::getOpenFileName(this, "Load commands", last_folder(),
                                                    "CSV (*.csv *.txt);;All files (*)");
  if (file.isEmpty()) return;
  remember_folder_of(file);
  try {
    add_scenario(read_command_log(path_from(file.toStdString()), *study().model), "commands");
  } catch (const InputError& error) {
    refuse(qt(error.what()));
  }
}

void ScenarioForm::build_record(const Schema& schema, const KeyPath& where, const Part& part,
                                const std::vector<std::string_view>& idle_keys) {
  for (std::size_t i = 0; i < schema.size(); ++i) {
    if (std::ranges::count(idle_keys, schema[i].key) > 0) continue;
    add_row({schema[i], where / schema[i].key,
             [name = scenario().name, part, i](const Study& from) -> std::optional<double> {
               const Scenario* found = from.find_scenario(name);
               const auto values = found ? part(*found) : std::nullopt;
               return values ? std::optional((*values)[i]) : std::nullopt;
             }});
  }
}

template <class Record>
void ScenarioForm::build_list(const QString& heading, const QString& noun, const char* key,
                              std::vector<Record> Scenario::*list, const Record& fresh) {
  const KeyPath where = path() / key;
  const auto append = [this, noun, where, fresh] {
    apply("Add a " + noun, [&](StudyEditor& editor) {
      editor.append(where, schema_of<Record>(), values_of(fresh));
    });
  };
  add_heading(heading, {button("add", "Add a " + noun, "add-" + noun, append)});
  const std::size_t count = (scenario().*list).size();
  if (count > most_listed)
    add(make_label(
        QString("The first %1 of %2. The file has them all.").arg(most_listed).arg(count),
        "muted"));
  for (std::size_t i = 0; i < std::min(count, most_listed); ++i) {
    const KeyPath entry = where / std::to_string(i + 1);
    add_card([&] {
      add_heading(capitalised(noun) + ' ' + qt(entry.back()), {remove_button(noun, entry)});
      build_record(
          schema_of<Record>(), entry,
          [list, i](const Scenario& s) {
            return i < (s.*list).size() ? std::optional(values_of((s.*list)[i])) : std::nullopt;
          },
          idle_keys_of((scenario().*list)[i], *study().model));
    });
  }
}

void ScenarioForm::build_events() {
  const KeyPath where = path() / "events";
  const Schema& robot = study().model->robot;
  const auto can_change = [&](std::size_t i) {
    return robot[i].changes_in_runs() && !is_out_of_use(study(), {false, i});
  };
  const auto append = [this, where](std::size_t index) {
    const Parameter& parameter = study().model->robot[index];
    const KeyPath entry = where / std::to_string(scenario().events.size() + 1);
    apply("Add an event", [&](StudyEditor& editor) {
      editor.append(where, schema_of<EventTiming>(),
                    values_of(EventTiming{scenario().options.duration / 2, 0}));
      // An event that is there to choose something starts on the first thing to choose.
      editor.set(entry / "set" / parameter.key, parameter,
                 parameter.is_set_by_events ? 1 : study().robot[index]);
    });
  };
  add_heading("Events", {parameter_menu("Change a parameter during the run", "add-event", robot,
                                        can_change, append)});
  for (std::size_t i = 0; i < scenario().events.size(); ++i) {
    const KeyPath entry = where / std::to_string(i + 1);
    add_card([&] {
      add_heading("Event " + qt(entry.back()),
                  {settings_menu(entry / "set", scenario().events[i].settings, Varies::during_run),
                   remove_button("event", entry)});
      build_record(schema_of<EventTiming>(), entry, [i](const Scenario& s) {
        return i < s.events.size() ? std::optional(values_of(s.events[i].timing)) : std::nullopt;
      });
      add_settings(entry / "set", [name = scenario().name, i](const Study& from) {
        const Scenario* found = from.find_scenario(name);
        return found && i < found->events.size() ? &found->events[i].settings : nullptr;
      });
    });
  }
}

void ScenarioForm::build_gates() {
  const KeyPath where = path() / "gates";
  const std::vector<Gate>& gates = study().model->gates;
  Schema limits;
  for (const Gate& gate : gates) limits.parameters.push_back(gate.limit);
  const auto is_offered = [this](std::size_t gate) {
    return study().is_ever(study().model->gates[gate].needs, scenario()) &&
           std::ranges::count(scenario().gates, gate, &GateOverride::gate) == 0;
  };
  const auto choose = [this, where](std::size_t gate) {
    const Parameter& limit = study().model->gates[gate].limit;
    apply("Override a gate", [&](StudyEditor& editor) {
      editor.set(where / limit.key, limit, study().gates[gate].value_or(limit.nominal));
    });
  };
  add_heading("Gate overrides", {parameter_menu("Give a gate its own limit in this scenario",
                                                "add-override", limits, is_offered, choose)});
  for (const GateOverride& own : scenario().gates) {
    const auto limit = [name = scenario().name, gate = std::string(gates[own.gate].name())](
                           const Study& from) -> GateLimit {
      const Scenario* found = from.find_scenario(name);
      const auto index = from.model->find_gate(gate);
      if (!found || !index) return named_limit(from, gate);
      const auto kept = std::ranges::find(found->gates, *index, &GateOverride::gate);
      return kept == found->gates.end() ? from.gates[*index] : kept->limit;
    };
    Binding binding = gate_binding(gates[own.gate], where / gates[own.gate].name(), limit);
    binding.remove = [key = binding.path](StudyEditor& editor) { editor.remove(key); };
    add_row(std::move(binding));
  }
}

QToolButton* ScenarioForm::remove_button(const QString& noun, const KeyPath& entry) {
  return button("delete", "Remove this " + noun, "remove:" + dotted(entry), [this, noun, entry] {
    apply("Remove " + noun, [&](StudyEditor& editor) { editor.remove(entry); });
  });
}

void ScenarioForm::add_scenario(Scenario added, const std::string& stem) {
  added.name = unused_name(
      stem, [this](const std::string& name) { return study().find_scenario(name) != nullptr; });
  if (apply("Add a scenario", [&](StudyEditor& editor) { editor.add_scenario(added); })) {
    selection_->select_scenario(added.name);
  }
}

}  // namespace trundle::ui
