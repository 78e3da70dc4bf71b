#include "core/study/format/route_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "core/files/csv.h"
#include "core/files/files.h"
#include "core/files/table_numbers.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

constexpr std::size_t largest_route_file = std::size_t{8} << 20U;

/// Gives a table whose first line is numbers a header, by which x and y come first.
std::string with_header(std::string text) {
  const std::string_view rest = trimmed(text);
  const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
  const std::size_t other = line.find_first_of(";\t|");
  const char separator = other == std::string_view::npos ? ',' : line[other];
  const auto first = leading_number(line.substr(0, line.find(separator)));
  if (line.find(separator) == std::string_view::npos || !first || !first->rest.empty()) return text;
  std::string header{'x', separator, 'y'};
  for (auto column = std::ranges::count(line, separator); column > 1; --column)
    header += fmt::format("{}unused_{}", separator, column);
  return header + '\n' + text;
}

/// "x", "x (mm)" and "x_m" all name x.
CsvHeading coordinate_heading(std::string_view cell) {
  CsvHeading heading = split_heading(cell);
  for (const std::string_view unit : {"m", "cm", "mm", "in", "ft"}) {
    if (heading.key.size() == 2 + unit.size() && heading.key[1] == '_' &&
        heading.key.ends_with(unit))
      return {heading.key.substr(0, 1), std::string(unit)};
  }
  return heading;
}

std::vector<CsvRow> rows_with_x(const std::string& text) {
  for (const std::string_view column : {"x_m", "x_cm", "x_mm", "x_in", "x_ft"}) {
    try {
      return read_csv(text, column);
    } catch (const InputError& error) {
      if (!error.cause().starts_with("no header row")) throw;
    }
  }
  return read_csv(text, "x");
}

std::vector<Waypoint> waypoints_in(const std::string& original) {
  const std::string text = with_header(original);
  const std::size_t added = text.size() == original.size() ? 0 : 1;
  const auto rows = rows_with_x(text);
  const auto column_of = [&](const std::string& key) {
    const auto column = std::ranges::find(
        rows[0].cells, key, [](const std::string& cell) { return coordinate_heading(cell).key; });
    if (column == rows[0].cells.end())
      throw InputError(fmt::format("the header has no column \"{}\"", key), {},
                       fmt::format("line {}", rows[0].line));
    return static_cast<std::size_t>(column - rows[0].cells.begin());
  };
  const std::array columns{column_of("x"), column_of("y")};
  const TableNumbers numbers(rows, columns);
  const auto coordinate = [&](const CsvRow& row, std::size_t index) {
    const CsvHeading heading = coordinate_heading(rows[0].cells[index]);
    try {
      if (index >= row.cells.size() || row.cells[index].empty()) throw InputError("is empty");
      const double value = numbers.quantity(row.cells[index], heading.unit, Dimension::length);
      waypoint_coordinate.check(value);
      return value;
    } catch (const InputError& error) {
      throw InputError(error.cause(), heading.key, fmt::format("line {}", row.line - added));
    }
  };
  std::vector<Waypoint> waypoints;
  for (const CsvRow& row : std::span(rows).subspan(1))
    waypoints.push_back({coordinate(row, columns[0]), coordinate(row, columns[1])});
  return Route(waypoints, 0).waypoints();
}

}  // namespace

std::vector<Waypoint> read_points(const TomlNode& list, std::string_view each_is) {
  std::vector<Waypoint> points;
  for (const TomlNode& entry : list.entries(most_waypoints)) {
    if (entry.kind != TomlNode::Kind::array || entry.children.size() != 2)
      entry.fail(fmt::format("a {} is [x, y]", each_is));
    points.push_back({entry.children[0].value(waypoint_coordinate),
                      entry.children[1].value(waypoint_coordinate)});
  }
  return points;
}

std::shared_ptr<const Route> read_route(const TomlNode& node) {
  if (!node.exists()) return nullptr;
  node.allow_only({"waypoints", "corner_radius"});
  const auto waypoints = read_points(node.required("waypoints"), "waypoint");
  const double radius = node["corner_radius"].value_or(corner_radius_parameter, 0);
  return node["waypoints"].blaming(
      [&] { return std::make_shared<const Route>(waypoints, radius); });
}

std::string points_text(const std::vector<Waypoint>& all) {
  constexpr std::size_t per_line = 6;
  std::string list;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (i > 0) list += i % per_line == 0 ? ",\n  " : ", ";
    list += fmt::format("[{}, {}]", format_exact(all[i].x), format_exact(all[i].y));
  }
  return '[' + list + ']';
}

std::string route_text(const Route& route) {
  return fmt::format("{{ waypoints = {}, corner_radius = {} }}", points_text(route.waypoints()),
                     format_exact(route.corner_radius()));
}

std::vector<Waypoint> read_waypoints(const std::filesystem::path& file) {
  const std::string text = read_text(file, largest_route_file);
  try {
    return waypoints_in(text);
  } catch (const InputError& error) {
    throw error.within(path_text(file));
  }
}

}  // namespace trundle
