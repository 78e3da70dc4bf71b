#include "core/import/urdf/tyres.h"

#include <algorithm>
#include <array>
#include <utility>

namespace trundle::urdf {
namespace {

struct Tyre {
  Vector centre;
  double radius, width;
};

/// Meshes hold single precision, whose last digits are noise.
double to_micrometres(double length) { return std::round(length * 1e6) / 1e6; }

/// The tread is what lies near the rim, so a hub or a shaft that stands out does not move the
/// track.
std::optional<Tyre> tyre_of_mesh(const Shape& shape, const Pose& link_pose, const Wheel& wheel) {
  Pose frame(Eigen::Translation3d(wheel.centre));
  const Vector across = wheel.axle.unitOrthogonal();
  frame.linear() << across, wheel.axle.cross(across), wheel.axle;
  const Eigen::Affine3d to_wheel = frame.inverse() * shape.placed(link_pose);
  double radius = 0;
  for (const Vector& point : *shape.points)
    radius = std::max(radius, (to_wheel * point).head<2>().norm());

  constexpr std::size_t sixths = 6;
  std::array<bool, sixths> is_reached{};
  Eigen::AlignedBox3d tread;
  for (const Vector& point : *shape.points) {
    const Vector at = to_wheel * point;
    if (at.head<2>().norm() < 0.9 * radius) continue;
    tread.extend(at);
    is_reached.at(static_cast<std::size_t>(6 + std::atan2(at.y(), at.x()) / (60 * degree)) %
                  sixths) = true;
  }
  if (radius < 0.002 || std::ranges::count(is_reached, false) > 0) return std::nullopt;
  return Tyre{frame * Vector(0, 0, to_micrometres(tread.center().z())), to_micrometres(radius),
              tread.sizes().z()};
}

std::optional<Tyre> tyre_of(const Shape& shape, const Pose& link_pose, const Wheel& wheel) {
  if (shape.points) return tyre_of_mesh(shape, link_pose, wheel);
  const Pose pose = link_pose * shape.origin;
  const bool is_round =
      shape.kind == Shape::Kind::sphere || (shape.kind == Shape::Kind::cylinder &&
                                            std::abs(pose.linear().col(2).dot(wheel.axle)) > 0.98);
  const double radius = shape.size.x() / 2;
  if (!is_round || (pose.translation() - wheel.centre).cross(wheel.axle).norm() > radius / 5)
    return std::nullopt;
  return Tyre{pose.translation(), radius, shape.size.z()};
}

void take_tyre(Wheel& wheel, const Tyre& tyre) {
  wheel.centre = tyre.centre;
  wheel.radius = tyre.radius;
  wheel.width = tyre.width;
}

/// A mesh must be clearly larger to win over a cylinder, whose radius its author chose.
std::pair<bool, double> rank_of(const Shape& shape, const Tyre& tyre) {
  return {shape.collides, shape.points ? 0.85 * tyre.radius : tyre.radius};
}

}  // namespace

void find_tyre(const Tree& tree, Wheel& wheel) {
  const Wheel hub = wheel;
  std::pair best{false, 0.0};
  // With a part missing, the largest mesh may be only the hub.
  const bool lacks_a_part = std::ranges::any_of(tree, [&](const Link& link) {
    return link.carrier == wheel.link && link.lacks_its_meshes();
  });
  for (const Link& link : tree) {
    if (link.carrier != wheel.link) continue;
    for (const Shape& shape : link.shapes) {
      if (shape.points && lacks_a_part) continue;
      const auto tyre = tyre_of(shape, link.pose, hub);
      if (!tyre || rank_of(shape, *tyre) <= best) continue;
      best = rank_of(shape, *tyre);
      take_tyre(wheel, *tyre);
    }
  }
}

std::optional<Wheel> wheel_by_shape(const Tree& tree, std::size_t link) {
  std::optional<Wheel> found;
  std::pair best{false, 0.0};
  for (const Shape& shape : tree[link].shapes) {
    const bool is_ball = shape.kind == Shape::Kind::sphere && tree[link].mentions("wheel");
    if (shape.kind != Shape::Kind::cylinder && !shape.points && !is_ball) continue;
    const Pose pose = tree[link].pose * shape.origin;
    Wheel wheel{link, pose.translation(), pose.linear().col(2)};
    if (is_ball) wheel.axle = Vector::UnitY();
    if (shape.points) {
      Eigen::AlignedBox3d box;
      for (const Vector& point : *shape.points) box.extend(point.cwiseProduct(shape.scale));
      Eigen::Index thinnest = 0;
      box.sizes().minCoeff(&thinnest);
      wheel = {link, pose * box.center(), pose.linear().col(thinnest)};
    }
    if (wheel.axle.y() < 0) wheel.axle = -wheel.axle;
    const auto tyre = tyre_of(shape, tree[link].pose, wheel);
    if (!tyre || std::abs(wheel.axle.z()) > 0.35 || rank_of(shape, *tyre) <= best) continue;
    best = rank_of(shape, *tyre);
    take_tyre(wheel, *tyre);
    found = wheel;
  }
  return found;
}

Vector lowest_point(const Shape& shape, const Pose& link_pose) {
  if (shape.points) {
    const Eigen::Affine3d placed = shape.placed(link_pose);
    double bottom = (placed * shape.points->front()).z();
    for (const Vector& point : *shape.points) bottom = std::min(bottom, (placed * point).z());
    Eigen::AlignedBox3d sole;
    for (const Vector& point : *shape.points) {
      if (const Vector at = placed * point; at.z() < bottom + 0.0005) sole.extend(at);
    }
    return {sole.center().x(), sole.center().y(), bottom};
  }
  const Pose pose = link_pose * shape.origin;
  const Vector up = pose.linear().row(2).transpose().cwiseAbs();
  double reach = up.dot(shape.size);
  if (shape.kind == Shape::Kind::sphere) reach = shape.size.x();
  if (shape.kind == Shape::Kind::cylinder)
    reach = up.head<2>().norm() * shape.size.x() + up.z() * shape.size.z();
  return pose.translation() - reach / 2 * Vector::UnitZ();
}

}  // namespace trundle::urdf
