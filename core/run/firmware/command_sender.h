#pragma once

#include "core/control/commanded_motion.h"
#include "core/run/firmware/running_firmware.h"
#include "core/study/firmware/command_text.h"

namespace trundle {

/// Tells a firmware of the command, in the ways that its study gives.
class CommandSender {
 public:
  CommandSender(const Study& study, const Image& image);

  bool has_a_way() const { return !followers_.empty() || has_text_; }
  /// Sets the variables that follow the command, and gives what is to be typed now. `asked` is the
  /// command before any ramp.
  std::string send(RunningFirmware& firmware, double time, const Twist& ramped, const Twist& asked);

 private:
  CommandText text_;
  bool has_text_;
  std::vector<std::pair<Variable, CommandFormula>> followers_;
  double wheel_radius_, track_;  // on paper
  std::string sent_;
  double sent_at_ = -1;
};

}  // namespace trundle
