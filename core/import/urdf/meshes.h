#pragma once

#include <filesystem>
#include <vector>

#include "core/import/urdf/tree.h"

namespace trundle::urdf {

/// Gives each mesh of a tree that has been placed its points. One that is missing or cannot be read
/// has none, and is noted.
void read_meshes(Tree& tree, const std::filesystem::path& description,
                 const std::vector<std::filesystem::path>& package_paths, Notes& notes);

}  // namespace trundle::urdf
