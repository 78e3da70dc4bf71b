#pragma once

#include "core/io/toml_tree.h"
#include "core/study/hardware.h"

namespace trundle {

Hardware read_hardware(const TomlNode& node);

}  // namespace trundle
