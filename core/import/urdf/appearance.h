#pragma once

#include <string>

#include "core/import/urdf/base.h"

namespace trundle::urdf {

/// The [appearance] table of the base's study. It is empty if only the wheels have shapes.
std::string appearance_table(const Base& base);

}  // namespace trundle::urdf
