#pragma once

#include "core/analysis/analysis.h"

namespace trundle {

// Each is defined in its own folder. Beside it is the type of its findings' result.
Analysis run_analysis();          ///< the Recording of its first run
Analysis qualify_analysis();      ///< a Qualification
Analysis sweep_analysis();        ///< a vector of Sweep, by scenario
Analysis envelope_analysis();     ///< a Spread
Analysis agreement_analysis();    ///< an Agreement
Analysis search_analysis();       ///< a Search
Analysis sensitivity_analysis();  ///< a Sensitivity
Analysis tolerance_analysis();    ///< a Tolerance
Analysis tune_analysis();         ///< a Tuning, also shown after each design
Analysis linear_analysis();       ///< a Linearisation
Analysis bounds_analysis();       ///< a Bounds
Analysis integrators_analysis();  ///< an IntegratorComparison
Analysis limits_analysis();       ///< a ChartedLimits, also shown before they are proved
Analysis size_analysis();         ///< a Sizing
Analysis compare_analysis();      ///< a Comparison
Analysis import_analysis();       ///< a urdf::Import. With questions left open it saves nothing
Analysis fit_analysis();          ///< a Fit
Analysis calibrate_analysis();    ///< a Calibration
Analysis firmware_analysis();     ///< a FirmwareInspection
Analysis export_analysis();       ///< an ExportedFile; without --out, it is the whole report
Analysis mark_analysis();         ///< of its own; its report has the table "marks"
Analysis merge_analysis();        ///< that of the analysis that made the shards
Analysis verify_analysis();       ///< a Verification

}  // namespace trundle
