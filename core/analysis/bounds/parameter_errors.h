#pragma once

#include "core/analysis/bounds/bounds.h"
#include "core/math/matrices.h"

namespace trundle {

/// What the ranges, and a scenario's own values and events, say about θ̃ = θ − θ on paper.
/// The box and the polytope hold every such robot, by interval arithmetic.
struct ParameterErrors {
  ParameterErrors(const Study& study, const BoundsRequest& request);

  Vector nominal;
  Vector low, high;  ///< of θ̃
  Vector delta;      ///< the greater side of each
  /// faces·(θ̃/δ) ≤ offsets: the box, cut by how each pair can vary together.
  Matrix faces;
  Vector offsets;
  Matrix samples;  ///< θ̃ of the sampled robots, in columns
  double weakest_drive = 0;
};

}  // namespace trundle
