#pragma once

#include <array>

#include "core/study/model.h"
#include "ui/plots/plot.h"

namespace trundle::ui {

/// The axes that a run's path is drawn on: the floor's, or else a phase portrait's.
std::array<PlotAxis, 2> plane_axes(const Model& model);

}  // namespace trundle::ui
