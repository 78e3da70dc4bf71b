#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/study/study.h"

namespace trundle {

struct WiringFinding {
  std::string part;              ///< "left motor"
  std::optional<bool> is_right;  ///< nothing if the firmware's answer does not tell
  std::string text;              ///< a sentence or two
};

/// Holds the nominal robot, tilts it or gives it a command, turns each wheel, and reads from the
/// motors' pins whether the firmware and the study agree on the wiring.
std::vector<WiringFinding> check_wiring(const Study& study);

}  // namespace trundle
