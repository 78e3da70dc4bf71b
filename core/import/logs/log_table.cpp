#include "core/import/logs/log_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>

#include "core/files/csv.h"
#include "core/files/encoding.h"
#include "core/files/files.h"
#include "core/import/logs/log_text.h"
#include "core/study/input_error.h"
#include "core/study/units.h"

namespace trundle {
namespace {

constexpr std::size_t lines_looked_at = 200;

struct TopLine {
  std::size_t number = 0;
  std::vector<std::string_view> cells{};
  std::size_t numbers = 0;

  bool is_data() const { return numbers >= 2; }
};

/// Leaves out empty lines, and rules such as "---|---".
std::vector<TopLine> split_top(const std::vector<std::string>& lines, char separator) {
  std::vector<TopLine> top;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].find_first_not_of("-=:|,;\" \t\r") == std::string::npos) continue;
    TopLine& line = top.emplace_back(TopLine{i + 1});
    split_cells(lines[i], separator, line.cells);
    if (line.cells.size() > most_log_columns) line.cells.resize(most_log_columns + 1);
    for (const std::string_view cell : line.cells) {
      const auto number = cell_number(cell);
      if (number && !std::isnan(number->value)) ++line.numbers;
    }
  }
  return top;
}

/// Commas come late, since they may be decimal marks.
char find_separator(const std::vector<std::string>& lines) {
  constexpr std::string_view separators = ";\t|, ";
  std::vector<std::ptrdiff_t> rows;
  for (const char separator : separators)
    rows.push_back(std::ranges::count_if(split_top(lines, separator), &TopLine::is_data));
  const std::ptrdiff_t most = std::ranges::max(rows);
  if (most == 0) throw InputError("has no rows of numbers in its first 200 lines");
  const auto found = std::ranges::find_if(rows, [&](auto count) { return 2 * count > most; });
  return separators[static_cast<std::size_t>(found - rows.begin())];
}

std::string_view unbracketed(std::string_view cell) {
  const bool has_brackets = cell.size() >= 2 && (cell.front() == '(' || cell.front() == '[');
  return has_brackets ? cell.substr(1, cell.size() - 2) : cell;
}

bool is_units_row(const TopLine& line) {
  const auto units = std::ranges::count_if(line.cells, [](std::string_view cell) {
    return cell.size() < 2 || parse_any_quantity("1 " + decode_text(unbracketed(cell)));
  });
  return 2 * static_cast<std::size_t>(units) > line.cells.size();
}

std::size_t usual_width(const std::vector<TopLine>& top) {
  std::map<std::size_t, std::size_t> counts;
  for (const TopLine& line : top) counts[line.cells.size()] += line.is_data() ? 1U : 0U;
  return std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; })->first;
}

/// Fills in the headings, and gives the place in `top` of the first row of numbers.
std::size_t find_headings(const std::vector<TopLine>& top, LogLayout& layout) {
  const std::size_t width = usual_width(top);
  const auto is_words = [&](std::size_t i) { return i < top.size() && top[i].numbers == 0; };
  const auto first_full = static_cast<std::size_t>(
      std::ranges::find_if(
          top, [&](const TopLine& line) { return line.is_data() && line.cells.size() == width; }) -
      top.begin());
  for (std::size_t i = 0; i < first_full; ++i) {
    if (!is_words(i) || top[i].cells.size() < width) continue;
    const bool has_units = is_words(i + 1) && is_units_row(top[i + 1]);
    const std::size_t first = i + (has_units ? 2 : 1);
    const auto is_header = [&](const TopLine& line) {
      return line.numbers == 0 && line.cells.size() >= width;
    };
    if (std::ranges::any_of(std::span(top).subspan(first, first_full - first), is_header)) continue;
    for (std::size_t column = 0; column < top[i].cells.size(); ++column) {
      const std::string name = decode_text(top[i].cells[column]);
      const bool has_cell = has_units && column < top[i + 1].cells.size();
      const std::string below = has_cell ? decode_text(unbracketed(top[i + 1].cells[column])) : "";
      // A gap in the row of units leaves the heading's own.
      layout.headings.push_back(
          {name, below.empty() || below == "-" ? split_heading(name).unit : below});
    }
    layout.has_header = true;
    return first;
  }
  for (std::size_t column = 1; column <= width; ++column)
    layout.headings.push_back({std::to_string(column), {}});
  return first_full;
}

/// Gives the first wanted column that holds words, if any does.
std::optional<std::size_t> parse_row(const std::vector<std::string_view>& cells,
                                     std::span<const std::size_t> wanted,
                                     std::vector<WrittenNumber>& row) {
  std::optional<std::size_t> wordy;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const auto number = cell_number(wanted[i] < cells.size() ? cells[wanted[i]] : "");
    row[i] = number.value_or(WrittenNumber{std::numeric_limits<double>::quiet_NaN()});
    if (!number && !wordy) wordy = wanted[i];
  }
  return wordy;
}

/// Numbers such as "9,000", whose meaning any row of the file may show.
class DoubtfulCells {
 public:
  explicit DoubtfulCells(char separator) : convention_(separator) {}

  /// Call it for every number that is kept, row by row.
  void add(const WrittenNumber& number, std::string_view cell, std::size_t line,
           const std::string& column) {
    convention_.learn(number);
    marks_.push_back(number.is_doubtful ? number.mark : '\0');
    if (number.is_doubtful && !firsts_.contains(number.mark))
      firsts_[number.mark] = {std::string(cell), column, line};
  }

