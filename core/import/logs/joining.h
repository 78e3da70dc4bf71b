#pragma once

#include <vector>

#include "core/import/logs/log.h"

namespace trundle {

/// Fills the gaps in each command and effort with its last value.
void hold_inputs(Log& log);

/// Makes one log of those that are parts of one recording: they cover the same time, and each has
/// what the other lacks. Throws InputError if commands alone meet no motion in time.
std::vector<Log> joined_on_time(std::vector<Log> logs);

}  // namespace trundle
