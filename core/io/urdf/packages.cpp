#include "core/io/urdf/packages.h"

#include "core/io/files.h"
#include "core/io/urdf/xml.h"
#include "core/study/input_error.h"

namespace trundle::urdf {
namespace {

/// In a source tree, a package's folder need not have its name.
bool holds_package(const std::filesystem::path& folder, const std::string& name) {
  std::error_code absent;
  if (!is_regular_file(folder / "package.xml", absent)) return false;
  try {
    return read_text(folder / "package.xml", largest_file).find("<name>" + name + "</name>") !=
           std::string::npos;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::optional<std::filesystem::path> find_package(
    const std::string& name, const std::filesystem::path& file,
    const std::vector<std::filesystem::path>& package_paths) {
  std::vector<std::filesystem::path> places = package_paths;
  for (auto above = absolute(file).lexically_normal(); above.has_relative_path();) {
    above = above.parent_path();
    places.push_back(above);
  }
  const auto wanted = path_from(name);
  for (const auto& place : places) {
    if (holds_package(place, name)) return absolute(place);
    std::error_code absent;
    for (const auto& inside : {place / "share" / wanted, place / wanted / "share" / wanted,
                               place / wanted, place / "src" / wanted}) {
      if (is_directory(inside, absent)) return absolute(inside);
    }
    if ((place / "").parent_path().filename() == wanted) return absolute(place);
  }
  return std::nullopt;
}

}  // namespace trundle::urdf
