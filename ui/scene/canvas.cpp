#include "ui/scene/canvas.h"

#include <QPaintEngine>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace trundle::ui {
namespace {

constexpr double most_pixels = 16e6;
constexpr double recess_reach = 5;  // of the camera's pixels
/// The most light that a piece gets, over that on a level face.
constexpr float brightest = 1.15F;

QRgb in_full_light(QRgb colour) {
  const auto raised = [](int part) {
    return std::min(255, static_cast<int>(static_cast<float>(part) * brightest));
  };
  return qRgb(raised(qRed(colour)), raised(qGreen(colour)), raised(qBlue(colour)));
}

}  // namespace

Vector sun_direction() { return Vector(0.3F, -0.35F, 0.9F).normalized(); }

double density_of(const QPainter& painter) {
  const double scale = std::abs(painter.deviceTransform().m11());
  return painter.paintEngine()->type() == QPaintEngine::Raster ? scale : 3 * scale;
}

Canvas::Canvas(const Camera& camera, double density)
    : camera_(camera),
      density_(std::min(density, std::sqrt(most_pixels / camera.viewport().width() /
                                           camera.viewport().height()))),
      focal_length_(static_cast<float>(camera.focal_length() * density_)),
      middle_x_(static_cast<float>(camera.viewport().width() * density_ / 2)),
      middle_y_(static_cast<float>(camera.viewport().height() * density_ / 2)) {}

inline Facet::Corner Canvas::on_screen(const Seen& point) const {
  const float nearness = 1 / point.place.z();
  return {middle_x_ + point.place.x() * nearness * focal_length_,
          middle_y_ + point.place.y() * nearness * focal_length_, nearness, point.light};
}

void Canvas::add(const Facet& facet) {
  const auto& [a, b, c] = facet.corners;
  const bool is_in_view = std::isfinite(a.x + a.y + b.x + b.y + c.x + c.y) &&
                          std::max({a.x, b.x, c.x}) > 0 && std::max({a.y, b.y, c.y}) > 0 &&
                          std::min({a.x, b.x, c.x}) < 2 * middle_x_ &&
                          std::min({a.y, b.y, c.y}) < 2 * middle_y_;
  if (is_in_view) facets_.push_back(facet);
}

void Canvas::add_clipped(const std::array<Seen, 3>& triangle, QRgb colour) {
  std::array<Facet::Corner, 4> kept;
  std::size_t count = 0;
  const auto clearance = [&](const Seen& each) { return each.place.z() - camera_.least_depth(); };
  const Seen* before = &triangle.back();
  for (const Seen& here : triangle) {
    if ((clearance(*before) < 0) != (clearance(here) < 0)) {
      // Always from the end that is seen, so that a neighbour cuts this edge at the same place.
      const Seen& in = clearance(here) < 0 ? *before : here;
      const Seen& out = clearance(here) < 0 ? here : *before;
      const float share = clearance(in) / (clearance(in) - clearance(out));
      kept.at(count++) = on_screen(
          {in.place + (out.place - in.place) * share, std::lerp(in.light, out.light, share)});
    }
    if (clearance(here) >= 0) kept.at(count++) = on_screen(here);
    before = &here;
  }
  for (std::size_t i = 2; i < count; ++i) add({{kept[0], kept.at(i - 1), kept.at(i)}, colour});
}

void Canvas::add(const Piece& piece) {
  has_pieces_ = true;
  const Surface& surface = *piece.surface;
  Piece seen = piece;
  seen.origin = camera_.seen(piece.origin - camera_.eye());
  for (Vector& axis : seen.axes) axis = camera_.seen(axis);
  std::vector<Vector> places;
  places.reserve(surface.vertices.size());
  for (const Vector& vertex : surface.vertices) places.push_back(seen.place(vertex));

  // The sun, and a lamp at the eye, in the surface's own frame.
  const Vector lamps = 0.44F * sun_direction() - 0.18F * camera_.forward();
  const Vector light =
      Vector(dot(lamps, direction_of(piece.axes[0])), dot(lamps, direction_of(piece.axes[1])),
             dot(lamps, direction_of(piece.axes[2]))) /
      brightest;
  constexpr float ambient = 0.56F / brightest;
  for (const Surface::Face& face : surface.faces) {
    const Vector& a = places[face.corners[0]];
    const Vector& b = places[face.corners[1]];
    const Vector& c = places[face.corners[2]];
    const bool is_back = dot(a, Vector::crossProduct(b - a, c - a)) >= 0;
    if (is_back && surface.is_closed) continue;
    const Vector on_this_side = is_back ? -light : light;
    const std::array<Seen, 3> triangle{{{a, ambient + dot(face.normals[0], on_this_side)},
                                        {b, ambient + dot(face.normals[1], on_this_side)},
                                        {c, ambient + dot(face.normals[2], on_this_side)}}};
    add_clipped(triangle, in_full_light(face.colour != 0 ? face.colour : piece.colour));
  }
}

void Canvas::add(std::span<const Vector> corners, const Vector& normal, const QColor& colour) {
  if (dot(normal, camera_.eye() - corners.front()) <= 0) return;
  const QRgb shade = colour.alpha() == 0 ? 0 : colour.rgb();
  const float light = 0.74F + 0.29F * dot(normal, sun_direction());
  const auto seen = [&](std::size_t i) {
    return Seen{camera_.seen(corners[i] - camera_.eye()), light};
  };
  for (std::size_t i = 2; i < corners.size(); ++i)
    add_clipped({seen(0), seen(i - 1), seen(i)}, shade);
}

void Canvas::keep_as_mask() {
  for (Facet& facet : facets_) facet.colour = 0;
}

QRectF Canvas::bounds() const {
  float left = 2 * middle_x_;
  float top = 2 * middle_y_;
  float right = 0;
  float bottom = 0;
  for (const Facet& facet : facets_) {
    if (facet.colour == 0) continue;
    for (const Facet::Corner& corner : facet.corners) {
      left = std::min(left, corner.x);
      right = std::max(right, corner.x);
      top = std::min(top, corner.y);
      bottom = std::max(bottom, corner.y);
    }
  }
  if (left >= right) return {};
  return QRectF(QPointF(left, top) / density_, QPointF(right, bottom) / density_) &
         QRectF({}, camera_.viewport());
}

QRect Canvas::area() const {
  const QRectF tight = bounds();
  if (tight.isEmpty()) return {};
  const int margin = qRound(recess_reach * density_) + 2;
  return QRectF(tight.topLeft() * density_, tight.size() * density_)
      .toAlignedRect()
      .adjusted(-margin, -margin, margin, margin);
}

Canvas::Layer Canvas::layer() const {
  const QRect pixels = area();
  Raster raster = rasterise(facets_, pixels);
  if (const int reach = qRound(recess_reach * density_); has_pieces_ && reach > 2)
    shade_recesses(raster, reach, focal_length_);
  return {raster.image,
          QRectF(QPointF(pixels.topLeft()) / density_, QSizeF(pixels.size()) / density_)};
}

void Canvas::paint(QPainter& painter) const {
  const auto [image, place] = layer();
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing, false);
  painter.drawImage(place, image);
  painter.restore();
}

}  // namespace trundle::ui
