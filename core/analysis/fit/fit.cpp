#include "core/analysis/fit/fit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/analysis/fit/coverage.h"
#include "core/analysis/fit/distrust.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

void add_remarks(Fit& fit) {
  for (const auto& group : fit.confounded) {
    fit.caveats.push_back(
        fmt::format("The log cannot tell apart: {}. Measure one of them, and fit the rest.",
                    fmt::join(group, ", ")));
  }
  std::vector<std::string_view> unseen;
  for (const FittedValue& estimate : fit.estimates) {
    if (!estimate.is_seen && !fit.is_of_drive()) unseen.push_back(estimate.key);
  }
  if (!unseen.empty())
    fit.notes.push_back(
        fmt::format("The log does not show {}, which {}.", fmt::join(unseen, ", "),
                    unseen.size() == 1 ? "is left as it was" : "are left as they were"));
}

}  // namespace

Fit fit_logs(std::shared_ptr<const Study> study, std::span<const Log> logs,
             const FitRequest& request, EnginePair engines, const AnalysisControl& control) {
  if (logs.size() <= request.held_out_logs) throw InputError("choose a log first");
  Fit fit{std::move(study)};
  const Model& model = *fit.study->model;
  fit.source = request.source.value_or(usual_source(model, roles_in(logs)));
  fit.held_out_logs = request.held_out_logs;
  for (const Log& log : logs) {
    require_columns(model, fit.source, log);
    fit.logs.push_back(log.name);
    for (const std::string& note : log.notes) {
      if (std::ranges::count(fit.notes, note) == 0) fit.notes.push_back(note);
    }
  }
  if (fit.source == FitSource::drive || fit.source == FitSource::motor) {
    fit_drive(logs, fit);
    if (distrust_drive(fit)) plan_drive_adoption(fit);
    if (!request.parameters.empty())
      fit.notes.emplace_back("Voltage and speed give only the drive's own constants.");
  } else {
    fit_motion(logs, request, engines, control, fit);
    distrust_motion(logs, fit);
    describe_adoption(fit);
  }
  distrust_envelope(fit);
  add_remarks(fit);
  return fit;
}

}  // namespace trundle
