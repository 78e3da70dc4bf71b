#include "app/cli/keys_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/study/format/key_reference.h"

namespace trundle::cli {
namespace {

std::vector<Cell> key_row(const std::string& path, const Parameter& parameter) {
  std::string key(parameter.key);
  if (key.find('.') == std::string::npos) key = path + '.' + key;
  const Unit& unit = parameter.unit;
  if (parameter.is_number()) {
    return {key,
            parameter.label,
            unit.symbol,
            Cell(parameter.nominal, unit),
            Cell(parameter.valid.low, unit),
            Cell(parameter.valid.high, unit),
            "",
            parameter.help};
  }
  const Cell usual = parameter.is_switch ? Cell(parameter.nominal != 0)
                                         : Cell(parameter.name_of(parameter.nominal));
  return {key,
          parameter.label,
          "",
          usual,
          Cell(),
          Cell(),
          fmt::format("{}", fmt::join(parameter.choices, " ")),
          parameter.help};
}

}  // namespace

Report keys_report(const Model& model) {
  Table keys{"keys", file_columns(
                         {"key", "label", "unit", "default", "low", "high", "choices", "meaning"})};
  for (const KeyGroup& group : key_groups(model)) {
    for (const Parameter& parameter : group.keys.parameters)
      keys.add(key_row(group.path, parameter));
  }
  Table metrics{"metrics", file_columns({"column", "meaning"})};
  for (const Metric& metric : model.metrics) metrics.add({metric.column, metric.help});
  Table channels{"trace_columns", file_columns({"column"})};
  for (const std::string_view channel : model.channels) channels.add({channel});
  return {.blocks = {Verbatim{key_reference(model)}, std::move(keys), std::move(metrics),
                     std::move(channels)}};
}

}  // namespace trundle::cli
