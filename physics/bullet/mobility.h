#pragma once

#include <BulletDynamics/Featherstone/btMultiBody.h>

#include <array>
#include <span>
#include <vector>

namespace trundle::bullet {

/// The base's angular and linear velocity come first among a multibody's velocities.
inline constexpr std::size_t base_freedoms = 6;

/// How a floating multibody's velocities answer an impulse, in its present pose. Bullet can say so
/// too, but it turns each impulse into every link's axes and inverts the base's inertia again.
/// Here all is in the world's axes, about the base's centre of mass, and inverted once a step.
/// Joints are revolute or fixed.
class Mobility {
 public:
  /// After the body's forward kinematics, and after any change of its masses.
  void update(const btMultiBody& body);
  /// How many velocities the body has.
  std::size_t size() const { return base_freedoms + joints_.size(); }

  /// Fills the Jacobian of a force at `point` of a link, with a torque. The base is link −1.
  void jacobian(int link, const btVector3& point, const btVector3& force, const btVector3& torque,
                std::span<btScalar> row) const;
  /// The change in each velocity, for an impulse on each.
  void respond(std::span<const btScalar> impulse, std::span<btScalar> change);

 private:
  using Spatial = std::array<double, base_freedoms>;  // angular, then linear
  using Inertia = std::array<Spatial, base_freedoms>;

  // A rigid piece is the base, which is piece 0, or a joint's link, with any links fixed to it.
  struct Joint {
    std::size_t parent = 0;  // the piece that carries it
    Spatial motion{};        // of its piece, at a unit speed
    Spatial drag{};          // the impulse that it hands its parent, for a unit impulse on it
    double give = 0;         // its speed for a unit impulse, if its parent is held
  };

  btVector3 origin_{0, 0, 0};
  std::vector<std::size_t> piece_of_;  // for the base, then for each link
  std::vector<Joint> joints_;          // joint i moves piece i + 1
  std::vector<Inertia> inertias_;  // of each piece, with what hangs from it; the base's inverted
  std::vector<Spatial> scratch_;
};

}  // namespace trundle::bullet
