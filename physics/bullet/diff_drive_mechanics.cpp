#include "physics/bullet/diff_drive_mechanics.h"

#include <cmath>

namespace trundle::bullet {
namespace {

constexpr double spring_damping_time = 0.03;  // s; a caster's damping over its stiffness
constexpr double swivel_damping_time = 0.01;  // s; enough to stop a free fork from spinning on

btVector3 disc_inertia(double mass, double radius) {
  return btVector3(1, 2, 1) * (mass * radius * radius / 4);
}

}  // namespace

DiffDriveMechanics::DiffDriveMechanics(const Robot& robot, const Scenario& scenario,
                                       const diff_drive::Start& start)
    : robot_(robot),
      whole_(robot),
      caster_places_(diff_drive::caster_places(robot)),
      vehicle_(first_fork + 2 * static_cast<int>(caster_places_.size()), scenario, robot.gravity,
               1 / robot.physics_rate) {
  const diff_drive::Chassis chassis(robot);
  chassis_com_ = {chassis.com[0], chassis.com[1], chassis.com[2]};
  axle_ = in_base(0, 0, robot.wheel_radius);

  std::vector<Tyre> tyres{add_wheel(0), add_wheel(1)};
  vehicle_.body().setupFixed(
      payload_link, 1, {1, 1, 1}, -1, btQuaternion::getIdentity(),
      in_base(robot.payload_offset, robot.payload_lateral, robot.payload_height), {0, 0, 0});
  for (std::size_t i = 0; i < caster_places_.size(); ++i) {
    tyres.push_back(add_caster(first_fork + 2 * static_cast<int>(i), caster_places_[i]));
  }
  vehicle_.assemble(tyres);
  set_robot(robot);

  // It starts flat on the floor.
  const Terrain& terrain = vehicle_.terrain();
  const Point normal = terrain.to_world({0, 0, 1});
  floor_normal_ = {normal[0], normal[1], normal[2]};
  const btVector3 facing = floor_normal_.rotate({0, 0, 1}, -start.yaw);
  vehicle_.place(axle_, start.x, start.y,
                 {start.yaw, std::atan2(facing.x(), facing.z()), -std::asin(facing.y())}, 0);
  set_rolling(start.speed);
  read_state();
  state_.load = whole_.static_loads();
}

Tyre DiffDriveMechanics::add_wheel(int link) {
  const double radius = whole_.radius[static_cast<std::size_t>(link)];
  const btVector3 hub = in_base(0, (link == 0 ? 1 : -1) * robot_.track / 2, radius);
  vehicle_.body().setupRevolute(link, robot_.wheel_mass, disc_inertia(robot_.wheel_mass, radius),
                                -1, btQuaternion::getIdentity(), {0, 1, 0}, hub, {0, 0, 0});
  return {link, radius, diff_drive::tyre_width(robot_), robot_.friction, robot_.tread_width};
}

Tyre DiffDriveMechanics::add_caster(int fork, double x) {
  const double half = robot_.caster_mass / 2;
  const btVector3 inertia = disc_inertia(half, robot_.caster_radius);
  const btQuaternion straight = btQuaternion::getIdentity();
  btMultiBody& body = vehicle_.body();
  body.setupRevolute(fork, half, inertia, -1, straight, {0, 0, 1},
                     in_base(x + robot_.caster_trail, 0, robot_.caster_radius),
                     {-robot_.caster_trail, 0, 0});
  body.setupRevolute(fork + 1, half, inertia, fork, straight, {0, 1, 0}, {0, 0, 0}, {0, 0, 0});
  Tyre tyre{fork + 1, robot_.caster_radius, diff_drive::caster_width(robot_), robot_.friction};
  if (robot_.casters == diff_drive::Casters::both) {
    tyre.stiffness = robot_.caster_stiffness;
    tyre.damping = tyre.stiffness * spring_damping_time;
    tyre.preload = whole_.caster_preload / 2 / tyre.stiffness;
  }
  return tyre;
}

void DiffDriveMechanics::set_rolling(double speed) {
  btMultiBody& body = vehicle_.body();
  body.setBaseVel(vehicle_.frame().getBasis().getColumn(0) * speed);
  body.setJointVel(0, speed / whole_.radius[0]);
  body.setJointVel(1, speed / whole_.radius[1]);
  for (int fork = first_fork; fork < body.getNumLinks(); fork += 2)
    body.setJointVel(fork + 1, speed / robot_.caster_radius);
}

void DiffDriveMechanics::set_robot(const Robot& robot) {
  robot_ = robot;
  whole_ = diff_drive::Body(robot);
  const diff_drive::Chassis chassis(robot);
  btMultiBody& body = vehicle_.body();
  body.setBaseMass(chassis.mass);
  body.setBaseInertia(btVector3(robot.tilt_inertia_ratio, robot.tilt_inertia_ratio, 1) *
                      chassis.yaw_inertia);
  btMultibodyLink& payload = body.getLink(payload_link);
  payload.m_mass = robot.payload_mass;
  payload.m_inertiaLocal =
      btVector3(1, 1, 1) * (robot.payload_mass * robot.payload_size * robot.payload_size / 6);
  for (std::size_t tyre = 0; tyre < 2 + caster_places_.size(); ++tyre)
    vehicle_.set_friction(tyre, robot.friction);
}

void DiffDriveMechanics::step(const std::array<double, 2>& torques, const Load& load) {
  btMultiBody& body = vehicle_.body();
  const btVector3 axis = vehicle_.frame().getBasis().getColumn(1);
  for (const std::size_t side : {0U, 1U}) {
    const double radius = whole_.radius[side];
    const double rolling = robot_.rolling_resistance * whole_.weight / 2 * radius *
                           std::tanh(state_.wheel_speed[side] * radius / diff_drive::rolling_onset);
    body.addJointTorque(static_cast<int>(side), torques[side]);
    body.addLinkTorque(static_cast<int>(side), axis * -rolling);
  }
  const double swivel_inertia = robot_.caster_mass * robot_.caster_trail * robot_.caster_trail;
  for (int fork = first_fork; fork < body.getNumLinks(); fork += 2) {
    body.addJointTorque(fork, -body.getJointVel(fork) * swivel_inertia / swivel_damping_time);
  }
  apply_drag();
  vehicle_.push(load, axle_);
  vehicle_.step();
  read_state();
}

void DiffDriveMechanics::apply_drag() {
  btMultiBody& body = vehicle_.body();
  const btMatrix3x3& rotation = vehicle_.frame().getBasis();
  const btVector3 up = rotation.getColumn(2);
  const btVector3 arm = rotation * in_base(whole_.com_x, whole_.com_y, whole_.com_z);
  const btVector3 force =
      (body.getBaseVel() + body.getBaseOmega().cross(arm)) * (-whole_.mass * robot_.linear_damping);
  body.addBaseForce(force);
  body.addBaseTorque(arm.cross(force) -
                     up * (body.getBaseOmega().dot(up) * whole_.yaw_inertia * robot_.yaw_damping));
}

void DiffDriveMechanics::read_state() {
  const btMultiBody& body = vehicle_.body();
  const btMatrix3x3& rotation = vehicle_.frame().getBasis();
  const btVector3 middle = vehicle_.frame() * axle_;
  const btVector3 forward = rotation.getColumn(0);
  const btVector3 up = rotation.getColumn(2);
  const Attitude& attitude = vehicle_.attitude();
  state_ = {.x = middle.x(),
            .y = middle.y(),
            .z = middle.z(),
            .yaw = attitude.yaw,
            .pitch = attitude.pitch,
            .roll = attitude.roll,
            .tilt = btAcos(up.dot(floor_normal_)),
            .speed = (body.getBaseVel() + body.getBaseOmega().cross(rotation * axle_)).dot(forward),
            .yaw_rate = body.getBaseOmega().dot(up)};
  for (const std::size_t side : {0U, 1U}) {
    const auto hub = vehicle_.velocity_of(static_cast<int>(side));
    state_.wheel_speed[side] = body.getJointVel(static_cast<int>(side));
    state_.slip[side] =
        diff_drive::slip_ratio(hub.angular.dot(rotation.getColumn(1)) * whole_.radius[side],
                               hub.linear.dot(forward), robot_.slip_floor);
    state_.load[side] = vehicle_.load(side);
  }
  for (std::size_t i = 0; i < caster_places_.size(); ++i) {
    state_.load[2] += vehicle_.load(2 + i);
    state_.swivel[i] = body.getJointPos(first_fork + 2 * static_cast<int>(i));
  }
}

}  // namespace trundle::bullet
