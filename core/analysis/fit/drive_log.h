#pragma once

#include <span>
#include <vector>

#include "core/analysis/fit/fit.h"

namespace trundle {

/// The logs as only `time`, `voltage` and `speed`, with no empty cell. A duty becomes a voltage,
/// two sides become their mean, and a motor's speed is in rad/s. Sets `fit.drive.volts`, and may
/// add to its notes. Throws InputError.
std::vector<Log> drive_logs(std::span<const Log> logs, Fit& fit);

}  // namespace trundle
