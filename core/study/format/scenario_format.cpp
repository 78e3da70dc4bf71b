#include "core/study/format/scenario_format.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "core/study/firmware/metrics.h"
#include "core/study/format/barrier_format.h"
#include "core/study/format/firmware_format.h"
#include "core/study/format/range_format.h"
#include "core/study/format/route_format.h"
#include "core/study/format/toml_editing.h"
#include "core/study/names.h"

namespace trundle {
namespace {

constexpr std::size_t most_list_entries = 1000;

using Items = std::vector<std::string>;

template <class Record>
Record read_record(const TomlNode& node, const std::vector<std::string_view>& other_keys = {}) {
  return record_from<Record>(node.values(schema_of<Record>(), other_keys));
}

template <class Record>
std::vector<Record> read_list(const TomlNode& node, std::size_t most = most_list_entries) {
  std::vector<Record> records;
  for (const TomlNode& entry : node.entries(most)) {
    records.push_back(read_record<Record>(entry));
  }
  return records;
}

bool share_floor(const Feature& a, const Feature& b) {
  return a.x_from <= b.x_to && b.x_from <= a.x_to && a.y_from <= b.y_to && b.y_from <= a.y_to;
}

/// A gap is cut in the level floor, and has that floor all round it.
void check_gaps(const std::vector<Feature>& features, const TomlNode& node) {
  for (std::size_t i = 0; i < features.size(); ++i) {
    for (std::size_t k = 0; k < features.size() && features[i].shape == Feature::Shape::gap; ++k) {
      const Feature::Shape other = features[k].shape;
      if (k == i || (other != Feature::Shape::gap && other != Feature::Shape::rough)) continue;
      if (share_floor(features[i], features[k]))
        node.children[i].fail(
            fmt::format("a gap must lie apart from other gaps and from rough ground, and this "
                        "meets features.{}",
                        k + 1));
    }
  }
}

std::vector<Feature> read_features(const TomlNode& node) {
  auto features = read_list<Feature>(node);
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (features[i].x_from >= features[i].x_to) node.children[i].fail("x_to must be above x_from");
    if (features[i].y_from >= features[i].y_to) node.children[i].fail("y_to must be above y_from");
    const Feature& own = features[i];
    if (own.shape == Feature::Shape::rough &&
        2 * own.spacing > std::min(own.x_to - own.x_from, own.y_to - own.y_from) + 1e-9)
      node.children[i].fail("rough ground must be at least twice as long and wide as its spacing");
    if (own.shape == Feature::Shape::threshold &&
        2 * own.bevel > std::min(own.x_to - own.x_from, own.y_to - own.y_from) + 1e-9)
      node.children[i].fail("a threshold must be at least twice as wide as its bevel");
  }
  check_gaps(features, node);
  return features;
}

std::vector<Command> read_commands(const TomlNode& node) {
  auto commands = read_list<Command>(node, most_commands);
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (commands[i].end_frequency > 0 && !commands[i].is_wave())
      node.children[i]["end_frequency"].fail("a chirp needs a frequency above 0 to start from");
  }
  return commands;
}

Event read_event(const TomlNode& node, const Model& model) {
  Event event{read_record<EventTiming>(node, {"set"}), node["set"].settings(model.robot)};
  for (const Setting& setting : event.settings) {
    const Parameter& parameter = model.robot[setting.index];
    if (parameter.is_set_by_events && event.timing.ramp > 0)
      node["ramp"].fail(fmt::format("{} changes at once, so its event has no ramp", parameter.key));
    if (parameter.changes_in_runs()) continue;
    node["set"][parameter.key].fail(
        "cannot change during a run; events change masses, friction, voltage and motor figures, "
        "and bring faults");
  }
  return event;
}

/// The values that differ from their defaults, and the timing, which is always worth seeing.
Items changed_items(const Schema& schema, const Values& values) {
  Items items;
  for (std::size_t i = 0; i < schema.size(); ++i) {
    const bool is_shown = values[i] != schema[i].nominal || !schema[i].choices.empty() ||
                          schema[i].key == "at" || schema[i].key == "duration";
    if (is_shown) items.push_back(item_text(schema[i], values[i]));
  }
  return items;
}

template <class Record>
Items record_items(const Record& record) {
  return changed_items(schema_of<Record>(), values_of(record));
}

Items setting_items(const Schema& schema, const std::vector<Setting>& settings) {
  Items items;
  for (const auto [index, value] : settings) items.push_back(item_text(schema[index], value));
  return items;
}

std::string table_text(const Items& items) {
  return fmt::format("{{ {} }}", fmt::join(items, ", "));
}

void add_table(Items& items, std::string_view key, const Items& members) {
  if (!members.empty()) items.push_back(fmt::format("{} = {}", key, table_text(members)));
}

template <class Record>
void add_list(Items& items, std::string_view key, const std::vector<Record>& records,
              auto items_of) {
  if (records.empty()) return;
  Items tables;
  for (const Record& record : records) tables.push_back(table_text(items_of(record)));
  items.push_back(tables.size() == 1
                      ? fmt::format("{} = [{}]", key, tables[0])
                      : fmt::format("{} = [\n  {},\n]", key, fmt::join(tables, ",\n  ")));
}

}  // namespace

