#include <fmt/format.h>

#include <algorithm>

#include "core/import/urdf/base.h"

namespace trundle::urdf {
namespace {

using Polygon = std::vector<std::array<double, 2>>;

/// Andrew's monotone chain.
Polygon convex_hull(Polygon points) {
  std::ranges::sort(points);
  Polygon hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const auto& point : points) {
      while (hull.size() >= start + 2) {
        const auto& a = hull[hull.size() - 2];
        const auto& b = hull.back();
        if ((b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0])) break;
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

Outline outline_of(Outline::Part part, Shape::Kind kind, const Vector& size, const Pose& pose) {
  Outline outline{part};
  const auto add = [&](const Vector& unit_point) {
    const Vector point = pose * (unit_point.cwiseProduct(size) / 2);
    outline.from_above.push_back({point.x(), point.y()});
    outline.from_side.push_back({point.x(), point.z()});
  };
  for (int step = 0; step < 36; ++step) {
    const double c = std::cos(step * 10 * degree);
    const double s = std::sin(step * 10 * degree);
    for (const double end : {-1, 1}) {
      if (kind == Shape::Kind::box) add({std::copysign(1, c), std::copysign(1, s), end});
      if (kind == Shape::Kind::cylinder) add({c, s, end});
      if (kind == Shape::Kind::sphere)
        add(pose.linear().transpose() * (end > 0 ? Vector(c, s, 0) : Vector(c, 0, s)));
    }
  }
  return {part, convex_hull(outline.from_above), convex_hull(outline.from_side)};
}

constexpr std::size_t most_corners = 16;

/// The points that reach furthest in each of so many directions, evenly spaced.
class Extremes {
 public:
  explicit Extremes(std::size_t count) : reaches_(count, -1e300), points_(count) {
    for (std::size_t i = 0; i < count; ++i) {
      const double angle = 360 * degree * static_cast<double>(i) / static_cast<double>(count);
      directions_.push_back({std::cos(angle), std::sin(angle)});
    }
  }

  void add(double x, double y) {
    for (std::size_t i = 0; i < reaches_.size(); ++i) {
      const double reach = directions_[i][0] * x + directions_[i][1] * y;
      if (reach <= reaches_[i]) continue;
      reaches_[i] = reach;
      points_[i] = {x, y};
    }
  }

  Polygon inner() const { return convex_hull(points_); }

  /// Has a side across each direction, and holds every point to within 0.1 mm.
  Polygon outer() const {
    Polygon corners;
    for (std::size_t i = 0; i < reaches_.size(); ++i) {
      const std::size_t next = (i + 1) % reaches_.size();
      const auto [ax, ay] = directions_[i];
      const auto [bx, by] = directions_[next];
      const double scale = 1e4 / (ax * by - ay * bx);
      corners.push_back({std::round((reaches_[i] * by - reaches_[next] * ay) * scale) / 1e4 + 0.0,
                         std::round((reaches_[next] * ax - reaches_[i] * bx) * scale) / 1e4 + 0.0});
    }
    return convex_hull(corners);
  }

 private:
  Polygon directions_;
  std::vector<double> reaches_;
  Polygon points_;
};

Outline body_outline(const Shape& shape, const Pose& link_pose) {
  if (!shape.points)
    return outline_of(Outline::Part::body, shape.kind, shape.size, link_pose * shape.origin);
  Extremes above(2 * most_corners);
  Extremes side(2 * most_corners);
  const Eigen::Affine3d placed = shape.placed(link_pose);
  for (const Vector& point : *shape.points) {
    const Vector at = placed * point;
    above.add(at.x(), at.y());
    side.add(at.x(), at.z());
  }
  return {Outline::Part::body, above.inner(), side.inner()};
}

/// Of its visuals too, since a collision shape is often a rough box that leaves parts out.
std::vector<Outline> link_outlines(const Link& link, const Base& base) {
  std::vector<Outline> outlines;
  for (const Shape& shape : link.shapes) {
    if (shape.is_known())
      outlines.push_back(body_outline(shape, Eigen::Translation3d(-base.middle) * link.pose));
  }
  return outlines;
}

/// The body may be its own skid.
bool is_the_body(const Tree& tree, std::size_t link) {
  return link == 0 || std::ranges::count(tree, link, &Link::parent) > 1;
}

Outline wheel_outline(const Wheel& wheel, const Base& base) {
  Pose pose(Eigen::Translation3d(wheel.centre - base.middle));
  pose.linear() << wheel.axle.unitOrthogonal(), wheel.axle.cross(wheel.axle.unitOrthogonal()),
      wheel.axle;
  const Vector size(2 * base.radius, 2 * base.radius,
                    wheel.width > 0 ? wheel.width : base.radius / 2);
  return outline_of(Outline::Part::wheel, Shape::Kind::cylinder, size, pose);
}

Outline point_outline(Outline::Part part, const Vector& at) {
  return {part, {{at.x(), at.y()}}, {{at.x(), at.z()}}};
}

}  // namespace

std::vector<Outline> outlines_of(const Tree& tree, const Base& base) {
  constexpr std::size_t most_shapes = 500;
  std::vector<Outline> all;
  for (const Link& link : tree) {
    if (all.size() < most_shapes)
      std::ranges::move(link_outlines(link, base), std::back_inserter(all));
  }
  for (const Wheel& wheel : base.wheels) all.push_back(wheel_outline(wheel, base));
  if (base.facts.footprint)
    all.push_back({Outline::Part::footprint, base.facts.footprint->corners});
  for (const Caster& caster : base.casters)
    all.push_back(point_outline(Outline::Part::caster, caster.centre));
  all.push_back(point_outline(Outline::Part::centre_of_mass, base.whole.centre));
  return all;
}

std::optional<Footprint> footprint_of(const Tree& tree, const Base& base, Notes& notes) {
  Extremes whole(most_corners);
  const auto add = [&](const Outline& outline) {
    for (const auto& [x, y] : outline.from_above) whole.add(x, y);
  };
  bool has_body = false;
  std::vector<std::string> unknown;
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const auto outlines = link_outlines(tree[i], base);
    std::ranges::for_each(outlines, add);
    const auto holds = [&](const Wheel& wheel) { return hangs_from(tree, i, wheel.link); };
    const bool is_caster =
        std::ranges::count(base.casters, i, &Caster::link) > 0 && !is_the_body(tree, i);
    if (std::ranges::any_of(base.all_wheels, holds) || is_caster) continue;
    has_body = has_body || !outlines.empty();
    if (tree[i].lacks_its_meshes()) unknown.push_back(tree[i].name);
  }
  if (!has_body) return std::nullopt;
  for (const Wheel& wheel : base.all_wheels) add(wheel_outline(wheel, base));

  Footprint footprint{.corners = whole.outer()};
  if (footprint.corners.size() < 3) return std::nullopt;
  Eigen::AlignedBox2d box;
  for (const auto& [x, y] : footprint.corners) box.extend(Eigen::Vector2d(x, y));
  footprint.length = box.sizes().x();
  footprint.width = box.sizes().y();
  footprint.centre = {box.center().x(), box.center().y()};
  (unknown.empty() ? notes.read : notes.guessed)
      .push_back(fmt::format(
          "Footprint {} long and {} wide{}.", format_quantity(footprint.length, unit::mm),
          format_quantity(footprint.width, unit::mm),
          unknown.empty() ? "" : ", without " + listed(unknown) + ", whose meshes are missing"));
  return footprint;
}

}  // namespace trundle::urdf
