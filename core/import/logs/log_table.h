#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/import/logs/signals/signal_set.h"

namespace trundle {

inline constexpr std::size_t most_log_columns = 1000;
inline constexpr std::size_t log_rows_shown = 8;

struct LogHeading {
  std::string name;     ///< as written; its number from 1, if the file has no header
  std::string unit;     ///< from brackets or a row of units; may be empty
  std::string field{};  ///< how its name ends, if it is known to be a field of a message
};

/// The columns that a log offers. A table's numbers stay in its file, and any other log's are here.
struct LogLayout {
  std::filesystem::path path;
  char separator = ',';
  bool has_header = false;
  std::size_t first_line = 0;  ///< of numbers
  std::vector<LogHeading> headings{};
  std::vector<std::vector<std::string>> first_rows{};
  std::vector<std::string> notes{};  ///< each a sentence that follows the log's name
  std::shared_ptr<const std::vector<std::vector<double>>> held_columns{};  ///< of serial prints
  /// If they come at rates of their own. The headings are then time, and each of these in turn.
  std::shared_ptr<const SignalSet> timed{};
};

/// Of any kind of log but a SysId file. Reads only the top of a table. Throws InputError, with a
/// line if there is one, as `read_numbers` does.
LogLayout read_layout(const std::filesystem::path& path);
/// One for each recording; a SysId file's has no headings. Throws InputError, naming the file.
std::vector<LogLayout> read_layouts(std::span<const std::filesystem::path> files);

/// Enough of a text file to tell how it is laid out.
std::vector<std::string> first_lines_of(const std::filesystem::path& path);
LogLayout read_table_layout(const std::filesystem::path& path,
                            const std::vector<std::string>& lines);

/// Of a layout with `timed` signals. The column of time has no rows of its own.
TimedValues timed_column(const LogLayout& layout, std::size_t column);
/// Its file's name, or its bag's.
std::string log_name(const std::filesystem::path& path);

struct LogNumbers {
  std::vector<std::vector<double>> columns;  ///< as wanted; NaN for an empty cell
  std::size_t lines_left_out = 0;            ///< of words, such as a repeated header
};
/// The wanted columns show, from first row to last, whether "9,000" is nine or nine thousand.
/// Signals give a row for each time at which a wanted one has a value.
LogNumbers read_numbers(const LogLayout& layout, std::span<const std::size_t> wanted);

}  // namespace trundle
