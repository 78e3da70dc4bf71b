#pragma once

#include "core/analysis/fit/fit.h"
#include "core/report/report.h"

namespace trundle {

class ResultFolder;

/// Its tables are "estimates", and "errors" and "envelope" with a row for each fitted signal.
Report fit_report(const Fit& fit);
void save_fit(ResultFolder& folder, const Fit& fit);

Plot overlay_plot(const Fit& fit, std::size_t log, const FitSignal& signal);
Plot residual_plot(const Fit& fit, std::size_t log, const FitSignal& signal);

}  // namespace trundle
