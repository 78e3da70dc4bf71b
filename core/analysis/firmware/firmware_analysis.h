#pragma once

#include "core/analysis/firmware/wiring_check.h"
#include "core/run/engine.h"
#include "core/run/firmware/firmware_log.h"

namespace trundle {

/// The wiring check, and one run with the firmware watched from inside.
struct FirmwareInspection {
  std::shared_ptr<const Study> study;
  Scenario scenario;
  std::vector<WiringFinding> wiring;
  Recording recording;
  FirmwareLog log;
};

/// The serial monitor: each line with its time from the release, and ">" if it was typed in.
std::string monitor_text(const FirmwareLog& log);

}  // namespace trundle
