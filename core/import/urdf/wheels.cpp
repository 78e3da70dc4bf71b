#include "core/import/urdf/wheels.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "core/import/urdf/tyres.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle::urdf {
namespace {

constexpr std::size_t fewest_rollers = 5;

double distance_from_axle(const Wheel& wheel, const Vector& point) {
  return (point - wheel.centre).cross(wheel.axle).norm();
}

/// The links on the moving joints that `carrier` bears directly.
std::vector<std::size_t> borne_by(const Tree& tree, std::size_t carrier) {
  std::vector<std::size_t> borne;
  for (std::size_t i = carrier + 1; i < tree.size(); ++i) {
    if (tree[i].carrier == i && tree[tree[i].parent].carrier == carrier) borne.push_back(i);
  }
  return borne;
}

Wheel wheel_at(const Tree& tree, std::size_t link) {
  Wheel wheel{link, tree[link].pose.translation(), tree[link].axis()};
  if (tree[link].joint.turns()) find_tyre(tree, wheel);
  if (wheel.radius == 0 && (!tree[link].joint.turns() || tree[link].mentions("wheel"))) {
    const auto shaped = wheel_by_shape(tree, link);
    if (shaped && (!tree[link].joint.turns() || std::abs(shaped->axle.dot(wheel.axle)) < 0.5)) {
      wheel = *shaped;
      wheel.is_by_shape = true;
    }
  }
  // Makers often call mecanum wheels omni wheels. That counts only for four on parallel axles.
  for (const char* word : {"mecanum", "omni"}) {
    if (tree[link].mentions(word) || Link{tree[link].macro}.mentions(word)) wheel.is_mecanum = true;
  }
  for (std::size_t above = tree[tree[link].parent].carrier; above != 0 && !wheel.swivel;
       above = tree[tree[above].parent].carrier) {
    if (tree[above].joint.turns() && std::abs(tree[above].axis().z()) > 0.9) wheel.swivel = above;
  }
  const auto rollers = borne_by(tree, link);
  if (rollers.size() < fewest_rollers) return wheel;
  wheel.rollers = rollers.size();
  Wheel roller{rollers[0], tree[rollers[0]].pose.translation(), tree[rollers[0]].axis()};
  find_tyre(tree, roller);
  wheel.is_mecanum = std::abs(roller.axle.dot(wheel.axle)) > 0.3;
  if (roller.radius > 0)
    wheel.radius = std::max(wheel.radius, distance_from_axle(wheel, roller.centre) + roller.radius);
  return wheel;
}

/// All that end a limb and could roll, at any height.
std::vector<Wheel> possible_wheels(const Tree& tree) {
  std::vector<Wheel> found;
  for (std::size_t i = 1; i < tree.size(); ++i) {
    const Link& link = tree[i];
    if (!link.joint.turns() || std::abs(link.axis().z()) > 0.35) continue;
    const std::size_t bearer = tree[link.parent].carrier;
    if (std::ranges::find(found, bearer, &Wheel::link) != found.end()) continue;  // a roller
    const Wheel wheel = wheel_at(tree, i);
    if (wheel.rollers == 0 && !borne_by(tree, i).empty()) continue;
    const bool has_stops = link.joint.kind == Joint::Kind::revolute && link.joint.lower &&
                           link.joint.upper && *link.joint.upper - *link.joint.lower < 6.2;
    if (link.mentions("wheel") ||
        (!has_stops && (wheel.radius > 0 || link.joint.kind == Joint::Kind::continuous)))
      found.push_back(wheel);
  }
  return found;
}

/// A description that is only for show may fix some wheels, or all. Beside a pair that turns they
/// count only for a base of four, since a caster is often drawn so too.
void add_fixed_wheels(const Tree& tree, const Request& request, std::vector<Wheel>& wheels) {
  const std::vector<Wheel> turning = wheels;
  const bool wants_four = !request.base.empty() && request.base != "diff-drive" &&
                          request.base != "balancer" && request.base != "omni";
  const bool steers = std::ranges::all_of(
      turning, [&](const Wheel& each) { return each.swivel || is_named_steered(tree, each); });
  if (!turning.empty() &&
      (turning.size() != 2 || !(wants_four || (steers && request.base.empty()))))
    return;
  for (std::size_t i = 1; i < tree.size(); ++i) {
    const auto holds = [&](const Wheel& wheel) { return hangs_from(tree, i, wheel.link); };
    if (tree[i].joint.kind != Joint::Kind::fixed || is_named_caster(tree[i]) ||
        std::ranges::any_of(wheels, holds) || (turning.empty() && !tree[i].mentions("wheel")))
      continue;
    Wheel wheel = wheel_at(tree, i);
    if (turning.empty() && tree[i].lacks_its_meshes()) {
      wheel.axle = Vector::UnitY();
      wheel.is_by_shape = true;
    }
    if (wheel.is_by_shape &&
        (turning.empty() || std::abs(wheel.radius / turning[0].radius - 1) < 0.3))
      wheels.push_back(wheel);
  }
}

std::vector<Wheel> named_wheels(const Tree& tree, const std::vector<std::string>& names) {
  std::vector<std::string_view> known;
  for (std::size_t i = 1; i < tree.size(); ++i) {
    const Joint& joint = tree[i].joint;
    const bool is_named = std::ranges::find(names, joint.name) != names.end();
    if (joint.turns() || (is_named && wheel_by_shape(tree, i))) known.emplace_back(joint.name);
  }
  std::vector<Wheel> wheels;
  for (const std::string& name : names) {
    if (std::ranges::find(known, name) == known.end())
      throw InputError(unknown_name("turning joint", name, known));
  }
  for (std::size_t i = 1; i < tree.size(); ++i) {
    if (std::ranges::find(names, tree[i].joint.name) != names.end())
      wheels.push_back(wheel_at(tree, i));
  }
  return wheels;
}

bool is_caster_wheel(const Tree& tree, const Wheel& wheel) {
  if (is_named_caster(tree[wheel.link])) return true;
  if (!wheel.swivel) return false;
  const Link& fork = tree[*wheel.swivel];
  const double trail =
      (wheel.centre - fork.pose.translation()).dot(wheel.axle.cross(Vector::UnitZ()));
  return is_named_caster(fork) || (fork.joint.kind == Joint::Kind::continuous &&
                                   std::abs(trail) > std::max(0.002, wheel.radius / 5));
}

double bottom_of(const Wheel& wheel) { return wheel.centre.z() - wheel.radius; }

/// Drops what turns in the air, such as a reel or a brush.
void keep_lowest(std::vector<Wheel>& wheels) {
  if (wheels.empty()) return;
  const Wheel lowest = *std::ranges::min_element(wheels, {}, bottom_of);
  double spread = 0;
  for (const Wheel& each : wheels) spread = std::max(spread, (each.centre - lowest.centre).norm());
  std::erase_if(wheels, [&](const Wheel& each) {
    const double gap =
        each.radius > 0 ? bottom_of(each) - bottom_of(lowest) : each.centre.z() - lowest.centre.z();
    return gap > std::max(lowest.radius / 2, spread / 10);
  });
}

/// Beside one pair of large wheels, small or single ones only hold the robot up.
bool is_idler(const Wheel& wheel, const std::vector<Wheel>& wheels) {
  const auto larger = std::ranges::count_if(wheels, [&](const Wheel& other) {
    return wheel.radius > 0 && wheel.radius < 0.6 * other.radius;
  });
  return larger == 2 && (!wheel.swivel || wheels.size() == 3);
}

/// Balls and skids: a link's shapes that reach the floor, or else its lowest if it is named a
/// caster.
std::vector<Caster> fixed_casters(const Tree& tree, std::size_t index, const Wheel& wheel) {
  const Link& link = tree[index];
  std::vector<Caster> casters;
  Caster lowest{index, link.pose.translation()};
  double least_height = std::numeric_limits<double>::infinity();
  for (const Shape& shape : link.shapes) {
    const Vector bottom = lowest_point(shape, link.pose);
    const bool is_ball = shape.kind == Shape::Kind::sphere;
    const Caster caster{index, shape.points ? bottom : (link.pose * shape.origin).translation(),
                        is_ball ? shape.size.x() / 2 : 0};
    if (shape.kind != Shape::Kind::mesh && (shape.collides || is_ball) && wheel.radius > 0 &&
        bottom.z() < bottom_of(wheel) + wheel.radius / 8)
      casters.push_back(caster);
    if (bottom.z() < least_height) lowest = caster;
    least_height = std::min(least_height, bottom.z());
  }
  if (casters.empty() && is_named_caster(link)) casters.push_back(lowest);
  // One under the axle would hold nothing up.
  std::erase_if(casters, [&](const Caster& each) {
    return distance_from_axle(wheel, {each.centre.x(), each.centre.y(), wheel.centre.z()}) < 0.01;
  });
  return casters;
}

/// Where a body's mesh meets the floor, at each end that it can tilt only a few degrees toward.
std::vector<Caster> skids_in_meshes(const Tree& tree, const Footing& footing, const Wheel& wheel) {
  const Vector along = wheel.axle.cross(Vector::UnitZ());
  std::array<double, 2> slopes{std::tan(5 * degree), std::tan(5 * degree)};
  std::array<std::optional<Caster>, 2> ends;
  const auto consider = [&](std::size_t link, const Vector& point) {
    const double reach = (point - wheel.centre).dot(along);
    const double height = point.z() - bottom_of(wheel);
    const std::size_t end = reach > 0 ? 0 : 1;
    // What lies far below the floor is badly placed, and no skid.
    if (std::abs(reach) < 0.01 || height < -wheel.radius / 4 ||
        height >= slopes.at(end) * std::abs(reach))
      return;
    slopes.at(end) = height / std::abs(reach);
    ends.at(end) = {link, point};
  };
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const auto holds = [&](const Wheel& each) { return hangs_from(tree, i, each.link); };
    if (std::ranges::any_of(footing.wheels, holds)) continue;
    for (const Shape& shape : tree[i].shapes) {
      if (!shape.points) continue;
      const Eigen::Affine3d placed = shape.placed(tree[i].pose);
      for (const Vector& point : *shape.points) consider(i, placed * point);
    }
  }
  std::vector<Caster> skids;
  for (const auto& end : ends) {
    if (end) skids.push_back(*end);
  }
  return skids;
}

