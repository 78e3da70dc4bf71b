#include "app/cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <array>
#include <sstream>

#include "app/cli/answer.h"
#include "app/cli/progress_bar.h"
#include "core/analysis/job.h"
#include "core/analysis/registry.h"
#include "core/report/words.h"
#include "core/study/input_error.h"
#include "core/version.h"
#include "physics/engines.h"

namespace trundle::cli {
namespace {

constexpr auto about = "Trundle: will this controller still work on the robot you really build?";
constexpr auto footer =
    "STUDY is a file or a built-in name.\n"
    "Exit status: 0 every gate held, 1 a gate failed, 2 bad input, 3 anything else.";

/// Without the brackets of one that may be left out.
std::string parser_name(const Option& option) {
  const std::string_view name = option.name;
  return std::string(name.starts_with('[') ? name.substr(1, name.size() - 2) : name);
}

void declare(CLI::App& parser, const Option& option) {
  const std::string name = parser_name(option);
  const std::string help(option.help);
  if (option.kind == Option::Kind::flag) {
    CLI::Option* flag = parser.add_flag(name)->description(help);
    if (option.name == json_option.name) flag->disable_flag_override();
    return;
  }
  CLI::Option* declared =
      parser.add_option(name)->description(help)->type_name(std::string(option.value));
  if (!name.starts_with('-') && name == option.name) declared->required();
  if (option.kind == Option::Kind::repeated) declared->take_all();
  if (option.kind == Option::Kind::repeated && !name.starts_with('-'))
    declared->expected(1, -1)->allow_extra_args();
}

/// With --json, `answer` takes the report, in place of the console.
Status perform(const Analysis& analysis, const Arguments& arguments, const Console& console,
               Answer* answer) {
  ProgressBar bar(console);
  const auto show = [&bar](const auto& progress) { bar.show(progress); };
  const auto note = [&](const Note& each) {
    constexpr std::array prefixes{"", "warning: ", "error: "};
    bar.clear();
    console.errors << prefixes.at(static_cast<std::size_t>(each.kind)) << each.text << '\n';
    if (answer != nullptr) answer->note(each);
  };
  // The study's caveats come at once, and stay out of output that may be an exported file.
  std::vector<std::string> said;
  const auto warn = [&](const std::string& caveat) {
    note({said.emplace_back(caveat), Note::Kind::warning});
  };
  Job job(analysis, arguments, {all_engines(), {0, console.stop, show}, show, note, {}, warn});
  Findings findings = job.perform();
  bar.clear();
  if (answer != nullptr) {
    answer->take(job, findings);
    return findings.report.status;
  }
  std::vector<std::string>& caveats = findings.report.caveats;
  const std::size_t caveat_count = caveats.size();
  std::erase_if(caveats,
                [&](const std::string& each) { return std::ranges::count(said, each) > 0; });
  console.out << report_text(findings.report);
  if (findings.save && job.has_opened_folder())
    console.out << "Results are in " << arguments.text(option::out) << '\n';
  if (arguments.has(option::strict) ? caveat_count > 0 : !said.empty() && console.is_terminal) {
    console.out.flush();
    console.errors << "This result has " << counted(caveat_count, "caveat")
                   << ", in the warnings above"
                   << (arguments.has(option::strict) ? ", and --strict allows none.\n" : ".\n");
  }
  return findings.report.status;
}

Status parse_and_run(const std::vector<std::string>& words, const Console& console,
                     Answer* answer) {
  const std::vector commands = all_commands();
  CLI::App parser(about, "trundle-cli");
  parser.footer(footer)->set_version_flag("--version", "Trundle " + std::string(version()));
  declare(parser, json_option);
  for (const Analysis& command : commands) {
    CLI::App* own = parser.add_subcommand(std::string(command.name), std::string(command.summary));
    for (const Option& option : command.options) declare(*own, option);
  }
  if (words.empty()) {
    console.errors << parser.help();
    return Status::bad_input;
  }
  const auto first =
      std::ranges::find_if(words, [](const auto& word) { return word != json_option.name; });
  if (first != words.end() && !first->starts_with('-')) {
    const Analysis& named = find_analysis(*first, commands);
    if (answer != nullptr) answer->set_command(named.name);
  }
  try {
    parser.require_subcommand(1)->parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    std::ostringstream help;
    const bool is_help =
        parser.exit(error, answer != nullptr ? help : console.out, console.errors) == 0;
    if (answer != nullptr && is_help) answer->take({.blocks = {Verbatim{help.str()}}});
    if (answer != nullptr && !is_help) answer->take(failure_of(InputError(error.what())));
    return is_help ? Status::gates_held : Status::bad_input;
  }
  const CLI::App& chosen = *parser.get_subcommands().front();
  const Analysis& command = find_analysis(chosen.get_name(), commands);
  Arguments arguments;
  for (const Option& option : command.options) {
    arguments.set(option, chosen.get_option(parser_name(option))->results());
  }
  return perform(command, arguments, console, answer);
}

Status run_reporting_errors(const std::vector<std::string>& words, const Console& console,
                            Answer* answer) {
  try {
    return parse_and_run(words, console, answer);
  } catch (const std::exception& error) {
    const Failure failure = failure_of(error);
    console.errors << "error: " << failure.message << '\n';
    if (answer != nullptr) answer->take(failure);
    return failure.status;
  }
}

/// Known before parsing, so that words which do not parse get their error in JSON too.
bool asks_for_json(const std::vector<std::string>& words) {
  return std::any_of(words.begin(), std::ranges::find(words, "--"), [](std::string_view word) {
    return word.substr(0, word.find('=')) == json_option.name;
  });
}

}  // namespace

int run_command_line(const std::vector<std::string>& words, const Console& console) {
  Answer answer;
  const bool is_json = asks_for_json(words);
  const Status status = run_reporting_errors(words, console, is_json ? &answer : nullptr);
  if (is_json) console.out << answer.json();
  if (console.out.flush()) return static_cast<int>(status);
  console.errors << "error: standard output cannot be written; the disk may be full\n";
  return static_cast<int>(Status::other_failure);
}

}  // namespace trundle::cli
