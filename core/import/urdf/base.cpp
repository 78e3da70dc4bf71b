#include "core/import/urdf/base.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "core/study/input_error.h"

namespace trundle::urdf {
namespace {

using Topic = Question::Topic;
using Wheels = std::vector<Wheel>;

std::string in_mm(double length) { return format_quantity(length, unit::mm, 5); }

Vector middle_of(const Wheels& wheels) {
  Vector sum = Vector::Zero();
  for (const Wheel& wheel : wheels) sum += wheel.centre;
  return sum / static_cast<double>(wheels.size());
}

bool are_parallel(const Wheels& wheels) {
  return std::ranges::all_of(wheels, [&](const Wheel& each) {
    return std::abs(each.axle.head<2>().normalized().dot(wheels[0].axle.head<2>().normalized())) >
           0.99;
  });
}

std::ptrdiff_t steered_count(const Wheels& wheels) {
  return std::ranges::count_if(wheels, [](const Wheel& each) { return each.swivel.has_value(); });
}

/// Only a wrong answer on which axis is forward leaves them so.
bool roll_sideways(const Wheels& wheels) {
  return wheels.size() >= 2 && are_parallel(wheels) && steered_count(wheels) < 4 &&
         std::abs(wheels[0].axle.y()) < 0.7;
}

double bearing_of(const Vector& offset) { return std::atan2(offset.y(), offset.x()); }

std::vector<std::string> joint_names(const Tree& tree, const Wheels& wheels) {
  std::vector<std::string> names;
  for (const Wheel& wheel : wheels) names.push_back(tree[wheel.link].joint.name);
  return names;
}

/// +1 if its joint's name says left, −1 if right, and else 0.
int named_side(const Tree& tree, const Wheel& wheel) {
  const Link names{tree[wheel.link].joint.name};
  return static_cast<int>(names.mentions("left")) - static_cast<int>(names.mentions("right"));
}

/// Left before right, and front before rear.
Wheels in_model_order(Wheels wheels) {
  const Vector middle = middle_of(wheels);
  if (wheels.size() == 3) {
    std::ranges::sort(wheels, {}, [&](const Wheel& each) {
      return std::remainder(bearing_of(each.centre - middle) - 150 * degree, 360 * degree);
    });
    return wheels;
  }
  std::ranges::sort(wheels, std::greater{}, [](const Wheel& each) { return each.centre.x(); });
  for (std::size_t i = 0; i + 1 < wheels.size(); i += 2) {
    if (wheels[i].centre.y() < wheels[i + 1].centre.y()) std::swap(wheels[i], wheels[i + 1]);
  }
  return wheels;
}

/// Whether they stand in left and right pairs, or for three, round a circle.
bool is_regular(const Wheels& wheels) {
  if (wheels.size() == 3) return !are_parallel(wheels);
  for (std::size_t i = 0; i + 1 < wheels.size(); i += 2) {
    const Vector across = wheels[i].centre - wheels[i + 1].centre;
    if (std::hypot(across.x(), across.z()) >= 0.2 * across.y()) return false;
  }
  return true;
}

std::optional<double> radius_of(const Tree& tree, const Wheels& wheels, const Request& request,
                                Notes& notes) {
  if (request.wheel_radius) {
    notes.read.push_back("Wheel radius " + in_mm(*request.wheel_radius) + ", as you gave it.");
    return request.wheel_radius;
  }
  const auto [least, most] = std::ranges::minmax(wheels, {}, &Wheel::radius);
  if (least.radius > 0) {
    double sum = 0;
    for (const Wheel& wheel : wheels) sum += wheel.radius;
    if (most.radius > 1.001 * least.radius) {
      notes.warnings.push_back(
          fmt::format("The wheels' radii run from {} to {}. The study has their mean.",
                      in_mm(least.radius), in_mm(most.radius)));
    }
    const double mean = sum / static_cast<double>(wheels.size());
    notes.read.push_back("Wheel radius " + in_mm(mean) + ", from the tyres' shapes.");
    return mean;
  }
  if (const Link* floor = footprint_under(tree, middle_of(wheels))) {
    const double height = middle_of(wheels).z() - floor->pose.translation().z();
    notes.guessed.push_back(fmt::format(
        "Wheel radius {}: the axle's height over {}, since the wheels have no round shape.",
        in_mm(height), floor->name));
    return height;
  }
  std::string why = "They have no round shape";
  for (const Link& link : tree) {
    for (const Shape& shape : link.shapes) {
      if (link.carrier == least.link && !shape.fault.empty())
        why = "Their mesh gives none: " + shape.fault;
    }
  }
  notes.questions.push_back({Topic::wheel_radius, "What is the wheels' radius? " + why + "."});
  return std::nullopt;
}

void measure(Base& base) {
  const Wheels& wheels = base.wheels;
  base.middle = middle_of(wheels) - base.radius * Vector::UnitZ();
  const auto count = static_cast<double>(wheels.size());
  for (const Wheel& wheel : wheels) {
    const Vector offset = (wheel.centre - base.middle) * 2 / count;
    base.track += wheels.size() == 3 ? offset.head<2>().norm() : std::abs(offset.y());
    if (wheels.size() == 4) base.wheelbase += std::abs(offset.x());
  }
  for (Caster& caster : base.casters) caster.centre -= base.middle;
}

/// Empty if it has had to ask.
std::string kind_of(const Tree& tree, const Base& base, Notes& notes) {
  const Wheels& wheels = base.wheels;
  const auto ask = [&](const std::string& why) {
    notes.questions.push_back({Topic::base, "What kind of base is it? " + why});
    return std::string();
  };
  if (wheels.size() == 3) return "omni";
  if (wheels.size() == 2) {
    if (!base.casters.empty()) return "diff-drive";
    const double height = base.chassis.centre.z() - base.radius;
    if (height < 0.005 || std::abs(base.chassis.centre.x()) > height) {
      notes.guessed.emplace_back(
          "It rests on a skid that the file lacks, since its centre of mass is not over the axle.");
      return "diff-drive";
    }
    notes.guessed.emplace_back(
        "It balances: it has two wheels and no caster. If it has a skid, its base is diff-drive.");
    return "balancer";
  }
  if (steered_count(wheels) == 4) return "swerve";
  if (steered_count(wheels) == 2 && wheels[0].swivel && wheels[1].swivel) return "ackermann";
  if (steered_count(wheels) == 2 && wheels[2].swivel && wheels[3].swivel)
    return ask("Its rear pair steers. Ackermann comes nearest, but steers at the front.");
  if (steered_count(wheels) > 0) return ask("Its steered wheels are not one pair, nor all four.");
  if (!are_parallel(wheels)) return ask("Its four axles are not parallel; mecanum comes nearest.");
  if (is_named_steered(tree, wheels[0]) && is_named_steered(tree, wheels[1]) &&
      !is_named_steered(tree, wheels[2])) {
    notes.guessed.emplace_back(
        "Its front wheels steer, by their links' names, though no joint lets them.");
    return "ackermann";
  }
  if (wheels[0].is_mecanum) return "mecanum";
  notes.guessed.emplace_back(
      "It turns by skidding: no wheel steers. If they have rollers, its base is mecanum.");
  return "skid-steer";
}

void check_kind(const Base& base, const Tree& tree) {
  std::size_t wanted = base.kind == "omni" ? 3 : 4;
  if (base.kind == "balancer" || base.kind == "diff-drive") wanted = 2;
  if (base.wheels.size() != wanted) {
    throw InputError(fmt::format(
        "a base of the kind {} has {} wheels, and this one has {}. Name its wheel joints",
        base.kind, wanted, listed(joint_names(tree, base.wheels))));
  }
  if (base.kind == "balancer" && base.chassis.centre.z() <= base.radius)
    throw InputError("its centre of mass is not above the axle, so it is no balancer");
}

void describe_wheels(const Tree& tree, Base& base, Notes& notes) {
  notes.read.push_back(fmt::format("Wheels{}: {}.",
                                   base.wheels.size() == 3 ? "" : ", left before right",
                                   listed(joint_names(tree, base.all_wheels))));
  Wheels shaped;
  std::ranges::copy_if(base.all_wheels, std::back_inserter(shaped), &Wheel::is_by_shape);
  if (!shaped.empty()) {
    notes.guessed.push_back(
        fmt::format("{} roll as their tyres lie, though the joints do not turn so.",
                    listed(joint_names(tree, shaped))));
  }
  const bool has_tyres = std::ranges::min(base.wheels, {}, &Wheel::radius).radius > 0;
  if (!has_tyres) base.guessed_keys.emplace_back("track");
  (has_tyres ? notes.read : notes.guessed)
      .push_back(fmt::format("Track {}{}, between the {}.", in_mm(base.track),
                             base.wheelbase > 0 ? " and wheelbase " + in_mm(base.wheelbase) : "",
                             has_tyres ? "tyres' centres" : "wheels' joints"));
  std::vector<std::string> names;
  names.reserve(base.casters.size());
  for (const Caster& caster : base.casters) names.push_back(tree[caster.link].name);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  if (!names.empty())
    (base.wheels.size() == 2 ? notes.read : notes.ignored)
        .push_back("Casters: " + listed(names) + ".");
  if (base.all_wheels.size() > 4) {
    notes.guessed.push_back(fmt::format(
        "The outer four of its {} wheels stand for them all, and share all their torque.",
        base.all_wheels.size()));
  }
}

/// Of what suggests that the file's axes are not the ones taken, or would trouble the real robot.
void warn_of_axes(const Tree& tree, const Base& base, Notes& notes) {
  for (const Caster& caster : base.casters) {
    const double depth = caster.radius - caster.centre.z();
    if (caster.radius == 0 || depth < base.radius / 2) continue;
    notes.warnings.push_back(
        fmt::format("{} reaches {} below the floor. Check the wheel radius, and which axis is up.",
                    tree[caster.link].name, in_mm(depth)));
  }
  if (base.kind == "omni") return;
  Wheels misnamed;
  Wheels mirrored;
  for (const Wheel& wheel : base.all_wheels) {
    if (named_side(tree, wheel) * (wheel.centre.y() - base.middle.y()) < 0)
      misnamed.push_back(wheel);
    if (wheel.axle.y() < 0) mirrored.push_back(wheel);
  }
  if (!misnamed.empty()) {
    notes.warnings.push_back(
        fmt::format("Named for the other side: {}. The study goes by place.{}",
                    listed(joint_names(tree, misnamed)),
                    misnamed.size() == base.all_wheels.size()
                        ? " If the robot faces the other way, say which axis is forward."
                        : ""));
  }
  if (!mirrored.empty() && base.kind != "swerve") {
    notes.warnings.push_back(fmt::format(
        "A positive speed drives {} backwards. The study allows for that, but ros2_control's base "
        "controllers need every wheel's axis to point left.",
        listed(joint_names(tree, mirrored))));
  }
}

/// For wheels that make no base: asks about whatever is likeliest to be at fault.
Question question_on_wheels(const Tree& tree, const Wheels& wheels, const Request& request) {
  const std::string found = listed(joint_names(tree, wheels));
  const bool are_named = !request.wheel_joints.empty();
  const auto lies_flat = [](const Link& link) {
    return link.joint.kind == Joint::Kind::continuous && std::abs(link.axis().z()) > 0.9;
  };
  if (wheels.empty() && std::ranges::count_if(tree, lies_flat) >= 2)
    return {Topic::up, "Which axis is up? As it stands, its wheels lie flat."};
  if (!request.forward.empty() && roll_sideways(wheels)) {
    return {Topic::forward, fmt::format("Which axis is forward? Its wheels do not roll along {}.",
                                        request.forward)};
  }
  if (wheels.size() == 3 && are_parallel(wheels) && steered_count(wheels) == 1) {
    return {Topic::wheel_joints,
            fmt::format("Which two of {} share an axle? There is no model of a tricycle, but its "
                        "steered wheel can stand as a caster.",
                        found)};
  }
  if (!request.pose.empty() && (!are_named || wheels.size() % 2 == 0)) {
    return {
        Topic::pose,
        fmt::format("Are both sides posed alike? The wheels are not in level pairs; those found "
                    "are: {}.",
                    found)};
  }
  return {
      Topic::wheel_joints,
      fmt::format("Which joints are the wheels? A base has left and right pairs, or three round "
                  "a circle, and those {} are: {}.",
                  are_named ? "named" : "found on the floor", found)};
}

}  // namespace

double facing_turn(const Tree& tree, const Footing& footing) {
  const Wheels& wheels = footing.wheels;
  if (wheels.size() < 2) return 0;
  const Vector middle = middle_of(wheels);
  if (!are_parallel(wheels)) {
    if (wheels.size() != 3) return 0;
    return std::remainder(30 * degree - bearing_of(wheels[0].centre - middle), 120 * degree);
  }
  const double turn = std::remainder(90 * degree - bearing_of(wheels[0].axle), 180 * degree);
  // Which end is the front? A car steers there; and names tell, if the frame does not.
  double agreement = 0;
  for (const Wheel& wheel : wheels) {
    const Vector offset = Eigen::AngleAxisd(turn, Vector::UnitZ()) * (wheel.centre - middle);
    if (wheels.size() == 4 && steered_count(wheels) == 2) {
      agreement += wheel.swivel ? offset.x() : 0;
    } else if (std::abs(turn) > 45 * degree) {
      agreement += named_side(tree, wheel) * offset.y();
    }
  }
  // Failing those, a positive speed should drive it forward.
  if (agreement == 0 && std::abs(turn) > 45 * degree) {
    for (const Wheel& wheel : wheels)
      agreement += std::round((Eigen::AngleAxisd(turn, Vector::UnitZ()) * wheel.axle).y());
  }
  return agreement < 0 ? std::remainder(turn + std::numbers::pi, 360 * degree) : turn;
}

bool make_a_base(const std::vector<Wheel>& wheels) {
  if (wheels.size() != 3 && (wheels.empty() || wheels.size() % 2 != 0)) return false;
  Wheels outer = in_model_order(wheels);
  if (outer.size() > 4) outer.erase(outer.begin() + 2, outer.end() - 2);
  return is_regular(outer) && !roll_sideways(outer);
}

std::optional<Base> recognise_base(const Tree& tree, const Footing& footing, const Request& request,
                                   Notes& notes) {
  if (!make_a_base(footing.wheels)) {
    notes.questions.push_back(question_on_wheels(tree, footing.wheels, request));
    if (std::ranges::none_of(tree, [](const Link& link) { return link.mass && link.mass->kg > 0; }))
      ask_for_mass(0, 0, request, notes);
    return std::nullopt;
  }
  Base base{request.base};
  base.wheels = base.all_wheels = in_model_order(footing.wheels);
  if (base.wheels.size() > 4) base.wheels.erase(base.wheels.begin() + 2, base.wheels.end() - 2);
  const auto radius = radius_of(tree, base.wheels, request, notes);
  base.radius = radius.value_or(given_radius.valid.low);
  base.casters = footing.casters;
  measure(base);
  describe_wheels(tree, base, notes);
  const bool is_measured = weigh(tree, request, base, notes) && radius.has_value();
  // Only the kind of a base of two wheels rests on its size and mass.
  if (base.kind.empty() && (is_measured || base.wheels.size() > 2))
    base.kind = kind_of(tree, base, notes);
  if (!is_measured || base.kind.empty()) return std::nullopt;
  check_kind(base, tree);
  warn_of_axes(tree, base, notes);
  notes.read.push_back(fmt::format(
      "Mass {}{}, centred {} above the floor and {} {} the middle. Yaw inertia {}.",
      format_quantity(base.whole.kg, unit::kg, 7), request.mass ? " as you gave it" : "",
      format_quantity(base.whole.centre.z(), unit::mm),
      in_mm(std::round(std::abs(base.whole.centre.x()) * 1e4) / 1e4),
      base.whole.centre.x() < 0 ? "behind" : "ahead of",
      format_quantity(base.whole.inertia(2, 2), unit::kg_m2)));
  return base;
}

}  // namespace trundle::urdf
