#include "core/import/urdf/value.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>

#include "core/import/urdf/collections.h"
#include "core/import/urdf/xml.h"
#include "core/study/input_error.h"
#include "core/study/names.h"
#include "core/study/written_number.h"

namespace trundle::urdf {
namespace {

using Type = Value::Type;

/// The remainder has the divisor's sign, and the quotient agrees with it: 1 // 0.1 is 9.
double divided(std::string_view sign, double x, double y) {
  const double left_over = std::fmod(x, y);
  const bool overshoots = left_over != 0 && (left_over < 0) != (y < 0);
  if (sign == "%") return std::copysign(left_over + (overshoots ? y : 0), y);
  const double nearly_whole = (x - left_over) / y - (overshoots ? 1 : 0);
  const double below = std::floor(nearly_whole);
  return std::copysign(nearly_whole - below > 0.5 ? below + 1 : below, x / y);
}

Value converted(std::string_view function, const Value& given) {
  const auto number = given.type == Type::text ? number_from_text(given.text) : given;
  if (!number || !number->is_number() ||
      (function == "int" && given.type == Type::text && number->type != Type::whole))
    throw InputError(fmt::format("{}() cannot read {}", function, cited(given.printed())));
  if (function == "int") return Value::of_number(std::trunc(number->number), true);
  const bool is_minus_zero = number->number == 0 && trimmed(given.text).starts_with('-');
  return {Type::real, is_minus_zero ? -0.0 : number->number};
}

/// By the number's exact digits, so that 2.675 rounds down.
std::optional<Value> rounded(const Value& value, const Value& places) {
  if (places.type == Type::real || places.as_number() < 0 || places.number > 300) return {};
  const auto digits = fmt::format("{:.{}f}", value.as_number(), static_cast<int>(places.number));
  return Value::of_number(strict_number(digits).value_or(value.number), value.type != Type::real);
}

std::optional<Value> built_in_function(std::string_view name, const std::vector<Value>& given) {
  if (name == "min" && given.size() > 1) return std::ranges::min(given, {}, &Value::as_number);
  if (name == "max" && given.size() > 1)
    return *std::ranges::max_element(given, {}, &Value::as_number);
  if (name == "round" && given.size() == 2) return rounded(given[0], given[1]);
  if (given.size() != 1) return std::nullopt;
  const Value& only = given[0];
  if (name == "str") return Value::of_text(only.printed());
  if (name == "repr") return Value::of_text(represented(only));
  if (name == "bool") return Value::of_truth(only.is_true());
  if (name == "float" || name == "int") return converted(name, only);
  if (name == "abs") return Value::of_number(std::abs(only.as_number()), only.type != Type::real);
  if (name == "round") return Value::of_number(std::nearbyint(only.as_number()), true);
  return std::nullopt;
}

std::optional<Value> function_of_one(std::string_view name, const Value& given) {
  static const std::map<std::string_view, double (*)(double)> reals{
      {"sin", [](double x) { return std::sin(x); }},
      {"cos", [](double x) { return std::cos(x); }},
      {"tan", [](double x) { return std::tan(x); }},
      {"asin", [](double x) { return std::asin(x); }},
      {"acos", [](double x) { return std::acos(x); }},
      {"atan", [](double x) { return std::atan(x); }},
      {"sinh", [](double x) { return std::sinh(x); }},
      {"cosh", [](double x) { return std::cosh(x); }},
      {"tanh", [](double x) { return std::tanh(x); }},
      {"sqrt", [](double x) { return std::sqrt(x); }},
      {"exp", [](double x) { return std::exp(x); }},
      {"log", [](double x) { return std::log(x); }},
      {"log10", [](double x) { return std::log10(x); }},
      {"fabs", [](double x) { return std::abs(x); }},
      {"radians", [](double x) { return x * (std::numbers::pi / 180); }},
      {"degrees", [](double x) { return x * (180 / std::numbers::pi); }}};
  if (reals.contains(name)) return Value::of_number(reals.at(name)(given.as_number()));
  if (name == "floor") return Value::of_number(std::floor(given.as_number()), true);
  if (name == "ceil") return Value::of_number(std::ceil(given.as_number()), true);
  return std::nullopt;
}

std::optional<Value> function_of_two(std::string_view name, const Value& a, const Value& b) {
  static const std::map<std::string_view, double (*)(double, double)> reals{
      {"atan2", [](double x, double y) { return std::atan2(x, y); }},
      {"hypot", [](double x, double y) { return std::hypot(x, y); }},
      {"pow", [](double x, double y) { return std::pow(x, y); }},
      {"fmod", [](double x, double y) { return std::fmod(x, y); }},
      {"copysign", [](double x, double y) { return std::copysign(x, y); }},
      {"log", [](double x, double y) { return y > 0 ? std::log(x) / std::log(y) : std::nan(""); }}};
  if (!reals.contains(name)) return std::nullopt;
  return Value::of_number(reals.at(name)(a.as_number(), b.as_number()));
}

std::string_view without_module(std::string_view name, std::string_view module) {
  return name.substr(name.starts_with(module) ? module.size() : 0);
}

}  // namespace

Value Value::of_number(double number, bool is_whole) {
  if (!std::isfinite(number)) throw InputError("the result is not a finite number");
  if (!is_whole) return {Type::real, number};
  if (std::abs(number) >= 0x1p53)
    throw InputError(unsupported("whole numbers of 16 digits or more"));
  return {Type::whole, number + 0.0};  // adding zero turns −0 into 0
}

Value Value::typed() const {
  if (type != Type::text) return *this;
  if (text.size() >= 2 && text.starts_with('\'') && text.ends_with('\''))
    return of_text(text.substr(1, text.size() - 2));
  if (text == "true" || text == "True") return of_truth(true);
  if (text == "false" || text == "False") return of_truth(false);
  return number_from_text(text).value_or(*this);
}

bool Value::is_true() const {
  if (items) return !items->values.empty();
  return is_number() ? number != 0 : !text.empty();
}

bool Value::as_condition() const {
  const Value value = typed();
  if (type == Type::text && (value.type == Type::text || value.type == Type::real))
    throw InputError(fmt::format("{} is neither true nor false", cited(text)));
  return value.is_true();
}

double Value::as_number() const {
  if (!is_number()) throw InputError(cited(printed()) + " is not a number");
  return number;
}

std::ptrdiff_t Value::as_index() const {
  if (type != Type::whole && type != Type::truth)
    throw InputError(cited(printed()) + " is not a whole number");
  return static_cast<std::ptrdiff_t>(number);
}

const std::string& Value::as_text() const {
  if (type != Type::text) throw InputError(cited(printed()) + " is not text");
  return text;
}

std::size_t Value::weight() const { return 1 + (items ? items->weight : text.size() / 64); }

const Value& Value::within_length() const {
  if (text.size() > longest_text) throw InputError("the text grows too long");
  return *this;
}

std::string Value::printed() const {
  if (type == Type::text) return text;
  if (items) return represented(*this);
  if (type == Type::none) return "None";
  if (type == Type::name)
    throw InputError(cited(text) + " is a function or a namespace, not a value");
  if (type == Type::truth) return number != 0 ? "True" : "False";
  const std::string digits = fmt::format("{}", number);
  const bool looks_whole = digits.find_first_not_of("-0123456789") == std::string::npos;
  return type == Type::real && looks_whole ? digits + ".0" : digits;
}

std::optional<Value> number_from_text(std::string_view text) {
  const std::vector<std::string> words = words_of(text);
  if (words.size() != 1) return std::nullopt;
  const std::string word = lower_case(words[0]);
  if (const auto number = strict_number(word))
    return Value::of_number(*number, word.find_first_of(".e") == std::string::npos);
  const std::string size = word.substr(word.find_first_of("+-") == 0 ? 1 : 0);
  if (size == "nan") return Value{Type::real, std::nan("")};
  if (size != "inf" && size != "infinity") return std::nullopt;
  return Value{Type::real, (word[0] == '-' ? -1 : 1) * std::numeric_limits<double>::infinity()};
}

bool compared(std::string_view sign, const Value& a, const Value& b) {
  if (sign.ends_with("in")) return contains(b, a) == (sign == "in");
  if (sign == "==" || sign == "!=") return are_equal(a, b) == (sign == "==");
  if (sign.starts_with("is")) {
    if (b.type != Type::none && b.type != Type::truth)
      throw InputError(unsupported("\"is\", but before None, True or False"));
    return (a.type == b.type && a.number == b.number) == (sign == "is");
  }
  const double x = a.as_number();
  const double y = b.as_number();
  return (x == y && sign.ends_with('=')) || (sign.starts_with('>') ? x > y : x < y);
}

Value combined(std::string_view sign, const Value& a, const Value& b) {
  if (sign == "%" && a.type == Type::text) return formatted(a.text, b);
  if (auto sequence = sequences_combined(sign, a, b)) return *sequence;
  const double x = a.as_number();
  const double y = b.as_number();
  const bool is_whole = a.type != Type::real && b.type != Type::real;
  if (sign == "+") return Value::of_number(x + y, is_whole);
  if (sign == "-") return Value::of_number(x - y, is_whole);
  if (sign == "*") return Value::of_number(x * y, is_whole);
  if (sign == "**") return Value::of_number(std::pow(x, y), is_whole && y >= 0);
  if (y == 0) throw InputError("division by zero");
  return sign == "/" ? Value::of_number(x / y) : Value::of_number(divided(sign, x, y), is_whole);
}

Value called(std::string_view function, const std::vector<Value>& given) {
  std::optional<Value> result = built_in_function(without_module(function, "python."), given);
  if (!result) result = collection_function(without_module(function, "python."), given);
  const std::string_view name = without_module(function, "math.");
  if (!result && given.size() == 1) result = function_of_one(name, given[0]);
  if (!result && given.size() == 2) result = function_of_two(name, given[0], given[1]);
  if (!result) throw InputError(unsupported(fmt::format("the function {}", cited(function))));
  return *result;
}

std::optional<Value> constant_named(std::string_view name) {
  name = without_module(name, "math.");
  if (name == "pi") return Value::of_number(std::numbers::pi);
  if (name == "tau") return Value::of_number(2 * std::numbers::pi);
  if (name == "e") return Value::of_number(std::numbers::e);
  return name == "inf" || name == "nan" ? number_from_text(name) : std::nullopt;
}

bool is_predefined(std::string_view name) {
  static const std::vector<std::string> names = words_of(
      "abs_filename acos acosh asin asinh atan atan2 atanh cbrt ceil comb copysign cos cosh "
      "degrees "
      "dict dist dotify e erf erfc exp exp2 expm1 fabs factorial float floor fmod frexp fsum gamma "
      "gcd hypot inf int isclose isfinite isinf isnan isqrt lcm ldexp len lgamma list load_yaml "
      "log "
      "log10 log1p log2 map math max min modf nan nextafter perm pi pow prod python radians range "
      "remainder round sin sinh sorted sqrt str tan tanh tau trunc ulp xacro");
  return std::ranges::find(names, name) != names.end();
}

std::string unsupported(std::string_view what) {
  return fmt::format(
      "Trundle's xacro does not have {}. Expand the file with ROS, as in "
      "`xacro robot.urdf.xacro > robot.urdf`, and import the result",
      what);
}

}  // namespace trundle::urdf
