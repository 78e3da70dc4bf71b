#include "ui/document/analysis_job.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace trundle::ui {
namespace {

constexpr std::chrono::milliseconds between_progress_reports{50};

}  // namespace

AnalysisJob::AnalysisJob(StudyDocument& document, Selection& selection)
    : document_(&document), selection_(&selection) {
  connect(this, &AnalysisJob::changed, &document,
          [this] { document_->note_analysis(*this, is_running_); });
  connect(this, &QObject::destroyed, &document,
          [&document](const QObject* job) { document.note_analysis(*job, false); });
  connect(&document, &StudyDocument::remodelled, this, &AnalysisJob::start_afresh);
  connect(&selection, &Selection::chosen, this, &AnalysisJob::changed);
  connect(&selection, &Selection::edited, this, &AnalysisJob::changed);
  connect(&worker_, &Worker::failed, this, [this](const QString& message) {
    problem_ = message;
    is_running_ = false;
    emit changed();
  });
}

void AnalysisJob::cancel() {
  worker_.cancel();
  was_cancelled_ = std::exchange(is_running_, false);
  emit changed();
}

void AnalysisJob::accept_edit() {
  if (of_result_) of_result_->studies.push_back(document_->shared());
  emit changed();
}

bool AnalysisJob::is_stale() const {
  if (!of_result_) return false;
  if (of_result_->engine && of_result_->engine != &selection_->engine()) return true;
  return std::ranges::none_of(of_result_->studies, [this](const StudyPtr& study) {
    return study->source.text == document_->study().source.text;
  });
}

bool AnalysisJob::is_current() const {
  return of_result_ && !is_running_ && !was_cancelled_ && problem_.isEmpty() && !is_stale();
}

void AnalysisJob::start(Work work, const Engine* followed) {
  of_job_ = {{document_->shared()}, followed};
  progress_ = {};
  problem_.clear();
  has_replaced_ = std::exchange(is_running_, true);
  was_cancelled_ = false;
  worker_.start([this, work = std::move(work)](const Task& task) {
    std::chrono::steady_clock::time_point due;
    const auto report = [&](const Progress& progress) {
      const auto now = std::chrono::steady_clock::now();
      if (now < due) return;
      due = now + between_progress_reports;
      task.post([this, progress] {
        progress_ = progress;
        emit changed();
      });
    };
    work({.stop = task.stop(), .on_progress = report}, [&](Findings found) {
      task.post(
          [this, shared = std::make_shared<const Findings>(std::move(found))] { take(shared); });
    });
    task.post([this] {
      is_running_ = false;
      emit changed();
    });
  });
  emit changed();
}

void AnalysisJob::take(std::shared_ptr<const Findings> findings) {
  findings_ = std::move(findings);
  of_result_ = of_job_;
  emit result_changed();
  emit changed();
}

void AnalysisJob::start_afresh() {
  worker_.cancel();
  findings_ = nullptr;
  of_result_.reset();
  problem_.clear();
  was_cancelled_ = std::exchange(is_running_, false);
  emit result_changed();
  emit changed();
}

}  // namespace trundle::ui
