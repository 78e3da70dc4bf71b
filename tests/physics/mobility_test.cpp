#include "physics/bullet/mobility.h"

#include <gmock/gmock.h>

#include <memory>
#include <random>
#include <vector>

namespace trundle::bullet {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

/// Floating trees of revolute and fixed joints, in any pose.
class RandomTrees {
 public:
  double number(double least = -1, double most = 1) {
    return std::uniform_real_distribution(least, most)(random_);
  }
  btVector3 vector(double least = -1, double most = 1) {
    return {number(least, most), number(least, most), number(least, most)};
  }
  /// The base, or one of the first `links`.
  int link_among(int links) { return std::uniform_int_distribution(-1, links - 1)(random_); }

  std::unique_ptr<btMultiBody> tree(int links) {
    auto body = std::make_unique<btMultiBody>(links, number(1, 5), vector(0.1, 1), false, false);
    for (int link = 0; link < links; ++link) {
      if (number() < -0.5) {
        body->setupFixed(link, number(0, 2), vector(0, 1), link_among(link), rotation(), vector(),
                         vector());
      } else {
        body->setupRevolute(link, number(0.1, 2), vector(0.1, 1), link_among(link), rotation(),
                            vector().normalized(), vector(), vector());
        body->setJointPos(link, number(-3, 3));
      }
    }
    body->finalizeMultiDof();
    body->setBaseWorldTransform(btTransform(rotation(), vector(-10, 10)));
    btAlignedObjectArray<btQuaternion> rotations;
    btAlignedObjectArray<btVector3> origins;
    body->forwardKinematics(rotations, origins);
    return body;
  }

 private:
  btQuaternion rotation() { return {vector().normalized(), number(-3, 3)}; }

  std::mt19937 random_{7};
};

TEST(Mobility, GivesBulletsOwnJacobiansAndResponses) {
  RandomTrees random;
  Mobility mobility;
  btAlignedObjectArray<btScalar> scalars;
  btAlignedObjectArray<btVector3> vectors;
  btAlignedObjectArray<btMatrix3x3> matrices;
  for (int trial = 0; trial < 200; ++trial) {
    const int links = 1 + trial % 9;
    const auto body = random.tree(links);
    body->computeAccelerationsArticulatedBodyAlgorithmMultiDof(0.001, scalars, vectors, matrices,
                                                               false, false, false);
    mobility.update(*body);
    ASSERT_EQ(mobility.size(), static_cast<std::size_t>(body->getNumDofs()) + 6);

    const int link = random.link_among(links);
    const btVector3 point = body->getBasePos() + random.vector();
    const btVector3 force = random.vector();
    const btVector3 torque = random.vector();
    std::vector<double> own(mobility.size(), 1);
    std::vector<double> bullets = own;
    mobility.jacobian(link, point, force, torque, own);
    body->fillConstraintJacobianMultiDof(link, point, torque, force, bullets.data(), scalars,
                                         vectors, matrices);
    ASSERT_THAT(own, Pointwise(DoubleNear(1e-12), bullets)) << "trial " << trial;

    std::vector<double> impulse(mobility.size());
    for (double& each : impulse) each = random.number();
    mobility.respond(impulse, own);
    body->calcAccelerationDeltasMultiDof(impulse.data(), bullets.data(), scalars, vectors);
    ASSERT_THAT(own, Pointwise(DoubleNear(1e-11), bullets)) << "trial " << trial;
  }
}

}  // namespace
}  // namespace trundle::bullet
