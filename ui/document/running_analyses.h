#pragma once

namespace trundle::ui {

class AnalysisJob;

// Lets work that nobody asked for give way to work that somebody did. Interface thread only.

/// For as long as the job exists.
void watch_analysis(const AnalysisJob& job);
bool is_any_analysis_running();

}  // namespace trundle::ui
