#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "core/import/logs/log.h"
#include "core/import/logs/log_table.h"

namespace trundle {

/// In place of a column: each row's number, for a log that has no clock.
inline constexpr std::size_t row_numbers = SIZE_MAX;

struct MappedColumn {
  std::size_t column = 0;
  std::string unit;        ///< a symbol, or a factor to SI; empty is SI, or for time a guess
  bool is_chosen = false;  ///< by the user, and not guessed
};
/// By role.
using ColumnMap = std::array<std::optional<MappedColumn>, role::count>;

/// Guesses from the headings, then applies each "ROLE=NAME[:UNIT]". NAME may be a column's number,
/// a topic, "row" for the clock, or empty to leave the role out. Throws InputError.
ColumnMap map_columns(const LogLayout& layout, std::span<const std::string> choices);

/// The choices, but for those that name a column of another of the logs and none of this one.
std::vector<std::string> choices_for(const LogLayout& layout, std::span<const LogLayout> all,
                                     std::span<const std::string> choices);

/// Throws InputError.
Log read_mapped(const LogLayout& layout, const ColumnMap& map);

/// Takes the duties of logs that gave them no unit to be out of the same full scale.
void agree_on_duty(std::span<Log> logs);

/// Puts the rows in time order from zero, and drops those with no time. Throws InputError.
void put_in_order(Log& log);

}  // namespace trundle
