#pragma once

#include "app/cli/command.h"

namespace trundle::cli {

std::vector<Subcommand> all_commands();

/// Runs the command that `words` name, and reports any error on the console.
Status run_command_line(const std::vector<std::string>& words, const Console& console);

}  // namespace trundle::cli
