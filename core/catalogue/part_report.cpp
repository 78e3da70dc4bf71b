#include "core/catalogue/part_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace trundle {
namespace {

std::string figure_line(const Figure& figure) {
  const Parameter& parameter = figure.parameter;
  std::string line = fmt::format("{:<24} {}", parameter.key, describe_figure(figure));
  if (figure.range)
    line += fmt::format(" ({} to {})", format_quantity(figure.range->low, parameter.unit),
                        format_quantity(figure.range->high, parameter.unit));
  return line;
}

std::vector<Cell> figure_row(const Figure& figure, const std::string& origin) {
  const Parameter& parameter = figure.parameter;
  const Unit& unit = parameter.unit;
  return {parameter.key,
          parameter.is_number() ? Cell(figure.value, unit) : Cell(describe_figure(figure)),
          figure.range ? Cell(figure.range->low, unit) : Cell(),
          figure.range ? Cell(figure.range->high, unit) : Cell(),
          unit.symbol,
          origin};
}

}  // namespace

std::vector<FigureGroup> figures_by_origin(const Part& part) {
  using enum Figure::Basis;
  constexpr std::array<std::pair<Figure::Basis, std::string_view>, 3> leads{
      {{source, "Source"}, {recalled, "Recalled, and not checked"}, {assumed, "Assumed"}}};
  std::vector<FigureGroup> groups;
  for (const auto& [basis, lead] : leads) {
    for (const Figure& figure : part.figures) {
      if (figure.basis != basis) continue;
      const std::string origin =
          fmt::format("{}: {}{}", lead, figure.origin, figure.origin.ends_with('.') ? "" : ".");
      auto group = std::ranges::find(groups, origin, &FigureGroup::origin);
      if (group == groups.end()) group = groups.insert(group, {origin, {}});
      group->figures.push_back(&figure);
    }
  }
  return groups;
}

std::string describe_figure(const Figure& figure) {
  const Parameter& parameter = figure.parameter;
  if (parameter.is_switch) return figure.value != 0 ? "on" : "off";
  if (!parameter.is_number()) return std::string(parameter.name_of(figure.value));
  return format_quantity(figure.value, parameter.unit);
}

Report catalogue_report(std::span<const Part> catalogue) {
  std::string lines;
  Table table{"parts", file_columns({"name", "kind", "description", "file"})};
  for (const Part& part : catalogue) {
    lines += fmt::format("{:<20} {:<8} {}{}\n", part.name, part.kind->name, part.description,
                         part.file.empty() ? "" : fmt::format(" ({})", part.file));
    table.add({part.name, part.kind->name, part.description, part.file});
  }
  return {.blocks = {Verbatim{lines}, std::move(table)}};
}

Report part_report(const Part& part) {
  Report report{fmt::format("{}: {}", part.name, part.description)};
  Table table{"figures", file_columns({"key", "value", "low", "high", "unit", "origin"})};
  for (const FigureGroup& group : figures_by_origin(part)) {
    Bullets lines{group.origin, {}};
    lines.items.reserve(group.figures.size());
    for (const Figure* figure : group.figures) {
      lines.items.push_back(figure_line(*figure));
      table.add(figure_row(*figure, group.origin));
    }
    report.add(std::move(lines));
  }
  report.add(std::move(table));
  report.summary = fmt::format("Picking it sets robot.{} = \"{}\". {}", part.kind->switched_on.key,
                               part.kind->switched_on.choice,
                               part.file.empty() ? "The ranges, in brackets, are assumed."
                                                 : fmt::format("It is from {}.", part.file));
  return report;
}

}  // namespace trundle
