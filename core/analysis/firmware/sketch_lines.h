#pragma once

#include "core/report/report.h"
#include "core/study/study.h"

namespace trundle {

/// Adds the lines of the study's sketch that would give its variables these values. It adds nothing
/// unless the study runs a firmware.
void add_sketch_lines(Report& report, const Study& study, std::span<const Setting> settings);

}  // namespace trundle
