#pragma once

#include <string>

#include "core/analysis/limits/boundaries.h"
#include "core/analysis/limits/limits.h"
#include "core/io/result_folder.h"

namespace trundle {

/// `limit,value,unit,bound_by,robot,robot_description,proved`
std::string limits_csv(const Limits& limits);

/// Writes limits.csv, single-limits.csv, boundaries.csv, and the proof's runs.csv and
/// configurations.csv, and finishes the folder.
void save_limits(ResultFolder& folder, const Limits& limits);

}  // namespace trundle
