#include "core/analysis/tune/designs.h"

#include <fmt/format.h>

#include "core/study/format/analysis_tables.h"
#include "core/study/format/range_format.h"
#include "core/study/format/scenario_format.h"
#include "core/study/format/study_editor.h"

namespace trundle {
namespace {

void read_designs(const TomlNode& node, Study& study) {
  constexpr Parameter count{"", "", unit::none, 0, {0, 1e9}, {}, ""};
  constexpr Parameter margin{"", "", unit::none, 0, {-1e6, 1e9}, {}, ""};
  Designs designs;
  for (const TomlNode& entry : node.entries(most_entries)) {
    entry.allow_only({"name", "controller", "robots", "passed", "worst_margin"});
    // One for the user's own code waits in the file while that is not the controller.
    const auto is_away = [&](const TomlNode& key) {
      return key.key.find('.') != std::string::npos && !study.model->controller.find(key.key);
    };
    if (std::ranges::any_of(entry["controller"].members(), is_away)) continue;
    designs.push_back({read_name(entry), entry["controller"].settings(study.model->controller),
                       static_cast<std::size_t>(entry.required("robots").value(count)),
                       static_cast<std::size_t>(entry.required("passed").value(count)),
                       entry.required("worst_margin").value(margin)});
  }
  study.tables.put(std::move(designs));
}

}  // namespace

constinit const AnalysisTable stored_designs{"designs", read_designs};

void adopt_design(StudyEditor& editor, std::span<const Design> designs, std::size_t chosen) {
  const Schema& schema = editor.study().model->controller;
  for (const auto [index, value] : designs[chosen].controller) editor.set_controller(index, value);
  std::size_t number = editor.study().table<Designs>().size();
  for (const Design& design : designs) {
    std::vector<std::string> values;
    values.reserve(design.controller.size());
    for (const auto [index, value] : design.controller)
      values.push_back(item_text(schema[index], value));
    editor.add_entry(
        {"designs"},
        {"name = " + toml_string(fmt::format("{}: {}", ++number, design.name)),
         fmt::format("controller = {{ {} }}", fmt::join(values, ", ")),
         fmt::format("robots = {}", design.robots), fmt::format("passed = {}", design.passed),
         fmt::format("worst_margin = {:.4g}", design.worst_margin)});
  }
}

}  // namespace trundle
