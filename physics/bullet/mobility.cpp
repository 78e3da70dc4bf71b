#include "physics/bullet/mobility.h"

#include <algorithm>

namespace trundle::bullet {
namespace {

using Six = std::array<double, base_freedoms>;
using SixBySix = std::array<Six, base_freedoms>;

/// The base is link −1, and comes first.
std::size_t from_base(int link) { return link < 0 ? 0 : static_cast<std::size_t>(link) + 1; }

Six joined(const btVector3& angular, const btVector3& linear) {
  return {angular.x(), angular.y(), angular.z(), linear.x(), linear.y(), linear.z()};
}

double dot(const Six& a, const Six& b) {
  return (a[0] * b[0] + a[2] * b[2] + a[4] * b[4]) + (a[1] * b[1] + a[3] * b[3] + a[5] * b[5]);
}

/// a + b·factor
Six plus(const Six& a, const Six& b, double factor) {
  return {a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor,
          a[3] + b[3] * factor, a[4] + b[4] * factor, a[5] + b[5] * factor};
}

Six scaled(const Six& a, double factor) {
  return {a[0] * factor, a[1] * factor, a[2] * factor, a[3] * factor, a[4] * factor, a[5] * factor};
}

Six times(const SixBySix& symmetric, const Six& v) {
  const Six first = plus(plus(scaled(symmetric[0], v[0]), symmetric[1], v[1]), symmetric[2], v[2]);
  return plus(plus(plus(first, symmetric[3], v[3]), symmetric[4], v[4]), symmetric[5], v[5]);
}

/// Adds a rigid body whose centre of mass is at `arm`, with principal `moments` about its `axes`.
void add_inertia(SixBySix& sum, double mass, const btVector3& moments, const btMatrix3x3& axes,
                 const btVector3& arm) {
  const btMatrix3x3 own = axes.scaled(moments).timesTranspose(axes);
  const btVector3 first = arm * mass;
  const double second = first.dot(arm);
  const btVector3 x = own[0] - first * arm.x();
  const btVector3 y = own[1] - first * arm.y();
  const btVector3 z = own[2] - first * arm.z();
  sum[0] = plus(sum[0], {x.x() + second, x.y(), x.z(), 0, -first.z(), first.y()}, 1);
  sum[1] = plus(sum[1], {y.x(), y.y() + second, y.z(), first.z(), 0, -first.x()}, 1);
  sum[2] = plus(sum[2], {z.x(), z.y(), z.z() + second, -first.y(), first.x(), 0}, 1);
  sum[3] = plus(sum[3], {0, first.z(), -first.y(), mass, 0, 0}, 1);
  sum[4] = plus(sum[4], {-first.z(), 0, first.x(), 0, mass, 0}, 1);
  sum[5] = plus(sum[5], {first.y(), -first.x(), 0, 0, 0, mass}, 1);
}

/// Gauss–Jordan elimination, which needs no pivoting on a positive definite matrix.
void invert(SixBySix& m) {
#pragma GCC unroll 6
  for (std::size_t k = 0; k < base_freedoms; ++k) {
    const double per_pivot = 1 / m[k][k];
    m[k][k] = 1;
    m[k] = scaled(m[k], per_pivot);
#pragma GCC unroll 6
    for (std::size_t i = 0; i < base_freedoms; ++i) {
      if (i == k) continue;
      const double factor = m[i][k];
      m[i][k] = 0;
      m[i] = plus(m[i], m[k], -factor);
    }
  }
}

}  // namespace

void Mobility::update(const btMultiBody& body) {
  const auto links = static_cast<std::size_t>(body.getNumLinks());
  joints_.resize(static_cast<std::size_t>(body.getNumDofs()));
  piece_of_.resize(links + 1);
  scratch_.resize(joints_.size() + 1);
  inertias_.assign(joints_.size() + 1, {});

  origin_ = body.getBasePos();
  add_inertia(inertias_[0], body.getBaseMass(), body.getBaseInertia(),
              body.getBaseWorldTransform().getBasis(), {0, 0, 0});
  for (std::size_t i = 0; i < links; ++i) {
    const btMultibodyLink& link = body.getLink(static_cast<int>(i));
    const btMatrix3x3& axes = link.m_cachedWorldTransform.getBasis();
    const btVector3 arm = link.m_cachedWorldTransform.getOrigin() - origin_;
    std::size_t piece = piece_of_[from_base(link.m_parent)];
    if (link.m_dofCount > 0) {
      const auto place = static_cast<std::size_t>(link.m_dofOffset);
      const btVector3 axis = axes * link.getAxisTop(0);
      joints_[place].parent = piece;
      joints_[place].motion = joined(axis, axes * link.getAxisBottom(0) + arm.cross(axis));
      piece = place + 1;
    }
    piece_of_[i + 1] = piece;
    add_inertia(inertias_[piece], link.m_mass, link.m_inertiaLocal, axes, arm);
  }

  // Featherstone's articulated inertias, from the tips to the base.
  for (std::size_t piece = joints_.size(); piece > 0; --piece) {
    Joint& joint = joints_[piece - 1];
    const Spatial momentum = times(inertias_[piece], joint.motion);
    const double inertia = dot(momentum, joint.motion);
    joint.give = inertia >= SIMD_EPSILON ? 1 / inertia : 0;
    joint.drag = scaled(momentum, -joint.give);
    Inertia& parent = inertias_[joint.parent];
    for (std::size_t i = 0; i < base_freedoms; ++i)
      parent[i] = plus(parent[i], plus(inertias_[piece][i], joint.drag, momentum[i]), 1);
  }
  invert(inertias_[0]);
}

void Mobility::jacobian(int link, const btVector3& point, const btVector3& force,
                        const btVector3& torque, std::span<btScalar> row) const {
  const Spatial wrench = joined((point - origin_).cross(force) + torque, force);
  std::ranges::copy(wrench, row.begin());
  std::ranges::fill(row.subspan(base_freedoms), 0);
  for (std::size_t piece = piece_of_[from_base(link)]; piece > 0; piece = joints_[piece - 1].parent)
    row[base_freedoms + piece - 1] = dot(joints_[piece - 1].motion, wrench);
}

void Mobility::respond(std::span<const btScalar> impulse, std::span<btScalar> change) {
  // Inward, `scratch_` has the impulse that each piece passes on. Outward, it has its motion.
  const std::span<btScalar> speeds = change.subspan(base_freedoms);
  std::ranges::fill(scratch_, Spatial{});
  std::copy_n(impulse.begin(), base_freedoms, scratch_[0].begin());
  for (std::size_t i = joints_.size(); i-- > 0;) {
    const Joint& joint = joints_[i];
    const double own = impulse[base_freedoms + i] + dot(joint.motion, scratch_[i + 1]);
    speeds[i] = own * joint.give;
    scratch_[joint.parent] =
        plus(scratch_[joint.parent], plus(scratch_[i + 1], joint.drag, own), 1);
  }
  scratch_[0] = times(inertias_[0], scratch_[0]);
  std::ranges::copy(scratch_[0], change.begin());
  for (std::size_t i = 0; i < joints_.size(); ++i) {
    const Joint& joint = joints_[i];
    speeds[i] += dot(joint.drag, scratch_[joint.parent]);
    scratch_[i + 1] = plus(scratch_[joint.parent], joint.motion, speeds[i]);
  }
}

}  // namespace trundle::bullet
