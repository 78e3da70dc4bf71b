#include "ui/scene/likeness.h"

#include <algorithm>
#include <cmath>

#include "core/files/files.h"
#include "core/study/input_error.h"
#include "ui/scene/mesh_surface.h"
#include "ui/scene/simplification.h"

namespace trundle::ui {
namespace {

constexpr std::size_t most_read_faces = 2 * most_mesh_triangles;
constexpr double largest_drawn_radius = 100;  // m

QQuaternion turn_about(const Vector& axis, double angle) {
  return QQuaternion::fromAxisAndAngle(axis, static_cast<float>(angle / degree));
}

QQuaternion turn_by(double roll, double pitch, double yaw) {
  return turn_about({0, 0, 1}, yaw) * turn_about({0, 1, 0}, pitch) * turn_about({1, 0, 0}, roll);
}

Piece in_place(const Piece& piece, const DrawnShape& shape) {
  return piece.moved(turn_by(shape.rpy[0], shape.rpy[1], shape.rpy[2]), vector_of(shape.at));
}

Piece primitive(const DrawnShape& shape, QRgb colour) {
  const Vector size = vector_of(shape.size);
  if (shape.kind == DrawnShape::Kind::box) return {unit_box(), colour, size};
  if (shape.kind == DrawnShape::Kind::sphere) return {unit_sphere(), colour, size};
  return Piece(unit_cylinder(), colour, {size.x(), size.z(), size.y()})
      .moved(turn_about({1, 0, 0}, 90 * degree), {});
}

void stop_if_asked(const std::stop_token& stop) {
  if (stop.stop_requested()) throw InputError("the meshes are no longer wanted");
}

/// One of the model's wheels, in the robot's frame.
struct WheelMotion {
  Vector centre;
  QQuaternion whole;  ///< from where it is at rest
  QQuaternion steering;
};

bool is_tyre(const Solid& solid) {
  return solid.finish == Solid::Finish::tyre && solid.shape == Solid::Shape::cylinder;
}

std::vector<WheelMotion> wheel_motions(std::vector<Solid> at_rest, std::vector<Solid> now) {
  std::erase_if(at_rest, std::not_fn(is_tyre));
  std::erase_if(now, std::not_fn(is_tyre));
  std::vector<WheelMotion> motions;
  const auto heading = [](const Solid& tyre) {
    const Vector axle = turn_of(tyre) * Vector(0, 1, 0);
    return std::atan2(axle.y(), axle.x());
  };
  for (std::size_t i = 0; i < std::min(at_rest.size(), now.size()); ++i) {
    motions.push_back({vector_of(at_rest[i].centre),
                       turn_of(now[i]) * turn_of(at_rest[i]).conjugated(),
                       turn_about({0, 0, 1}, heading(now[i]) - heading(at_rest[i]))});
  }
  return motions;
}

}  // namespace

Likeness::Likeness(const Appearance& appearance, const std::filesystem::path& folder,
                   const std::stop_token& stop) {
  for (const DrawnShape& shape : appearance.shapes) {
    stop_if_asked(stop);
    add(shape, folder);
    mark_plain_wheel(shape, appearance);
  }
  simplify(stop);
}

void Likeness::add(const DrawnShape& shape, const std::filesystem::path& folder) {
  const bool is_wheel = shape.hub && shape.rolls;
  const QRgb colour = shape.colour
                          ? drawable_colour(*shape.colour)
                          : colour_of(is_wheel ? Solid::Finish::tyre : Solid::Finish::frame);
  std::optional<Vector> hub;
  if (shape.hub) hub = vector_of(*shape.hub);
  if (shape.kind != DrawnShape::Kind::mesh) {
    parts_.push_back({in_place(primitive(shape, colour), shape), hub, shape.rolls});
    return;
  }
  LoadedMesh& loaded = meshes_[{shape.mesh, shape.size}];
  if (loaded.uses++ == 0) {
    const auto file = find_mesh(shape.mesh, folder);
    if (!file) throw InputError("is missing", {}, shape.mesh);
    loaded.surface = surface_of(read_mesh(*file), vector_of(shape.size));
    std::size_t faces = 0;
    for (const auto& [name, each] : meshes_) faces += each.surface.faces.size();
    if (faces > most_read_faces)
      throw InputError("takes the robot past the limit of 4,000,000 triangles", {}, shape.mesh);
  }
  parts_.push_back({in_place({loaded.surface, colour}, shape), hub, shape.rolls});
}

/// A bare cylinder would not be seen to turn, so it gets a bar across each face.
void Likeness::mark_plain_wheel(const DrawnShape& shape, const Appearance& appearance) {
  const auto rolls_with_it = [&](const DrawnShape& other) {
    return other.hub == shape.hub && other.rolls;
  };
  if (shape.kind != DrawnShape::Kind::cylinder || !shape.hub || !shape.rolls ||
      std::ranges::count_if(appearance.shapes, rolls_with_it) > 1)
    return;
  const double width = shape.size[0];
  const Piece bar(unit_box(), colour_of(Solid::Finish::hub),
                  vector_of(0.7 * width, 0.15 * width, shape.size[2] + 0.03 * width));
  parts_.push_back({in_place(bar, shape), vector_of(*shape.hub)});
}

void Likeness::simplify(const std::stop_token& stop) {
  std::vector<Piece> all;
  all.reserve(parts_.size());
  for (const Part& part : parts_) all.push_back(part.piece);
  const double radius = bounding_ball(all).radius;
  if (std::isnan(radius) || radius < 1e-4 || radius > largest_drawn_radius)
    throw InputError("its own shapes are far too large or too small");

  const auto count_faces = [&](float cube) {
    std::size_t faces = 0;
    for (auto& [name, each] : meshes_) {
      stop_if_asked(stop);
      each.outline = simplified(each.surface, cube);
      faces += each.uses * each.outline.faces.size();
    }
    return faces;
  };
  // The first try only joins what is at one place, and the second what is within a pixel or so.
  auto cube = static_cast<float>(radius / 5000);
  for (std::size_t faces = count_faces(cube); faces > most_drawn_faces; faces = count_faces(cube)) {
    if (cube > radius / 10) throw InputError("its meshes are too tangled to simplify");
    const float excess = static_cast<float>(faces) / most_drawn_faces;
    cube = std::max(static_cast<float>(radius / 400), 1.15F * cube * std::sqrt(excess));
  }
  for (auto& [name, each] : meshes_) {
    each.surface = std::move(each.outline);
    each.outline = simplified(each.surface, static_cast<float>(radius / 30));
    smooth_normals(each.surface);
    for (Part& part : parts_) {
      if (part.piece.surface == &each.surface) part.piece.outline = &each.outline;
    }
  }
}

std::vector<Piece> Likeness::pieces(const Model& model, const Values& robot,
                                    std::span<const double> row) const {
  Values own_row(row.begin(), row.end());
  std::fill_n(own_row.begin(), channel::common_count, 0);
  std::vector<Solid> solids = model.looks->solids(robot, own_row);
  const std::vector<WheelMotion> wheels =
      wheel_motions(model.looks->solids(robot, Values(row.size())), solids);
  const auto radius = model.robot.find(KeyRole::wheel_radius);
  const Vector to_floor = vector_of(0, 0, radius ? -robot[*radius] : 0);  // the axle is traced

  std::erase_if(solids, [](const Solid& each) { return each.finish != Solid::Finish::payload; });
  std::vector<Piece> all = pieces_of(solids);
  for (const auto& [piece, hub, rolls] : parts_) {
    if (!hub || wheels.empty()) {
      all.push_back(piece.moved({}, to_floor));
      continue;
    }
    const Vector centre = *hub + to_floor;
    const WheelMotion& wheel = *std::ranges::min_element(
        wheels, {}, [&](const WheelMotion& each) { return (each.centre - centre).length(); });
    all.push_back(piece.moved({}, -*hub).moved(rolls ? wheel.whole : wheel.steering, centre));
  }
  const QQuaternion turn = turn_by(row[channel::roll], row[channel::pitch], row[channel::yaw]);
  const Vector place = vector_of(row[channel::x], row[channel::y], row[channel::z]);
  for (Piece& piece : all) piece = piece.moved(turn, place);
  return all;
}

std::vector<Piece> robot_pieces(const Model& model, const Values& robot,
                                std::span<const double> row, const Likeness* likeness) {
  if (likeness) return likeness->pieces(model, robot, row);
  return pieces_of(model.looks->solids(robot, row));
}

}  // namespace trundle::ui
