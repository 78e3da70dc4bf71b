#pragma once

#include "core/study/firmware/wiring.h"
#include "core/study/format/toml_tree.h"
#include "core/study/study.h"

namespace trundle {

/// From a [firmware] table, for a study whose robot has been read.
Wiring read_wiring(const TomlNode& firmware, const Study& study);

}  // namespace trundle
