#include "ui/document/runner.h"

#include <stdexcept>
#include <utility>

namespace trundle::ui {
namespace {

/// Fills in `shown`'s results. Gives null if it was stopped.
ShownRunPtr simulate(ShownRun shown, const std::stop_token& stop) {
  const Scenario& scenario = shown.subject.scenario;
  auto recording = shown.engine->run(*shown.study, scenario, shown.subject.configuration,
                                     {.trace = true, .stop = stop});
  if (!recording) return nullptr;
  if (recording->trace.empty()) throw std::runtime_error("the run was non-finite from its start");
  shown.explanations = explain(*shown.study, scenario, recording->run);
  shown.breaches = first_breaches(*shown.study, scenario, recording->run, recording->trace);
  shown.step_responses = step_responses(scenario, recording->trace);
  shown.trace = std::move(recording->trace);
  shown.run = std::move(recording->run);
  return std::make_shared<const ShownRun>(std::move(shown));
}

}  // namespace

Runner::Runner(StudyDocument& document, Selection& selection, const LiveEnvelope& envelope,
               Playback& playback)
    : document_(&document), selection_(&selection), playback_(&playback) {
  connect(&document, &StudyDocument::remodelled, this, [this] { playback_->clear(); });
  connect(&selection, &Selection::chosen, this, &Runner::run_chosen);
  connect(&selection, &Selection::edited, this, [this] {
    awaits_envelope_ = true;
    // Many robots on a route take too long to wait for.
    if (selection_->subject().scenario.route) run_edited();
  });
  connect(&envelope, &LiveEnvelope::answered, this, &Runner::run_edited);
  connect(&run_worker_, &Worker::failed, this, &Runner::fail);
  run_chosen();
}

void Runner::set_suspended(bool suspended) {
  is_suspended_ = suspended;
  is_running_ = false;
  run_worker_.cancel();
  run_chosen();
}

void Runner::run_chosen() {
  if (is_suspended_) return;
  should_replay_ = true;
  must_finish_ = false;
  start();
}

// Were every edit to cancel the run under way, nothing would be drawn during a drag.
void Runner::run_edited() {
  if (!std::exchange(awaits_envelope_, false) || is_suspended_) return;
  if (is_running_ && must_finish_) {
    is_outdated_ = true;
    return;
  }
  must_finish_ = is_running_;
  start();
}

void Runner::start() {
  is_running_ = true;
  is_outdated_ = awaits_envelope_ = false;
  const ShownRun wanted{selection_->study(), selection_->subject(), &selection_->subject_engine(),
                        document_->gesture()};
  run_worker_.start([this, wanted](const Task& task) {
    if (auto run = simulate(wanted, task.stop())) task.post([this, run] { finish(run); });
  });
}

void Runner::finish(ShownRunPtr run) {
  is_running_ = must_finish_ = false;
  if (is_outdated_) start();
  playback_->show(std::move(run));
  if (std::exchange(should_replay_, false)) playback_->replay();
}

void Runner::fail(const QString& message) {
  is_running_ = must_finish_ = false;
  should_replay_ = true;
  playback_->clear(message);
  if (is_outdated_) start();
}

}  // namespace trundle::ui
