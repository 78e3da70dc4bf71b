#include "ui/document/running_analyses.h"

#include <algorithm>
#include <vector>

#include "ui/document/analysis.h"

namespace trundle::ui {
namespace {

std::vector<const AnalysisJob*>& watched_jobs() {
  static std::vector<const AnalysisJob*> jobs;
  return jobs;
}

}  // namespace

void watch_analysis(const AnalysisJob& job) {
  watched_jobs().push_back(&job);
  QObject::connect(&job, &QObject::destroyed, [gone = &job] { std::erase(watched_jobs(), gone); });
}

bool is_any_analysis_running() {
  return std::ranges::any_of(watched_jobs(), &AnalysisJob::is_running);
}

}  // namespace trundle::ui