void add_fixed_casters(const Tree& tree, const Request& request, Footing& footing) {
  Wheel on_floor = footing.wheels[0];
  if (on_floor.radius == 0) {
    const Link* floor = footprint_under(tree, on_floor.centre);
    on_floor.radius = request.wheel_radius.value_or(
        floor ? on_floor.centre.z() - floor->pose.translation().z() : 0);
  }
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const auto holds = [&](const Wheel& wheel) { return hangs_from(tree, i, wheel.link); };
    const auto is_part = [&](const Caster& other) {
      return hangs_from(tree, other.link, i) && i != 0 && is_named_caster(tree[i]);
    };
    if (std::ranges::any_of(footing.wheels, holds) ||
        std::ranges::any_of(footing.casters, is_part) ||
        (tree[i].carrier != 0 &&
         std::ranges::count(footing.casters, tree[i].carrier, &Caster::link) > 0))
      continue;
    std::ranges::copy(fixed_casters(tree, i, on_floor), std::back_inserter(footing.casters));
  }
  // A caster's mount and fork are no casters of their own.
  std::erase_if(footing.casters, [&, all = footing.casters](const Caster& each) {
    const auto is_borne = [&](const Caster& other) {
      const Vector apart = other.centre - each.centre;
      const bool lies_under =
          each.radius == 0 && apart.z() < -0.002 && apart.head<2>().norm() < on_floor.radius;
      return other.link != each.link && (lies_under || hangs_from(tree, other.link, each.link));
    };
    return each.link != 0 && is_named_caster(tree[each.link]) && std::ranges::any_of(all, is_borne);
  });
  if (footing.casters.empty() && on_floor.radius > 0)
    footing.casters = skids_in_meshes(tree, footing, on_floor);
}

}  // namespace

