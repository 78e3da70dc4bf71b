#include "core/study/format/key_reference.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/study/descriptions.h"
#include "core/study/format/analysis_tables.h"
#include "core/study/reach.h"

namespace trundle {
namespace {

std::string allowed(const Parameter& parameter) {
  if (parameter.is_switch) return "true, false";
  if (!parameter.is_number()) return fmt::format("{}", fmt::join(parameter.choices, ", "));
  return fmt::format("{:g} to {}", parameter.valid.low / parameter.unit.si,
                     format_quantity(parameter.valid.high, parameter.unit));
}

/// A gain's unit converts nothing, so its default stands as a file has it.
std::string default_of(const Parameter& parameter) {
  const bool is_gain = parameter.unit.dimension == Dimension::number && parameter.unit.si == 1;
  if (parameter.is_number() && is_gain) return format_quantity(parameter.nominal, unit::none, 6);
  return describe_value(parameter, parameter.nominal);
}

std::string key_table(std::string_view heading, const Schema& schema,
                      bool marks_variation = false) {
  std::string text = fmt::format(
      "\n## {}\n\n| key | default | allowed | meaning |\n| --- | --- | --- | --- |\n", heading);
  for (const Parameter& parameter : schema.parameters) {
    std::string_view mark;
    if (marks_variation && parameter.changes_in_runs()) mark = " †";
    if (marks_variation && parameter.varies == Varies::never && !parameter.is_set_by_events)
      mark = " ‡";
    text += fmt::format("| `{}`{} | {} | {} | {}: {} |\n", parameter.key, mark,
                        default_of(parameter), allowed(parameter), parameter.label, parameter.help);
  }
  return text;
}

std::string reach_table(const Model& model) {
  const auto has_key = [&](std::string_view key) {
    const std::size_t dot = key.find('.');
    if (dot == std::string_view::npos) return model.robot.find(key).has_value();
    return !key.starts_with("controller.") || model.controller.find(key.substr(dot + 1));
  };
  std::string text =
      "\n## Where keys have no effect\n\nThe gains of one `type` of controller have none under "
      "another.\n\n| where | keys |\n| --- | --- |\n";
  for (const KeyReach::Exception& exception : model.get<KeyReach>().exceptions) {
    std::vector<std::string_view> keys;
    std::ranges::copy_if(exception.keys, std::back_inserter(keys), has_key);
    std::vector<std::string> where;
    if (!exception.engines.empty())
      where.push_back(fmt::format("on `{}`", fmt::join(exception.engines, "` or `")));
    if (exception.without_route) where.emplace_back("without a route");
    if (!exception.setting.empty())
      where.push_back(fmt::format("while `{}` is `{}`", exception.setting,
                                  fmt::join(exception.choices, "` or `")));
    if (where.empty()) where.emplace_back("anywhere");
    if (!keys.empty())
      text += fmt::format("| {} | `{}` |\n", fmt::join(where, " "), fmt::join(keys, "`, `"));
  }
  return text;
}

}  // namespace

std::vector<KeyGroup> key_groups(const Model& model) {
  Schema gates;
  for (const Gate& gate : model.gates) gates.parameters.push_back(gate.limit);
  Schema commands = schema_of<Command>();
  if (!model.changes_height())
    std::erase_if(commands.parameters, [](const Parameter& each) { return each.key == "height"; });
  std::vector<KeyGroup> groups{
      {"`[robot]`", "robot", model.robot},
      {"`[controller]`", "controller", model.controller},
      {"`[gates]`", "gates", gates},
      {"A scenario", "scenarios.NAME", schema_of<ScenarioOptions>()},
      {"Its `start`", "scenarios.NAME.start", model.start},
      {"Its `slope`", "scenarios.NAME.slope", schema_of<Slope>()},
      {"Its `features`", "scenarios.NAME.features.N", schema_of<Feature>()},
      {"Its `commands`", "scenarios.NAME.commands.N", commands},
      {"Its `pushes`", "scenarios.NAME.pushes.N", schema_of<Push>()},
      {"Its `events`, beside `set`", "scenarios.NAME.events.N", schema_of<EventTiming>()}};
  for (const AnalysisTable& table : analysis_tables()) {
    const Schema keys = table.keys ? table.keys(model) : Schema{};
    if (keys.size() > 0)
      groups.push_back({fmt::format("`[{}]`", table.key), std::string(table.key), keys});
  }
  return groups;
}

std::string key_reference(const Model& model) {
  std::string text = fmt::format(
      "# {}: keys and columns\n\nThis page is the output of `trundle-cli keys {}`. In a file, a "
      "bare number is SI.\n"
      "† An event may change it during a run. ‡ A setting: it cannot have a range.\n",
      model.title, model.name);
  for (const auto& [heading, path, keys] : key_groups(model))
    text += key_table(heading, keys, path == "robot");
  text += reach_table(model);
  text += "\n## Metrics in `runs.csv`\n\n| column | meaning |\n| --- | --- |\n";
  for (const Metric& metric : model.metrics)
    text += fmt::format("| `{}` | {} |\n", metric.column, metric.help);
  return text +
         fmt::format("\n## Columns of `trace.csv`\n\n`{}`\n", fmt::join(model.channels, "`, `"));
}

}  // namespace trundle
