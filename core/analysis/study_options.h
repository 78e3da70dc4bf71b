#pragma once

#include "core/analysis/options.h"
#include "core/study/study.h"

namespace trundle {

/// As `load_with_options`, for a study that need not be in a file. Code that it trusts stays so.
Study read_with_options(const StudySource& source, const Arguments& arguments);

}  // namespace trundle
