#pragma once

#include <vector>

#include "core/charts/overlay.h"
#include "ui/document/shown_spread.h"

namespace trundle::ui {

/// The model's charts that a recording has signals for, or else its first, with the recording drawn
/// over the predicted envelope. Either may be null. If the recording and the envelope's scenario
/// both have commands, their first ones coincide.
std::vector<Plot> recording_plots(const Model& model, const Overlay* recording,
                                  const ShownSpread* predicted);

}  // namespace trundle::ui
