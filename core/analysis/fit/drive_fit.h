#pragma once

#include "core/analysis/fit/fit.h"

namespace trundle {

/// Finds Ks, Kv and Ka of V = Ks·sign(v) + Kv·v + Ka·a. Throws InputError.
void fit_drive(std::span<const Log> logs, Fit& fit);

}  // namespace trundle
