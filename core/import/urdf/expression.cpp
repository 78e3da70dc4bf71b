#include "core/import/urdf/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <ranges>
#include <utility>
#include <vector>

#include "core/import/urdf/collections.h"
#include "core/import/urdf/xml.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle::urdf {
namespace {

bool is_in_name(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// Recursive descent, with Python's precedence. A branch that is not taken is parsed with
/// `is_live` false, so that it may name what does not exist.
class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, const Surroundings& surroundings)
      : rest_(text), surroundings_(&surroundings) {}

  Value whole() {
    Value value = choice(true);
    if (take(",")) value = collection(Value::Type::tuple, {listing({value}, "", true)});
    if (!trimmed(rest_).empty()) refuse_rest();
    return value;
  }

 private:
  [[noreturn]] void refuse_rest() const {
    if (trimmed(rest_).empty()) throw InputError("the expression ends too soon");
    throw InputError(unsupported(cited(trimmed(rest_))));
  }

  void skip_spaces() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  bool take(std::string_view token) {
    skip_spaces();
    if (!rest_.starts_with(token)) return false;
    if (is_in_name(token[0]) && rest_.size() > token.size() && is_in_name(rest_[token.size()]))
      return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string_view take_any(std::initializer_list<std::string_view> tokens) {
    const auto* found = std::ranges::find_if(tokens, [this](auto token) { return take(token); });
    return found == tokens.end() ? "" : *found;
  }

  void expect(std::string_view token) {
    if (!take(token)) refuse_rest();
  }

  Value choice(bool is_live) {
    const Nesting nesting(*surroundings_->depth);
    const std::string_view start = rest_;
    // The condition comes after the value that it guards.
    if (is_live && start.find("if") == std::string_view::npos) return either(true);
    either(false);
    std::optional<Value> other;
    if (take("if")) {
      const bool holds = either(is_live).is_true();
      expect("else");
      Value second = choice(is_live && !holds);
      if (!holds) other = std::move(second);
    }
    if (other || !is_live) return other.value_or(Value{});
    const std::string_view end = rest_;
    rest_ = start;
    Value first = either(true);
    rest_ = end;
    return first;
  }

  Value either(bool is_live) {
    Value value = both(is_live);
    while (take("or")) {
      Value next = both(is_live && !value.is_true());
      if (!value.is_true()) value = std::move(next);
    }
    return value;
  }

  Value both(bool is_live) {
    Value value = negation(is_live);
    while (take("and")) {
      Value next = negation(is_live && value.is_true());
      if (value.is_true()) value = std::move(next);
    }
    return value;
  }

  Value negation(bool is_live) {
    if (!take("not")) return comparison(is_live);
    const Nesting nesting(*surroundings_->depth);
    return Value::of_truth(!negation(is_live).is_true());
  }

  Value comparison(bool is_live) {
    Value left = sum(is_live);
    std::optional<bool> holds;
    while (true) {
      const auto sign =
          take_any({"==", "!=", "<=", ">=", "<", ">", "in", "not in", "is not", "is"});
      if (sign.empty()) return holds ? Value::of_truth(*holds) : left;
      is_live = is_live && holds.value_or(true);
      Value right = sum(is_live);
      holds = is_live && compared(sign, left, right);
      left = std::move(right);
    }
  }

  Value sum(bool is_live) { return chain({"+", "-"}, &ExpressionParser::product, is_live); }
  Value product(bool is_live) {
    return chain({"*", "//", "/", "%"}, &ExpressionParser::power, is_live);
  }

  Value chain(std::initializer_list<std::string_view> signs,
              Value (ExpressionParser::*operand)(bool), bool is_live) {
    Value value = (this->*operand)(is_live);
    for (auto sign = take_any(signs); !sign.empty(); sign = take_any(signs)) {
      const Value next = (this->*operand)(is_live);
      if (is_live) value = paid_for(combined(sign, value, next));
    }
    return value;
  }

  Value power(bool is_live) {
    const std::string_view sign = take_any({"-", "+"});
    Value left = sign.empty() ? primary(is_live) : Value::of_number(sign == "-" ? -1 : 1, true);
    if (sign.empty() && !take("**")) return left;
    const Nesting nesting(*surroundings_->depth);
    Value right = power(is_live);
    if (!is_live) return right;
    // A sign may stand before "inf", which arithmetic refuses.
    if (!sign.empty() && right.type == Value::Type::real)
      return {right.type, left.number * right.number};
    right.as_number();
    return combined(sign.empty() ? "**" : "*", left, right);
  }

  Value quotation(std::string_view quote) {
    const auto end = rest_.find(quote);
    if (end == std::string_view::npos) throw InputError("a quotation never ends");
    if (rest_.find('\\') < end) throw InputError(unsupported("backslashes in quotations"));
    return Value::of_text(std::string(cut(end + 1).substr(0, end)));
  }

  Value numeral() {
    double ignored = 0;
    const auto read = std::from_chars(rest_.data(), rest_.data() + rest_.size(), ignored);
    if (read.ec != std::errc{}) refuse_rest();
    const std::string_view digits = cut(static_cast<std::size_t>(read.ptr - rest_.data()));
    Value value = number_from_text(digits).value();
    if (value.type == Value::Type::whole && digits.starts_with('0') && value.number != 0)
      throw InputError("a whole number cannot begin with 0");
    return value;
  }

  Value paid_for(Value value) const {
    surroundings_->spend(value.weight() + value.text.size());
    return value;
  }

  std::string word() {
    skip_spaces();
    const auto* end = std::ranges::find_if_not(rest_, is_in_name);
    if (end == rest_.begin()) refuse_rest();
    return std::string(cut(static_cast<std::size_t>(end - rest_.begin())));
  }

  /// The items that follow `first` and a comma, up to `closing`, or the end if that is empty.
  Values listing(Values first, std::string_view closing, bool is_live) {
    const auto has_ended = [&] { return closing.empty() ? trimmed(rest_).empty() : take(closing); };
    while (!has_ended()) {
      first.push_back(choice(is_live));
      if (take(",")) continue;
      if (!has_ended()) refuse_rest();
      break;
    }
    return first;
  }

  /// An expression, or the list of `a for b in c if d`, which sets `is_loop`.
  Value looped(bool is_live, bool& is_loop) {
    const std::string_view body = rest_;
    if (body.find("for") == std::string_view::npos) return choice(is_live);
    choice(false);
    is_loop = take("for");
    if (!is_loop) return is_live ? at(body, &ExpressionParser::choice) : Value{};
    std::vector names{word()};
    while (take(",")) names.push_back(word());
    expect("in");
    const Value source = either(is_live);
    const bool has_condition = take("if");
    const std::string_view condition = rest_;
    if (has_condition) either(false);
    if (!is_live) return {};
    Values results;
    for (const Value& element : elements_of(source)) {
      surroundings_->spend(16 + body.size() - rest_.size());
      const Values parts = names.size() == 1 ? Values{element} : elements_of(element);
      if (parts.size() != names.size()) throw InputError("the loop's names do not match its items");
      for (std::size_t i = 0; i < names.size(); ++i) locals_.emplace_back(names[i], parts[i]);
      if (!has_condition || at(condition, &ExpressionParser::either).is_true())
        results.push_back(paid_for(at(body, &ExpressionParser::choice)));
      locals_.resize(locals_.size() - names.size());
    }
    return list_of(std::move(results));
  }

  /// Evaluates an earlier part of the text.
  Value at(std::string_view place, Value (ExpressionParser::*rule)(bool)) {
    const std::string_view end = std::exchange(rest_, place);
    Value value = (this->*rule)(true);
    rest_ = end;
    return value;
  }

  /// What follows "(" or "[".
  Value bracketed(Value::Type type, std::string_view closing, bool is_live) {
    if (take(closing)) return collection(type, {});
    bool is_loop = false;
    Value first = looped(is_live, is_loop);
    if (!is_loop && take(",")) return collection(type, {listing({first}, closing, is_live)});
    expect(closing);
    return is_loop || type == Value::Type::tuple ? first : list_of({first});
  }

  Value atom(bool is_live) {
    if (take("(")) return bracketed(Value::Type::tuple, ")", is_live);
    if (take("[")) return bracketed(Value::Type::list, "]", is_live);
    if (const auto quote = take_any({"'", "\""}); !quote.empty()) return quotation(quote);
    if (rest_.find_first_of("0123456789.") == 0) return numeral();
    const std::string name = word();
    skip_spaces();
    return is_live ? named(name, rest_.starts_with('(')) : Value{};
  }

  /// An atom, with the indices, attributes and calls that follow it.
  Value primary(bool is_live) {
    Value value = atom(is_live);
    for (auto sign = take_any({"[", "(", "."}); !sign.empty(); sign = take_any({"[", "(", "."})) {
      if (sign == "[") value = subscript(value, is_live);
      if (sign == "(") value = call(value, is_live);
      if (sign == ".") value = attribute(value, is_live);
      value = paid_for(std::move(value));
    }
    return value;
  }

  Value subscript(const Value& whole, bool is_live) {
    const auto bound = [&] {
      skip_spaces();
      return rest_.find_first_of(":]") == 0 ? Value::none() : choice(is_live);
    };
    const Value from = bound();
    if (take("]")) return is_live ? item_of(whole, from) : Value{};
    expect(":");
    const Value to = bound();
    const Value step = take(":") ? bound() : Value::none();
    expect("]");
    return is_live ? slice_of(whole, from, to, step) : Value{};
  }

  Value attribute(const Value& owner, bool is_live) {
    const std::string name = word();
    if (owner.type != Value::Type::name && take("(")) {
      const Values given = arguments(is_live, nullptr);
      return is_live ? method_called(owner, name, given) : Value{};
    }
    if (!is_live) return {};
    if (owner.type == Value::Type::dictionary && owner.items->is_dotted)
      return item_of(owner, Value::of_text(name));
    if (owner.type != Value::Type::name) throw InputError(unsupported(cited("." + name)));
    const std::string path = owner.text + "." + name;
    if (auto found = property(path)) return *found;
    if (!is_predefined(owner.text))
      throw InputError(fmt::format("the property {} is not defined", cited(path)));
    return constant_named(path).value_or(Value{Value::Type::name, 0, path});
  }

  /// The name of `name=value`, if that comes next.
  std::optional<std::string> keyword() {
    skip_spaces();
    const std::string_view start = rest_;
    if (!rest_.empty() && is_in_name(rest_[0])) {
      std::string name = word();
      if (take("=") && !rest_.starts_with('=')) return name;
    }
    rest_ = start;
    return std::nullopt;
  }

  /// What follows the "(" of a call.
  Values arguments(bool is_live, Items* by_name) {
    Values given;
    while (!take(")")) {
      bool is_loop = false;
      if (const auto name = keyword()) {
        Value value = choice(is_live);
        if (by_name) set_entry(*by_name, Value::of_text(*name), std::move(value));
        if (!by_name && is_live) throw InputError(unsupported(cited(*name + "=") + " here"));
      } else {
        given.push_back(looped(is_live, is_loop));
      }
      if (take(",")) continue;
      expect(")");
      break;
    }
    return given;
  }

  Value call(const Value& function, bool is_live) {
    const bool is_dict = function.text == "dict" || function.text == "python.dict";
    Items by_name;
    const Values given =
        arguments(is_live, is_dict || function.text.starts_with("xacro.") ? &by_name : nullptr);
    if (!is_live) return {};
    Value result = applied(function, given);
    if (!is_dict) return result;
    for (std::size_t i = 0; i < by_name.keys.size(); ++i)
      set_entry(*result.items, by_name.keys[i], by_name.values[i]);
    return collection(result.type, *result.items);
  }

  Value applied(const Value& function, const Values& given) const {
    if (function.type != Value::Type::name)
      throw InputError(cited(function.printed()) + " is not a function");
    const std::string& name = function.text;
    if ((name == "map" || name == "python.map") && given.size() == 2) {
      Values results;
      for (const Value& each : elements_of(given[1]))
        results.push_back(paid_for(applied(given[0], {each})));
      return list_of(std::move(results));
    }
    if (surroundings_->function) {
      if (auto result = surroundings_->function(name, given)) return *result;
    }
    return called(name, given);
  }

  std::optional<Value> property(const std::string& name) const {
    return surroundings_->property ? surroundings_->property(name) : std::nullopt;
  }

  /// A property hides the function or the module of its name.
  Value named(const std::string& name, bool is_called) const {
    if (name == "True" || name == "False") return Value::of_truth(name == "True");
    if (name == "None") return Value::none();
    for (const auto& [local, value] : locals_ | std::views::reverse) {
      if (local == name) return paid_for(value);
    }
    if (auto found = is_identifier(name) ? property(name) : std::nullopt) return *found;
    if (auto constant = constant_named(name)) return *constant;
    if (is_called || is_predefined(name)) return {Value::Type::name, 0, name};
    throw InputError(fmt::format("the property {} is not defined", cited(name)));
  }

  std::string_view cut(std::size_t length) {
    const std::string_view head = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return head;
  }

  std::string_view rest_;
  const Surroundings* surroundings_;
  std::vector<std::pair<std::string, Value>> locals_;  // the names of the loops under way
};

}  // namespace

Nesting::Nesting(int& depth) : depth_(&depth) {
  constexpr int deepest = 200;
  if (depth >= deepest) {
    throw InputError(fmt::format(
        "this is nested over {} deep; look for a macro that calls itself without end", deepest));
  }
  ++depth;
}

Value evaluate(std::string_view expression, const Surroundings& surroundings) {
  return ExpressionParser(expression, surroundings).whole();
}

bool is_identifier(std::string_view name) {
  static const std::vector<std::string> keywords = words_of(
      "False None True and as assert async await break class continue def del elif else except "
      "finally for from global if import in is lambda nonlocal not or pass raise return try while "
      "with yield");
  const auto is_letter = [](char c) {
    return is_in_name(c) || static_cast<unsigned char>(c) > 127;
  };
  return !name.empty() && name.find_first_of("0123456789") != 0 && !name.starts_with("__") &&
         std::ranges::all_of(name, is_letter) &&
         std::ranges::find(keywords, name) == keywords.end();
}

}  // namespace trundle::urdf
