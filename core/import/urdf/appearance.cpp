#include "core/import/urdf/appearance.h"

#include <algorithm>
#include <cmath>

#include "core/appearance/appearance_format.h"
#include "core/files/files.h"

namespace trundle::urdf {
namespace {

DrawnShape::Triple triple_of(const Vector& vector) { return {vector.x(), vector.y(), vector.z()}; }

DrawnShape::Triple roll_pitch_yaw(const Eigen::Matrix3d& turn) {
  const double level = std::hypot(turn(0, 0), turn(1, 0));
  const double pitch = std::atan2(-turn(2, 0), level);
  // Pitched a quarter turn, roll and yaw are about one axis.
  if (level < 1e-6) return {0, pitch, std::atan2(-turn(0, 1), turn(1, 1))};
  return {std::atan2(turn(2, 1), turn(2, 2)), pitch, std::atan2(turn(1, 0), turn(0, 0))};
}

std::uint32_t packed_colour(const std::array<double, 4>& colour) {
  std::uint32_t packed = 0;
  for (const double share : std::span(colour).first(3))
    packed =
        packed << 8U | static_cast<std::uint32_t>(std::lround(255 * std::clamp(share, 0.0, 1.0)));
  return packed;
}

DrawnShape drawn_shape(const Visual& visual, const Base& base) {
  // A car's pose is that of its rear axle.
  const Vector to_traced(base.kind == "ackermann" ? base.wheelbase / 2 : 0, 0, 0);
  DrawnShape shape{.size = triple_of(visual.size),
                   .at = triple_of(visual.pose.translation() + to_traced),
                   .rpy = roll_pitch_yaw(visual.pose.linear())};
  if (visual.kind == Shape::Kind::cylinder) shape.kind = DrawnShape::Kind::cylinder;
  if (visual.kind == Shape::Kind::sphere) shape.kind = DrawnShape::Kind::sphere;
  if (visual.kind == Shape::Kind::mesh) {
    shape.kind = DrawnShape::Kind::mesh;
    // Whole, so that the study may be saved in any folder.
    shape.mesh =
        path_text(weakly_canonical(absolute(visual.mesh).parent_path()) / visual.mesh.filename());
    shape.size = triple_of(visual.scale);
  }
  if (visual.colour) shape.colour = packed_colour(*visual.colour);
  if (visual.wheel) {
    shape.hub = triple_of(base.all_wheels.at(*visual.wheel).centre - base.middle + to_traced);
    shape.rolls = !visual.only_steers;
  }
  return shape;
}

Visual plain_tyre(const Base& base, std::size_t index) {
  const Wheel& wheel = base.all_wheels[index];
  const double width = wheel.width > 0 ? wheel.width : base.radius / 2;
  Visual tyre{.kind = Shape::Kind::cylinder,
              .size = Vector(2 * base.radius, 2 * base.radius, width),
              .wheel = index};
  const double heading = std::atan2(wheel.axle.y(), wheel.axle.x());
  tyre.pose = Eigen::Translation3d(wheel.centre - base.middle) *
              Eigen::AngleAxisd(heading, Vector::UnitZ()) *
              Eigen::AngleAxisd(90 * degree, Vector::UnitY());
  return tyre;
}

}  // namespace

std::string appearance_table(const Base& base) {
  std::vector<Visual> visuals = base.facts.visuals;
  std::erase_if(visuals, [](const Visual& each) { return each.colour && (*each.colour)[3] == 0; });
  if (std::ranges::all_of(visuals, [](const Visual& each) { return each.wheel.has_value(); }))
    return {};
  for (std::size_t i = 0; i < base.all_wheels.size(); ++i) {
    const auto is_on_it = [i](const Visual& each) { return each.wheel == i && !each.only_steers; };
    if (std::ranges::none_of(visuals, is_on_it)) visuals.push_back(plain_tyre(base, i));
  }
  Appearance appearance;
  for (const Visual& visual : visuals) appearance.shapes.push_back(drawn_shape(visual, base));
  return appearance_text(appearance);
}

}  // namespace trundle::urdf
