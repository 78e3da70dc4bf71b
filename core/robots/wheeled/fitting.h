#pragma once

#include "core/study/model.h"

namespace trundle::wheeled {

/// Gives a model that has its layout and its robot's keys what `fit` and `calibrate` ask for.
void add_fitting(Model& model);

}  // namespace trundle::wheeled
