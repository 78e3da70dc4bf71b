#pragma once

#include <optional>

#include "core/analysis/linear/margins.h"
#include "core/study/study.h"

namespace trundle {

/// What engineers usually ask of a gain margin.
inline constexpr double usual_gain_margin_db = 6;

/// The least margins of the nominal robot's loops, rolling and at rest. Nothing if it is unstable.
std::optional<Margins> nominal_margins(const Study& study);
/// dB, up or down, whichever is less. Infinite if there is no limit.
double gain_margin_db(const Margins& margins);

}  // namespace trundle
