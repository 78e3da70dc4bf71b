#pragma once

#include <memory>
#include <stop_token>

#include "core/analysis/limits/fleet.h"
#include "core/run/engine.h"

namespace trundle {

/// What a skid-steered base's track is to be multiplied by, for its wheels to turn it as asked.
struct TrackFactor {
  enum class Source { simulated, calibrated, assumed };
  double value = 1;
  Source source = Source::assumed;
};

/// The controller's own, if the real robot was calibrated; otherwise what the nominal robot shows
/// in a spin and a bend. Nothing for a robot that does not skid round.
std::optional<TrackFactor> track_factor_of(const Study& study, const Engine& engine,
                                           const std::stop_token& stop);

/// In the working style, its robots are driven as the exported settings would drive them.
std::shared_ptr<const Fleet> fleet_for(std::shared_ptr<const Study> study, LimitStyle style,
                                       const Engine& engine, const std::stop_token& stop);

}  // namespace trundle
