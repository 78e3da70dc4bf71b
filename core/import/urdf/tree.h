#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/import/urdf/mass.h"
#include "core/import/urdf/notes.h"
#include "core/import/urdf/xml.h"

namespace trundle::urdf {

/// Red, green, blue and opacity, from 0 to 1.
using Colour = std::array<double, 4>;

struct Shape {
  enum class Kind { box, cylinder, sphere, mesh };
  Kind kind = Kind::mesh;
  Pose origin = Pose::Identity();
  Vector size = Vector::Zero();  ///< of the box round it; a cylinder's axis is its own z
  bool collides = false;
  std::optional<Colour> colour{};

  // Of a mesh.
  std::string mesh{};     ///< its file's name
  std::string address{};  ///< as the description has it
  std::shared_ptr<const std::filesystem::path> written_in{};
  Vector scale = Vector::Ones();
  std::filesystem::path file{};                         ///< once it has been read
  std::shared_ptr<const std::vector<Vector>> points{};  ///< likewise; not yet scaled
  std::string fault{};                                  ///< why it could not be

  bool is_known() const { return kind != Kind::mesh || points != nullptr; }
  /// From a mesh's points to the frame that its link has that pose in.
  Eigen::Affine3d placed(const Pose& link_pose) const {
    return Eigen::Affine3d(link_pose * origin).scale(scale);
  }
};

struct Joint {
  enum class Kind { fixed, revolute, continuous, prismatic };
  std::string name;
  Kind kind = Kind::fixed;
  Pose origin = Pose::Identity();
  Vector axis = Vector::UnitX();
  std::optional<double> lower{}, upper{}, effort{}, velocity{};
  std::string mimics{};  ///< the first joint of the chain that it follows
  double multiplier = 1, offset = 0;

  bool turns() const { return kind == Kind::revolute || kind == Kind::continuous; }
};

/// A link, with the joint that holds it. The root's is fixed.
struct Link {
  std::string name;
  Joint joint{};
  std::size_t parent = 0;
  std::size_t carrier = 0;  ///< the nearest link, from this one up, on a moving joint; or the root
  std::optional<Mass> mass{};
  std::vector<Shape> shapes{};
  std::string macro{};           ///< that made it, if one did
  Pose pose = Pose::Identity();  ///< x is forward and z is up, once the tree is placed

  Vector axis() const { return pose.linear() * joint.axis; }
  /// Whether it has shapes, and each is a mesh that was not read.
  bool lacks_its_meshes() const;
  /// Whether its name, its joint's or a mesh's has this word, in any case.
  bool mentions(std::string_view word) const;
};

/// The root is first, and each link comes after its parent.
using Tree = std::vector<Link>;

/// Throws InputError unless the links form one tree.
Tree read_tree(const Element& robot, Notes& notes);

/// Sets each link's pose. A joint that `positions` leaves out is at zero.
void place(Tree& tree, const Pose& root, const std::map<std::string, double>& positions);

/// Warns of inertias that no body can have, and drops those that are negative.
void check_inertias(Tree& tree, Notes& notes);

}  // namespace trundle::urdf
