#pragma once

#include "core/study/format/toml_tree.h"
#include "core/study/study.h"

namespace trundle {

/// Reads [plugin]. If the study's controller is a plug-in that the user has agreed to, the study
/// gets a model with the keys and columns that the code declares.
void read_plugin(const TomlNode& root, Study& study);

}  // namespace trundle
