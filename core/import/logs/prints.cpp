#include "core/import/logs/prints.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "core/files/csv.h"
#include "core/import/logs/log_text.h"
#include "core/study/input_error.h"
#include "core/study/names.h"
#include "core/study/units.h"

namespace trundle {
namespace {

constexpr std::string_view print_separators = ",;|\t";
constexpr std::string_view print_gaps = ",;|\t \r";
constexpr std::size_t longest_print_name = 60;
constexpr double seconds_a_day = 86400;

/// Takes "12:34:56.789 -> " off the front.
std::optional<double> take_monitor_stamp(std::string_view& line) {
  const std::size_t arrow = line.substr(0, 20).find(" ->");
  if (arrow == std::string_view::npos || line.find(':') > 2) return std::nullopt;
  const auto stamp = cell_number(line.substr(0, arrow));
  if (!stamp || std::isnan(stamp->value)) return std::nullopt;
  line = trimmed(line.substr(arrow + 3));
  return stamp->value;
}

/// Takes a number off the front, as a board prints one.
std::optional<double> take_printed_number(std::string_view& text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.starts_with("ovf")) {  // Arduino's word for too large
    text.remove_prefix(3);
    return HUGE_VAL;
  }
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const std::string_view rest = text.substr(static_cast<std::size_t>(end - text.data()));
  if (error != std::errc{} || rest.starts_with(':') || rest.starts_with('.')) return std::nullopt;
  // "info" and "nano" are words.
  if (!std::isfinite(value) && !rest.empty() && print_gaps.find(rest[0]) == std::string_view::npos)
    return std::nullopt;
  text = rest;
  return value;
}

/// Takes a unit off the front, unless that word is the next name.
std::string_view take_printed_unit(std::string_view& text) {
  const std::size_t from = std::min(text.find_first_not_of(' '), text.size());
  const std::size_t end = std::min(text.find_first_of(print_gaps, from), text.size());
  const std::string_view word = text.substr(from, end - from);
  const std::string_view after = trimmed(text.substr(end));
  if (word.empty() || word.size() > 8 || word.find_first_of(":=0123456789") != std::string::npos ||
      after.starts_with(':') || after.starts_with('=') ||
      !parse_any_quantity(fmt::format("1 {}", word)))
    return {};
  text.remove_prefix(end);
  return word;
}

/// The name that `before` ends with. Teleplot's names follow a '>'.
std::string_view printed_name(std::string_view before) {
  const std::size_t last = before.find_last_of(",;|\t>{");
  std::string_view name =
      trimmed(last == std::string_view::npos ? before : before.substr(last + 1));
  if (name.size() > 2 && name.starts_with('"') && name.ends_with('"'))
    name = name.substr(1, name.size() - 2);
  const bool is_name =
      !name.empty() && name.size() <= longest_print_name &&
      (std::isalpha(static_cast<unsigned char>(name[0])) != 0 || name[0] == '_') &&
      std::ranges::none_of(name, [](unsigned char c) { return c < ' ' || c == '"'; });
  return is_name ? name : std::string_view();
}

}  // namespace

std::vector<PrintTable::Print> PrintTable::named_values(std::string_view line) {
  std::vector<Print> prints;
  for (auto mark = line.find_first_of(":="); mark != std::string_view::npos;
       mark = line.find_first_of(":=")) {
    const std::string_view name = printed_name(line.substr(0, mark));
    line.remove_prefix(std::min(line.find_first_not_of(" \t", mark + 1), line.size()));
    if (const auto value = take_printed_number(line)) {
      const std::string_view unit = take_printed_unit(line);
      if (!name.empty()) prints.push_back({std::string(name), *value, unit});
    } else if (line.substr(0, line.find_first_of(print_gaps)).find_first_of(":=") ==
               std::string_view::npos) {
      line.remove_prefix(std::min(line.find_first_of(print_gaps), line.size()));  // as "mode:run"
    }
  }
  return prints;
}

std::vector<PrintTable::Print> PrintTable::bare_values(std::string_view line) {
  const std::size_t separator = line.find_first_of(print_separators);
  std::vector<std::string_view> cells;
  split_cells(line, separator == std::string_view::npos ? ' ' : line[separator], cells);
  if (cells.size() > most_log_columns) return {};
  const bool is_named = header_.size() == cells.size();
  std::vector<Print> prints;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (const auto number = cell_number(cells[i]); number && !std::isnan(number->value))
      prints.push_back({is_named ? header_[i] : std::to_string(i + 1), number->value});
  }
  const auto is_short = [](std::string_view cell) { return cell.size() <= longest_print_name; };
  // Once there are rows, a line of words is only a message, unless it may be their first header.
  if (prints.empty() && cells.size() > 1 && std::ranges::all_of(cells, is_short) &&
      (rows_ < 2 || (header_.empty() && separator != std::string_view::npos && rows_ < 10)))
    header_.assign(cells.begin(), cells.end());
  if (2 * prints.size() <= cells.size()) return {};
  return prints;
}

