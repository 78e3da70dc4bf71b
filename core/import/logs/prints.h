#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/logs/log_table.h"

// What a board prints on its serial port: "time:20,pitch:0.04", one such pair a line, or numbers.
namespace trundle {

/// The column that holds when each row reached the computer, s.
inline constexpr std::string_view arrival_heading = "arrival_time";

/// Gathers lines into a table. A row ends where a name comes round again.
class PrintTable {
 public:
  /// `arrival` is in s; the Serial Monitor's stamp, if the line has one, takes its place.
  /// Throws InputError past the limits of size.
  void add_line(std::string_view line, std::optional<double> arrival = {});

  std::size_t rows() const { return rows_; }
  std::size_t lines_left_out() const { return lines_left_out_; }
  /// With a copy of the rows so far. It has no headings until there are some.
  LogLayout layout(const std::filesystem::path& path) const;
  /// With a header, and each unit that was printed in brackets.
  std::string as_csv() const;

 private:
  struct Print {
    std::string name;
    double value = 0;
    std::string_view unit{};
  };

  static std::vector<Print> named_values(std::string_view line);
  std::vector<Print> bare_values(std::string_view line);
  /// Those that are in more than a stray row or two.
  std::vector<const LoggedSignal*> columns() const;

  SignalSet set_;
  std::vector<std::string> header_;  ///< the latest line of words, which may name bare numbers
  std::size_t rows_ = 0;
  std::size_t lines_left_out_ = 0;
  double last_stamp_ = 0;

  friend bool are_prints(std::span<const std::string> first_lines);
};

bool are_prints(std::span<const std::string> first_lines);
/// Throws InputError.
LogLayout read_prints(const std::filesystem::path& path);

}  // namespace trundle
