#pragma once

#include <BulletDynamics/Featherstone/btMultiBodyConstraint.h>
#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>

#include <memory>
#include <optional>
#include <span>

#include "physics/bullet/armature.h"
#include "physics/bullet/mobility.h"

namespace trundle::bullet {

struct TyreContact {
  std::size_t tyre = 0;  ///< which of its vehicle's it belongs to
  int link = 0;
  btVector3 point;  ///< on the tyre; these three are in the world's axes
  btVector3 normal;
  btVector3 axle;
  double gap = 0;        ///< m
  double friction = 0;   ///< Coulomb
  double scrub = 0;      ///< N·m of spinning friction for each newton of load
  double stiffness = 0;  ///< N/m; 0 is rigid
  double damping = 0;    ///< N·s/m
  /// kg; the most mass that friction across the tyre is solved with. See `sliding_mass`.
  double sideways_mass = BT_LARGE_FLOAT;
  double sideways_give = 0;        ///< m/s of creep for each N·s across the tyre
  std::optional<double> roller{};  ///< as in Tyre
  /// For a track: from the same place on its sprocket, whose rim moves as the belt does here.
  std::optional<btVector3> from_sprocket{};

  double impulse = 0;           ///< N·s along the normal, once it is solved
  double friction_impulse = 0;  ///< N·s along the ground
};

/// Bullet scales each direction's friction by the mass behind it, so a spinning wheel, which is
/// light along its track and heavy across it, would keep nearly all its side grip. Capping the
/// mass across at this value turns sliding friction against the slip, and leaves sticking alone.
inline double sliding_mass(double friction_impulse, double slip_speed) {
  return slip_speed > 1e-9 ? 2 * friction_impulse / slip_speed : BT_LARGE_FLOAT;
}

/// Bullet's solver, with each contact's friction along and across its tyre. Bullet's own choice is
/// the world's x and y, where a turning robot's wheels go on slipping after hundreds of iterations.
/// The contacts' rows are those that Bullet would set up, but their responses come from Mobility.
class TyreSolver : public btMultiBodyConstraintSolver {
 public:
  using Constraints = std::span<const std::unique_ptr<btMultiBodyConstraint>>;

  TyreSolver(btMultiBody& body, Mobility& mobility, const Armature& armature)
      : body_(&body), mobility_(&mobility), armature_(&armature) {}

  /// Changes the body's velocities, and leaves each contact's impulses in it.
  void solve(std::span<TyreContact> contacts, Constraints constraints,
             const btContactSolverInfo& settings);

 private:
  using Row = btMultiBodySolverConstraint;

  /// A force and a torque at a point of a link, and how the velocity along them is held.
  struct Direction {
    int link = 0;
    btVector3 point;
    btVector3 force{0, 0, 0};
    btVector3 torque{0, 0, 0};
    double speed = 0;     ///< that is wanted
    double softness = 0;  ///< the speed that it yields for a unit impulse
  };

  void clear_rows(std::size_t contacts);
  void add_rows(const TyreContact& contact, const btContactSolverInfo& settings);
  void add_friction_rows(const TyreContact& contact);
  Row& add_row(btMultiBodyConstraintArray& rows, const Direction& direction, double friction);
  /// Gives a joint's row, which Bullet has set up, the response that it has with the rotors.
  void add_rotors(Row& row);

  btMultiBody* body_;
  Mobility* mobility_;
  const Armature* armature_;
  int next_entry_ = 0;  // in the Jacobians and the responses
};

}  // namespace trundle::bullet
