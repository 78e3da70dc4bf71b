#pragma once

#include <BulletDynamics/Featherstone/btMultiBody.h>

#include <memory>
#include <optional>
#include <vector>

#include "core/run/script.h"
#include "core/study/terrain.h"
#include "physics/bullet/tyre_solver.h"

namespace trundle::bullet {

/// A tyre has one contact with each piece of ground, and spinning friction for the tread's scrub.
/// Two contacts at the tread's edges would need hundreds of solver iterations to scrub as much.
struct Tyre {
  int link = 0;
  double radius = 0;     ///< m
  double width = 0;      ///< m
  double friction = 0;   ///< Coulomb
  double tread = 0;      ///< m; even pressure across it gives a scrub lever of a quarter of this
  double stiffness = 0;  ///< N/m, of a sprung wheel; 0 is rigid
  double damping = 0;    ///< N·s/m
  double preload = 0;    ///< m; how far its spring is pressed in when the wheel is at its place
  bool is_caster = false;
  double slip_angle = 0;           ///< rad, at its full side force
  bool skids = false;              ///< it slides whenever the robot turns
  std::optional<double> roller{};  ///< rad from its heading to the only direction in which it grips
  /// m ahead of its sprocket, for one of a track's contacts. The base bears its load.
  std::optional<double> along_track{};
};

/// A box fixed in the base, about the base's centre of mass.
struct Shell {
  btVector3 centre;
  btVector3 half_size;
};

/// Yaw, then pitch, then roll.
struct Attitude {
  double yaw = 0;
  double pitch = 0;
  double roll = 0;
};

/// One floating multibody on a terrain. The terrain's shapes are simple enough to find contacts in
/// closed form, so they go straight to Bullet's solver, with no collision world in between.
class Vehicle {
 public:
  Vehicle(int links, const Scenario& scenario, double gravity, double time_step);
  Vehicle(const Vehicle&) = delete;
  Vehicle& operator=(const Vehicle&) = delete;

  const Terrain& terrain() const { return terrain_; }
  btMultiBody& body() { return body_; }
  const btMultiBody& body() const { return body_; }

  /// Call once, when the links are set up.
  void assemble(const std::vector<Tyre>& tyres);
  void add_constraint(std::unique_ptr<btMultiBodyConstraint> constraint);
  /// After `assemble`: a geared rotor's inertia, as that link's joint feels it.
  void set_armature(int link, double inertia, std::optional<int> parallel = {}) {
    armature_.set(body_, link, inertia, parallel);
  }
  void set_tread(std::size_t tyre, double tread) { wheels_[tyre].tyre.tread = tread; }
  void set_friction(double friction) {
    for (Wheel& wheel : wheels_) wheel.tyre.friction = friction;
  }
  /// Puts the base point `anchor` over (x, y), with the lowest tyre `gap` above the ground.
  void place(const btVector3& anchor, double x, double y, const Attitude& attitude, double gap);

  /// Applies a load whose heights are measured from the base point `anchor`.
  void push(const Load& load, const btVector3& anchor);
  /// Advances under gravity, the contacts and the forces added since the last step.
  void step();

  const btTransform& frame() const { return frame_; }
  /// Yaw keeps counting past a full turn.
  const Attitude& attitude() const { return attitude_; }
  double gap(std::size_t tyre) const { return wheels_[tyre].gap; }
  /// The ground's push on a tyre during the last step, N.
  double load(std::size_t tyre) const {
    return wheels_[tyre].impulse / solver_settings_.m_timeStep;
  }
  /// Impulses along the ground during the last step, N·s.
  struct Friction {
    double used = 0;
    double most = 0;
  };
  const Friction& friction(std::size_t tyre) const { return wheels_[tyre].friction; }
  /// A joint's axis, in the world's axes.
  btVector3 axle_of(int link) const;

  /// Of a link's centre of mass, and about it, in the world's axes.
  struct Velocity {
    btVector3 linear;
    btVector3 angular;
  };
  /// For a link whose centre of mass is also that of any link that it hangs from.
  Velocity velocity_of(int link) const;
  bool touches(const Shell& shell) const;

 private:
  struct Wheel {
    Tyre tyre;
    double impulse = 0;  ///< N·s, from the ground in the last step
    Friction friction{};
    double gap = 0;
  };

  void locate();
  void solve_contacts();
  void find_contacts(std::size_t index);
  btVector3 centre_of(const Wheel& wheel) const;

  Terrain terrain_;
  btVector3 gravity_;
  btMultiBody body_;
  std::vector<Wheel> wheels_;
  Mobility mobility_;
  Armature armature_;
  TyreSolver solver_{body_, mobility_, armature_};
  std::vector<std::unique_ptr<btMultiBodyConstraint>> constraints_;
  btContactSolverInfo solver_settings_;
  btTransform frame_ = btTransform::getIdentity();
  Attitude attitude_;

  // Scratch space, kept so that a step allocates nothing.
  std::vector<Terrain::Touch> touches_;
  std::vector<TyreContact> contacts_;
  btAlignedObjectArray<btScalar> scalars_;
  btAlignedObjectArray<btVector3> vectors_;
  btAlignedObjectArray<btMatrix3x3> matrices_;
  btAlignedObjectArray<btQuaternion> link_rotations_;
  btAlignedObjectArray<btVector3> link_origins_;
};

}  // namespace trundle::bullet
