#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string_view>
#include <vector>

#include "app/manual/manual.h"
#include "core/analysis/export/export_analysis.h"
#include "core/import/urdf/import.h"
#include "core/robots/models.h"
#include "core/study/floors.h"
#include "physics/engines.h"

namespace trundle::cli {
namespace {

constexpr auto script = R"sh(# Bash completion for trundle-cli and trundle.

_trundle_studies() {{
  {{ trundle-cli studies; trundle-cli lessons; trundle-cli presets; }} 2>/dev/null |
    awk '/^[a-z]/ {{ print $1 }}'
}}

# Offers those of its arguments that fit the word, and then the files that do.
_trundle_offer_with_files() {{
  compopt -o filenames 2>/dev/null
  mapfile -t COMPREPLY < <(compgen -f -W "$*" -- "$word")
}}

_trundle_cli() {{
  local word=$2 before=$3 offered='' options='' valued='' takes_study=''
  case ${{COMP_WORDS[1]}} in
{cases}  esac
  if ((COMP_CWORD == 1)); then
    offered='{commands} --help --version'
{choices}  elif [[ $before == --part || ($before == parts && $word != -*) ]]; then
    offered=$(trundle-cli parts 2>/dev/null | awk '{{ print $1 }}')
  elif [[ " $valued " == *" $before "* ]]; then
    _trundle_offer_with_files
    return
  elif [[ $word == -* ]]; then
    offered="$options --help"
  else
    _trundle_offer_with_files "${{takes_study:+$(_trundle_studies)}}"
    return
  fi
  mapfile -t COMPREPLY < <(compgen -W "$offered" -- "$word")
}}

_trundle() {{
  local word=$2
  if [[ $word == -* ]]; then
    _trundle_offer_with_files --present --help --version
  else
    _trundle_offer_with_files "$(_trundle_studies)"
  fi
}}

complete -F _trundle_cli trundle-cli
complete -F _trundle trundle
)sh";

std::string choice_of(std::string_view option, std::span<const std::string_view> choices) {
  return fmt::format("  elif [[ $before == {} ]]; then\n    offered='{}'\n", option,
                     fmt::join(choices, " "));
}

std::string case_for(const Analysis& command) {
  std::vector<std::string_view> options;
  std::vector<std::string_view> valued;
  bool takes_study = false;
  for (const Option& option : command.options) {
    takes_study = takes_study || option.name.starts_with("STUD");
    if (!option.name.starts_with('-')) continue;
    options.push_back(option.name);
    if (option.kind != Option::Kind::flag) valued.push_back(option.name);
  }
  return fmt::format("    {}) options='{}' valued='{}'{} ;;\n", command.name,
                     fmt::join(options, " "), fmt::join(valued, " "),
                     takes_study ? " takes_study=yes" : "");
}

}  // namespace

std::string bash_completion(std::span<const Analysis> commands) {
  std::string cases;
  std::vector<std::string_view> names;
  for (const Analysis& command : commands) {
    cases += case_for(command);
    names.push_back(command.name);
  }
  std::vector<std::string_view> engines;
  for (const Engine* engine : all_engines().supporting(*all_models().front()))
    engines.push_back(engine->name());
  std::vector<std::string_view> formats;
  for (const ExportFormat& format : export_formats()) formats.push_back(format.name);
  const std::string choices =
      choice_of("--engine", engines) + choice_of("--format", formats) +
      choice_of("--precision", std::array<std::string_view, 2>{"double", "float"}) +
      choice_of("--wheel", wheel_kinds) + choice_of("--floor", floor_kinds) +
      choice_of("--base", urdf::base_kinds);
  return fmt::format(script, fmt::arg("cases", cases), fmt::arg("commands", fmt::join(names, " ")),
                     fmt::arg("choices", choices));
}

}  // namespace trundle::cli
