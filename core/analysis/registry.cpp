#include "core/analysis/registry.h"

#include <array>

#include "core/analysis/descriptors.h"
#include "core/analysis/limits/limits_analysis.h"
#include "core/analysis/size/duty.h"
#include "core/analysis/sweep/stored_sweep.h"
#include "core/analysis/tune/designs.h"
#include "core/appearance/appearance_format.h"
#include "core/study/format/analysis_tables.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {

const std::vector<Analysis>& all_analyses() {
  static const std::vector<Analysis> analyses{
      // Simulate
      run_analysis(),
      qualify_analysis(),
      sweep_analysis(),
      envelope_analysis(),
      agreement_analysis(),
      // Explore
      search_analysis(),
      sensitivity_analysis(),
      tolerance_analysis(),
      tune_analysis(),
      // Explain
      linear_analysis(),
      bounds_analysis(),
      integrators_analysis(),
      // Design
      limits_analysis(),
      size_analysis(),
      compare_analysis(),
      // Your robot
      import_analysis(),
      fit_analysis(),
      calibrate_analysis(),
      firmware_analysis(),
      export_analysis(),
      // Teach
      mark_analysis(),
      // Saved results
      merge_analysis(),
      verify_analysis(),
  };
  return analyses;
}

const Analysis& find_analysis(std::string_view name, const std::vector<Analysis>& among) {
  std::vector<std::string_view> known;
  for (const Analysis& analysis : among) {
    if (analysis.name == name) return analysis;
    known.push_back(analysis.name);
  }
  throw InputError(unknown_name("command", name, known));
}

std::span<const AnalysisTable> analysis_tables() {
  static const std::array tables{stored_designs, stored_sweep, stored_duty, stored_limits,
                                 stored_appearance};
  return tables;
}

}  // namespace trundle
