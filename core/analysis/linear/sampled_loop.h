#pragma once

#include "core/analysis/linear/linear.h"
#include "core/math/matrices.h"
#include "core/parts/timing.h"

namespace trundle {

/// One robot's loop over one control period, cut open at the drives:
///   x[k+1] = a·x + b·u + b_command·r        u[k+late] = c·x + d_command·r
/// with one of u and of r for each feedback loop. The whole periods of the measurement's delay
/// are moved to u, which changes no pole. The rest of it is in the matrices.
struct SampledLoop {
  SampledLoop(const Study& study, const OperatingPoint& point, const Configuration& robot);
  /// With this sensor delay in place of the robot's, s.
  SampledLoop(const Study& study, const OperatingPoint& point, const Configuration& robot,
              double delay);

  Matrix a, b, c, b_command, d_command;
  double period = 0;
  Eigen::Index late = 0;
  double rest_of_delay = 0;  ///< s
  bool is_saturated = false;
};

/// The robot's loop at the point, with nothing left in it that lacks a slope, and this
/// sensor delay.
std::unique_ptr<DualLoop> steady_loop(const Study& study, const OperatingPoint& point,
                                      const Configuration& robot, double delay = 0);

/// The part of a sampled loop that feedback passes through. Whatever only drifts, as the pose does
/// under speed control, is left out.
class Feedback {
 public:
  Feedback(const SampledLoop& loop, const Dynamics& dynamics);

  const std::vector<Pole>& poles() const;
  Stability stability() const;
  /// `is_stable_undelayed` matters only for a loop that is not stable.
  std::vector<Margins> margins(bool is_stable_undelayed) const;
  /// How much more than `delay` a loop bears at its crossover near `frequency`, if it has one, s.
  std::optional<double> delay_to_spare(std::size_t loop, double delay, double frequency) const;
  /// From well below its slowest pole to half the sampling rate, with any sharp peaks.
  std::vector<double> frequencies(std::size_t count) const;
  /// L of one loop with the others closed, without its own delay.
  Complex gain(std::size_t loop, double frequency) const;
  double delay() const { return whole_delay() + rest_of_delay_; }

 private:
  double whole_delay() const { return static_cast<double>(late_) * period_; }
  std::vector<Pole> closed_poles() const;
  const Transfer& transfer() const;
  Complex gain(std::size_t loop, double frequency, Transfer::Value open) const;

  Matrix a_, b_, c_;
  double period_;
  Eigen::Index late_;
  double rest_of_delay_;
  mutable std::optional<std::vector<Pole>> poles_;  // a delay margin never needs them
  mutable std::optional<Transfer> transfer_;        // a root locus never needs it
};

ClosedLoop closed_loop(const Study& study, const OperatingPoint& point, const Configuration& robot,
                       const SampledLoop& sampled, const Feedback& feedback);
/// Of a robot in a scenario.
Timing timing_of(const Study& study, const OperatingPoint& point, const Configuration& robot);
/// The rightmost first, and of a pair the upper.
void sort_poles(std::vector<Pole>& poles);
/// The columns are the feedback loops' mixes of inputs.
Matrix mixing(const Dynamics& dynamics);

Plant linearise_plant(const Study& study, const OperatingPoint& point, const Configuration& robot);
/// By feedback loop.
std::vector<LoopResponse> find_responses(const Dynamics& dynamics, const Plant& plant,
                                         const SampledLoop& loop, const Feedback& feedback);

}  // namespace trundle
