#include "physics/bullet/vehicle.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace trundle::bullet {
namespace {

Point point_from(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
btVector3 vector_from(const Point& p) { return {p[0], p[1], p[2]}; }

}  // namespace

Vehicle::Vehicle(int links, const Scenario& scenario, double gravity, double time_step)
    : terrain_(scenario.slope, scenario.features),
      gravity_(0, 0, -gravity),
      // A body that may sleep freezes once it balances, and would pass without moving.
      body_(links, 1, {1, 1, 1}, /*fixedBase=*/false, /*canSleep=*/false) {
  body_.setLinearDamping(0);
  body_.setAngularDamping(0);
  body_.setMaxCoordinateVelocity(std::numeric_limits<double>::infinity());
  body_.setMaxAppliedImpulse(std::numeric_limits<double>::infinity());
  solver_settings_.m_timeStep = time_step;
  solver_settings_.m_splitImpulse = 0;
  solver_settings_.m_solverMode = SOLVER_USE_2_FRICTION_DIRECTIONS;
}

void Vehicle::assemble(const std::vector<Tyre>& tyres) {
  body_.finalizeMultiDof();
  for (const Tyre& tyre : tyres) wheels_.push_back({tyre});
}

void Vehicle::add_constraint(std::unique_ptr<btMultiBodyConstraint> constraint) {
  constraint->finalizeMultiDof();
  constraints_.push_back(std::move(constraint));
}

void Vehicle::place(const btVector3& anchor, double x, double y, const Attitude& attitude,
                    double gap) {
  btQuaternion rotation;
  rotation.setEulerZYX(attitude.yaw, attitude.pitch, attitude.roll);
  attitude_ = attitude;
  const auto least_gap_at = [&](double z) {
    body_.setBaseWorldTransform(
        btTransform(rotation, btVector3(x, y, z) - quatRotate(rotation, anchor)));
    locate();
    return std::ranges::min_element(wheels_, {}, &Wheel::gap)->gap;
  };
  // Lowering by the gap that remains never passes through the ground.
  double z = 2 * (std::abs(x) + std::abs(y)) + 10;
  for (int i = 0; i < 200; ++i) {
    const double excess = least_gap_at(z) - gap;
    if (excess < 1e-13) break;
    z -= excess;
  }
}

void Vehicle::push(const Load& load, const btVector3& anchor) {
  const btVector3 force(load.force_x, load.force_y, 0);
  body_.addBaseForce(force);
  body_.addBaseTorque((frame_.getBasis() * anchor).cross(force) +
                      btVector3(-load.moment_y, load.moment_x, 0));
}

void Vehicle::step() {
  const double time_step = solver_settings_.m_timeStep;
  body_.addBaseForce(gravity_ * body_.getBaseMass());
  for (int link = 0; link < body_.getNumLinks(); ++link) {
    body_.addLinkForce(link, gravity_ * body_.getLinkMass(link));
  }
  contacts_.clear();
  for (std::size_t i = 0; i < wheels_.size(); ++i) find_contacts(i);
  armature_.begin(body_);
  body_.computeAccelerationsArticulatedBodyAlgorithmMultiDof(time_step, scalars_, vectors_,
                                                             matrices_, false, false, false);
  mobility_.update(body_);
  armature_.resist(body_, mobility_);
  solve_contacts();
  body_.stepPositionsMultiDof(time_step);
  body_.clearForcesAndTorques();
  locate();
}

void Vehicle::find_contacts(std::size_t index) {
  const Wheel& wheel = wheels_[index];
  const Tyre& tyre = wheel.tyre;
  // Ground within reach is passed on early, so that the solver stops a landing at the surface.
  const double reach = 0.002 + 2 * body_.getBaseVel().length() * solver_settings_.m_timeStep;
  const btVector3 centre = centre_of(wheel);
  touches_.clear();
  const btVector3 axle = axle_of(tyre.link);
  terrain_.touches({point_from(centre), point_from(axle), tyre.radius + tyre.preload, tyre.width},
                   reach, touches_);

  for (const Terrain::Touch& touch : touches_) {
    const btVector3 normal = vector_from(touch.normal);
    const btVector3 arm = vector_from(touch.point) + normal * (touch.gap + tyre.preload) - centre;
    const double friction = tyre.friction * touch.grip;
    TyreContact& contact = contacts_.emplace_back(TyreContact{.tyre = index,
                                                              .link = tyre.link,
                                                              .point = centre + arm,
                                                              .normal = normal,
                                                              .axle = axle,
                                                              .gap = touch.gap,
                                                              .friction = friction,
                                                              .scrub = friction * tyre.tread / 4,
                                                              .stiffness = tyre.stiffness,
                                                              .damping = tyre.damping});
    contact.roller = tyre.roller;
    if (tyre.along_track)
      contact.from_sprocket = frame_.getBasis().getColumn(0) * *tyre.along_track;
    if (tyre.skids) contact.sideways_mass = 0;
    if (tyre.is_caster || tyre.skids) continue;  // a caster is light both ways
    const Velocity hub = velocity_of(tyre.link);
    contact.sideways_mass = sliding_mass(
        friction * wheel.impulse, (hub.linear + hub.angular.cross(arm)).cross(normal).length());
    contact.sideways_give =
        tyre.slip_angle * hub.linear.length() / std::max(friction * wheel.impulse, 1e-12);
  }
}

void Vehicle::solve_contacts() {
  if (!contacts_.empty() || !constraints_.empty())
    solver_.solve(contacts_, constraints_, solver_settings_);
  for (Wheel& wheel : wheels_) {
    wheel.impulse = 0;
    wheel.friction = {};
  }
  for (const TyreContact& contact : contacts_) {
    Wheel& wheel = wheels_[contact.tyre];
    wheel.impulse += contact.impulse;
    wheel.friction.used += contact.friction_impulse;
    wheel.friction.most += contact.friction * contact.impulse;
  }
}

void Vehicle::locate() {
  body_.forwardKinematics(link_rotations_, link_origins_);
  frame_ = body_.getBaseWorldTransform();
  const btMatrix3x3& r = frame_.getBasis();
  const double turned = std::atan2(r[1][0], r[0][0]) - attitude_.yaw;
  constexpr double full_turn = 2 * std::numbers::pi;
  attitude_.yaw += turned - full_turn * std::nearbyint(turned / full_turn);
  attitude_.pitch = std::asin(std::clamp(-r[2][0], -1.0, 1.0));
  attitude_.roll = std::atan2(r[2][1], r[2][2]);
  for (Wheel& wheel : wheels_)
    wheel.gap = terrain_.gap(point_from(centre_of(wheel)), wheel.tyre.radius);
}

btVector3 Vehicle::centre_of(const Wheel& wheel) const {
  const btVector3& hub = body_.getLink(wheel.tyre.link).m_cachedWorldTransform.getOrigin();
  return wheel.tyre.along_track ? hub + frame_.getBasis().getColumn(0) * *wheel.tyre.along_track
                                : hub;
}

btVector3 Vehicle::axle_of(int link) const {
  return body_.getLink(link).m_cachedWorldTransform.getBasis() * body_.getLink(link).getAxisTop(0);
}

Vehicle::Velocity Vehicle::velocity_of(int link) const {
  const btVector3 arm = body_.getLink(link).m_cachedWorldTransform.getOrigin() - frame_.getOrigin();
  Velocity own{body_.getBaseVel() + body_.getBaseOmega().cross(arm), body_.getBaseOmega()};
  for (; link >= 0; link = body_.getParent(link)) {
    const btVector3 spin = axle_of(link) * body_.getJointVel(link);
    own.angular += spin;
    const btMultibodyLink& each = body_.getLink(link);
    if (!each.m_dVector.isZero())
      own.linear += spin.cross(each.m_cachedWorldTransform.getBasis() * each.m_dVector);
  }
  return own;
}

bool Vehicle::touches(const Shell& shell) const {
  if (terrain_.gap(point_from(frame_ * shell.centre), shell.half_size.length()) > 0) return false;
  for (const double x : {-1, 1}) {
    for (const double y : {-1, 1}) {
      for (const double z : {-1, 1}) {
        if (terrain_.gap(point_from(frame_ * (shell.centre + shell.half_size * btVector3(x, y, z))),
                         0) <= 0)
          return true;
      }
    }
  }
  // An obstacle may pass between the corners. Going to and fro between the nearest points of the
  // box and of the obstacle closes in on where they meet.
  for (const Feature& feature : terrain_.features()) {
    btVector3 on_shell = shell.centre;
    for (int i = 0; i < 12 && feature.shape != Feature::Shape::patch; ++i) {
      const Terrain::Touch touch =
          terrain_.touch(feature, point_from(frame_ * on_shell), 0, shell.half_size.length());
      if (touch.gap < 1e-4) return true;
      on_shell = frame_.invXform(vector_from(touch.point));
      on_shell.setMax(shell.centre - shell.half_size);
      on_shell.setMin(shell.centre + shell.half_size);
    }
  }
  return false;
}

}  // namespace trundle::bullet
