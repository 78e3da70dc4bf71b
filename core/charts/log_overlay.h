#pragma once

#include "core/charts/overlay.h"
#include "core/import/logs/log_table.h"

namespace trundle {

/// As `read_overlay` makes one, from a log that need not be in a file yet. Throws InputError.
Overlay overlay_from(const Model& model, const LogLayout& layout, std::string name);

}  // namespace trundle
