#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/run/engine.h"
#include "core/study/knob.h"

namespace trundle {

inline constexpr std::size_t most_sweep_runs = 10'000;

struct SweepAxis {
  Knob knob;
  std::vector<double> values;  ///< SI
  bool from_range = false;     ///< random draws follow the study's range, not the span of `values`
};

/// The makers of axes throw InputError, naming the key, if a value is not one that it may have.
SweepAxis axis_by_scales(const Study& study, const Knob& knob, std::span<const double> scales);
SweepAxis axis_by_values(const Study& study, const Knob& knob, std::vector<double> values);
/// From a list as typed: "0.7, 1, 1.3", or for values "2 kg; 2,5 kg".
SweepAxis axis_from_text(const Study& study, const Knob& knob, std::string_view list,
                         bool as_scales);
/// The study's own scales; or else five values across its range, or around its nominal value.
SweepAxis default_axis(const Study& study, const Knob& knob);
/// The keys of the study's [sweep], or else all that have a range.
std::vector<SweepAxis> default_axes(const Study& study);

enum class SweepKind { one_at_a_time, grid, random };

struct SweepPoint {
  std::vector<double> values;  ///< by axis
  std::size_t axis = 0;        ///< the one that is varied, when they go one at a time
};

/// One run of an analysis: a robot, under a controller that may not be the study's own.
struct Trial {
  std::shared_ptr<const Study> study;
  Configuration configuration;
};

struct SweepPlan {
  std::shared_ptr<const Study> study;
  const Engine* engine = nullptr;
  Scenario scenario;
  SweepKind kind = SweepKind::one_at_a_time;
  std::vector<SweepAxis> axes;
  std::vector<SweepPoint> points;  ///< in a grid, the second axis changes fastest

  /// The controller never learns of a change to the robot. Every point has the nominal run's noise.
  Trial trial(std::size_t point) const;
  /// A point's value over the nominal one; NaN if that is zero.
  double scale(std::size_t point, std::size_t axis) const;
  /// "mass 17.5 kg"
  std::string label(std::size_t point) const;
};

/// `draws` counts only in a random sweep. Throws InputError if the sweep is past the limit, or if
/// any of its points is no valid robot or controller.
SweepPlan plan_sweep(std::shared_ptr<const Study> study, const Engine& engine,
                     const Scenario& scenario, SweepKind kind, std::vector<SweepAxis> axes,
                     std::size_t draws = 0);

}  // namespace trundle
