#include "core/run/firmware/image.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

bool is_signed(VariableType type) {
  return type == VariableType::int8 || type == VariableType::int16 || type == VariableType::int32;
}

double count_of_values(VariableType type) { return std::exp2(8 * size_of(type)); }

[[noreturn]] void refuse_variable(const Image& image, const std::string& name) {
  if (image.variables.empty())
    throw InputError("this firmware's file names no variables; use its .elf file, or its sketch");
  std::vector<std::string_view> known(image.variables.size());
  std::ranges::transform(image.variables, known.begin(),
                         [](const Variable& each) { return std::string_view(each.name); });
  throw InputError(fmt::format("{} (if the compiler has folded it away, {})",
                               unknown_name("variable", name, known), variable_cure));
}

}  // namespace

const Variable* Image::find_variable(std::string_view name) const {
  const auto found = std::ranges::find(variables, name, &Variable::name);
  return found == variables.end() ? nullptr : &*found;
}

std::string_view Image::function_at(std::uint32_t address) const {
  const auto after = std::ranges::upper_bound(functions, address, {}, &Function::address);
  if (after == functions.begin()) return {};
  const Function& own = *std::prev(after);
  return address < own.address + own.size ? own.name : std::string_view();
}

Variable typed_variable(const Image& image, const Firmware& firmware, const std::string& name) {
  const Variable* found = image.find_variable(name);
  if (found == nullptr) refuse_variable(image, name);
  if (std::ranges::count(image.variables, name, &Variable::name) > 1)
    throw InputError(fmt::format("the firmware has several variables called {}", name));
  Variable own = *found;
  for (const auto& [variable, type] : firmware.types) {
    if (variable != name) continue;
    if (size_of(type) != own.size)
      throw InputError(fmt::format("{} has {} bytes, so its type cannot be {}", name, own.size,
                                   variable_types.at(static_cast<std::size_t>(type))));
    own.type = type;
  }
  if (own.type) return own;
  own.type = own.size == 4   ? VariableType::float32
             : own.size == 2 ? VariableType::int16
                             : VariableType::uint8;
  return own;
}

Span span_of(VariableType type) {
  if (type == VariableType::float32) return {-1e12, 1e12};
  const double count = count_of_values(type);
  return is_signed(type) ? Span{-count / 2, count / 2 - 1} : Span{0, count - 1};
}

double value_of_bits(VariableType type, std::uint32_t bits) {
  // Through its shortest digits, so that 0.26f is 0.26.
  if (type == VariableType::float32)
    return parse_number(fmt::format("{}", std::bit_cast<float>(bits)))
        .value_or(std::numeric_limits<double>::quiet_NaN());
  return bits > span_of(type).high ? bits - count_of_values(type) : bits;
}

std::uint32_t bits_of_value(VariableType type, double value) {
  if (type == VariableType::float32) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  const auto [low, high] = span_of(type);
  return static_cast<std::uint32_t>(std::llround(std::clamp(value, low, high)));
}

}  // namespace trundle
