#pragma once

#include "core/analysis/fit/fit.h"

namespace trundle {

/// Fits a robot's parameters by running `fit.study`'s own loop under the logged commands.
/// Throws InputError, or Stopped.
void fit_motion(std::span<const Log> logs, const FitRequest& request, EnginePair engines,
                const AnalysisControl& control, Fit& fit);

}  // namespace trundle
