#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "core/analysis/linear/margins.h"
#include "core/analysis/linear/multisine.h"
#include "core/analysis/linear/settling.h"

namespace trundle {

/// One feedback loop of the user's own code, with the others closed.
struct InjectedLoop {
  std::vector<MeasuredLine> lines{};  ///< none if it feeds nothing back, or could not be measured
  double peak = 0;                    ///< of what was injected, as a share of the drives' limit
  std::string doubt{};                ///< why it has no margins, as a clause; empty if it has
  Margins estimate{};
  Margins assured{};  ///< the least that the measurement leaves possible
};

/// One robot's margins at one operating point, measured in runs.
struct Injection {
  std::string robot;
  std::string point;
  Unsettled unsettled{};
  std::vector<InjectedLoop> loops{};  ///< by feedback loop

  /// Why it cannot be trusted, as a clause; empty if it can.
  std::string doubt(const Dynamics& dynamics) const;
};

/// For a study that runs the user's own code. What it gives after being stopped means nothing.
Injection inject(const Study& study, const OperatingPoint& point, const Configuration& robot,
                 const std::stop_token& stop = {});

}  // namespace trundle