bool is_named_caster(const Link& link) {
  return link.mentions("caster") || link.mentions("castor");
}

bool is_named_steered(const Tree& tree, const Wheel& wheel) {
  const Link& holder = tree[tree[wheel.link].parent];
  return tree[wheel.link].parent != 0 &&
         (holder.mentions("steer") || holder.mentions("hinge") || holder.mentions("knuckle"));
}

const Link* footprint_under(const Tree& tree, const Vector& axle) {
  const auto found = std::ranges::find_if(tree, [&](const Link& link) {
    return link.name.ends_with("footprint") &&
           given_radius.valid.contains(axle.z() - link.pose.translation().z());
  });
  return found == tree.end() ? nullptr : &*found;
}

bool hangs_from(const Tree& tree, std::size_t link, std::size_t ancestor) {
  while (link > ancestor) link = tree[link].parent;
  return link == ancestor;
}

Footing find_footing(const Tree& tree, const Request& request) {
  Footing footing;
  std::vector<Wheel> possible = possible_wheels(tree);
  std::vector<Wheel> idle;
  if (request.wheel_joints.empty()) {
    for (const Wheel& wheel : possible)
      (is_caster_wheel(tree, wheel) ? idle : footing.wheels).push_back(wheel);
    keep_lowest(footing.wheels);
    add_fixed_wheels(tree, request, footing.wheels);
    keep_lowest(footing.wheels);
    possible = std::exchange(footing.wheels, {});
    for (const Wheel& wheel : possible)
      (is_idler(wheel, possible) ? idle : footing.wheels).push_back(wheel);
  } else {
    footing.wheels = named_wheels(tree, request.wheel_joints);
    keep_lowest(possible);
    for (const Wheel& wheel : possible) {
      if (std::ranges::find(footing.wheels, wheel.link, &Wheel::link) == footing.wheels.end())
        idle.push_back(wheel);
    }
  }
  for (const Wheel& wheel : idle)
    footing.casters.push_back({wheel.link, wheel.centre, wheel.radius});
  if (footing.wheels.size() == 2) add_fixed_casters(tree, request, footing);
  return footing;
}

}  // namespace trundle::urdf
