#pragma once

#include <span>
#include <string>

#include "app/cli/command.h"

namespace trundle::cli {

/// trundle-cli(1), in roff.
std::string man_page(std::span<const Subcommand> commands);

}  // namespace trundle::cli
