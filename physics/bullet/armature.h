#pragma once

#include <BulletDynamics/Featherstone/btMultiBody.h>

#include <optional>
#include <span>
#include <vector>

#include "physics/bullet/mobility.h"

namespace trundle::bullet {

/// Inertia that belongs to a joint and to no link, as a geared rotor's does: it resists the joint's
/// own acceleration, and has next to no angular momentum. Bullet has no such term, so it is added
/// exactly, one joint at a time, by the Sherman–Morrison formula.
class Armature {
 public:
  /// For a joint with one degree of freedom. Zero takes it away. With a `parallel` joint, such as
  /// that of the leg which carries a wheel, the rotor turns at the sum of the two speeds.
  void set(const btMultiBody& body, int link, double inertia, std::optional<int> parallel);
  bool is_empty() const { return joints_.empty(); }

  /// Before Bullet accelerates the body.
  void begin(const btMultiBody& body);
  /// After it has: takes back the part of that change which the rotors resist.
  void resist(btMultiBody& body, Mobility& mobility);
  /// Turns a change of the velocities that leaves out the rotors into the true one.
  void correct(std::span<btScalar> change) const;

 private:
  struct Joint {
    double speed_in(const btScalar* velocities) const {
      return velocities[place] + (parallel ? velocities[*parallel] : 0);
    }

    std::size_t place = 0;  // among the velocities
    std::optional<std::size_t> parallel;
    double inertia = 0;
    double speed_before = 0;
    std::vector<btScalar> yielding{};  // what each velocity gives up, for a unit change of its own
  };

  static void correct(std::span<const Joint> joints, std::span<btScalar> change);

  std::vector<Joint> joints_;
  std::vector<btScalar> impulse_, change_;
};

}  // namespace trundle::bullet
