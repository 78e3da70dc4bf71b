#pragma once

#include <map>
#include <string>

#include "core/import/urdf/wheels.h"

namespace trundle::urdf {

/// Places the tree so that it stands on its wheels and drives along x. Axes that the request leaves
/// open are worked out from the robot's shape.
Footing stand(Tree& tree, const Request& request, const std::map<std::string, double>& positions,
              Notes& notes);

}  // namespace trundle::urdf
