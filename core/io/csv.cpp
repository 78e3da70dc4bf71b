#include "core/io/csv.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

constexpr std::size_t most_title_rows = 50;

bool looks_like_formula(std::string_view text) {
  return text.find_first_not_of('\'') == text.find_first_of("=+-@") && !text.empty() &&
         text.find_first_of("=+-@") != std::string_view::npos;
}

bool is_decoration(std::string_view first_cell) {
  return first_cell.starts_with("# ") || first_cell.starts_with("```");
}

class RowReader {
 public:
  RowReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}
  bool at_end() const { return rest_.empty(); }
  bool left_quote_open() const { return quoted_; }

  CsvRow next() {
    CsvRow row{line_, {}};
    while (read_cell(row.cells.emplace_back())) {
    }
    for (std::string& cell : row.cells) cell = std::string(trimmed(cell));
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    return row;
  }

 private:
  bool take(char letter) {
    if (!rest_.starts_with(letter)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// Returns whether the row goes on.
  bool read_cell(std::string& cell) {
    while (!at_end()) {
      const char letter = rest_.front();
      rest_.remove_prefix(1);
      const bool ends_line = letter == '\n' || letter == '\r';
      if (letter == '\r') take('\n');
      if (ends_line) ++line_;
      if (!quoted_ && (ends_line || letter == separator_)) return !ends_line;
      const bool toggles = letter == '"' && (quoted_ ? !take('"') : trimmed(cell).empty());
      if (toggles) {
        quoted_ = !quoted_;
      } else {
        cell += letter;
      }
    }
    return false;
  }

  std::string_view rest_;
  char separator_;
  std::size_t line_ = 1;
  bool quoted_ = false;
};

/// Reads up to and including the header; gives an empty row if there is none.
CsvRow find_header(RowReader& reader, std::string_view known_column) {
  CsvRow lone;  // a title may be the column's name too, so a wider row is preferred
  RowReader after_lone = reader;
  for (std::size_t i = 0; i < most_title_rows && !reader.at_end(); ++i) {
    CsvRow row = reader.next();
    const auto is_known = [&](const std::string& cell) {
      return split_heading(cell).key == known_column;
    };
    if (std::ranges::none_of(row.cells, is_known)) continue;
    if (row.cells.size() > 1) return row;
    lone = std::move(row);
    after_lone = reader;
  }
  reader = after_lone;
  return lone;
}

}  // namespace

CsvHeading split_heading(std::string_view heading) {
  heading = trimmed(heading);
  if (heading.starts_with('#')) heading = trimmed(heading.substr(1));
  CsvHeading split;
  const std::size_t open = heading.find_first_of("([");
  if (open != std::string_view::npos && (heading.ends_with(')') || heading.ends_with(']'))) {
    split.unit = trimmed(heading.substr(open + 1, heading.size() - open - 2));
    heading = trimmed(heading.substr(0, open));
  }
  split.key = lower_case(heading);
  std::ranges::replace_if(
      split.key, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  return split;
}

std::vector<CsvRow> read_csv(std::string_view text, std::string_view known_column) {
  RowReader reader(text, ',');
  CsvRow header;
  for (const char separator : {',', ';', '\t', '|'}) {
    RowReader trial(text, separator);
    CsvRow found = find_header(trial, known_column);
    if (found.cells.size() <= header.cells.size()) continue;
    header = std::move(found);
    reader = trial;
  }
  if (header.cells.empty()) {
    throw InputError(fmt::format("no header row has a column \"{}\"", known_column), {}, "line 1");
  }

  std::vector<CsvRow> rows{header};
  while (!reader.at_end()) {
    CsvRow row = reader.next();
    const auto refuse = [&](const std::string& cause) {
      return InputError(cause, {}, fmt::format("line {}", row.line));
    };
    if (reader.left_quote_open()) throw refuse("a quotation mark is never closed");
    if (row.cells.empty() || is_decoration(row.cells.front())) continue;
    if (row.cells.size() > header.cells.size()) {
      throw refuse(fmt::format("has {} cells, but the header has {}", row.cells.size(),
                               header.cells.size()));
    }
    rows.push_back(std::move(row));
  }
  if (rows.size() > 2 && lower_case(rows.back().cells.front()) == "total") rows.pop_back();
  return rows;
}

std::string csv_text(std::string_view text) {
  std::string cell = looks_like_formula(text) ? "'" : "";
  if (text.find_first_of(",;\"\n\r") == std::string_view::npos) return cell.append(text);
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return '"' + cell + '"';
}

std::string text_from_csv(std::string_view cell) {
  return std::string(cell.substr(cell.starts_with('\'') && looks_like_formula(cell) ? 1 : 0));
}

void append_csv_number(std::string& line, double value) {
  line += ',';
  if (!std::isfinite(value)) return;
  std::array<char, 32> digits{};
  line.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), value + 0.0));
}

}  // namespace trundle
