#pragma once

#include "core/analysis/fit/descent.h"

namespace trundle {

/// Whether its loop hunts across a drive's deadband. Such a motion never repeats, so a fit's slopes
/// say little about how far off it is.
bool hunts(const Study& study);

/// Fits the logs that known robots near `found` would have given, and returns the covariance of
/// those fits' errors, in each unknown's scale. Throws Stopped, or InputError if most fall.
Matrix rehearsed_covariance(const MotionProblem& problem, const Vector& found, const Engine& engine,
                            const AnalysisControl& control);

}  // namespace trundle
