#pragma once

#include "core/analysis/linear/linear.h"
#include "core/math/matrices.h"

namespace trundle {

Plant linearise_plant(const Study& study, const OperatingPoint& point, const Configuration& robot);

Matrix matrix_from(const Rows& rows);

}  // namespace trundle
