#include "ui/document/runner.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/analysis/scenario_envelope.h"

namespace trundle::ui {
namespace {

constexpr int rest_before_envelope_ms = 200;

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

Runner::Runner(StudyDocument& document, Selection& selection, Qualifier& qualifier,
               Playback& playback)
    : document_(&document), selection_(&selection), qualifier_(&qualifier), playback_(&playback) {
  rest_.setSingleShot(true);
  rest_.setInterval(rest_before_envelope_ms);
  connect(&rest_, &QTimer::timeout, this, &Runner::find_envelope);
  connect(&document, &StudyDocument::opened, this, [this] { playback_->clear(); });
  connect(&selection, &Selection::chosen, this, &Runner::run_chosen);
  connect(&selection, &Selection::edited, this, &Runner::run_edited);
  connect(&run_worker_, &Worker::failed, this, &Runner::fail);
  // An envelope fails when one of its robots cannot be built, which Qualify reports.
  connect(&envelope_worker_, &Worker::failed, this, [this] { playback_->show_envelope(nullptr); });
  run_chosen();
}

void Runner::set_suspended(bool suspended) {
  is_suspended_ = suspended;
  is_running_ = false;
  rest_.stop();
  run_worker_.cancel();
  envelope_worker_.cancel();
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
  if (is_suspended_) return;
  if (is_running_ && must_finish_) {
    is_outdated_ = true;
    return;
  }
  must_finish_ = is_running_;
  start();
}

void Runner::start() {
  rest_.stop();
  envelope_worker_.cancel();
  is_running_ = true;
  is_outdated_ = false;
  const ShownRun wanted{selection_->study(), selection_->subject(), &selection_->engine(),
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
  if (!is_running_) rest_.start();
}

void Runner::fail(const QString& message) {
  is_running_ = must_finish_ = false;
  should_replay_ = true;
  playback_->clear(message);
  if (is_outdated_) start();
}

void Runner::find_envelope() {
  const ShownRun* shown = playback_->current();
  if (!shown || (playback_->envelope() && !playback_->is_envelope_stale())) return;
  const Scenario* scenario = shown->study->find_scenario(shown->subject.scenario.name);
  if (!scenario || shown->subject.study || shown->study->configurations.empty()) {
    playback_->show_envelope(nullptr);
  } else if (auto known = qualifier_->envelope(scenario->name)) {
    playback_->show_envelope(std::move(known));
  } else {
    envelope_worker_.start(
        [this, study = shown->study, scenario, engine = shown->engine](const Task& task) {
          const unsigned jobs = std::max(2U, thread_count(0)) - 1;  // one core keeps drawing
          auto found = scenario_envelope(*study, *scenario, *engine, {jobs, task.stop()});
          if (!found) return;
          task.post([this, envelope = std::make_shared<const Envelope>(std::move(*found))] {
            playback_->show_envelope(envelope);
          });
        });
  }
}

}  // namespace trundle::ui
