#pragma once

#include <optional>

#include "core/import/urdf/wheels.h"

namespace trundle::urdf {

/// Gives a wheel the largest shape that is round about its axle, of those that collide or else of
/// those that are drawn. The axle runs through `wheel.centre`.
void find_tyre(const Tree& tree, Wheel& wheel);

/// A link as a wheel by its own shapes alone, whatever its joint says: a cylinder on a level axis,
/// a ball that is named a wheel, or a mesh that is round about one of its own.
std::optional<Wheel> wheel_by_shape(const Tree& tree, std::size_t link);

/// The middle of the lowest part of a shape that is known.
Vector lowest_point(const Shape& shape, const Pose& link_pose);

}  // namespace trundle::urdf
