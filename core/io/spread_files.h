#pragma once

#include <string>

#include "core/analysis/spread.h"
#include "core/io/result_folder.h"

namespace trundle {

/// `t_s`, then for each chart NAME_min_UNIT, NAME_p05_UNIT, NAME_p95_UNIT and NAME_max_UNIT, in SI.
std::string envelope_csv(const Model& model, const Spread& spread);

/// Writes envelope.csv and endpoints.csv, and finishes the folder.
void save_spread(ResultFolder& folder, const Model& model, const ConfigurationSet& robots,
                 const Spread& spread);

}  // namespace trundle
