#include "ui/scene/mesh_surface.h"

#include <QFileInfo>
#include <QImageReader>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/files/files.h"

namespace trundle::ui {
namespace {

/// Null unless it is a PNG or a JPEG. It is made small, so that a pixel stands for a face.
QImage read_texture(const std::filesystem::path& file) {
  constexpr int side = 256;
  const QString name = QString::fromStdString(path_text(file));
  if (!QFileInfo(name).isFile()) return {};
  QImageReader reader(name);
  if (reader.format() != "png" && reader.format() != "jpeg") return {};
  reader.setScaledSize({side, side});
  return reader.read();
}

QRgb colour_in(const QImage& texture, const Mesh& mesh, const Surface::Face& face) {
  const auto along = [&](std::size_t axis, int pixels) {
    double sum = 0;
    for (const std::uint32_t corner : face.corners) sum += mesh.texture_places[corner].at(axis) / 3;
    const double share = std::isfinite(sum) ? sum - std::floor(sum) : 0;  // a texture repeats
    return std::min(static_cast<int>(share * pixels), pixels - 1);
  };
  return texture.pixel(along(0, texture.width()),
                       texture.height() - 1 - along(1, texture.height()));
}

}  // namespace

QRgb drawable_colour(QRgb colour) {
  const auto lifted = [](int part) {
    return part + 52 * (255 - part) * (255 - part) / (255 * 255);
  };
  return qRgb(lifted(qRed(colour)), lifted(qGreen(colour)), lifted(qBlue(colour)));
}

Surface surface_of(const Mesh& mesh, const Vector& scale) {
  constexpr std::size_t most_textures = 64;
  Surface surface;
  surface.vertices.reserve(mesh.vertices.size());
  for (const auto& [x, y, z] : mesh.vertices) surface.vertices.push_back(Vector(x, y, z) * scale);
  const bool is_mirrored = scale.x() * scale.y() * scale.z() < 0;
  std::map<std::filesystem::path, QImage> textures;
  surface.faces.reserve(mesh.triangles.size());
  for (const Mesh::Part& part : mesh.parts) {
    if (!textures.contains(part.texture) && textures.size() < most_textures)
      textures[part.texture] = read_texture(part.texture);
    const QImage texture = textures.contains(part.texture) ? textures[part.texture] : QImage();
    QRgb colour = 0;
    if (const auto& own = part.colour)
      colour = drawable_colour(QColor::fromRgbF((*own)[0], (*own)[1], (*own)[2]).rgb());
    for (std::size_t i = 0; i < part.triangles; ++i) {
      Surface::Face face{mesh.triangles[surface.faces.size()], colour};
      if (is_mirrored) std::swap(face.corners[1], face.corners[2]);
      if (!texture.isNull()) face.colour = drawable_colour(colour_in(texture, mesh, face));
      surface.faces.push_back(face);
    }
  }
  return surface;
}

}  // namespace trundle::ui
