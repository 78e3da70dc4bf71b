#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/run/batch.h"
#include "ui/document/selection.h"
#include "ui/document/worker.h"

namespace trundle::ui {

/// The state of one page's background work: its progress, and whether its result is still true.
class AnalysisJob : public QObject {
  Q_OBJECT
 public:
  AnalysisJob(StudyDocument& document, Selection& selection);

  /// Keeps the last result.
  void cancel();
  /// For an edit that cannot change the result: the study as it is now does not make it stale.
  void accept_edit();

  bool is_running() const { return is_running_; }
  bool was_cancelled() const { return was_cancelled_; }
  /// Whether the study, or the engine that it followed, has changed since the result was begun.
  bool is_stale() const;
  /// Whether the latest start ran to its end, and its result is not stale.
  bool is_current() const;
  const Progress& progress() const { return progress_; }
  const QString& problem() const { return problem_; }

 signals:
  void changed();
  void result_changed();

 protected:
  void launch(const Engine* followed, std::function<void(const Task&, const BatchControl&)> work);
  /// On the interface thread, once the running job's result has been stored.
  void take_result();

 private:
  struct Basis {
    std::vector<StudyPtr> studies;
    const Engine* engine = nullptr;
  };

  virtual void forget_result() = 0;
  void start_afresh();

  StudyDocument* document_;
  Selection* selection_;
  Basis of_job_;
  std::optional<Basis> of_result_;
  Progress progress_;
  QString problem_;
  bool is_running_ = false;
  bool was_cancelled_ = false;
  Worker worker_;
};

/// Computes a `Result` from the open study, off the interface thread, and holds the latest one.
template <class Result>
class Analysis final : public AnalysisJob {
 public:
  using Publish = std::function<void(Result)>;
  /// It may publish more than once, to show what it has so far. It must own all that it uses.
  using Work = std::function<void(const BatchControl&, const Publish&)>;

  using AnalysisJob::AnalysisJob;

  /// Replaces any work under way. Give `followed` if the work uses the toolbar's engine, so that
  /// choosing another makes the result stale.
  void start(Work work, const Engine* followed = nullptr) {
    launch(followed, [this, work = std::move(work)](const Task& task, const BatchControl& control) {
      work(control, [&](Result found) {
        task.post([this, shared = std::make_shared<const Result>(std::move(found))] {
          result_ = shared;
          take_result();
        });
      });
    });
  }

  /// Null until there is one, and again when another study is opened.
  const std::shared_ptr<const Result>& result() const { return result_; }

 private:
  void forget_result() override { result_ = nullptr; }

  std::shared_ptr<const Result> result_;
};

}  // namespace trundle::ui
