#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/study/firmware/firmware.h"

namespace trundle {

/// A number in a firmware's RAM.
struct Variable {
  std::string name;  ///< such as "Kp", "cfg.P" or "gains[2]"
  std::uint32_t address = 0;
  std::size_t size = 0;
  std::optional<VariableType> type{};  ///< if its file tells
  std::uint32_t initial_bits = 0;      ///< as the program starts
};

struct Function {
  std::string name;
  std::uint32_t address = 0, size = 0;  ///< bytes of flash
};

/// What a firmware's file holds. A .hex file has nothing but the flash.
struct Image {
  std::string flash, eeprom;
  std::string chip;  ///< empty if the file does not say
  std::vector<Variable> variables;
  std::vector<Function> functions;  ///< by address

  const Variable* find_variable(std::string_view name) const;
  /// Empty if that address is in none.
  std::string_view function_at(std::uint32_t address) const;
};

/// With its type as the study states it, or as its file tells, or else as its size suggests.
/// Throws InputError if there is no such variable.
Variable typed_variable(const Image& image, const Firmware& firmware, const std::string& name);

Span span_of(VariableType type);
double value_of_bits(VariableType type, std::uint32_t bits);
/// Of the nearest value that the type can hold.
std::uint32_t bits_of_value(VariableType type, double value);
inline double initial_value(const Variable& typed) {
  return value_of_bits(*typed.type, typed.initial_bits);
}

/// What makes a compiler keep a variable in memory, and read it from there.
inline constexpr std::string_view variable_cure =
    "build with -fno-lto, and declare it as a global that is neither const nor static";

}  // namespace trundle
