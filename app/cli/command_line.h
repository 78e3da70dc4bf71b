#pragma once

#include <ostream>
#include <stop_token>

#include "core/analysis/analysis.h"

namespace trundle::cli {

/// Every command takes it.
inline constexpr Option json_option{
    "--json", "", "Print the result, or the error, as one JSON document", Option::Kind::flag};

struct Console {
  std::ostream& out;
  std::ostream& errors;  ///< also warnings and progress
  bool is_terminal = false;
  std::stop_token stop{};
};

/// Runs the command that `words` name, and reports any error on the console. Gives the exit status.
int run_command_line(const std::vector<std::string>& words, const Console& console);

/// Those that list and copy studies, then every analysis of the registry.
std::vector<Analysis> all_commands();

}  // namespace trundle::cli
