#include "core/study/format/study_editor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/control/pid_forms.h"
#include "core/study/controller_type.h"
#include "core/study/format/controller_format.h"
#include "core/study/format/range_format.h"
#include "core/study/format/route_format.h"
#include "core/study/format/scenario_format.h"
#include "core/study/format/study_reader.h"
#include "core/study/format/toml_tree.h"
#include "core/study/grade.h"
#include "core/study/names.h"
#include "core/study/side_runs.h"

namespace trundle {
namespace {

/// The unit of the first quantity in a value's text, such as mm in `["125 mm", "160 mm"]`.
std::optional<Unit> written_unit(std::string_view value, Dimension dimension) {
  const std::size_t digit = value.find_first_of("0123456789");
  const std::size_t quote = value.find_first_of("\"'", digit);
  if (quote == std::string_view::npos) return std::nullopt;
  try {
    return parse_quantity(value.substr(digit, quote - digit), dimension).written_in;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// What the file uses at `path`: its unit, or SI for a bare number, or else the parameter's unit.
Unit unit_at(const std::string& text, const KeyPath& path, const Parameter& parameter) {
  const auto old = toml_value_at(text, path);
  if (!old || *old == "false") return parameter.unit;
  const bool is_bare = old->find_first_of("\"'") == std::string::npos;
  return written_unit(*old, parameter.unit.dimension)
      .value_or(is_bare ? unit::none : parameter.unit);
}

/// A study that inherits its scenarios takes a copy of them before any is changed.
std::string with_own_scenarios(std::string text, const Study& study) {
  if (toml_value_at(text, {"scenarios"})) return text;
  text = toml_with(text, {"opening_scenario"}, toml_string(study.opening_scenario));
  for (const Scenario& scenario : study.scenarios) {
    text = toml_with_entry(text, {"scenarios"}, scenario_items(scenario, *study.model));
  }
  return text;
}

/// A robot's value that the user has set is no guess, even if it is the same number.
std::string without_guess(std::string text, const KeyPath& path) {
  if (path.size() != 2 || path[0] != "robot" || !toml_value_at(text, {"guessed", path[1]}))
    return text;
  text = toml_without(text, {"guessed", path[1]});
  const std::size_t end = parse_toml(text)["robot"][path[1]].end;
  const std::size_t length = std::min(text.find_first_of("\r\n", end), text.size()) - end;
  std::string rest = text.substr(end, length);
  if (const std::size_t mark = rest.find("# guessed; "); mark != std::string::npos)
    rest.erase(mark + 2, std::string_view("guessed; ").size());
  return text.replace(end, length, trimmed(rest) == "# guessed" ? "" : rest);
}

/// `[2 kg, 3 kg]` and `3kg` are not TOML, but their meaning is plain.
std::string as_toml_value(std::string_view value) {
  if (is_toml_value(value)) return std::string(value);
  if (!value.starts_with('[') || !value.ends_with(']')) return toml_string(value);
  std::vector<std::string> items;
  for (std::string_view rest = value.substr(1); !rest.empty();) {
    const std::size_t end = rest.find_first_of(",]");
    const std::string_view item = trimmed(rest.substr(0, end));
    items.push_back(is_toml_value(item) ? std::string(item) : toml_string(item));
    rest.remove_prefix(end + 1);
  }
  return fmt::format("[{}]", fmt::join(items, ", "));
}

}  // namespace

std::string with_assignment(const std::string& text, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  const std::string_view key = trimmed(assignment.substr(0, equals));
  if (equals == std::string_view::npos || key.empty()) {
    throw InputError("write it as key=value, such as robot.mass=3kg");
  }
  const bool needs_scenarios = key.starts_with("scenarios.") && !toml_value_at(text, {"scenarios"});
  std::string whole = needs_scenarios ? with_own_scenarios(text, read_study({"", text})) : text;
  if (key == "controller.poles") whole = without_numbered_poles(std::move(whole));
  const KeyPath path = split_key(whole, key);
  return without_guess(
      toml_with(whole, path, as_toml_value(trimmed(assignment.substr(equals + 1)))), path);
}

StudyEditor::StudyEditor(const Study& study) : study_(&study), text_(study.source.text) {}

KeyPath StudyEditor::path_of(const Scenario& scenario) {
  return {scenario.is_challenge ? "challenges" : "scenarios", scenario.name};
}

void StudyEditor::own_lists(const KeyPath& path) {
  if (path.front() == "scenarios") text_ = with_own_scenarios(text_, *study_);
  if (path.front() != "configurations" || toml_value_at(text_, {"configurations"})) return;
  for (const StoredConfiguration& draw : study_->configurations) {
    text_ = toml_with_entry(text_, {"configurations"},
                            {"name = " + toml_string(draw.name), "draw = true"});
  }
}

void StudyEditor::put(const KeyPath& path, std::string_view value) {
  own_lists(path);
  text_ = without_guess(toml_with(text_, path, value), path);
}

void StudyEditor::set(const KeyPath& path, const Parameter& parameter, double value) {
  own_lists(path);
  Parameter as_written = parameter;
  as_written.unit = unit_at(text_, path, parameter);
  const std::string text = value_text(as_written, value);
  // An SI unit that the user spelt out stays.
  const bool spells_unit =
      parameter.is_number() && as_written.unit.si == 1 &&
      written_unit(toml_value_at(text_, path).value_or(""), parameter.unit.dimension);
  put(path, spells_unit ? toml_string(fmt::format("{} {}", text, as_written.unit.symbol)) : text);
}

void StudyEditor::set_text(const KeyPath& path, std::string_view text) {
  put(path, toml_string(text));
}

void StudyEditor::remove(const KeyPath& path) {
  own_lists(path);
  text_ = toml_without(text_, path);
}

void StudyEditor::append(const KeyPath& list, const Schema& schema, const Values& values) {
  std::vector<std::string> items;
  for (std::size_t i = 0; i < schema.size(); ++i) items.push_back(item_text(schema[i], values[i]));
  add_entry(list, items);
}

void StudyEditor::set_nominal(std::size_t parameter, double value) {
  const Parameter& declared = study_->model->robot[parameter];
  set(KeyPath{"robot"} / declared.key, declared, value);
  const Range* range = study_->range_of(parameter);
  if (range && value != study_->robot[parameter])
    carry_range(*range, study_->robot[parameter], value);
}

void StudyEditor::carry_range(const Range& range, double from, double to) {
  const Parameter& parameter = study_->model->robot[range.index];
  // A positive quantity keeps its proportions, and so stays positive. Any other shifts.
  const bool scales = !range.around_nominal && parameter.valid.low >= 0 && from > 0 && to > 0;
  const KeyPath path = KeyPath{"uncertainty"} / parameter.key;
  const bool is_relative = toml_value_at(text_, path).value_or("").find('%') != std::string::npos;
  const double factor = scales || (is_relative && from != 0) ? std::abs(to / from) : 1;
  const auto unclipped = [&](double value) { return to + (value - from) * factor; };
  const auto carried = [&](double value) {
    return std::clamp(unclipped(value), parameter.valid.low, parameter.valid.high);
  };

  const bool follows = range.around_nominal &&
                       parameter.valid.contains(unclipped(range.span.low)) &&
                       parameter.valid.contains(unclipped(range.span.high));
  if (!follows) {
    Range moved = range;
    moved.span = {carried(range.span.low), carried(range.span.high)};
    moved.mean = carried(range.mean);
    moved.sigma *= factor;
    for (double& value : moved.values) value = carried(value);
    put_range(moved);
  }
  for (const StoredConfiguration& corner : study_->configurations) {
    const auto own = std::ranges::find(corner.values, range.index, &Setting::index);
    if (own == corner.values.end()) continue;
    set(KeyPath{"configurations", corner.name} / parameter.key, parameter, carried(own->value));
  }
}

void StudyEditor::put_range(const Range& range) {
  const Parameter& parameter = study_->model->robot[range.index];
  const KeyPath path = KeyPath{"uncertainty"} / parameter.key;
  put(path, range_text(range, unit_at(text_, path, parameter)));
}

void StudyEditor::set_range(std::size_t parameter, Span span) {
  put_range({parameter, Distribution::uniform, span});
}

void StudyEditor::remove_range(std::size_t parameter) {
  const std::string_view key = study_->model->robot[parameter].key;
  remove(KeyPath{"uncertainty"} / key);
  const TomlNode root = parse_toml(text_);
  const auto& correlations = root["correlations"].children;
  for (std::size_t i = correlations.size(); i-- > 0;) {
    if (std::ranges::count(correlations[i]["between"].children, key, &TomlNode::text) > 0)
      remove({"correlations", correlations[i].key});
  }
}

void StudyEditor::set_controller(std::size_t parameter, double value) {
  const Schema& schema = study_->model->controller;
  const KeyPath table{"controller"};
  const std::string_view type =
      parameter == 0 ? schema[0].name_of(value) : schema[parameter].controller_type;
  const bool is_kept = parameter == 0 ? type == study_->controller_type()
                                      : type_takes(study_->controller_type(), schema[parameter]);
  if (!is_kept) {
    set_text(table / "type", type);
    // The new type starts from the values on show, and computed ones leave the file.
    for (std::size_t i = 0; i < schema.size(); ++i) {
      if (!schema[i].is_computed) continue;
      if (schema[i].controller_type == type && !is_set_by_pid_form(*study_, i)) {
        set(table / schema[i].key, schema[i],
            std::clamp(study_->controller[i], schema[i].valid.low, schema[i].valid.high));
      } else {
        remove(table / schema[i].key);
      }
    }
  }
  write_controller_key(*this, text_, {parameter, value});
}

void StudyEditor::set_route(const Scenario& scenario, const Route* route) {
  if (route == nullptr) return remove(path_of(scenario) / "route");
  remove(path_of(scenario) / "commands");
  remove(path_of(scenario) / "route");
  put(path_of(scenario) / "route", route_text(*route));
}

void StudyEditor::set_friction(const FrictionGuess& friction) {
  const std::size_t index = study_->model->robot.index(KeyRole::friction);
  const Parameter& parameter = study_->model->robot[index];
  for (const char* table : {"robot", "guessed"})
    set(KeyPath{table} / parameter.key, parameter, friction.nominal);
  set_range(index, friction.range);
}

void StudyEditor::add_scenario(const Scenario& scenario) {
  add_entry({path_of(scenario).front()}, scenario_items(scenario, *study_->model));
}

void StudyEditor::rename_scenario(const Scenario& scenario, const std::string& name) {
  set_text(path_of(scenario) / "name", name);
  replace_references(scenario.name, name);
}

void StudyEditor::remove_scenario(const Scenario& scenario) {
  if (!scenario.is_challenge && study_->scenarios.size() == 1) {
    throw InputError("a study needs at least one scenario");
  }
  remove(path_of(scenario));
  replace_references(scenario.name, "");
}

void StudyEditor::replace_references(const std::string& name, const std::string& replacement) {
  const auto rewrite = [&](const KeyPath& path, const std::vector<std::string>& names) {
    if (std::ranges::find(names, name) == names.end()) return;
    std::vector<std::string> quoted;
    for (const std::string& each : names) {
      const std::string& kept = each == name ? replacement : each;
      if (!kept.empty()) quoted.push_back(toml_string(kept));
    }
    put(path, fmt::format("[{}]", fmt::join(quoted, ", ")));
  };
  rewrite({"step_check", "scenarios"}, study_->table<StepCheck>().scenarios);
  for (const Mitigation& mitigation : study_->table<Mitigations>()) {
    rewrite({"mitigations", mitigation.name, "scenarios"}, mitigation.scenarios);
  }
  if (study_->opening_scenario != name) return;
  if (replacement.empty()) {
    remove({"opening_scenario"});
  } else {
    set_text({"opening_scenario"}, replacement);
  }
}

void StudyEditor::add_corner(const Configuration& configuration) {
  std::vector<std::string> items{"name = " + toml_string(configuration.name)};
  for (std::size_t i = 0; i < configuration.robot.size(); ++i) {
    if (configuration.robot[i] == study_->robot[i]) continue;
    items.push_back(item_text(study_->model->robot[i], configuration.robot[i]));
  }
  add_entry({"configurations"}, items);
}

void StudyEditor::remove_configuration(const std::string& name) {
  remove({"configurations", name});
  for (const Mitigation& mitigation : study_->table<Mitigations>()) {
    if (mitigation.configuration == name) remove({"mitigations", mitigation.name});
  }
}

void StudyEditor::add_entry(const KeyPath& list, const std::vector<std::string>& lines) {
  own_lists(list);
  text_ = toml_with_entry(text_, list, lines);
}

void StudyEditor::write_in_si() {
  for (const Range& range : result().ranges)
    put(KeyPath{"uncertainty"} / study_->model->robot[range.index].key,
        range_text(range, unit::none));
  std::vector<const TomlNode*> quantities;
  const TomlNode root = parse_toml(text_);
  for (std::vector waiting{&root}; !waiting.empty();) {
    const TomlNode& node = *waiting.back();
    waiting.pop_back();
    constexpr std::array<std::string_view, 15> users_words{
        "send",   "button",  "command",     "follow",        "file",
        "stubs",  "formula", "lesson",      "wheel_joints",  "steering_joints",
        "plugin", "name",    "description", "configuration", "opening_scenario"};
    if (std::ranges::count(users_words, node.key) > 0 ||
        (node.key == "scenarios" && !node.children.empty() &&
         node.children[0].kind == TomlNode::Kind::text))
      continue;
    if (node.kind == TomlNode::Kind::text && parse_any_quantity(node.text))
      quantities.push_back(&node);
    for (const TomlNode& child : node.children) waiting.push_back(&child);
  }
  std::ranges::sort(quantities, std::greater{}, &TomlNode::begin);
  for (const TomlNode* node : quantities)
    text_.replace(
        node->begin, node->end - node->begin,
        format_exact(
            angle_of_grade(node->key, node->text).value_or(*parse_any_quantity(node->text))));
}

Study StudyEditor::result() const {
  try {
    const StudySource& from = study_->source;
    return read_study({from.name, text_, from.is_built_in, from.trusted});
  } catch (const InputError& error) {
    throw InputError(error.cause(), error.key());
  }
}

}  // namespace trundle
