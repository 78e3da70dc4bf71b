#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/study/parameter.h"

namespace trundle {

struct Study;

/// One of the values that an option may take. An empty value leaves the option out.
struct Choice {
  std::string value;
  std::string label;
};

/// The one declaration of an option. The command, its help and a page's control all follow it.
struct Option {
  enum class Kind { single, repeated, flag };

  std::string_view name;   ///< "--jobs"; or by position, "STUDY" if required and "[PART]" if not
  std::string_view value;  ///< stands for it in the help
  std::string_view help;
  Kind kind = Kind::single;

  std::string_view label{};                                ///< of its control
  std::optional<Parameter> number{};                       ///< its unit, default and valid span
  std::vector<Choice> (*choices)(const Study&) = nullptr;  ///< that its control lists
  std::size_t (*usual)(const Study&) = nullptr;  ///< a default count that depends on the study
};

/// A whole number of things.
constexpr Option count_option(std::string_view name, std::string_view label, double usual,
                              Span valid, std::string_view help) {
  return {name,  "N",
          help,  Option::Kind::single,
          label, Parameter{name.substr(2), label, unit::none, usual, valid, valid, help}};
}

/// A quantity, which may be given with its unit.
constexpr Option quantity_option(std::string_view name, std::string_view value,
                                 std::string_view help, const Parameter& parameter) {
  return {name, value, help, Option::Kind::single, parameter.label, parameter};
}

/// The same option, with a list on its page.
constexpr Option listed(Option option, std::string_view label,
                        std::vector<Choice> (*choices)(const Study&)) {
  option.label = label;
  option.choices = choices;
  return option;
}

constexpr Option usually(Option option, std::size_t (*usual)(const Study&)) {
  option.usual = usual;
  return option;
}

/// What the user gave, by the options' names. Readers throw InputError, naming the option.
class Arguments {
 public:
  void set(const Option& option, std::vector<std::string> values);

  bool has(const Option& option) const { return !list(option).empty(); }
  const std::vector<std::string>& list(const Option& option) const;
  std::string text(const Option& option) const { return has(option) ? list(option).back() : ""; }

  /// Of an option that declares its `number`, whose default stands in if it was not given.
  std::size_t count(const Option& option) const;
  /// The same, for one with a `usual` count.
  std::size_t count(const Option& option, const Study& study) const {
    return has(option) ? count(option) : option.usual(study);
  }
  /// The same in SI, but nothing if it was not given.
  std::optional<double> quantity(const Option& option) const;
  /// For an option whose limits depend on its use.
  std::optional<std::size_t> count(const Option& option, std::size_t least, std::size_t most) const;

 private:
  std::map<std::string_view, std::vector<std::string>> given_;
};

/// An option's text as a value of `parameter`, in SI. Throws InputError naming the option.
double option_value(const Option& option, std::string_view text, const Parameter& parameter);
/// "LOW,HIGH" as two values of `parameter`.
Span option_span(const Option& option, std::string_view text, const Parameter& parameter);

}  // namespace trundle
