#include "core/import/urdf/stance.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/import/urdf/base.h"
#include "core/import/urdf/tyres.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle::urdf {
namespace {

Vector axis_named(std::string_view name) {
  const auto* found = std::ranges::find(axis_names, name);
  if (found == axis_names.end()) throw InputError(unknown_name("axis", name, axis_names));
  const auto index = found - axis_names.begin();
  return Vector::Unit(index % 3) * (index < 3 ? 1 : -1);
}

/// How a robot stands with one axis up.
struct Stance {
  std::string_view up;
  Footing footing{};
  double turn = 0;
  bool is_base = false;
  bool is_clear = true;     ///< of the floor, but for its wheels and casters
  bool is_propped = false;  ///< two wheels, by a ball or by what is named a caster
  bool is_upright = false;  ///< its mass lies over its axles

  auto merit() const {
    return std::tuple(is_base, footing.wheels.size(), is_clear, is_propped, is_upright);
  }
};

void judge(const Tree& tree, Stance& stance) {
  const std::vector<Wheel>& wheels = stance.footing.wheels;
  stance.is_base = make_a_base(wheels);
  if (!stance.is_base) return;
  const Wheel& wheel = wheels[0];
  Mass body;
  for (const Link& link : tree) {
    if (link.mass) body += link.mass->moved(link.pose);
    for (const Shape& shape : link.shapes) {
      if (wheel.radius > 0 && shape.is_known() &&
          lowest_point(shape, link.pose).z() < wheel.centre.z() - 1.25 * wheel.radius)
        stance.is_clear = false;
    }
  }
  const Vector offset = body.centre - wheel.centre;
  const double lean =
      wheels.size() == 2 ? std::abs(offset.dot(wheel.axle.cross(Vector::UnitZ()))) : 0;
  stance.is_upright = body.kg > 0 && offset.z() > std::max(0.002, lean);
  stance.is_propped =
      wheels.size() == 2 && std::ranges::any_of(stance.footing.casters, [&](const Caster& each) {
        return (each.radius > 0 || is_named_caster(tree[each.link])) &&
               each.centre.z() < wheel.centre.z();
      });
}

Stance stance_with(std::string_view up_name, Tree& tree, const Request& request,
                   const std::map<std::string, double>& positions) {
  const Vector up = axis_named(up_name);
  const Vector forward =
      request.forward.empty() ? Vector::Unit(up.x() == 0 ? 0 : 1) : axis_named(request.forward);
  if (forward.dot(up) != 0) throw InputError("forward and up must be different axes");
  Pose root = Pose::Identity();
  root.linear() << forward.transpose(), up.cross(forward).transpose(), up.transpose();
  place(tree, root, positions);
  Stance stance{up_name, find_footing(tree, request)};
  const double turn = facing_turn(tree, stance.footing);
  if (std::abs(turn) >= 0.5 * degree &&
      (request.forward.empty() || stance.footing.wheels.size() == 3)) {
    stance.turn = turn;
    place(tree, Eigen::AngleAxisd(turn, Vector::UnitZ()) * root, positions);
    stance.footing = find_footing(tree, request);
  }
  judge(tree, stance);
  return stance;
}

/// ROS has z up, so another axis must make clearly better sense.
bool is_clearly_better(const Stance& other, const Stance& usual) {
  if (!other.is_base) return false;
  const std::size_t wheels = usual.footing.wheels.size();
  if (other.footing.wheels.size() != wheels) return other.footing.wheels.size() > wheels;
  if (!usual.is_base) return wheels > 2;
  return !usual.is_clear && other.is_clear &&
         (other.is_propped || (other.is_upright && !usual.is_upright));
}

std::string_view likeliest_up(Tree& tree, const Request& request,
                              const std::map<std::string, double>& positions) {
  const auto is_free = [&](std::string_view up) {
    return request.forward.empty() || axis_named(request.forward).dot(axis_named(up)) == 0;
  };
  const Stance usual = is_free("z") ? stance_with("z", tree, request, positions) : Stance{"y"};
  if (usual.is_base && usual.is_clear && (usual.footing.wheels.size() > 2 || usual.is_propped))
    return usual.up;
  std::vector<Stance> better;
  for (const std::string_view up : axis_names) {
    if (up == "z" || !is_free(up)) continue;
    Stance stance = stance_with(up, tree, request, positions);
    if (is_clearly_better(stance, usual)) better.push_back(std::move(stance));
  }
  std::ranges::stable_sort(better, std::greater{}, &Stance::merit);
  const bool is_tied = better.size() > 1 && better[0].merit() == better[1].merit();
  return better.empty() || is_tied ? usual.up : better[0].up;
}

}  // namespace

Footing stand(Tree& tree, const Request& request, const std::map<std::string, double>& positions,
              Notes& notes) {
  const std::string_view up =
      request.up.empty() ? likeliest_up(tree, request, positions) : request.up;
  Stance stance = stance_with(up, tree, request, positions);
  if (request.up.empty() && up != "z") {
    notes.guessed.push_back(fmt::format(
        "Up is the {} axis of {}, since it then stands on its wheels.", up, tree[0].name));
  }
  if (stance.turn != 0) {
    const std::string usual_forward = up.ends_with('x') ? "y" : "x";
    notes.guessed.push_back(fmt::format(
        "Its front is {} to the {} of the {} axis of {}.",
        format_quantity(std::abs(stance.turn), unit::deg, 3), stance.turn < 0 ? "left" : "right",
        request.forward.empty() ? usual_forward : request.forward, tree[0].name));
  }
  return std::move(stance.footing);
}

}  // namespace trundle::urdf
