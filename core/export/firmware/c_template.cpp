#include "core/export/firmware/c_template.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <limits>
#include <set>
#include <stdexcept>

#include "core/files/built_in_studies.h"

namespace trundle {
namespace {

std::vector<std::string_view> pieces_of(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    pieces.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(pieces.back().size() + 1, text.size()));
  }
  return pieces;
}

/// The names in some C, apart from its comments and the members of structs.
std::set<std::string_view> names_in(std::string_view code) {
  const auto is_in_name = [](unsigned char each) { return std::isalnum(each) != 0 || each == '_'; };
  std::set<std::string_view> names;
  for (std::size_t at = 0; at < code.size();) {
    const std::string_view rest = code.substr(at);
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(rest, is_in_name) - rest.begin());
    const std::string_view before = code.substr(0, at);
    if (length > 0 && !before.ends_with('.') && !before.ends_with("->"))
      names.insert(rest.substr(0, length));
    at += rest.starts_with("/*") ? std::min(rest.find("*/"), rest.size())
                                 : std::max<std::size_t>(length, 1);
  }
  return names;
}

std::string meaning_of(const Parameter& parameter, double value) {
  const bool is_shown_in_si = parameter.unit.si == 1;
  return fmt::format("{}{}: {}", parameter.label,
                     is_shown_in_si ? "" : ", " + format_quantity(value, parameter.unit),
                     parameter.help);
}

}  // namespace

CTemplate::CTemplate(Precision precision) : precision_(precision) {
  set("single", precision == Precision::single);
  word("f", precision == Precision::single ? "f" : "");
  word("real", precision == Precision::single ? "float" : "double");
}

bool CTemplate::has(std::string_view flag) const {
  const auto found = flags_.find(flag);
  return found != flags_.end() && found->second;
}

void CTemplate::gain(std::string_view name, double value, std::string_view meaning) {
  numbers_.push_back({std::string(name), "", literal(value), comment_text(meaning), true});
}

void CTemplate::gains(const Schema& schema, const Values& values,
                      std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (const auto index = schema.find(key))
      gain(key, values[*index], meaning_of(schema[*index], values[*index]));
  }
}

void CTemplate::figure(std::string_view name, double value, std::string_view meaning) {
  numbers_.push_back({std::string(name), "", literal(value), comment_text(meaning)});
}

void CTemplate::figures(const Schema& schema, const Values& values,
                        std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    const std::size_t index = schema.index(key);
    figure(key, values[index], meaning_of(schema[index], values[index]));
  }
}

void CTemplate::list(std::string_view name, std::span<const double> values,
                     std::string_view meaning) {
  numbers_.push_back({std::string(name), fmt::format("[{}]", values.size()), braced(values),
                      comment_text(meaning)});
}

void CTemplate::table(std::string_view name, const std::vector<std::vector<double>>& rows,
                      std::string_view meaning) {
  std::string value = "{\n";
  for (const auto& row : rows) value += fmt::format("    {},\n", braced(row));
  numbers_.push_back({std::string(name), fmt::format("[{}][{}]", rows.size(), rows.at(0).size()),
                      value + '}', comment_text(meaning)});
}

std::string CTemplate::literal(double value) const {
  const bool is_single = precision_ == Precision::single;
  // A compiler warns of a float that is too small to hold.
  if (is_single && std::abs(value) < std::numeric_limits<float>::min()) value = 0;
  std::string text = is_single ? fmt::format("{}", static_cast<float>(value)) : format_exact(value);
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return is_single ? text + 'f' : text;
}

std::string CTemplate::braced(std::span<const double> values) const {
  std::vector<std::string> all;
  for (const double value : values) all.push_back(literal(value));
  return fmt::format("{{{}}}", fmt::join(all, ", "));
}

bool CTemplate::holds(std::string_view condition) const {
  return std::ranges::all_of(pieces_of(condition, ' '), [&](std::string_view term) {
    return std::ranges::any_of(pieces_of(term, '|'), [&](std::string_view flag) {
      return flag.starts_with('!') ? !has(flag.substr(1)) : has(flag);
    });
  });
}

std::string CTemplate::with_words(std::string_view line) const {
  std::string text;
  while (!line.empty()) {
    if (line.starts_with("REAL")) {
      text += words_.at("real");
      line.remove_prefix(4);
    } else if (line.starts_with("${")) {
      const std::size_t end = line.find('}');
      text += words_.at(std::string(line.substr(2, end - 2)));
      line.remove_prefix(end + 1);
    } else {
      text += line.front();
      line.remove_prefix(1);
    }
  }
  return text;
}

std::string CTemplate::filled(std::string_view name) const {
  const auto all = built_in_export();
  const auto found = std::ranges::find(all, name, &BuiltInStudy::name);
  if (found == all.end()) throw std::logic_error(fmt::format("no template is named {}", name));
  std::vector<std::string> lines;
  std::vector<bool> conditions;
  for (const std::string_view line : pieces_of(found->text, '\n')) {
    if (line.starts_with("@if ")) {
      conditions.push_back(holds(line.substr(4)));
    } else if (line == "@else") {
      conditions.back().flip();
    } else if (line == "@end") {
      conditions.pop_back();
    } else if (std::count(conditions.begin(), conditions.end(), false) == 0) {
      std::string text = line.starts_with("@use ") ? filled(line.substr(5)) : with_words(line);
      const bool is_new_gap = line.empty() && !lines.empty() && !lines.back().empty();
      if (!text.empty() || is_new_gap) lines.push_back(std::move(text));
    }
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

std::string CTemplate::declarations(std::string_view code, bool are_gains_tunable) const {
  const auto used = names_in(code);
  std::string gains;
  std::string figures;
  for (const Number& each : numbers_) {
    if (!used.contains(each.name)) continue;
    (each.is_gain ? gains : figures) +=
        fmt::format("/* {} */\n{} {} {}{} = {};\n", each.meaning,
                    each.is_gain && are_gains_tunable ? "TUNABLE" : "static const",
                    words_.at("real"), each.name, each.extents, each.value);
  }
  return fmt::format(
      "/* ---- Gains ---- */\n\n{}\n/* ---- Figures of the robot on paper ---- */\n\n{}", gains,
      figures);
}

std::string comment_text(std::string_view text) {
  // "??/" is a trigraph for the backslash, which could join two lines.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> spelt{{{"·", "*"},
                                                                                {"²", "^2"},
                                                                                {"−", "-"},
                                                                                {"°", " deg"},
                                                                                {"±", "+-"},
                                                                                {"\\", "/"},
                                                                                {"\n", " "},
                                                                                {"\t", " "}}};
  std::string ascii;
  while (!text.empty()) {
    const auto* found =
        std::ranges::find_if(spelt, [&](const auto& each) { return text.starts_with(each.first); });
    const auto first = static_cast<unsigned char>(text.front());
    if (found != spelt.end()) {
      ascii += found->second;
    } else if (first >= ' ' && first <= '~') {
      ascii += text.front();
    } else if ((first & 0xC0U) != 0x80U) {  // one mark for each character, not for each byte
      ascii += '_';
    }
    text.remove_prefix(found == spelt.end() ? 1 : found->first.size());
  }
  for (const std::string_view pair : {"*/", "/*", "??"}) {
    for (std::size_t at = ascii.find(pair); at != std::string::npos; at = ascii.find(pair, at))
      ascii.insert(at + 1, " ");
  }
  return ascii;
}

}  // namespace trundle
