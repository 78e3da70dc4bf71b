#include "physics/bullet/laden_vehicle.h"

#include <cmath>

namespace trundle::bullet {

LadenVehicle::LadenVehicle(int links, int payload_link, const Scenario& scenario,
                           const ground::RunSettings& settings,
                           const ground::BodyParameters<double>& robot,
                           const ground::Chassis& chassis, const btVector3& origin)
    : Vehicle(links, scenario, settings.gravity, 1 / settings.physics_rate),
      payload_link_(payload_link),
      chassis_com_(chassis.com[0], chassis.com[1], chassis.com[2]),
      origin_(origin - chassis_com_) {
  body().setupFixed(payload_link, 1, {1, 1, 1}, -1, btQuaternion::getIdentity(),
                    in_base(robot.payload_offset, robot.payload_lateral, robot.payload_height),
                    {0, 0, 0});
  const Point normal = terrain().to_world({0, 0, 1});
  floor_normal_ = {normal[0], normal[1], normal[2]};
}

void LadenVehicle::set_masses(const ground::BodyParameters<double>& robot,
                              const ground::Chassis& chassis) {
  body().setBaseMass(chassis.mass);
  body().setBaseInertia(btVector3(robot.tilt_inertia_ratio, robot.tilt_inertia_ratio, 1) *
                        chassis.yaw_inertia);
  btMultibodyLink& payload = body().getLink(payload_link_);
  payload.m_mass = robot.payload_mass;
  payload.m_inertiaLocal =
      btVector3(1, 1, 1) * (robot.payload_mass * robot.payload_size * robot.payload_size / 6);
}

void LadenVehicle::start_at(const ground::Start& start) {
  const btVector3 facing = floor_normal_.rotate({0, 0, 1}, -start.yaw);
  place(origin_, start.x, start.y,
        {start.yaw, std::atan2(facing.x(), facing.z()), -std::asin(facing.y())}, 0);
  body().setBaseVel(frame().getBasis().getColumn(0) * start.speed);
}

}  // namespace trundle::bullet
