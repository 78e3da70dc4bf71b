#include "core/study/format/controller_format.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/control/pid_forms.h"
#include "core/control/poles.h"

namespace trundle {
namespace {

constexpr std::string_view pole_list = "poles";

std::size_t pole_count(const Schema& schema) {
  return static_cast<std::size_t>(std::ranges::count_if(
      real_pole_keys, [&](std::string_view key) { return schema.find(key).has_value(); }));
}

std::vector<std::complex<double>> read_poles(const TomlNode& list, const Schema& schema) {
  const Parameter& real = schema[schema.index(real_pole_keys[0])];
  Parameter imaginary = schema[schema.index(imaginary_pole_keys[0])];
  imaginary.valid.low = -imaginary.valid.high;
  const auto real_part = [&](const TomlNode& node) {
    if (node.kind == TomlNode::Kind::number && node.number >= 0)
      node.fail("a pole's real part must be negative, or the loop would not be stable");
    return node.value(real);
  };
  std::vector<std::complex<double>> poles;
  for (const TomlNode& entry : list.entries(100)) {
    if (entry.kind != TomlNode::Kind::array) {
      poles.emplace_back(real_part(entry));
      continue;
    }
    if (entry.children.size() != 2) entry.fail("write a complex pair as [real, imaginary]");
    const std::complex pole(real_part(entry.children[0]),
                            std::abs(entry.children[1].value(imaginary)));
    poles.push_back(pole);
    poles.push_back(pole);
    // A pair must take the first two keys or the last two, so a lone pole before it goes after.
    if (poles.size() % 2 == 1) std::swap(poles[poles.size() - 3], poles.back());
  }
  if (poles.size() != pole_count(schema)) {
    list.fail(fmt::format(
        "gives {}, but this robot needs {}; a complex pair, [real, imaginary], counts as two",
        poles.size(), pole_count(schema)));
  }
  return poles;
}

/// Empty if a complex pair's real parts differ, which only the numbered keys can say.
std::string pole_list_text(const Schema& schema, const Values& values) {
  std::vector<std::string> items;
  for (std::size_t pair = 0; 2 * pair < pole_count(schema); ++pair) {
    const double first = values[schema.index(real_pole_keys.at(2 * pair))];
    const double second = values[schema.index(real_pole_keys.at(2 * pair + 1))];
    const double imaginary = values[schema.index(imaginary_pole_keys.at(pair))];
    if (imaginary != 0 && first != second) return {};
    items.push_back(imaginary == 0 ? fmt::format("{:.12g}, {:.12g}", first, second)
                                   : fmt::format("[{:.12g}, {:.12g}]", first, imaginary));
  }
  return fmt::format("[{}]", fmt::join(items, ", "));
}

void write_listed_pole(StudyEditor& editor, const std::string& text, Setting setting) {
  const Schema& schema = editor.study().model->controller;
  Values values = read_controller_values(parse_toml(text)["controller"], schema);
  values[setting.index] = setting.value;
  const std::string list = pole_list_text(schema, values);
  for (std::size_t i = 0; i < schema.size(); ++i) {
    if (schema[i].controller_type != pole_list) continue;
    if (list.empty()) {
      editor.set(in_controller(schema[i].key), schema[i], values[i]);
    } else {
      editor.remove(in_controller(schema[i].key));
    }
  }
  if (list.empty()) return editor.remove(in_controller(pole_list));
  editor.put(in_controller(pole_list), list);
}

void write_pid_form(StudyEditor& editor, PidForm form) {
  const Model& model = *editor.study().model;
  const Schema& schema = model.controller;
  const std::vector<Setting> gains = gains_in_form(editor.study(), form);
  for (const std::size_t key : all_pid_keys(model)) {
    if (std::ranges::count(gains, key, &Setting::index) == 0)
      editor.remove(in_controller(schema[key].key));
  }
  editor.set(in_controller(pid_form_parameter.key), pid_form_parameter, static_cast<double>(form));
  for (const auto [key, value] : gains)
    editor.set(in_controller(schema[key].key), schema[key], value);
}

}  // namespace

KeyPath in_controller(std::string_view key) {
  const std::size_t table_end = key.find(".set.");
  if (table_end == std::string_view::npos) return KeyPath{"controller"} / key;
  return KeyPath{std::string(key.substr(0, table_end)), "set"} / key.substr(table_end + 5);
}

Values read_controller_values(const TomlNode& node, const Schema& schema) {
  if (pole_count(schema) == 0) return node.values(schema);
  Values values = schema.defaults();
  if (node[pole_list].exists()) {
    const auto poles = read_poles(node[pole_list], schema);
    for (std::size_t i = 0; i < poles.size(); ++i) {
      values[schema.index(real_pole_keys.at(i))] = poles[i].real();
      values[schema.index(imaginary_pole_keys.at(i / 2))] = poles[i].imag();
    }
  }
  return with_settings(std::move(values), node.settings(schema, {pole_list}));
}

std::string without_numbered_poles(std::string text) {
  for (const std::string_view key : real_pole_keys) text = toml_without(text, in_controller(key));
  for (const std::string_view key : imaginary_pole_keys)
    text = toml_without(text, in_controller(key));
  return text;
}

void write_controller_key(StudyEditor& editor, const std::string& text, Setting setting) {
  const Parameter& key = editor.study().model->controller[setting.index];
  if (key.key == pid_form_parameter.key)
    return write_pid_form(editor, field_from<PidForm>(setting.value));
  if (key.controller_type == pole_list && toml_value_at(text, in_controller(pole_list)))
    return write_listed_pole(editor, text, setting);
  if (is_set_by_pid_form(editor.study(), setting.index)) write_pid_form(editor, PidForm::parallel);
  editor.set(in_controller(key.key), key, setting.value);
}

}  // namespace trundle
