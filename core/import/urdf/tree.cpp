#include "core/import/urdf/tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "core/study/names.h"
#include "core/study/written_number.h"

namespace trundle::urdf {
namespace {

constexpr std::size_t most_links = 2000;

std::vector<double> numbers_in(const Element& element, std::string_view key, std::size_t count) {
  const std::string& text = element.required(key);
  const auto words = words_of(text);
  std::vector<double> numbers;
  for (const std::string& word : words) {
    if (const auto number = strict_number(word)) numbers.push_back(*number);
  }
  if (words.size() != count || numbers.size() != count) {
    element.fail(fmt::format("in <{}>, {}={} should be {}", element.name, key, cited(text),
                             count == 1 ? "a number, such as 0.5"
                                        : fmt::format("{} numbers with spaces between", count)));
  }
  if (count == 1 && text.ends_with(' '))
    element.fail(fmt::format("in <{}>, ROS cannot read the space that ends {}", element.name, key));
  return numbers;
}

std::optional<double> optional_number(const Element* element, std::string_view key) {
  if (!element || !element->attribute(key)) return std::nullopt;
  return numbers_in(*element, key, 1)[0];
}

/// A mass or a length.
double amount_in(const Element& element, std::string_view key) {
  const double amount = numbers_in(element, key, 1)[0];
  if (amount < 0 || amount > 1e9)
    element.fail(fmt::format("in <{}>, {} cannot be {}", element.name, key, amount));
  return amount;
}

Vector required_vector(const Element& element, std::string_view key) {
  const auto numbers = numbers_in(element, key, 3);
  Vector given(numbers[0], numbers[1], numbers[2]);
  if (given.norm() > 1e9) element.fail(fmt::format("in <{}>, {} is too large", element.name, key));
  return given;
}

Vector vector_or_zero(const Element* element, std::string_view key) {
  if (!element || !element->attribute(key)) return Vector::Zero();
  return required_vector(*element, key);
}

Pose origin_of(const Element& element) {
  const Element* origin = element.child("origin");
  Pose pose = Pose::Identity();
  pose.translation() = vector_or_zero(origin, "xyz");
  if (origin && origin->attribute("quat_xyzw")) {
    if (origin->attribute("rpy")) origin->fail("<origin> takes rpy or quat_xyzw, and not both");
    const Eigen::Quaterniond turn(numbers_in(*origin, "quat_xyzw", 4).data());
    if (turn.norm() < 1e-9 || turn.norm() > 1e9) origin->fail("this quat_xyzw is no rotation");
    pose.linear() = turn.normalized().toRotationMatrix();
    return pose;
  }
  const Vector rpy = vector_or_zero(origin, "rpy");
  pose.linear() =
      (Eigen::AngleAxisd(rpy.z(), Vector::UnitZ()) * Eigen::AngleAxisd(rpy.y(), Vector::UnitY()) *
       Eigen::AngleAxisd(rpy.x(), Vector::UnitX()))
          .toRotationMatrix();
  return pose;
}

Mass mass_in(const Element& inertial) {
  const auto term = [&](std::string_view key) {
    const double value = numbers_in(inertial.required_child("inertia"), key, 1)[0];
    if (std::abs(value) > 1e15) inertial.fail(fmt::format("{} is too large", key));
    return value;
  };
  Mass mass{amount_in(inertial.required_child("mass"), "value")};
  // Read first, since a refusal must not be thrown through Eigen's comma initialiser.
  const auto [xx, xy, xz, yy, yz, zz] =
      std::array{term("ixx"), term("ixy"), term("ixz"), term("iyy"), term("iyz"), term("izz")};
  mass.inertia << xx, xy, xz, xy, yy, yz, xz, yz, zz;
  return mass.moved(origin_of(inertial));
}

using Palette = std::map<std::string, Colour>;

/// A colour is only for show, so a fault in it is passed over.
std::optional<Colour> colour_in(const Element* material, const Palette& palette) {
  if (!material) return std::nullopt;
  const Element* colour = material->child("color");
  const std::string* text = colour ? colour->attribute("rgba") : nullptr;
  const std::string* name = material->attribute("name");
  if (!text && name && palette.contains(*name)) return palette.at(*name);
  const auto words = words_of(text ? *text : "");
  if (words.size() != 4) return std::nullopt;
  Colour rgba{};
  for (std::size_t i = 0; i < rgba.size(); ++i)
    rgba.at(i) = std::clamp(strict_number(words[i]).value_or(0.5), 0.0, 1.0);
  return rgba;
}

/// A material that one link defines may be named by another.
void gather_colours(const Element& element, Palette& palette) {
  const std::string* name = element.name == "material" ? element.attribute("name") : nullptr;
  if (const auto colour = name ? colour_in(&element, {}) : std::nullopt)
    palette.emplace(*name, *colour);
  for (const Element& child : element.children) gather_colours(child, palette);
}

Shape shape_in(const Element& element, const Palette& palette) {
  Shape shape{.origin = origin_of(element), .collides = element.name == "collision"};
  shape.colour = colour_in(element.child("material"), palette);
  const Element& geometry = element.required_child("geometry");
  if (geometry.children.empty()) geometry.fail("<geometry> holds no shape");
  const Element& form = geometry.children.front();  // ROS passes over any more
  if (form.name == "box") {
    shape.kind = Shape::Kind::box;
    shape.size = required_vector(form, "size").cwiseAbs();
  } else if (form.name == "cylinder") {
    shape.kind = Shape::Kind::cylinder;
    shape.size.setConstant(2 * amount_in(form, "radius"));
    shape.size.z() = amount_in(form, "length");
  } else if (form.name == "sphere") {
    shape.kind = Shape::Kind::sphere;
    shape.size.setConstant(2 * amount_in(form, "radius"));
  } else if (form.name == "mesh") {
    const std::string& file = form.required("filename");
    shape.mesh = file.substr(file.rfind('/') + 1);
    shape.address = file;
    shape.written_in = form.file;
    if (form.attribute("scale")) shape.scale = required_vector(form, "scale");
  } else if (form.name != "capsule") {  // which stands as a mesh that is missing
    form.fail(fmt::format("{} is not a shape", cited(form.name)));
  }
  return shape;
}

/// Without what would break a line of a report, or of a study.
std::string name_in(const Element& element, std::string_view key) {
  const std::string_view name = element.required(key);
  if (trimmed(name).empty() || name.size() > 200 ||
      std::ranges::any_of(name, [](unsigned char c) { return c < ' ' || c == 0x7F; }))
    element.fail(
        fmt::format("in <{}>, {} should be one line of 1 to 200 bytes", element.name, key));
  return std::string(name);
}

Link link_in(const Element& element, const Palette& palette) {
  Link link{.name = name_in(element, "name"), .macro = element.macro};
  if (const Element* inertial = element.child("inertial")) link.mass = mass_in(*inertial);
  for (const Element& each : element.children) {
    if (each.name == "collision" || each.name == "visual")
      link.shapes.push_back(shape_in(each, palette));
  }
  return link;
}

Joint joint_in(const Element& element) {
  static const std::map<std::string_view, Joint::Kind> kinds{
      {"fixed", Joint::Kind::fixed},           {"floating", Joint::Kind::fixed},
      {"planar", Joint::Kind::fixed},          {"revolute", Joint::Kind::revolute},
      {"continuous", Joint::Kind::continuous}, {"prismatic", Joint::Kind::prismatic}};
  const std::string& type = element.required("type");
  if (!kinds.contains(type)) element.fail(fmt::format("{} is not a type of joint", cited(type)));
  Joint joint{name_in(element, "name"), kinds.at(type), origin_of(element)};
  if (joint.kind == Joint::Kind::fixed) return joint;
  if (const Element* axis = element.child("axis")) joint.axis = required_vector(*axis, "xyz");
  if (joint.axis.norm() < 1e-9) element.fail("the axis of " + joint.name + " has no length");
  joint.axis.normalize();
  const bool has_stops = joint.kind != Joint::Kind::continuous;
  if (const Element* limit =
          has_stops ? &element.required_child("limit") : element.child("limit")) {
    joint.effort = numbers_in(*limit, "effort", 1)[0];
    joint.velocity = numbers_in(*limit, "velocity", 1)[0];
    const double lower = optional_number(limit, "lower").value_or(0);
    const double upper = optional_number(limit, "upper").value_or(0);
    if (has_stops) std::tie(joint.lower, joint.upper) = std::pair(lower, upper);
  }
  if (const Element* mimic = element.child("mimic")) {
    joint.mimics = name_in(*mimic, "joint");
    joint.multiplier = optional_number(mimic, "multiplier").value_or(1);
    joint.offset = optional_number(mimic, "offset").value_or(0);
  }
  return joint;
}

/// Links by name, and the names of each one's children.
struct Graph {
  std::map<std::string, Link> links;
  std::map<std::string, std::vector<std::string>> children;
  std::set<std::string> joints;

