#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/import/urdf/notes.h"
#include "core/import/urdf/omissions.h"
#include "core/import/urdf/xml.h"

namespace trundle::urdf {

struct Expansion {
  Element root;
  std::vector<std::filesystem::path> files;      ///< the one given, then all that it includes
  std::map<std::string, std::string> arguments;  ///< those that it declares, as they were used
  Omissions omissions{};
};

/// Reads a URDF or xacro file as plain URDF, but for any include that is not found.
/// Throws InputError, naming the file and the line.
Expansion expand_xacro(const std::filesystem::path& file,
                       const std::vector<std::filesystem::path>& package_paths,
                       const std::map<std::string, std::string>& arguments, Notes& notes);

}  // namespace trundle::urdf
