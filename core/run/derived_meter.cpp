#include "core/run/derived_meter.h"

#include <fmt/format.h>

#include "core/run/loop_margins.h"
#include "core/study/footprint.h"

namespace trundle {

DerivedMeter::DerivedMeter(const Study& study, const Scenario& scenario,
                           std::span<const Configuration> robots)
    : study_(&study),
      scenario_(&scenario),
      places_(&study.model->get<DerivedMetrics>()),
      watches_overshoot_(places_->overshoot && is_gated(*places_->overshoot)) {
  for (const OwnMetric& own : places_->own)
    formulas_.emplace_back(own.formula, study.model->channels);
  for (std::size_t kind = 0; kind < loop_margin::count; ++kind) {
    if (is_gated(places_->first_margin + kind)) gated_margins_.push_back(kind);
  }
  double fastest = 0;
  for (const Command& command : scenario.commands) {
    if (command.at < scenario.options.duration)
      fastest = std::max(fastest, std::abs(command.speed));
  }
  runs_.resize(robots.size(),
               {std::vector<Formula::Progress>(formulas_.size()), Overshoot(fastest)});
  for (std::size_t i = 0; i < robots.size() && !scenario.barriers.empty(); ++i) {
    runs_[i].clearance.emplace(scenario.barriers,
                               footprint_of(study, with_settings(robots[i].robot, scenario.robot)));
  }
}

bool DerivedMeter::is_gated(std::size_t metric) const {
  const std::vector<Gate>& gates = study_->model->gates;
  const auto gate = std::ranges::find(gates, metric, &Gate::metric);
  return study_->limit(static_cast<std::size_t>(gate - gates.begin()), *scenario_).has_value();
}

void DerivedMeter::see(std::size_t run, std::span<const double> row) {
  Watched& watched = runs_[run];
  for (std::size_t i = 0; i < formulas_.size(); ++i) formulas_[i].see(watched.formulas[i], row);
  if (watches_overshoot_)
    watched.overshoot.see(row[channel::time], row[channel::commanded_speed], row[channel::speed]);
  if (watched.clearance)
    watched.clearance->see(row[channel::time], {row[channel::x], row[channel::y]},
                           row[channel::yaw]);
}

void DerivedMeter::add_margins(const Configuration& robot, Outcome& outcome) const {
  if (gated_margins_.empty()) return;
  const LoopMargins margins = loop_margins(*study_, *scenario_, robot);
  for (const std::size_t kind : gated_margins_) {
    const std::size_t metric = places_->first_margin + kind;
    outcome.metrics[metric].value = margins.values.at(kind);
    if (!margins.remarks.at(kind).empty())
      outcome.remarks.push_back({metric, margins.remarks.at(kind)});
  }
}

Outcome DerivedMeter::completed(std::size_t run, const Configuration& robot, Outcome outcome) {
  outcome.metrics.resize(study_->model->metrics.size());
  if (outcome.ending == Ending::diverged) return outcome;
  const Watched& watched = runs_[run];
  if (watches_overshoot_) outcome.metrics[*places_->overshoot] = watched.overshoot.reading();
  if (watched.clearance) {
    outcome.metrics[*places_->clearance] = watched.clearance->reading();
    outcome.remarks.push_back({*places_->clearance, watched.clearance->nearest()});
  }
  add_margins(robot, outcome);
  for (std::size_t i = 0; i < formulas_.size(); ++i) {
    const Formula::Progress& progress = watched.formulas[i];
    const std::size_t metric = places_->first_own + i;
    outcome.metrics[metric].value = formulas_[i].value(progress);
    if (progress.reductions.size() == 1) outcome.metrics[metric].time = progress.reductions[0].time;
    if (!progress.broke_at) continue;
    outcome.metrics[metric].time = *progress.broke_at;
    outcome.remarks.push_back({metric, "first at " + format_quantity(*progress.broke_at, unit::s)});
  }
  return outcome;
}

}  // namespace trundle
