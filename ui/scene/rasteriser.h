#pragma once

#include <QImage>

#include <array>
#include <span>
#include <vector>

namespace trundle::ui {

/// A triangle on the screen.
struct Facet {
  struct Corner {
    float x = 0, y = 0;  ///< pixels
    float nearness = 0;  ///< 1 / depth, which is linear across the screen
    float light = 1;     ///< the share of its colour that shows
  };

  std::array<Corner, 3> corners;
  /// Opaque; or 0 for a mask, which is not seen but hides what is behind it.
  QRgb colour = 0;
};

struct Raster {
  QImage image;                 ///< premultiplied, and clear where nothing is
  std::vector<float> nearness;  ///< of each pixel, by rows; 0 where nothing is
};

/// The nearest facet at each of four samples in every pixel of `area`.
Raster rasterise(std::span<const Facet> facets, const QRect& area);

/// Darkens corners, and what lies just behind an edge, so that parts of one colour stand apart.
/// `reach` and the `focal_length` are in pixels.
void shade_recesses(Raster& raster, int reach, float focal_length);

}  // namespace trundle::ui
