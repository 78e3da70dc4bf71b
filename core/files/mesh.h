#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace trundle {

inline constexpr std::size_t most_mesh_bytes = std::size_t{100} << 20U;
inline constexpr std::size_t most_mesh_triangles = 2'000'000;

/// A surface in its file's own frame, as RViz takes it: the transforms of its nodes and a DAE's
/// unit are applied, and a DAE's up axis is not.
struct Mesh {
  /// A run of triangles of one material.
  struct Part {
    std::size_t triangles = 0;                     ///< how many, after those of the parts before
    std::optional<std::array<float, 3>> colour{};  ///< red, green and blue, from 0 to 1
    std::filesystem::path texture{};               ///< a picture, which may be missing
  };

  std::vector<std::array<float, 3>> vertices;           ///< finite; one place may come many times
  std::vector<std::array<std::uint32_t, 3>> triangles;  ///< at least one
  std::vector<Part> parts;
  /// Each vertex's place in its part's picture, from the bottom left; empty if no part has one.
  std::vector<std::array<float, 2>> texture_places;
};

/// Whether its name ends in .stl, .dae or .obj, in either letter case.
bool is_mesh_file(const std::filesystem::path& file);

/// Throws InputError, naming the file, if it is missing, of another kind, too large or damaged.
Mesh read_mesh(const std::filesystem::path& file);

}  // namespace trundle
