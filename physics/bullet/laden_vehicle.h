#pragma once

#include "core/robots/ground/laden_body.h"
#include "physics/bullet/vehicle.h"

namespace trundle::bullet {

/// A chassis that stands flat on its wheels, with its payload as a fixed link.
class LadenVehicle : public Vehicle {
 public:
  /// `origin` is the point whose pose is reported. Places are given from the floor.
  LadenVehicle(int links, int payload_link, const Scenario& scenario,
               const ground::RunSettings& settings, const ground::BodyParameters<double>& robot,
               const ground::Chassis& chassis, const btVector3& origin);

  /// From the base's centre of mass.
  btVector3 in_base(double x, double y, double z) const {
    return btVector3(x, y, z) - chassis_com_;
  }
  void set_masses(const ground::BodyParameters<double>& robot, const ground::Chassis& chassis);
  /// Call after `assemble`.
  void start_at(const ground::Start& start);
  void push(const Load& load) { Vehicle::push(load, origin_); }

  /// Fills in the pose, `tilt`, `speed` and `yaw_rate`. Returns the speed to the left.
  double report(auto& state) const {
    const btMatrix3x3& rotation = frame().getBasis();
    const btVector3 place = frame() * origin_;
    const btVector3 velocity =
        body().getBaseVel() + body().getBaseOmega().cross(rotation * origin_);
    state = {.x = place.x(),
             .y = place.y(),
             .z = place.z(),
             .yaw = attitude().yaw,
             .pitch = attitude().pitch,
             .roll = attitude().roll,
             .tilt = btAcos(rotation.getColumn(2).dot(floor_normal_)),
             .speed = velocity.dot(rotation.getColumn(0)),
             .yaw_rate = body().getBaseOmega().dot(rotation.getColumn(2))};
    return velocity.dot(rotation.getColumn(1));
  }

 private:
  int payload_link_;
  btVector3 chassis_com_;
  btVector3 origin_;
  btVector3 floor_normal_;
};

inline btVector3 disc_inertia(double mass, double radius) {
  return btVector3(1, 2, 1) * (mass * radius * radius / 4);
}

}  // namespace trundle::bullet
