#include "core/analysis/firmware/sketch_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <sstream>

#include "core/files/files.h"
#include "core/run/consent.h"
#include "core/run/firmware/image.h"
#include "core/run/firmware/loading.h"
#include "core/study/input_error.h"
#include "core/study/names.h"
#include "core/study/own_code.h"

namespace trundle {
namespace {

struct SourceLine {
  std::string place;  ///< "robot.ino, line 12"
  std::string text;
  bool is_changed = false;
};

std::vector<SourceLine> lines_of_sketch(const std::filesystem::path& folder) {
  constexpr std::size_t largest = std::size_t{1} << 20U;
  constexpr std::size_t longest_line = 500;
  std::vector<SourceLine> all;
  for (const auto& file : sketch_sources(folder)) {
    std::istringstream lines;
    try {
      lines.str(read_text(file, largest));
    } catch (const InputError&) {
      continue;  // its variables are then given without their lines
    }
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
      if (line.size() <= longest_line)
        all.push_back({fmt::format("{}, line {}", path_text(file.filename()), number),
                       std::string(trimmed(line))});
    }
  }
  return all;
}

/// Changes the one line that gives the variable the value that it was built with.
bool change_line(std::vector<SourceLine>& lines, const Variable& variable,
                 const std::string& value) {
  const std::string name = std::regex_replace(variable.name, std::regex(R"([^\w])"), R"(\$&)");
  const std::regex assignment(R"((^|[^\w.]))" + name +
                              R"(\s*=\s*([-+]?[\d.]+(e[-+]?\d+)?)(?=[fF]?\s*[,;]))");
  std::vector<std::pair<SourceLine*, std::smatch>> found;
  for (SourceLine& line : lines) {
    std::smatch match;
    if (!std::regex_search(line.text, match, assignment) ||
        line.text.find("//") < static_cast<std::size_t>(match.position(2)))
      continue;
    const bool is_initial = bits_of_value(*variable.type, parse_number(match.str(2)).value_or(0)) ==
                            variable.initial_bits;
    if (is_initial || variable.initial_bits == 0) found.emplace_back(&line, match);
  }
  if (found.size() != 1) return false;
  auto& [line, match] = found.front();
  line->text.replace(match[2].first, match[2].second, value);
  return line->is_changed = true;
}

std::string as_literal(VariableType type, double value) {
  std::string text = fmt::format("{:.10g}", value_of_bits(type, bits_of_value(type, value)));
  const bool looks_whole = text.find_first_of(".e") == std::string::npos;
  return type == VariableType::float32 && looks_whole ? text + ".0" : text;
}

}  // namespace

void add_sketch_lines(Report& report, const Study& study, std::span<const Setting> settings) {
  if (study.controller_type() != "firmware") return;
  const auto& firmware = study.table<Firmware>();
  const auto& image = trusted_code(study)->learnt.get<Image>();
  const std::size_t first = study.model->get<OwnCode>().first_parameter;
  const Values values = with_settings(study.controller, settings);
  const auto folder = sketch_folder(code_file(study));
  std::vector<SourceLine> lines =
      lines_of_sketch(folder.empty() ? code_file(study).parent_path() : folder);

  std::string text;
  for (std::size_t i = 0; i < firmware.set.size(); ++i) {
    const Variable variable = typed_variable(image, firmware, firmware.set[i]);
    if (bits_of_value(*variable.type, values[first + i]) == variable.initial_bits) continue;
    const std::string value = as_literal(*variable.type, values[first + i]);
    if (!change_line(lines, variable, value))
      text += fmt::format("{} = {};\n", variable.name, value);
  }
  for (const SourceLine& line : lines) {
    if (line.is_changed) text += fmt::format("{}:  {}\n", line.place, line.text);
  }
  if (text.empty()) return;
  report.add(Heading{"Lines to change in the sketch"});
  report.add(Verbatim{text});
  report.say(
      "Then build it as you would for the robot, whose timing may differ, and qualify that.");
}

}  // namespace trundle