  void add_joint(const Element& element) {
    const auto end = [&](std::string_view tag) {
      const Element& named = element.required_child(tag);
      std::string name = name_in(named, "link");
      if (!links.contains(name)) named.fail(fmt::format("there is no link {}", cited(name)));
      return name;
    };
    Link& child = links.at(end("child"));
    Joint joint = joint_in(element);
    if (!joints.insert(joint.name).second)
      element.fail(fmt::format("two joints are named {}", cited(joint.name)));
    if (!child.joint.name.empty())
      element.fail(fmt::format("the link {} has two parents", cited(child.name)));
    child.joint = std::move(joint);
    children[end("parent")].push_back(child.name);
  }

  Tree in_order(const Element& robot) {
    std::vector<std::string> roots;
    for (const auto& [name, link] : links) {
      if (link.joint.name.empty()) roots.push_back(name);
    }
    if (roots.size() > 1) robot.fail("no joints connect the links " + listed(roots));
    Tree tree;
    if (!roots.empty()) tree.push_back(links.at(roots[0]));
    for (std::size_t i = 0; i < tree.size(); ++i) {
      for (const std::string& name : children[tree[i].name]) {
        Link link = links.at(name);
        link.parent = i;
        link.carrier = link.joint.kind == Joint::Kind::fixed ? tree[i].carrier : tree.size();
        tree.push_back(std::move(link));
      }
    }
    if (tree.size() < links.size()) robot.fail("its joints form a loop, and a URDF must be a tree");
    return tree;
  }
};

/// ROS passes over these in a file of version 1.0, and so would build another robot.
void refuse_newer_parts(const Element& element) {
  const bool is_capsule = element.name == "capsule";
  if (is_capsule || (element.name == "origin" && element.attribute("quat_xyzw"))) {
    element.fail(
        fmt::format("{} needs version=\"1.1\" in <robot>", is_capsule ? "<capsule>" : "quat_xyzw"));
  }
  for (const Element& child : element.children) refuse_newer_parts(child);
}

void check_format(const Element& root) {
  if (root.name == "sdf" || root.name == "gazebo") {
    root.fail(
        "this is SDF, Gazebo's format, and Trundle reads URDF. Import the URDF or xacro file that "
        "it was made from, export one from the CAD model, or convert it, as with pysdf's sdf2urdf");
  }
  if (root.name == "mujoco") {
    root.fail(
        "this is MJCF, MuJoCo's format, and Trundle reads URDF. Import the URDF or xacro file that "
        "it was made from, export one from the CAD model, or convert it, as with PyBullet's "
        "mjcf2urdf");
  }
  if (root.name != "robot")
    root.fail(fmt::format("this is {}, and a URDF file is a <robot>", cited(root.name)));
}

void check_version(const Element& robot) {
  const std::string* version = robot.attribute("version");
  if (version && *version == "1.1") return;
  if (version && *version != "1.0")
    robot.fail(fmt::format("Trundle reads URDF 1.0 and 1.1, and this is {}", cited(*version)));
  for (const Element& element : robot.children) {
    if (element.name == "link" || element.name == "joint") refuse_newer_parts(element);
  }
}

/// Makes each joint that mimics another follow the first of its chain.
void shorten_mimic_chains(Tree& tree, const Element& robot, Notes& notes) {
  std::map<std::string, const Joint*> joints;
  for (const Link& link : tree) joints[link.joint.name] = &link.joint;
  for (Link& link : tree) {
    Joint& joint = link.joint;
    for (std::size_t steps = 0; !joint.mimics.empty(); ++steps) {
      if (!joints.contains(joint.mimics)) {
        notes.warnings.push_back(fmt::format(
            "{} mimics {}, which is no joint and is taken to be at 0.", joint.name, joint.mimics));
        break;
      }
      const Joint& leader = *joints.at(joint.mimics);
      if (leader.mimics.empty()) break;
      if (steps == tree.size())
        robot.fail(fmt::format("the joints that {} mimics form a loop", cited(joint.name)));
      joint.offset += joint.multiplier * leader.offset;
      joint.multiplier *= leader.multiplier;
      joint.mimics = leader.mimics;
    }
  }
}

}  // namespace

bool Link::lacks_its_meshes() const {
  return !shapes.empty() && std::ranges::none_of(shapes, &Shape::is_known);
}

bool Link::mentions(std::string_view word) const {
  const auto has = [&](std::string_view text) {
    return lower_case(text).find(word) != std::string::npos;
  };
  return has(name) || has(joint.name) || std::ranges::any_of(shapes, has, &Shape::mesh);
}

Tree read_tree(const Element& robot, Notes& notes) {
  check_format(robot);
  check_version(robot);
  Palette palette;
  gather_colours(robot, palette);
  Graph graph;
  std::set<std::string> others;
  for (const Element& element : robot.children) {
    if (element.name == "link") {
      const Link link = link_in(element, palette);
      if (!graph.links.emplace(link.name, link).second)
        element.fail(fmt::format("two links are named {}", cited(link.name)));
      if (graph.links.size() > most_links) element.fail("there are over 2,000 links");
    } else if (element.name != "joint" && element.name != "material" &&
               element.name != text_element) {
      others.insert("<" + element.name + ">");
    }
  }
  if (graph.links.empty())
    robot.fail("has no links. If it only defines macros, import the file that uses them");
  for (const Element& element : robot.children) {
    if (element.name == "joint") graph.add_joint(element);
  }
  if (!others.empty())
    notes.ignored.push_back("Every " + listed({others.begin(), others.end()}) + ".");
  robot.required("name");
  Tree tree = graph.in_order(robot);
  shorten_mimic_chains(tree, robot, notes);
  return tree;
}

void place(Tree& tree, const Pose& root, const std::map<std::string, double>& positions) {
  const auto position = [&](const std::string& name) {
    return positions.contains(name) ? positions.at(name) : 0;
  };
  tree[0].pose = root;
  for (std::size_t i = 1; i < tree.size(); ++i) {
    const Joint& joint = tree[i].joint;
    const double at = joint.mimics.empty()
                          ? position(joint.name)
                          : joint.multiplier * position(joint.mimics) + joint.offset;
    Pose& pose = tree[i].pose = tree[tree[i].parent].pose * joint.origin;
    if (joint.turns()) pose.rotate(Eigen::AngleAxisd(at, joint.axis));
    if (joint.kind == Joint::Kind::prismatic) pose.translate(at * joint.axis);
  }
}

void check_inertias(Tree& tree, Notes& notes) {
  Eigen::AlignedBox3d extent;
  for (const Link& link : tree) extent.extend(link.pose.translation());
  std::vector<std::string> negative;
  std::vector<std::string> lopsided;
  std::vector<std::string> oversized;
  std::vector<std::string> points;
  for (Link& link : tree) {
    if (!link.mass || link.mass->kg == 0) continue;
    const Vector moments = link.mass->principal_moments();
    if (moments[0] < -1e-6 * std::abs(moments[2])) {
      negative.push_back(link.name);
      link.mass->inertia.setZero();
    } else if (moments[2] == 0) {
      points.push_back(link.name);
    } else if (moments[0] + moments[1] < 0.99 * moments[2]) {
      lopsided.push_back(link.name);
    } else if (moments[2] > link.mass->kg * extent.diagonal().squaredNorm()) {
      oversized.push_back(link.name);
    }
  }
  const auto warn = [&](const std::vector<std::string>& names, std::string_view why) {
    if (!names.empty())
      notes.warnings.push_back(fmt::format("Impossible inertia in {}: {}.", listed(names), why));
  };
  warn(negative, "a principal moment is negative. It is taken as a point mass");
  warn(lopsided, "one principal moment exceeds the sum of the other two. It is used as written");
  warn(oversized, "so little mass would have to be wider than the robot. It is used as written");
  if (!points.empty())
    notes.read.push_back("Point masses, with no inertia: " + listed(points) + ".");
}

}  // namespace trundle::urdf
