#pragma once

#include <span>
#include <string>

#include "app/cli/command.h"

namespace trundle::cli {

/// A script that lets Bash complete commands, options and their choices, built-in studies and
/// files.
std::string bash_completion(std::span<const Subcommand> commands);

}  // namespace trundle::cli