  /// Throws InputError if they are ambiguous.
  void settle(std::vector<std::vector<double>>& columns) const {
    for (const auto& [mark, first] : firsts_) {
      try {
        convention_.value(*cell_number(first.cell), first.cell);
      } catch (const InputError& error) {
        throw InputError(error.cause(), first.column, fmt::format("line {}", first.line));
      }
      if (!*convention_.groups_thousands(mark)) continue;
      for (std::size_t i = 0; i < marks_.size(); ++i) {
        double& value = columns[i % columns.size()][i / columns.size()];
        if (marks_[i] == mark) value = WrittenNumber{value}.as_thousands();
      }
    }
  }

 private:
  struct Place {
    std::string cell, column;
    std::size_t line = 0;
  };

  NumberConvention convention_;
  std::vector<char> marks_;
  std::map<char, Place> firsts_;  // by mark
};

LogNumbers numbers_of_table(const LogLayout& layout, std::span<const std::size_t> wanted) {
  LineReader reader(layout.path);
  LogNumbers numbers{std::vector<std::vector<double>>(wanted.size())};
  std::vector<std::string_view> cells;
  std::vector<WrittenNumber> row(wanted.size());
  DoubtfulCells doubtful(layout.separator);
  // A faulty last line is a total, or was cut off as the logger stopped.
  std::string fault;
  std::size_t faulty_line = 0;
  while (const auto line = reader.next()) {
    if (reader.number() < layout.first_line) continue;
    split_cells(*line, layout.separator, cells);
    if (cells.empty()) continue;
    const auto wordy = parse_row(cells, wanted, row);
    if (cells[0].starts_with('#') || std::ranges::all_of(row, [](const WrittenNumber& each) {
          return std::isnan(each.value);
        })) {
      numbers.lines_left_out += wordy ? 1U : 0U;
      continue;
    }
    if (!fault.empty()) throw InputError(fault, {}, fmt::format("line {}", faulty_line));
    if (cells.size() > layout.headings.size()) {
      fault = fmt::format("has {} cells, but the table has {} columns", cells.size(),
                          layout.headings.size());
    } else if (wordy) {
      fault = fmt::format(R"("{}" in column "{}" is not a number)",
                          decode_text(cells[*wordy].substr(0, 40)), layout.headings[*wordy].name);
    } else if (numbers.columns[0].size() == most_log_rows) {
      throw InputError("has more than the limit of 5,000,000 rows");
    } else {
      cells.resize(layout.headings.size());
      for (std::size_t i = 0; i < row.size(); ++i) {
        numbers.columns[i].push_back(row[i].value);
        doubtful.add(row[i], cells[wanted[i]], reader.number(), layout.headings[wanted[i]].name);
      }
    }
    faulty_line = reader.number();
  }
  if (!fault.empty()) ++numbers.lines_left_out;
  doubtful.settle(numbers.columns);
  return numbers;
}

LogNumbers joined_signals(const LogLayout& layout, std::span<const std::size_t> wanted) {
  std::vector<TimedValues> signals;
  for (const std::size_t column : wanted) signals.push_back(timed_column(layout, column));
  std::vector<double> times = joint_times(signals);
  if (times.empty()) {  // time alone spans them all
    std::vector<TimedValues> all;
    for (const SignalGroup& group : layout.timed->groups()) all.push_back({group.times, {}});
    times = joint_times(all);
  }
  LogNumbers numbers;
  for (std::size_t i = 0; i < wanted.size(); ++i)
    numbers.columns.push_back(wanted[i] == 0 ? times : values_at(signals[i], times));
  return numbers;
}

}  // namespace

TimedValues timed_column(const LogLayout& layout, std::size_t column) {
  if (column-- == 0) return {};
  for (const SignalGroup& group : layout.timed->groups()) {
    if (column < group.fields.size()) return {group.times, group.fields[column].values};
    column -= group.fields.size();
  }
  return {};
}

std::string log_name(const std::filesystem::path& path) {
  std::error_code absent;
  const std::filesystem::path whole = absolute(path, absent).lexically_normal();
  const bool is_in_bag = !whole.has_filename() || whole.filename() == "metadata.yaml";
  return path_text(is_in_bag ? whole.parent_path().filename() : whole.filename());
}

std::vector<std::string> first_lines_of(const std::filesystem::path& path) {
  LineReader reader(path);
  std::vector<std::string> lines;
  for (auto line = reader.next(); line && lines.size() < lines_looked_at; line = reader.next())
    lines.emplace_back(*line);
  return lines;
}

LogLayout read_table_layout(const std::filesystem::path& path,
                            const std::vector<std::string>& lines) {
  LogLayout layout{path, find_separator(lines)};
  const std::vector<TopLine> top = split_top(lines, layout.separator);
  const auto rows = std::span(top).subspan(find_headings(top, layout));
  if (layout.headings.size() > most_log_columns)
    throw InputError("has more than the limit of 1,000 columns");
  layout.first_line = rows.front().number;
  for (const TopLine& row : rows.first(std::min(rows.size(), log_rows_shown))) {
    auto& shown = layout.first_rows.emplace_back(row.cells.size());
    std::ranges::transform(row.cells, shown.begin(), decode_text);
  }
  return layout;
}

LogNumbers read_numbers(const LogLayout& layout, std::span<const std::size_t> wanted) {
  if (layout.timed) return joined_signals(layout, wanted);
  if (!layout.held_columns) return numbers_of_table(layout, wanted);
  LogNumbers numbers;
  for (const std::size_t column : wanted)
    numbers.columns.push_back(layout.held_columns->at(column));
  return numbers;
}

}  // namespace trundle
