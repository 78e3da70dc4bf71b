#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/report/report.h"

namespace trundle {
namespace {

using Json = nlohmann::ordered_json;

struct JsonValue {
  Json operator()(std::monostate /*nothing*/) const { return nullptr; }
  Json operator()(const auto& value) const { return value; }
};

Json records_of(const Table& table) {
  Json records = Json::array();
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    Json record = Json::object();
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
      const std::string& heading = table.columns[column].heading;
      if (!heading.empty()) record[heading] = std::visit(JsonValue(), table.filed(row, column));
    }
    records.push_back(std::move(record));
  }
  return records;
}

/// Where the rows differ in their units, and no column says so, each such column gains one that
/// does.
Table with_unit_columns(Table table) {
  if (std::ranges::count(table.columns, std::string("unit"), &TableColumn::heading) > 0)
    return table;
  const std::size_t columns = table.columns.size();
  for (auto& row : table.rows) row.resize(columns);
  for (std::size_t i = 0; i < columns; ++i) {
    const TableColumn column = table.columns[i];
    const auto has_own = [i](const std::vector<Cell>& row) { return row[i].unit.has_value(); };
    if (column.heading.empty() || column.is_filed_in_si ||
        std::ranges::none_of(table.rows, has_own))
      continue;
    table.columns.push_back({column.heading + "_unit", files_only});
    for (auto& row : table.rows) row.emplace_back(row[i].unit.value_or(column.unit).symbol);
  }
  return table;
}

/// `section` is the heading that it stands under.
void add_table(Json& json, const Table& table, const std::string& section) {
  std::string name = table.name;
  for (int count = 2; json["tables"].contains(name); ++count)
    name = table.name + '_' + std::to_string(count);
  json["tables"][name] = records_of(table);
  Json columns = Json::array();
  for (const TableColumn& column : table.columns) {
    if (column.heading.empty()) continue;
    const std::string unit(column.is_filed_in_si ? std::string_view() : column.unit.symbol);
    columns.push_back(
        {{"name", column.heading}, {"label", column.label.value_or("")}, {"unit", unit}});
  }
  json["about"][name] = {{"section", section}, {"title", table.title}, {"columns", columns}};
}

}  // namespace

std::string report_json(const Report& report) {
  Json json{{"status", static_cast<int>(report.status)},
            {"headline", report.headline},
            {"summary", report.summary},
            {"warnings", report.caveats},
            {"sentences", Json::array()},
            {"lists", Json::array()},
            {"tables", Json::object()},
            {"about", Json::object()},
            {"text", ""}};
  std::string section;
  for (const Report::Block& block : report.blocks) {
    if (const auto* heading = std::get_if<Heading>(&block)) section = heading->text;
    if (const auto* table = std::get_if<Table>(&block))
      add_table(json, with_unit_columns(*table), section);
    if (const auto* paragraph = std::get_if<Paragraph>(&block))
      json["sentences"].push_back(paragraph->text);
    if (const auto* verbatim = std::get_if<Verbatim>(&block))
      json["text"].get_ref<std::string&>() += verbatim->text;
    if (const auto* bullets = std::get_if<Bullets>(&block))
      json["lists"].push_back({{"title", bullets->title}, {"items", bullets->items}});
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace trundle
