#pragma once

#include "core/appearance/appearance.h"
#include "core/study/format/analysis_tables.h"

namespace trundle {

/// Gives every study an Appearance, which may be empty. It opens no mesh.
extern const AnalysisTable stored_appearance;

/// The table as TOML, to go at the end of a study. It leaves out any shape that a study would
/// refuse, and is empty if none is left.
std::string appearance_text(const Appearance& appearance);

}  // namespace trundle
