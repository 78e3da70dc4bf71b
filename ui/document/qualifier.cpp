#include "ui/document/qualifier.h"

#include "core/analysis/caveats.h"
#include "core/analysis/qualify/preview.h"
#include "core/analysis/qualify/qualification_files.h"
#include "core/analysis/qualify/qualification_report.h"
#include "core/analysis/qualify/run_caveats.h"

namespace trundle::ui {

Qualifier::Qualifier(StudyDocument& document, Selection& selection)
    : AnalysisJob(document, selection) {
  connect(&document, &StudyDocument::remodelled, this, [this] {
    begin(nullptr);
    emit changed();
  });
}

void Qualifier::qualify() {
  const auto plan = std::make_shared<const QualificationPlan>(
      plan_qualification(document().shared(), selection().engine()));
  const Engines& engines = selection().all_engines();
  const Engine& quickest = engines.quickest(*plan->study->model);
  const bool previews =
      plan->engine == &engines.choose(*plan->study->model) && plan->engine != &quickest;
  const auto work = [this, plan, previews, &thread = worker(), &quickest](
                        const BatchControl& control, const Publish& publish) {
    const Task task(thread, control.stop);
    const auto on_run = [&](std::size_t configuration, std::size_t scenario, const Run& run) {
      task.post([this, configuration, scenario, run] { record(configuration, scenario, run); });
    };
    const auto on_preview = [&](std::size_t configuration, std::size_t scenario, const Run& run) {
      task.post([this, configuration, scenario, run] {
        record_provisional(configuration, scenario, run);
      });
    };
    std::vector<std::size_t> order;
    if (previews) order = preview_matrix(*plan, quickest, control, {.on_run = on_preview});
    Qualification found = qualify_in_order(*plan, order, control, {.on_run = on_run});
    if (!found.complete) return;
    const std::vector<std::string> of_runs = run_caveats(found, control);
    Findings findings = findings_of(std::move(found), qualification_report, save_qualification);
    for (const auto& more :
         {of_runs, feature_caveats(*plan->study, quickest, plan->scenarios, control.stop),
          study_caveats(*plan->study, plan->engine->name())})
      add_caveats(findings.report.caveats, more);
    findings.study = plan->study;
    findings.engine = plan->engine;
    publish(std::move(findings));
  };
  start(work, plan->engine);
  begin(plan);
  if (previews) provisional_engine_ = &quickest;
  take(nullptr);
}

const Run* Qualifier::run(std::size_t configuration, std::size_t scenario) const {
  const auto& kept = runs_.at(cell(configuration, scenario));
  return kept ? &*kept : nullptr;
}

const Run* Qualifier::provisional_run(std::size_t configuration, std::size_t scenario) const {
  const auto found = provisional_.find(cell(configuration, scenario));
  return found == provisional_.end() ? nullptr : &found->second;
}

const Qualification* Qualifier::result() const {
  return findings() != nullptr ? findings()->shared<Qualification>().get() : nullptr;
}

void Qualifier::begin(std::shared_ptr<const QualificationPlan> plan) {
  plan_ = std::move(plan);
  runs_.assign(plan_ ? plan_->matrix_size() : 0, std::nullopt);
  provisional_.clear();
  provisional_engine_ = nullptr;
  passed_ = failed_ = 0;
  emit reset();
}

std::size_t Qualifier::cell(std::size_t configuration, std::size_t scenario) const {
  return configuration * plan_->scenarios.size() + scenario;
}

void Qualifier::record_provisional(std::size_t configuration, std::size_t scenario,
                                   const Run& run) {
  provisional_[cell(configuration, scenario)] = run;
  emit run_finished(configuration, scenario);
  if (provisional_.size() == 1) emit changed();
}

void Qualifier::record(std::size_t configuration, std::size_t scenario, const Run& run) {
  runs_.at(cell(configuration, scenario)) = run;
  provisional_.erase(cell(configuration, scenario));
  ++(run.verdict.passed ? passed_ : failed_);
  emit run_finished(configuration, scenario);
}

}  // namespace trundle::ui