std::string read_name(const TomlNode& entry) {
  const TomlNode& node = entry.required("name");
  node.blaming([&] { check_name(node.string()); });
  return node.text;
}

std::vector<GateOverride> read_gates(const TomlNode& node, const Model& model) {
  std::vector<GateOverride> limits;
  for (const TomlNode& member : node.members()) {
    if (is_firmware_gate(member.key) && !model.find_gate(member.key)) continue;
    const std::size_t gate = member.blaming([&] { return model.gate_index(member.key); });
    const bool is_off = member.kind == TomlNode::Kind::boolean && member.number == 0;
    limits.push_back({gate, is_off ? GateLimit() : member.value(model.gates[gate].limit)});
  }
  return limits;
}

Scenario read_scenario(const TomlNode& node, const Model& model) {
  Scenario scenario;
  scenario.options = read_record<ScenarioOptions>(
      node, {"name", "description", "start", "slope", "features", "commands", "route", "pushes",
             "events", "serial", "presses", "robot", "gates", "walls", "keep_out"});
  scenario.name = read_name(node);
  scenario.description = node["description"].string();
  scenario.start = node["start"].values(model.start);
  scenario.slope = read_record<Slope>(node["slope"]);
  scenario.features = read_features(node["features"]);
  scenario.barriers = read_barriers(node);
  if (!scenario.barriers.empty() && !model.has_floor())
    node[barrier_key(scenario.barriers[0].kind)].fail("this model has no floor");
  scenario.commands = read_commands(node["commands"]);
  scenario.route = read_route(node["route"]);
  if (scenario.route && !model.follows_routes())
    node["route"].fail(fmt::format("a {} follows no routes", model.name));
  if (scenario.route && !scenario.commands.empty())
    node["route"].fail("a scenario has commands or a route, not both");
  for (std::size_t i = 0; i < scenario.commands.size() && !model.moves_sideways(); ++i) {
    if (scenario.commands[i].sideways_speed != 0)
      node["commands"].children[i]["sideways_speed"].fail(
          fmt::format("a {} cannot move sideways", model.name));
  }
  for (std::size_t i = 0; i < scenario.commands.size() && !model.changes_height(); ++i) {
    if (scenario.commands[i].height != 0)
      node["commands"].children[i]["height"].fail(
          fmt::format("a {} has no powered legs", model.name));
  }
  scenario.pushes = read_list<Push>(node["pushes"]);
  for (const TomlNode& entry : node["events"].entries(most_list_entries)) {
    scenario.events.push_back(read_event(entry, model));
  }
  scenario.serial = read_serial(node["serial"]);
  scenario.presses = read_presses(node["presses"]);
  scenario.robot = node["robot"].settings(model.robot);
  scenario.gates = read_gates(node["gates"], model);
  return scenario;
}

std::string value_text(const Parameter& parameter, double value) {
  if (parameter.is_switch) return value != 0 ? "true" : "false";
  if (parameter.is_number()) return quantity_text(value, parameter.unit);
  return toml_string(parameter.name_of(value));
}

std::string item_text(const Parameter& parameter, double value) {
  const bool is_path = parameter.key.find('.') != std::string_view::npos;
  return fmt::format("{} = {}", is_path ? toml_string(parameter.key) : parameter.key,
                     value_text(parameter, value));
}

std::vector<std::string> scenario_items(const Scenario& scenario, const Model& model) {
  Items items{"name = " + toml_string(scenario.name)};
  if (!scenario.description.empty()) {
    items.push_back("description = " + toml_string(scenario.description));
  }
  for (std::string& item : record_items(scenario.options)) items.push_back(std::move(item));
  add_table(items, "start", changed_items(model.start, scenario.start));
  add_table(items, "slope", record_items(scenario.slope));
  add_list(items, "features", scenario.features, record_items<Feature>);
  for (const Barrier::Kind kind : {Barrier::Kind::wall, Barrier::Kind::keep_out}) {
    if (std::ranges::count(scenario.barriers, kind, &Barrier::kind) > 0)
      items.push_back(
          fmt::format("{} = {}", barrier_key(kind), barriers_text(scenario.barriers, kind)));
  }
  add_list(items, "commands", scenario.commands, record_items<Command>);
  if (scenario.route) items.push_back("route = " + route_text(*scenario.route));
  add_list(items, "pushes", scenario.pushes, record_items<Push>);
  add_list(items, "events", scenario.events, [&](const Event& event) {
    Items members = record_items(event.timing);
    add_table(members, "set", setting_items(model.robot, event.settings));
    return members;
  });
  add_list(items, "serial", scenario.serial, [](const SerialMessage& message) {
    return Items{"at = " + format_exact(message.at), "send = " + toml_string(message.text)};
  });
  add_list(items, "presses", scenario.presses, [](const ButtonPress& press) {
    return Items{"at = " + format_exact(press.at), "duration = " + format_exact(press.duration),
                 "button = " + toml_string(press.button)};
  });
  add_table(items, "robot", setting_items(model.robot, scenario.robot));
  Items gates;
  for (const auto& [gate, limit] : scenario.gates) {
    const Parameter& parameter = model.gates[gate].limit;
    gates.push_back(limit ? item_text(parameter, *limit)
                          : fmt::format("{} = false", parameter.key));
  }
  add_table(items, "gates", gates);
  return items;
}

}  // namespace trundle
