#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Values in xacro, and Python's operations on them. Each throws InputError where Python would fail,
// and where it would give what is not modelled here.
namespace trundle::urdf {

inline constexpr std::size_t longest_text = 16'000;

struct Items;

struct Value {
  /// A `name` is that of a namespace, a module or a function, which `text` holds with its dots.
  enum class Type { truth, whole, real, text, none, list, tuple, dictionary, name };
  Type type = Type::text;
  double number = 0;
  std::string text{};
  std::shared_ptr<Items> items{};  ///< of a list, a tuple or a dictionary, whose copies share them

  static Value none() { return {Type::none}; }
  static Value of_truth(bool holds) { return {Type::truth, holds ? 1.0 : 0.0}; }
  static Value of_number(double number, bool is_whole = false);
  static Value of_text(std::string text) { return {Type::text, 0, std::move(text)}; }

  /// As a property holds it: text in apostrophes loses them, and other text that reads as a number
  /// or a truth value becomes one.
  Value typed() const;
  bool is_number() const { return type <= Type::real; }
  bool is_true() const;
  /// As <xacro:if> takes it, for which only "true", "false" and whole numbers are text with a
  /// truth.
  bool as_condition() const;
  double as_number() const;
  std::ptrdiff_t as_index() const;
  const std::string& as_text() const;
  std::string printed() const;
  /// A measure of the work of going through it.
  std::size_t weight() const;
  /// Itself, unless it is text that is longer than `longest_text`.
  const Value& within_length() const;
};

/// What Python's int() or else its float() makes of that text.
std::optional<Value> number_from_text(std::string_view text);

bool compared(std::string_view sign, const Value& a, const Value& b);
Value combined(std::string_view sign, const Value& a, const Value& b);
Value called(std::string_view function, const std::vector<Value>& given);

/// Such as "pi" or "math.e".
std::optional<Value> constant_named(std::string_view name);
/// Whether xacro defines that name before any file does.
bool is_predefined(std::string_view name);

/// The message for a part of xacro that is left to ROS.
std::string unsupported(std::string_view what);

}  // namespace trundle::urdf
