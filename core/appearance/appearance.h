#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace trundle {

inline constexpr std::size_t most_drawn_shapes = 500;

/// One shape of a robot as it is drawn. Places are in metres from the floor under the point whose
/// pose is traced, with x forward and z up.
struct DrawnShape {
  using Triple = std::array<double, 3>;
  enum class Kind { box, cylinder, sphere, mesh };  // a cylinder's axis is its own z

  Kind kind = Kind::box;
  std::string mesh{};    ///< its file, as the study names it
  Triple size{1, 1, 1};  ///< of the box round it, or a mesh's scale
  Triple at{};
  Triple rpy{};                           ///< roll, pitch and yaw about fixed axes, as in a URDF
  std::optional<std::uint32_t> colour{};  ///< 0xRRGGBB; a mesh's own colours come first
  /// The centre of the wheel that it moves with, as the model's nearest wheel does.
  std::optional<Triple> hub{};
  bool rolls = true;  ///< or else it only steers with that wheel

  bool operator==(const DrawnShape&) const = default;
};

/// A study's [appearance] table. No run reads it.
struct Appearance {
  std::vector<DrawnShape> shapes;
};

/// Where a study in `folder` finds a mesh: as it is named, or else in a copy of any of its folders
/// beside the study, or in `meshes` there. Nothing if it is in none of them.
std::optional<std::filesystem::path> find_mesh(const std::string& mesh,
                                               const std::filesystem::path& folder);

}  // namespace trundle
