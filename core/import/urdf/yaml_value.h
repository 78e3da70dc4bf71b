#pragma once

#include <filesystem>

#include "core/import/urdf/value.h"

namespace trundle::urdf {

inline constexpr std::size_t largest_yaml = std::size_t{1} << 20U;

/// A YAML file as xacro's load_yaml gives it, with tags such as !degrees worked out.
/// Throws InputError, naming the file and the line.
Value read_yaml(const std::filesystem::path& file);

}  // namespace trundle::urdf
