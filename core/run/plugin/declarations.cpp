#include "core/run/plugin/declarations.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <set>

namespace trundle {
namespace {

constexpr std::size_t longest_declared_name = 60;

/// Takes what comes before the separator off the front of the text.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

double take_number(std::string_view& line) {
  const std::string_view field = take_until(line, '\t');
  double number = std::numeric_limits<double>::quiet_NaN();
  std::from_chars(field.data(), field.data() + field.size(), number);
  return number;
}

bool is_plain_name(std::string_view name) {
  return !name.empty() && name.size() <= longest_declared_name &&
         name.find_first_not_of(declared_name_letters) == std::string_view::npos;
}

std::string fault_in_names(std::string_view kind, const std::vector<std::string>& names) {
  if (names.size() > most_declared)
    return fmt::format("declares more than {} {}s", most_declared, kind);
  std::set<std::string_view> taken;
  for (const std::string& name : names) {
    if (!is_plain_name(name)) {
      return fmt::format("declares the {} \"{}\", but a name has 1 to {} letters, digits and _",
                         kind, name, longest_declared_name);
    }
    if (!taken.insert(name).second) return fmt::format("declares the {} \"{}\" twice", kind, name);
  }
  return {};
}

std::string fault_in(const PluginDeclarations& declared) {
  std::vector<std::string> parameters;
  for (const auto& [name, initial, low, high, help] : declared.parameters) {
    if (!std::isfinite(initial + low + high))
      return fmt::format("gives the parameter \"{}\" a number that is not finite", name);
    if (low > high) return fmt::format("gives the slider of \"{}\" its high end first", name);
    parameters.push_back(name);
  }
  for (const std::string& fault :
       {fault_in_names("parameter", parameters), fault_in_names("output", declared.outputs),
        fault_in_names("log", declared.logs)}) {
    if (!fault.empty()) return fault;
  }
  if (declared.inputs.size() > most_declared)
    return fmt::format("declares more than {} inputs", most_declared);
  return declared.outputs.empty() ? "declares no output" : "";
}

}  // namespace

PluginDeclarations read_declarations(std::string_view text) {
  PluginDeclarations declared;
  while (!text.empty()) {
    std::string_view line = take_until(text, '\n');
    const std::string_view kind = take_until(line, '\t');
    if (kind == "input") declared.inputs.emplace_back(line);
    if (kind == "output") declared.outputs.emplace_back(line);
    if (kind == "log") declared.logs.emplace_back(line);
    if (kind == "fixed") declared.has_fixed_inputs = true;
    if (kind == "fault") declared.fault = line;
    if (kind == "parameter") {
      declared.parameters.push_back({std::string(take_until(line, '\t')), take_number(line),
                                     take_number(line), take_number(line), std::string(line)});
    }
  }
  if (declared.fault.empty()) declared.fault = fault_in(declared);
  return declared;
}

}  // namespace trundle
