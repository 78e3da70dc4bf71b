#pragma once

#include <QString>

#include <vector>

#include "core/study/knob.h"

namespace trundle::ui {

/// The robot's parameters that may be varied, then the controller's.
std::vector<Knob> turnable_knobs(const Study& study);
/// For a list that holds both kinds.
QString knob_label(const Model& model, const Knob& knob);

}  // namespace trundle::ui
