#pragma once

#include "core/analysis/bounds/bounds.h"
#include "core/analysis/integrator_comparison.h"
#include "core/io/result_folder.h"

namespace trundle {

void save_bounds(ResultFolder& folder, const Bounds& bounds);
void save_integrators(ResultFolder& folder, const IntegratorComparison& comparison);

}  // namespace trundle
