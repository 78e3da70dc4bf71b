#include "physics/bullet/armature.h"

#include <algorithm>

namespace trundle::bullet {

void Armature::set(const btMultiBody& body, int link, double inertia, std::optional<int> parallel) {
  const auto place_of = [&](int own) {
    return static_cast<std::size_t>(body.getLink(own).m_dofOffset) + base_freedoms;
  };
  const std::size_t place = place_of(link);
  std::erase_if(joints_, [&](const Joint& joint) { return joint.place == place; });
  if (inertia > 0)
    joints_.push_back(
        {place, parallel ? std::optional(place_of(*parallel)) : std::nullopt, inertia});
}

void Armature::begin(const btMultiBody& body) {
  for (Joint& joint : joints_) joint.speed_before = joint.speed_in(body.getVelocityVector());
}

void Armature::resist(btMultiBody& body, Mobility& mobility) {
  if (joints_.empty()) return;
  const std::size_t size = mobility.size();
  change_.assign(size, 0);
  for (std::size_t i = 0; i < joints_.size(); ++i) {
    Joint& joint = joints_[i];
    impulse_.assign(size, 0);
    impulse_[joint.place] = 1;
    if (joint.parallel) impulse_[*joint.parallel] = 1;
    joint.yielding.resize(size);
    mobility.respond(impulse_, joint.yielding);
    correct(std::span(joints_).first(i), joint.yielding);
    const double scale = 1 / (1 / joint.inertia + joint.speed_in(joint.yielding.data()));
    const double gained = joint.speed_in(body.getVelocityVector()) +
                          joint.speed_in(change_.data()) - joint.speed_before;
    for (std::size_t k = 0; k < size; ++k) {
      joint.yielding[k] *= scale;
      change_[k] -= joint.yielding[k] * gained;
    }
  }
  body.applyDeltaVeeMultiDof(change_.data(), 1);
}

void Armature::correct(std::span<btScalar> change) const { correct(joints_, change); }

void Armature::correct(std::span<const Joint> joints, std::span<btScalar> change) {
  for (const Joint& joint : joints) {
    const double own = joint.speed_in(change.data());
    for (std::size_t k = 0; k < change.size(); ++k) change[k] -= joint.yielding[k] * own;
  }
}

}  // namespace trundle::bullet
