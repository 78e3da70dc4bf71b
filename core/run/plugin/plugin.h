#pragma once

#include <filesystem>

#include "core/run/plugin/declarations.h"
#include "core/study/own_code.h"
#include "core/study/study.h"

namespace trundle {

/// Lets this study, and what is edited from it, run that library or Python file. Call only for a
/// file that the user has named or agreed to, and read the study again afterwards. Throws
/// InputError if it is no controller.
void trust_plugin(StudySource& source, const std::filesystem::path& file);

/// Of the column that a log becomes.
inline constexpr std::string_view log_prefix = "plugin_";

/// The keys and columns that a plug-in brings, with every value as the code has it.
OwnCode own_code_of(const PluginDeclarations& declared);

/// Whether the study's code may count its encoders' pulses, and so relies on how many there are.
bool counts_pulses(const Study& study);

}  // namespace trundle
