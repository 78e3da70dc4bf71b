#include "ui/scene/shadow_painter.h"

#include <QPainter>

#include <algorithm>

#include "ui/scene/canvas.h"

namespace trundle::ui {
namespace {

/// Spreads each pixel's cover over its neighbours, in the colour of shade.
QImage softened(const QImage& sharp) {
  constexpr int darkest = 64;  // opacity
  QImage soft(sharp.size(), QImage::Format_ARGB32_Premultiplied);
  soft.fill(0);
  const auto row_of = [&](int y) { return reinterpret_cast<const QRgb*>(sharp.constScanLine(y)); };
  for (int y = 1; y + 1 < sharp.height(); ++y) {
    const std::array rows{row_of(y - 1), row_of(y), row_of(y + 1)};
    const auto column = [&](int x) {
      return qAlpha(rows[0][x]) + 2 * qAlpha(rows[1][x]) + qAlpha(rows[2][x]);
    };
    auto* const pixels = reinterpret_cast<QRgb*>(soft.scanLine(y));
    for (int x = 1; x + 1 < sharp.width(); ++x) {
      const int cover = (column(x - 1) + 2 * column(x) + column(x + 1)) / 16;
      pixels[x] = qPremultiply(qRgba(20, 30, 48, cover * darkest / 255));
    }
  }
  return soft;
}

}  // namespace

void paint_shadow(QPainter& painter, const Camera& camera, std::span<const Piece> pieces,
                  const Vector& ground, const Vector& normal) {
  const Vector fall = sun_direction() / std::max(0.2F, dot(sun_direction(), normal));
  Canvas canvas(camera, 0.4);
  for (Piece flat : pieces) {
    flat.surface = flat.outline;
    flat.origin -= fall * dot(flat.origin - ground, normal);
    for (Vector& axis : flat.axes) axis -= fall * dot(axis, normal);
    canvas.add(flat);
  }
  const auto [image, place] = canvas.layer();
  if (image.isNull()) return;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing, false);
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawImage(place, softened(image));
  painter.restore();
}

}  // namespace trundle::ui
