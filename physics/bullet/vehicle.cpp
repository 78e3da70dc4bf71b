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
  ground_.setCollisionShape(&no_shape_);
  solver_settings_.m_timeStep = time_step;
  solver_settings_.m_splitImpulse = 0;
  solver_settings_.m_solverMode = SOLVER_USE_2_FRICTION_DIRECTIONS;
}

void Vehicle::assemble(const std::vector<Tyre>& tyres) {
  body_.finalizeMultiDof();
  for (const Tyre& tyre : tyres) {
    Wheel& wheel = *wheels_.emplace_back(std::make_unique<Wheel>(body_, tyre));
    wheel.collider.setCollisionShape(&no_shape_);
    wheel.contacts =
        btPersistentManifold(&wheel.collider, &ground_, 0, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
  }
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
    return std::ranges::min_element(wheels_, {}, &Wheel::gap)->get()->gap;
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
  body_.computeAccelerationsArticulatedBodyAlgorithmMultiDof(time_step, scalars_, vectors_,
                                                             matrices_, false, false, false);
  touching_.clear();
  for (const auto& wheel : wheels_) find_contacts(*wheel);
  if (!touching_.empty()) {
    solver_.solveMultiBodyGroup(nullptr, 0, touching_.data(), static_cast<int>(touching_.size()),
                                nullptr, 0, nullptr, 0, solver_settings_, nullptr, nullptr);
    body_.processDeltaVeeMultiDof2();
  }
  body_.stepPositionsMultiDof(time_step);
  body_.clearForcesAndTorques();
  locate();
}

void Vehicle::find_contacts(Wheel& wheel) {
  const Tyre& tyre = wheel.tyre;
  // Ground within reach is passed on early, so that the solver stops a landing at the surface.
  const double reach = 0.002 + 2 * body_.getBaseVel().length() * solver_settings_.m_timeStep;
  const btVector3 centre = centre_of(wheel);
  touches_.clear();
  terrain_.touches(point_from(centre), tyre.radius, reach, touches_);
  std::ranges::sort(touches_, {}, &Terrain::Touch::gap);
  touches_.resize(std::min<std::size_t>(touches_.size(), MANIFOLD_CACHE_SIZE));

  wheel.contacts.setNumContacts(0);
  for (const Terrain::Touch& touch : touches_) {
    const btVector3 normal = vector_from(touch.normal);
    btManifoldPoint contact({0, 0, 0}, {0, 0, 0}, normal, touch.gap);
    contact.m_positionWorldOnA = centre - normal * tyre.radius;
    contact.m_positionWorldOnB = contact.m_positionWorldOnA - normal * touch.gap;
    contact.m_combinedFriction = tyre.friction * touch.grip;
    contact.m_combinedSpinningFriction = contact.m_combinedFriction * tyre.width / 4;
    wheel.contacts.addManifoldPoint(contact);
  }
  if (!touches_.empty()) touching_.push_back(&wheel.contacts);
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
  for (const auto& wheel : wheels_) {
    wheel->gap = terrain_.gap(point_from(centre_of(*wheel)), wheel->tyre.radius);
  }
}

btVector3 Vehicle::centre_of(const Wheel& wheel) const {
  return body_.getLink(wheel.tyre.link).m_cachedWorldTransform.getOrigin();
}

bool Vehicle::touches(const Shell& shell) const {
  if (terrain_.gap(point_from(frame_ * shell.centre), shell.half_size.length()) > 0) return false;
  // Near the ground, try a grid of points over the box, so that a narrow obstacle is found too.
  const int divisions = terrain_.features().empty() ? 1 : 4;
  const auto along = [&](int i) { return 2.0 * i / divisions - 1; };
  for (int i = 0; i <= divisions; ++i) {
    for (int j = 0; j <= divisions; ++j) {
      for (int k = 0; k <= divisions; ++k) {
        const btVector3 at =
            shell.centre + shell.half_size * btVector3(along(i), along(j), along(k));
        if (terrain_.gap(point_from(frame_ * at), 0) <= 0) return true;
      }
    }
  }
  return false;
}

}  // namespace trundle::bullet
