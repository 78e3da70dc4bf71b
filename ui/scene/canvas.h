#pragma once

#include "ui/scene/rasteriser.h"
#include "ui/scene/surface.h"

class QPainter;

namespace trundle::ui {

/// Towards the sun.
Vector sun_direction();
/// Pixels of a painter's device to each of its units, or as many as look sharp in print.
double density_of(const QPainter& painter);

/// Gathers what a camera sees, and paints the nearest of it at each place. It needs no GPU.
class Canvas {
 public:
  struct Layer {
    QImage image;  ///< with a clear margin; null if nothing is seen
    QRectF place;  ///< in the camera's pixels
  };

  /// `density` is its pixels to each of the camera's.
  Canvas(const Camera& camera, double density);

  const Camera& camera() const { return camera_; }

  void add(const Piece& piece);
  /// A flat, convex face, if it looks towards the eye. A transparent one is a mask.
  void add(std::span<const Vector> corners, const Vector& normal, const QColor& colour);
  /// What it holds will be painted no more, and will hide what is added behind it.
  void keep_as_mask();

  /// Round what is to be painted, in the camera's pixels.
  QRectF bounds() const;
  Layer layer() const;
  void paint(QPainter& painter) const;

 private:
  /// In the camera's frame.
  struct Seen {
    Vector place;
    float light = 1;
  };

  Facet::Corner on_screen(const Seen& point) const;
  void add_clipped(const std::array<Seen, 3>& triangle, QRgb colour);
  void add(const Facet& facet);
  QRect area() const;

  Camera camera_;
  double density_;
  float focal_length_;
  float middle_x_, middle_y_;
  std::vector<Facet> facets_;
  bool has_pieces_ = false;
};

}  // namespace trundle::ui
