#pragma once

#include <span>
#include <string>

#include "core/analysis/fit/fit.h"

// The fitted envelope, and how much of what was held out lies inside it.
namespace trundle {

/// What a fit that has not seen the held-out points makes of one signal, at every point.
struct Forecast {
  std::vector<double> errors;  ///< the log less the simulation; NaN where the log has nothing
  std::vector<double> sigmas;  ///< of the simulation, from the doubt in the fitted values
  std::vector<double> motion;  ///< the log, less what is known of it without any model
};

/// Gives the signal its band and its coverage. The band is meant to hold 95 %, and nothing that is
/// held out has a part in its width.
void add_envelope(std::span<const FitPoint> points, const Forecast& forecast, FitSignal& signal);

/// Of the signals that move, with the width and the swing of the one whose band is widest for it.
Coverage whole_coverage(const Fit& fit);
/// "94 % of 400 held-out samples lie inside the fitted envelope, which …"
std::string coverage_sentence(const Fit& fit);
/// Adds caveats on bands that are too wide to show anything, or that miss too much.
void distrust_envelope(Fit& fit);

}  // namespace trundle
