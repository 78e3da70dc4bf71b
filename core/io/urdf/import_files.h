#pragma once

#include "core/io/result_folder.h"
#include "core/io/urdf/import.h"

namespace trundle::urdf {

/// Writes study.toml and summary.json. The import must have a study.
void save_import(ResultFolder& folder, const Import& result);

}  // namespace trundle::urdf
