#include "core/analysis/limits/ros_fleet.h"

#include <algorithm>
#include <cmath>

#include "core/study/drivetrain.h"
#include "core/study/hardware.h"

namespace trundle {
namespace {

/// On the spot, and then in a bend, with the outer wheels at a third of their top speed.
Scenario gentle_turns(const Study& study, double track_factor) {
  const Model& model = *study.model;
  const Drivetrain drivetrain = model.get<Sizable>().drivetrain(study.robot);
  const double rim = std::min(drivetrain.free_speed * drivetrain.wheel_radius / 3, 0.5);
  const double spin = 2 * rim / (track_factor * study.robot[model.robot.index(KeyRole::track)]);
  Scenario scenario;
  scenario.name = "gentle-turns";
  scenario.start = model.start.defaults();
  scenario.options.duration = 6;
  scenario.commands = {
      {.duration = 6, .turn_rate = spin, .ramp_up = 1},
      {.at = 3, .duration = 3, .speed = rim / 2, .turn_rate = spin / 2, .ramp_up = 1}};
  return scenario;
}

Study as_ros_drives(Study study) {
  study.model->get<MotionLimits>().drive_as_ros_does(study);
  return study;
}

}  // namespace

std::optional<TrackFactor> track_factor_of(const Study& study, const Engine& engine,
                                           const std::stop_token& stop) {
  const auto key = study.model->controller.find(KeyRole::track_factor);
  if (!key) return std::nullopt;
  const double own = study.controller[*key];
  if (study.table<Hardware>().drawn_track) return TrackFactor{own, TrackFactor::Source::calibrated};
  const Study driven = as_ros_drives(study);
  const auto recording =
      engine.run(driven, gentle_turns(driven, own), driven.nominal(), {false, stop});
  if (!recording) return TrackFactor{own};
  const double measured =
      recording->run.outcome.metrics[*study.model->get<MotionLimits>().track_factor_metric].value;
  if (!study.model->controller[*key].valid.contains(measured)) return TrackFactor{own};
  return TrackFactor{std::round(100 * measured) / 100, TrackFactor::Source::simulated};
}

std::shared_ptr<const Fleet> fleet_for(std::shared_ptr<const Study> study, LimitStyle style,
                                       const Engine& engine, const std::stop_token& stop) {
  if (style == LimitStyle::strict) return std::make_shared<const Fleet>(std::move(study));
  Study driven = as_ros_drives(*study);
  if (const auto factor = track_factor_of(*study, engine, stop))
    driven.controller[driven.model->controller.index(KeyRole::track_factor)] = factor->value;
  return std::make_shared<const Fleet>(std::make_shared<const Study>(std::move(driven)), style);
}

}  // namespace trundle
