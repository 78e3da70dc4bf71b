#include "core/appearance/appearance.h"

#include "core/files/files.h"

namespace trundle {

std::optional<std::filesystem::path> find_mesh(const std::string& mesh,
                                               const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> places{folder / path_from(mesh)};
  // The longest ending comes first, since two folders may each have a "wheel.stl".
  for (auto slash = mesh.find('/'); slash != std::string::npos; slash = mesh.find('/', slash + 1))
    places.push_back(folder / path_from(mesh.substr(slash + 1)));
  places.push_back(folder / "meshes" / path_from(mesh).filename());
  for (const auto& place : places) {
    if (std::error_code absent; is_regular_file(place, absent)) return place;
  }
  return std::nullopt;
}

}  // namespace trundle
