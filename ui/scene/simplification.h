#pragma once

#include "ui/scene/surface.h"

namespace trundle::ui {

/// Joins all the vertices in each cube of a grid into one, which keeps to the planes that meet
/// there, and drops the faces that this collapses. No vertex moves further than a cube's diagonal.
/// The result knows whether it is closed, and has no normals yet.
Surface simplified(const Surface& surface, float cube);

}  // namespace trundle::ui
