#include "ui/document/live_envelope.h"

#include <algorithm>
#include <utility>

#include "core/analysis/qualify/qualification.h"
#include "ui/document/shown_spread.h"

namespace trundle::ui {
namespace {

constexpr int rest_before_refining_ms = 250;
constexpr std::chrono::milliseconds head_start{100};
constexpr std::size_t midway_robots = 1000;

bool is_emulated(const Study& study) { return study.controller_type() == "firmware"; }

/// Each emulated run takes seconds.
std::size_t affordable(const Study& study, std::size_t robots) {
  return is_emulated(study) ? 8 : robots;
}

ConfigurationSet live_robots(const StudyPtr& study, std::size_t count) {
  return study->ranges.empty() ? ConfigurationSet(study->built_configurations())
                               : ConfigurationSet(study, affordable(*study, count));
}

/// One core keeps drawing.
BatchControl in_background(const Task& task) {
  return {std::max(2U, thread_count(0)) - 1, task.stop()};
}

bool falls_short(const ShownSpread* shown, std::size_t robots) {
  if (!shown) return true;
  const std::size_t beyond = shown->robots_beyond_model();
  if (beyond > 0 && !shown->has_hand_over) return true;
  // Each robot that is handed over costs as much as hundreds that are not.
  const bool is_cheap = beyond * 20 <= shown->robots();
  return is_cheap && !shown->study->ranges.empty() &&
         shown->robots() < affordable(*shown->study, robots);
}

}  // namespace

LiveEnvelope::LiveEnvelope(StudyDocument& document, Selection& selection, Playback& playback)
    : document_(&document), selection_(&selection), playback_(&playback) {
  rest_.setInterval(rest_before_refining_ms);
  connect(&rest_, &QTimer::timeout, this, &LiveEnvelope::pace_refinement);
  connect(&document, &StudyDocument::remodelled, this, &LiveEnvelope::start_afresh);
  connect(&selection, &Selection::chosen, this, &LiveEnvelope::follow_choice);
  connect(&selection, &Selection::edited, this, &LiveEnvelope::follow_edit);
  connect(&answer_worker_, &Worker::failed, this, [this](const QString& message) {
    take_answer(nullptr);
    if (!is_answering_) fail(message);
  });
  connect(&refining_worker_, &Worker::failed, this, &LiveEnvelope::fail);
  start_afresh();
}

void LiveEnvelope::pin() {
  stop_refining();
  pinned_ = present_;
  if (is_answering_) {
    pinned_->spread = nullptr;  // it is of the edit before
  } else {
    rest_.start();
  }
  publish();
}

void LiveEnvelope::unpin() {
  stop_refining();
  pinned_.reset();
  if (!is_answering_) rest_.start();
  publish();
}

void LiveEnvelope::go_back() {
  if (!pinned_) return;
  const StudyPtr study = pinned_->study;
  document_->apply("Go back to the pinned design",
                   [&](StudyEditor& editor) { editor = StudyEditor(*study); });
}

void LiveEnvelope::start_afresh() {
  pinned_.reset();
  present_ = {document_->shared()};
  restart();
}

void LiveEnvelope::follow_choice() {
  if (selection_->subject().scenario.name != scenario_) restart();
}

// Were every edit to cancel the answer under way, nothing would be drawn during a drag.
void LiveEnvelope::follow_edit() {
  stop_refining();
  present_ = {document_->shared(), present_.spread};
  if (selection_->subject().scenario.name != scenario_) {
    restart();
  } else if (is_answering_) {
    is_outdated_ = true;
  } else {
    answer();
  }
}

void LiveEnvelope::restart() {
  stop_refining();
  scenario_ = selection_->subject().scenario.name;
  present_ = {
      .study = present_.study, .overall = present_.overall, .confirmation = present_.confirmation};
  if (pinned_)
    pinned_ = {.study = pinned_->study,
               .overall = pinned_->overall,
               .confirmation = pinned_->confirmation};
  answer();
  publish();
}

void LiveEnvelope::answer() {
  is_answering_ = true;
  is_outdated_ = false;
  answer_worker_.start([this, study = document_->shared(), name = scenario_, engine = &quickest(),
                        waits = gives_way_](const Task& task) {
    if (waits) std::this_thread::sleep_for(head_start);
    ShownSpreadPtr shown;
    // The nominal run waits for this answer, so a firmware's robots are left to the refinement.
    if (const Scenario* scenario = study->find_scenario(name); scenario && !is_emulated(*study)) {
      SpreadFinder finder(study, *engine, *scenario, live_robots(study, first_robots), false);
      auto spread = finder.grow_to(first_robots, {.stop = task.stop()});
      if (!spread) return;
      shown = std::make_shared<const ShownSpread>(
          ShownSpread{study, name, engine, false, std::move(*spread)});
    }
    task.post([this, shown] { take_answer(shown); });
  });
}

void LiveEnvelope::take_answer(ShownSpreadPtr spread) {
  is_answering_ = false;
  if (is_outdated_) {
    answer();
  } else {
    rest_.start();
  }
  present_.spread = std::move(spread);
  problem_.clear();
  publish();
  emit answered();
}

void LiveEnvelope::fail(const QString& message) {
  stop_refining();
  problem_ = message;
  emit changed();
}

void LiveEnvelope::pace_refinement() {
  const bool was_refining = is_refining_;
  if (document_->is_being_analysed()) {
    refining_worker_.cancel();
    is_refining_ = false;
  } else if (!is_refining_) {
    refine();
  }
  if (is_refining_ != was_refining) emit changed();
}

void LiveEnvelope::stop_refining() {
  rest_.stop();
  refining_worker_.cancel();
  is_refining_ = false;
}

/// Starts the most useful step that is still to do.
void LiveEnvelope::refine() {
  const auto grow_either = [this](std::size_t robots) {
    return grow(present_, robots) || (pinned_ && grow(*pinned_, robots));
  };
  is_refining_ = grow_either(first_robots) || grow_either(midway_robots) ||
                 judge_overall(present_) || (pinned_ && judge_overall(*pinned_)) ||
                 confirm_overall(present_) || (pinned_ && confirm_overall(*pinned_)) ||
                 grow_either(most_robots);
  if (is_refining_) return;
  rest_.stop();
  // They hold every robot's sketch.
  present_.finder = nullptr;
  if (pinned_) pinned_->finder = nullptr;
}

bool LiveEnvelope::grow(LiveDesign& design, std::size_t robots) {
  const Scenario* scenario = design.study->find_scenario(scenario_);
  if (scenario == nullptr || !falls_short(design.spread.get(), robots)) return false;
  if (!design.finder) design.finder = std::make_shared<std::optional<SpreadFinder>>();
  refining_worker_.start([this, &design, study = design.study, finder = design.finder, scenario,
                          engine = &quickest(), robots](const Task& task) {
    if (!*finder) finder->emplace(study, *engine, *scenario, live_robots(study, most_robots));
    auto spread = (*finder)->grow_to(robots, in_background(task));
    if (!spread) return;
    const auto shown = std::make_shared<const ShownSpread>(
        ShownSpread{study, scenario->name, engine, true, std::move(*spread)});
    task.post([this, &design, shown] {
      design.spread = shown;
      take_refinement();
    });
  });
  return true;
}

bool LiveEnvelope::judge_overall(LiveDesign& design) {
  if (design.overall) return false;
  refining_worker_.start(
      [this, &design, study = design.study, engine = &quickest()](const Task& task) {
        const QualificationPlan plan{
            study, engine, live_robots(study, first_robots), study->scenarios, {}};
        Qualification found = qualify(plan, in_background(task));
        if (!found.complete) return;
        task.post([this, &design, tally = std::make_shared<const Tally>(std::move(found.tally))] {
          design.overall = tally;
          take_refinement();
        });
      });
  return true;
}

bool LiveEnvelope::confirm_overall(LiveDesign& design) {
  if (design.confirmation) return false;
  const Engine* trusted = &Engines(selection_->engines()).choose(*design.study->model);
  refining_worker_.start([this, &design, study = design.study, tally = design.overall,
                          engine = &quickest(), trusted](const Task& task) {
    const ConfigurationSet robots = live_robots(study, first_robots);
    const auto found =
        confirm({*study, study->scenarios, robots, *engine, *tally}, *trusted, in_background(task));
    if (!found) return;
    task.post([this, &design, found] {
      design.confirmation = found;
      take_refinement();
    });
  });
  return true;
}

void LiveEnvelope::take_refinement() {
  is_refining_ = false;
  pace_refinement();
  publish();
}

void LiveEnvelope::publish() {
  playback_->show_spreads(present_.spread, pinned_ ? pinned_->spread : nullptr);
  emit changed();
}

const Engine& LiveEnvelope::quickest() const {
  return Engines(selection_->engines()).quickest(*document_->study().model);
}

}  // namespace trundle::ui
