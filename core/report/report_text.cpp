#include <fmt/format.h>

#include <algorithm>

#include "core/report/report.h"

namespace trundle {
namespace {

std::size_t letters_in(const std::string& text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0U) != 0x80; }));
}

/// Rows with their columns lined up.
std::string lined_up(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], letters_in(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i)
      line += "  " + row[i] + std::string(widths[i] - letters_in(row[i]), ' ');
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string own_line(const std::string& text) { return text.empty() ? "" : text + '\n'; }

std::string block_text(const Heading& heading) { return own_line(heading.text); }
std::string block_text(const Paragraph& paragraph) { return own_line(paragraph.text); }
std::string block_text(const Verbatim& verbatim) { return verbatim.text; }
std::string block_text(const Plot& /*plot*/) { return {}; }

std::string block_text(const Bullets& bullets) {
  std::string text = own_line(bullets.title);
  for (const std::string& item : bullets.items) text += "  " + item + '\n';
  return text;
}

std::string block_text(const Table& table) {
  const auto is_for_people = [](const TableColumn& column) { return column.label.has_value(); };
  if (table.rows.empty() || std::ranges::none_of(table.columns, is_for_people)) return {};
  const ShownTable shown(table, table.most_printed);
  std::vector<std::vector<std::string>> rows;
  if (!shown.labels.empty()) rows.push_back(shown.labels);
  for (const auto& entries : shown.rows) {
    auto& row = rows.emplace_back(entries.size());
    std::ranges::transform(entries, row.begin(), &ShownTable::Entry::text);
  }
  const std::size_t more = table.rows.size() - shown.rows.size();
  return own_line(table.title) + lined_up(rows) +
         (more > 0 ? fmt::format("  and {} more\n", more) : "");
}

}  // namespace

std::string report_text(const Report& report) {
  std::vector parts{own_line(report.headline)};
  for (const Report::Block& block : report.blocks)
    parts.push_back(std::visit([](const auto& each) { return block_text(each); }, block));
  if (!report.caveats.empty()) parts.push_back(block_text(Bullets{"Warnings", report.caveats}));
  parts.push_back(own_line(report.summary));
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, "\n"));
}

}  // namespace trundle
