#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/study/formula.h"

namespace trundle {

/// What a firmware may be told, in the order of these names: the time; the speed, turn rate and
/// wheel speeds that the gates judge by; and the speed and turn rate before any ramp.
inline constexpr std::array<std::string_view, 7> command_names{
    "time", "speed", "turn_rate", "left", "right", "asked_speed", "asked_turn_rate"};
using CommandValues = std::array<double, command_names.size()>;

/// Arithmetic on the command, such as "left * 7.07".
class CommandFormula {
 public:
  /// Throws InputError.
  explicit CommandFormula(std::string_view text);
  double value(const CommandValues& command);

 private:
  Formula formula_;
};

/// Text with such formulas in braces, as in "m {left * 7.07:.0f} {right * 7.07:.0f}\r".
class CommandText {
 public:
  /// Throws InputError.
  explicit CommandText(std::string_view text);
  std::string filled(const CommandValues& command);

 private:
  struct Piece {
    std::string before;
    CommandFormula formula;
    int decimals = 0;
  };

  std::vector<Piece> pieces_;
  std::string end_;
};

}  // namespace trundle
