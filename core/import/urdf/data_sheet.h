#pragma once

#include "core/import/urdf/base.h"

namespace trundle::urdf {

/// What the request says of the motors. Throws InputError if its top speed cannot be read.
DataSheet data_sheet_of(const Request& request, const Base& base, Notes& notes);

/// Warns of a wheel's velocity limit that cannot be its motor's, and takes it out of the tree.
void doubt_velocity_limits(Tree& tree, const Base& base, Notes& notes);

}  // namespace trundle::urdf
