#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/study/format/toml_tree.h"
#include "core/study/scenario.h"

namespace trundle {

/// The scenario's key that lists those of one kind.
std::string_view barrier_key(Barrier::Kind kind);

/// The walls of a scenario's table, and then its keep-out zones.
std::vector<Barrier> read_barriers(const TomlNode& scenario);
/// The list that reads back as those of one kind.
std::string barriers_text(const std::vector<Barrier>& barriers, Barrier::Kind kind);

}  // namespace trundle
