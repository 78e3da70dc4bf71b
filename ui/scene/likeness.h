#pragma once

#include <map>
#include <stop_token>

#include "core/appearance/appearance.h"
#include "ui/scene/surface.h"

namespace trundle::ui {

/// Meshes are simplified until a robot has about this many triangles, which keeps playback smooth.
inline constexpr std::size_t most_drawn_faces = 50'000;

/// A study's own shapes, with their meshes read and simplified.
class Likeness {
 public:
  /// It may take seconds. Throws InputError if a mesh is missing or cannot be read, or if `stop`
  /// ends it. `folder` is the study's.
  Likeness(const Appearance& appearance, const std::filesystem::path& folder,
           const std::stop_token& stop = {});
  Likeness(const Likeness&) = delete;
  Likeness& operator=(const Likeness&) = delete;

  /// The robot as it stands at one row of a trace, with any payload. They last as long as this.
  std::vector<Piece> pieces(const Model& model, const Values& robot,
                            std::span<const double> row) const;

 private:
  struct Part {
    Piece piece;
    std::optional<Vector> hub;
    bool rolls = true;
  };
  struct LoadedMesh {
    Surface surface;
    Surface outline{};
    std::size_t uses = 0;
  };

  void add(const DrawnShape& shape, const std::filesystem::path& folder);
  void mark_plain_wheel(const DrawnShape& shape, const Appearance& appearance);
  void simplify(const std::stop_token& stop);

  std::map<std::pair<std::string, DrawnShape::Triple>, LoadedMesh> meshes_;  ///< by file and scale
  std::vector<Part> parts_;
};

/// Those of the likeness, or with null the model's plain shapes.
std::vector<Piece> robot_pieces(const Model& model, const Values& robot,
                                std::span<const double> row, const Likeness* likeness);

}  // namespace trundle::ui
