#pragma once

#include <functional>
#include <stop_token>
#include <vector>

#include "core/run/verdict.h"
#include "core/study/dynamics.h"

namespace trundle {

/// What to add to the efforts of the user's own code.
struct Stimulus {
  std::vector<double> mix;  ///< how much of it each driven joint gets
  /// Its course as a share of the drives' limit, for samples that far apart. The run ends with it.
  std::function<std::vector<double>(double step)> course;
};

/// One run under a stimulus. Efforts are shares of the drives' limit at the start.
struct StimulatedRun {
  double step = 0;            ///< s between samples
  double control_period = 0;  ///< s
  std::vector<double> added;
  std::vector<std::vector<double>> efforts;  ///< by feedback loop, with what was added
  std::vector<bool> clipped;
  std::size_t updates = 0;  ///< how often the code changed its efforts, if it keeps its own time
  std::vector<std::vector<double>> speeds;  ///< by the plant's speeds, at the rate of a trace
  Outcome outcome;

  double duration() const { return step * static_cast<double>(added.size()); }
  /// The share of the samples from `first` on in which a drive clipped its effort.
  double clipped_share(std::size_t first) const;
};

/// On the lumped equations, with the drives' lag. It ends early if it is stopped.
StimulatedRun stimulate(Study study, const Scenario& scenario, const Configuration& robot,
                        const Stimulus& stimulus, const std::stop_token& stop);

}  // namespace trundle
