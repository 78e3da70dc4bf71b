#include "ui/plots/charts/overlays.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/files/files.h"
#include "ui/plots/charts/chart_parts.h"

namespace trundle::ui {
namespace {

constexpr auto pinned_overlay_name = "pinned design";

/// With no signals, and a note that says why.
Overlay pinned_stand_in(std::string note) {
  Overlay overlay(pinned_overlay_name);
  overlay.colour = hue::pinned;
  overlay.notes = {std::move(note)};
  return overlay;
}

/// The same robot in the same scenario, as the pinned study has them. A run from an analysis brings
/// its own.
std::optional<Subject> pinned_subject(const Study& pinned, const ShownRun& run) {
  if (run.is_live() || pinned.model->name != run.model().name) return std::nullopt;
  if (!run.subject.kind.isEmpty()) return run.subject;
  const Scenario* scenario = pinned.find_scenario(run.subject.scenario.name);
  if (scenario == nullptr) return std::nullopt;
  const auto robots = pinned.built_configurations();
  const auto robot =
      std::ranges::find(robots, run.subject.configuration.name, &Configuration::name);
  return Subject{*scenario, robot == robots.end() ? run.subject.configuration : *robot};
}

}  // namespace

Overlays::Overlays(Workspace& workspace, QObject* parent)
    : QObject(parent), workspace_(&workspace) {
  connect(&workspace.document, &StudyDocument::remodelled, this, [this] {
    file_worker_.cancel();
    show_pinned(false);
    all_.clear();
    announce();
  });
  connect(&workspace.envelope, &LiveEnvelope::changed, this, &Overlays::follow_pin);
  connect(&workspace.playback, &Playback::run_changed, this, &Overlays::follow_pin);
  overlay_linear_model(*this, workspace.playback);
  connect(&file_worker_, &Worker::failed, this, &Overlays::refused);
  connect(&pinned_worker_, &Worker::failed, this,
          [this](const QString& reason) { show(pinned_stand_in(reason.toStdString())); });
}

void Overlays::show(Overlay overlay) {
  if (const auto earlier = std::ranges::find(all_, overlay.name, &Overlay::name);
      earlier != all_.end()) {
    overlay.shift = earlier->shift;
    *earlier = std::move(overlay);
  } else if (all_.size() < most_overlays) {
    all_.push_back(std::move(overlay));
  } else {
    emit refused(QString("the charts take at most %1 overlays").arg(most_overlays));
    return;
  }
  announce();
}

void Overlays::remove(const std::string& name) {
  if (name == pinned_overlay_name) {
    shows_pinned_ = false;
    pinned_run_ = {};
    pinned_worker_.cancel();
  }
  if (std::erase_if(all_, [&](const Overlay& each) { return each.name == name; }) > 0) announce();
}

void Overlays::set_shift(const std::string& name, double seconds) {
  const auto found = std::ranges::find(all_, name, &Overlay::name);
  if (found == all_.end()) return;
  found->shift = seconds;
  emit changed();
}

void Overlays::show_file(const QString& path) {
  file_worker_.start([this, path, study = workspace_->document.shared()](const Task& task) {
    task.post(
        [this, overlay = read_overlay(*study->model, path_from(path.toStdString()))]() mutable {
          overlay.name = unused_name(overlay.name);
          show(std::move(overlay));
        });
  });
}

void Overlays::keep_run() {
  const ShownRun* run = workspace_->playback.current();
  if (run == nullptr) return;
  Overlay overlay(unused_name("kept run"), run->model(), run->trace);
  overlay.notes = {fmt::format("{} in {}, on {}", run->subject.configuration.name,
                               run->subject.scenario.name, run->engine->name())};
  show(std::move(overlay));
}

void Overlays::show_pinned(bool is_on) {
  remove(pinned_overlay_name);
  if (!is_on || !has_pinned_design()) return;
  show(pinned_stand_in("Running…"));
  shows_pinned_ = all_.back().name == pinned_overlay_name;
  follow_pin();
}

void Overlays::follow_pin() {
  const ShownRun* run = workspace_->playback.current();
  if (!shows_pinned_) return;
  if (!has_pinned_design()) return remove(pinned_overlay_name);
  if (run == nullptr) return;

  const StudyPtr& study = workspace_->envelope.pinned()->study;
  const Subject& shown = run->subject;
  const PinnedRun wanted{study, run->is_live() ? "" : shown.scenario.name, shown.configuration.name,
                         shown.kind.isEmpty() ? Values() : shown.configuration.robot, run->engine};
  if (std::exchange(pinned_run_, wanted) == wanted) return;
  pinned_worker_.cancel();
  const auto subject = pinned_subject(*study, *run);
  show(pinned_stand_in(subject ? "Running…" : "It has no such scenario."));
  if (!subject) return;
  pinned_worker_.start([this, study, subject, engine = run->engine](const Task& task) {
    const auto recording = engine->run(*study, subject->scenario, subject->configuration,
                                       {.trace = true, .stop = task.stop()});
    if (!recording) return;
    Overlay overlay(pinned_overlay_name, *study->model, recording->trace);
    overlay.colour = hue::pinned;
    task.post([this, overlay] { show(overlay); });
  });
}

std::string Overlays::unused_name(const std::string& name) const {
  std::string unused = name;
  for (int i = 2;
       unused == pinned_overlay_name || std::ranges::count(all_, unused, &Overlay::name) > 0; ++i)
    unused = fmt::format("{} ({})", name, i);
  return unused;
}

void Overlays::announce() {
  emit listed();
  emit changed();
}

}  // namespace trundle::ui