void PrintTable::add_line(std::string_view line, std::optional<double> arrival) {
  line = trimmed(line);
  if (const auto stamp = take_monitor_stamp(line)) {
    last_stamp_ =
        rows_ == 0 ? *stamp : last_stamp_ + std::remainder(*stamp - last_stamp_, seconds_a_day);
    arrival = last_stamp_;
  }
  if (line.empty()) return;
  std::vector<Print> prints = named_values(line);
  if (prints.empty()) prints = bare_values(line);
  if (prints.empty()) {
    ++lines_left_out_;
    return;
  }
  SignalGroup& table = set_.group("");
  const auto is_in_row = [&](const Print& print) {
    const auto found = table.place_of_field.find(print.name);
    return found != table.place_of_field.end() &&
           !std::isnan(table.fields[found->second].values.back());
  };
  // A whole line of values does not belong with the settings that were printed before it.
  if (rows_ == 0 || std::ranges::any_of(prints, is_in_row) || (rows_ == 1 && prints.size() > 2)) {
    if (rows_ == most_log_rows) throw InputError("has more than the limit of 5,000,000 rows");
    set_.add_row(table, static_cast<double>(rows_++));
    if (arrival) set_.set(table, arrival_heading, *arrival, "s");
  }
  for (const Print& print : prints) set_.set(table, print.name, print.value, print.unit);
  if (table.fields.size() > most_log_columns)
    throw InputError("has more than the limit of 1,000 columns");
}

std::vector<const LoggedSignal*> PrintTable::columns() const {
  std::vector<const LoggedSignal*> kept;
  if (rows_ == 0) return kept;
  const std::ptrdiff_t fewest = rows_ < 10 ? 1 : 2;
  for (const LoggedSignal& signal : set_.groups().front().fields) {
    if (std::ranges::count_if(signal.values, [](double v) { return !std::isnan(v); }) >= fewest)
      kept.push_back(&signal);
  }
  // So a column of bare numbers keeps its place.
  std::ranges::stable_partition(kept,
                                [](const auto* each) { return each->name != arrival_heading; });
  return kept;
}

LogLayout PrintTable::layout(const std::filesystem::path& path) const {
  LogLayout layout{.path = path, .has_header = true};
  auto held = std::make_shared<std::vector<std::vector<double>>>();
  layout.first_rows.resize(std::min(rows_, log_rows_shown));
  for (const LoggedSignal* column : columns()) {
    layout.headings.push_back(
        {column->name, column->unit.empty() ? split_heading(column->name).unit : column->unit});
    held->push_back(column->values);
    for (std::size_t row = 0; row < layout.first_rows.size(); ++row) {
      const double value = column->values[row];
      layout.first_rows[row].push_back(std::isnan(value) ? "" : format_exact(value));
    }
  }
  layout.held_columns = std::move(held);
  if (lines_left_out_ > 0) {
    layout.notes.push_back(
        fmt::format("lines that are not rows of numbers are left out: {}.", lines_left_out_));
  }
  return layout;
}

std::string PrintTable::as_csv() const {
  const auto kept = columns();
  std::string text;
  for (const LoggedSignal* column : kept) {
    // A heading that is a number would pass for data.
    std::string name = cell_number(column->name) ? "column " + column->name : column->name;
    if (!column->unit.empty()) name += fmt::format(" ({})", column->unit);
    text += (text.empty() ? "" : ",") + csv_text(name);
  }
  text += '\n';
  for (std::size_t row = 0; row < rows_; ++row) {
    std::string line;
    for (const LoggedSignal* column : kept) {
      line += ',';
      if (!std::isnan(column->values[row])) line += format_exact(column->values[row]);
    }
    if (line.size() > kept.size()) text.append(line, 1).push_back('\n');
  }
  return text;
}

bool are_prints(std::span<const std::string> first_lines) {
  std::size_t with_digits = 0;
  std::size_t printed = 0;
  for (std::string_view line : first_lines) {
    const bool is_stamped = take_monitor_stamp(line).has_value();
    if (line.find_first_of("0123456789") == std::string_view::npos) continue;
    ++with_digits;
    // A table may have a cell such as "mode:1", but not at the front.
    const bool starts_with_name = line.find_first_of(":=") < line.find_first_of(print_separators) &&
                                  !leading_number(line) && !line.starts_with('#');
    if (is_stamped || (starts_with_name && !PrintTable::named_values(line).empty())) ++printed;
  }
  return 2 * printed > with_digits;
}

LogLayout read_prints(const std::filesystem::path& path) {
  PrintTable table;
  LineReader reader(path);
  while (const auto line = reader.next()) table.add_line(*line);
  LogLayout layout = table.layout(path);
  if (layout.headings.empty()) throw InputError("has no rows of numbers");
  return layout;
}

}  // namespace trundle
