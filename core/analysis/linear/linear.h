#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/analysis/linear/injection.h"
#include "core/analysis/linear/margins.h"
#include "core/run/batch.h"
#include "core/run/engine.h"
#include "core/study/dynamics.h"
#include "core/study/knob.h"
#include "core/study/sampling.h"

namespace trundle {

inline constexpr std::size_t usual_linear_robots = 256;
inline constexpr std::size_t most_linear_robots = 100'000;
/// Each period of delay is a state of every feedback loop.
inline constexpr std::size_t most_delay_periods = 100;

using Rows = std::vector<std::vector<double>>;

/// ẋ = a·x + b·u and y = c·x + d·u in SI, for the signals of the model's Dynamics.
struct Plant {
  Rows a, b, c, d;
  std::vector<Pole> poles;       ///< the rightmost first
  std::size_t controllable = 0;  ///< ranks; full is the number of states
  std::size_t observable = 0;
  std::string controllability;  ///< a sentence each, naming any states that are out of reach
  std::string observability;
};

/// One robot's closed loop as it really runs.
struct ClosedLoop {
  std::string robot;
  Stability stability = Stability::stable;
  std::vector<Pole> poles;  ///< the least stable first; those gone within a period are left out
  std::vector<Margins> margins;  ///< by feedback loop
  double delay = 0;              ///< s, as it acts
};

struct FrequencyPoint {
  double frequency = 0;  ///< rad/s
  std::complex<double> value;
  double phase = 0;  ///< rad, not wrapped

  /// Where the value is a loop's L: S = 1/(1 + L), and T = 1 − S.
  std::complex<double> sensitivity() const { return 1.0 / (1.0 + value); }
  std::complex<double> complementary() const { return value / (1.0 + value); }
};

/// One feedback loop's curves. Every number in them is finite.
struct LoopResponse {
  std::vector<FrequencyPoint> loop;   ///< L; empty if there is no feedback
  std::vector<FrequencyPoint> plant;  ///< from its input to the state that it commands
  /// That state against time, after a unit step in the command; empty if there is no feedback.
  std::vector<PlotPoint> step;
  /// The same after a unit step in the input, with no controller.
  std::vector<PlotPoint> plant_step;
  std::optional<SensitivityPeak> sensitivity_peak{};  ///< if it has feedback, and is stable
};

/// The least of one kind of margin over the robots, and who has it.
struct WorstMargin {
  double value = 0;
  std::size_t robot = 0;
};
struct WorstMargins {
  std::optional<WorstMargin> gain, lower_gain, phase, delay;
};

/// A study linearised at one operating point.
struct Linear {
  std::shared_ptr<const Study> study;
  std::string point;
  double period = 0;    ///< s, of the controller
  Configuration robot;  ///< in focus
  Plant plant;          ///< these three are of that robot
  ClosedLoop focus;
  std::vector<LoopResponse> responses;  ///< by feedback loop
  ConfigurationSet robots;
  std::vector<ClosedLoop> cloud;    ///< by robot
  std::vector<WorstMargins> worst;  ///< by feedback loop, over the cloud
  std::size_t unstable = 0;         ///< in the cloud
  /// A few sentences: on the robot in focus, then on the cloud.
  std::vector<std::string> diagnosis;
};

/// Each has the opening scenario's own robot values, as a run of it does.
std::vector<OperatingPoint> operating_points(const Study& study);
/// Draws from the ranges, or the study's own robots if it has no ranges.
ConfigurationSet usual_cloud(const std::shared_ptr<const Study>& study);

/// Nothing if it was stopped. Throws InputError if the delay or the robots are past their limits.
std::optional<Linear> find_linear(std::shared_ptr<const Study> study, const OperatingPoint& point,
                                  const Configuration& focus, ConfigurationSet robots,
                                  const BatchControl& control = {});

/// The sentences of Linear::diagnosis, from the rest of it.
std::vector<std::string> diagnose(const Linear& linear, bool is_saturated);
/// What it leaves out that matters: jitter beyond a delay margin, and ranges that are set aside.
std::vector<std::string> linear_caveats(const Linear& linear);
/// The same robots at each operating point but `linear`'s own. Fewer if it is stopped.
std::vector<Linear> at_other_points(const Linear& linear, const BatchControl& control = {});

/// Simulates the robots that are unstable, in the opening scenario, and says how many pass all the
/// same and why. Empty if none is unstable, or if it was stopped.
std::string compare_with_runs(const Linear& linear, const Engine& engine,
                              const BatchControl& control = {});

/// The closed loop's poles as one key moves. A robot key moves the true robot only.
struct RootLocus {
  Knob knob;
  double present = 0;          ///< the key's value now
  std::vector<double> values;  ///< ascending, without any that make no robot or controller
  std::vector<std::vector<Pole>> poles;  ///< by value
  std::vector<Stability> stability;      ///< by value
  std::string summary;                   ///< a sentence: for which values it is stable
};

/// Over the key's slider span, widened to take in its present value, unless `span` is given.
/// Throws InputError if the key is not a number that has an effect.
RootLocus find_root_locus(const Study& study, const OperatingPoint& point,
                          const Configuration& robot, const Knob& knob,
                          std::optional<Span> span = {}, const std::stop_token& stop = {});

/// All that linear analysis finds.
struct Linearisation {
  Linear main;
  std::optional<RootLocus> locus;  ///< at the main point
  std::vector<Linear> others{};    ///< at the other operating points
  /// For the user's own code, by robot and then by operating point. `main` is then what can be
  /// drawn of the first.
  std::vector<Injection> injected{};
};

}  // namespace trundle
