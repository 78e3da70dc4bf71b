#include "ui/document/selection.h"

#include <algorithm>
#include <utility>

namespace trundle::ui {
namespace {

bool has_configuration(const Study& study, const std::string& name) {
  return name == study.nominal().name ||
         std::ranges::count(study.configurations, name, &StoredConfiguration::name) > 0;
}

/// The scenario by that name, or else the one now in its place, as after a rename or a delete.
const Scenario& successor(const Scenario& scenario, const Study& before, const Study& after) {
  if (const Scenario* same = after.find_scenario(scenario.name)) return *same;
  const auto list = scenario.is_challenge ? &Study::challenges : &Study::scenarios;
  if ((after.*list).empty() || !before.find_scenario(scenario.name))
    return after.scenario(after.opening_scenario);
  const auto place = static_cast<std::size_t>(
      std::ranges::find(before.*list, scenario.name, &Scenario::name) - (before.*list).begin());
  return (after.*list)[std::min(place, (after.*list).size() - 1)];
}

bool runs_alike(const Study& a, const Study& b) {
  return a.source.text == b.source.text && a.controller == b.controller && a.gates == b.gates;
}

/// The same robot in that scenario of an edited study, for as long as the nominal robot stays.
Selection::Finder same_robot(const Subject& subject, const Values& nominal) {
  return [subject, nominal](const StudyPtr& study) -> std::optional<Subject> {
    const Scenario* scenario = study->find_scenario(subject.scenario.name);
    if (!scenario || study->robot != nominal) return std::nullopt;
    return Subject{*scenario, subject.configuration, subject.kind};
  };
}

}  // namespace

Selection::Selection(StudyDocument& document, const Engines& engines)
    : document_(&document), engines_(&engines) {
  connect(&document, &StudyDocument::remodelled, this, &Selection::start_over);
  connect(&document, &StudyDocument::changed, this, &Selection::follow_edit);
  start_over();
}

std::vector<const Engine*> Selection::engines() const {
  return engines_->supporting(*study_->model);
}

bool Selection::select(const std::string& scenario, const std::string& configuration) {
  const Scenario* found = study_->find_scenario(scenario);
  if (!found || !has_configuration(*study_, configuration)) return false;
  subject_ = {*found, study_->configuration(configuration)};
  finder_ = nullptr;
  replay_engine_ = nullptr;
  emit chosen();
  return true;
}

bool Selection::select(Finder finder) {
  auto found = finder(study_);
  if (!found) return false;
  subject_ = std::move(*found);
  finder_ = std::move(finder);
  replay_engine_ = nullptr;
  emit chosen();
  return true;
}

void Selection::replay(Subject subject, const Engine& engine) {
  if (subject.study && runs_alike(*subject.study, *study_)) subject.study = nullptr;
  finder_ = subject.study ? nullptr : same_robot(subject, study_->robot);
  subject_ = std::move(subject);
  replay_engine_ = &engine;
  emit chosen();
  emit replayed();
}

void Selection::select_configuration(const std::string& configuration) {
  if (!select(subject_.scenario.name, configuration))
    select(study_->opening_scenario, configuration);
}

void Selection::select_scenario(const std::string& scenario) {
  select(scenario, listed_configuration());
}

void Selection::select_engine(const Engine& engine) {
  engine_ = &engine;
  replay_engine_ = nullptr;
  emit chosen();
}

void Selection::start_over() {
  study_ = document_->shared();
  engine_ = &engines_->choose(*study_->model);
  select(study_->opening_scenario, study_->nominal().name);
}

void Selection::follow_edit() {
  if (study_ == document_->shared()) return;
  const StudyPtr before = std::exchange(study_, document_->shared());
  if (auto found = finder_ ? finder_(study_) : std::nullopt) {
    subject_ = std::move(*found);
  } else {
    finder_ = nullptr;
    replay_engine_ = nullptr;
    subject_ = {successor(subject_.scenario, *before, *study_),
                study_->configuration(listed_configuration())};
  }
  emit edited();
}

std::string Selection::listed_configuration() const {
  const std::string& name = subject_.configuration.name;
  return has_configuration(*study_, name) ? name : study_->nominal().name;
}

}  // namespace trundle::ui
