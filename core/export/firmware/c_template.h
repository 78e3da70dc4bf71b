#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/study/parameter.h"

namespace trundle {

enum class Precision { single, twice };

/// Fills in the templates of resources/export. A line of one may be:
///   @if a !b c|d, @else, @end    which keep lines by the flags; each term must hold
///   @use name                    which stands for another template
/// Elsewhere `${name}` stands for a word, `${f}` for the suffix of <math.h>'s functions, and REAL
/// for the type of numbers. A flag that was never set is false.
class CTemplate {
 public:
  explicit CTemplate(Precision precision);

  void set(std::string_view flag, bool is_on = true) { flags_[std::string(flag)] = is_on; }
  bool has(std::string_view flag) const;
  void word(std::string_view name, std::string text) {
    words_[std::string(name)] = std::move(text);
  }

  /// A number that the user may tune.
  void gain(std::string_view name, double value, std::string_view meaning);
  /// The same for keys of a study, each under its own name. Keys that it lacks are left out.
  void gains(const Schema& schema, const Values& values,
             std::initializer_list<std::string_view> keys);
  /// A number that follows from the robot or from a design.
  void figure(std::string_view name, double value, std::string_view meaning);
  void figures(const Schema& schema, const Values& values,
               std::initializer_list<std::string_view> keys);
  void list(std::string_view name, std::span<const double> values, std::string_view meaning);
  void table(std::string_view name, const std::vector<std::vector<double>>& rows,
             std::string_view meaning);

  std::string literal(double value) const;
  /// With no line break at its end.
  std::string filled(std::string_view name) const;
  /// Declares those numbers that `code` uses. Tunable gains are variables, marked TUNABLE.
  std::string declarations(std::string_view code, bool are_gains_tunable) const;

 private:
  struct Number {
    std::string name, extents, value, meaning;
    bool is_gain = false;
  };

  bool holds(std::string_view condition) const;
  std::string with_words(std::string_view line) const;
  std::string braced(std::span<const double> values) const;

  Precision precision_;
  std::map<std::string, bool, std::less<>> flags_;
  std::map<std::string, std::string, std::less<>> words_;
  std::vector<Number> numbers_;
};

/// Any text as ASCII on one line, which can neither end a C comment nor open another.
std::string comment_text(std::string_view text);

}  // namespace trundle
