#pragma once

#include "core/files/mesh.h"
#include "ui/scene/surface.h"

namespace trundle::ui {

/// Never quite black, which would show no shading.
QRgb drawable_colour(QRgb colour);

/// The mesh at that scale, with no normals yet. A face with a texture takes the colour at its
/// middle.
Surface surface_of(const Mesh& mesh, const Vector& scale);

}  // namespace trundle::ui
