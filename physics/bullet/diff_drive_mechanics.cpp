#include "physics/bullet/diff_drive_mechanics.h"

#include <cmath>

namespace trundle::bullet {
namespace {

constexpr double spring_damping_time = 0.03;  // s; a caster's damping over its stiffness
constexpr double swivel_damping_time = 0.01;  // s; enough to stop a free fork from spinning on

}  // namespace

DiffDriveMechanics::DiffDriveMechanics(const Robot& robot, const Scenario& scenario,
                                       const diff_drive::Start& start)
    : robot_(robot),
      whole_(robot),
      caster_places_(diff_drive::caster_places(robot)),
      vehicle_(first_fork + 2 * static_cast<int>(caster_places_.size()), payload_link, scenario,
               robot, robot, diff_drive::chassis_of(robot), {0, 0, robot.wheel_radius}) {
  std::vector<Tyre> tyres{add_wheel(0), add_wheel(1)};
  for (std::size_t i = 0; i < caster_places_.size(); ++i) {
    tyres.push_back(add_caster(first_fork + 2 * static_cast<int>(i), caster_places_[i]));
  }
  vehicle_.assemble(tyres);
  set_robot(robot);

  vehicle_.start_at(start);
  set_rolling(start.speed);
  read_state();
  state_.load = whole_.static_loads();
}

Tyre DiffDriveMechanics::add_wheel(int link) {
  const double radius = whole_.radius[static_cast<std::size_t>(link)];
  const btVector3 hub = vehicle_.in_base(0, (link == 0 ? 1 : -1) * robot_.track / 2, radius);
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
                     vehicle_.in_base(x + robot_.caster_trail, 0, robot_.caster_radius),
                     {-robot_.caster_trail, 0, 0});
  body.setupRevolute(fork + 1, half, inertia, fork, straight, {0, 1, 0}, {0, 0, 0}, {0, 0, 0});
  Tyre tyre{fork + 1, robot_.caster_radius, diff_drive::caster_width(robot_), robot_.friction};
  tyre.is_caster = true;
  if (robot_.casters == diff_drive::Casters::both) {
    tyre.stiffness = robot_.caster_stiffness;
    tyre.damping = tyre.stiffness * spring_damping_time;
    tyre.preload = whole_.caster_preload / 2 / tyre.stiffness;
  }
  return tyre;
}

void DiffDriveMechanics::set_rolling(double speed) {
  btMultiBody& body = vehicle_.body();

  body.setJointVel(0, speed / whole_.radius[0]);
  body.setJointVel(1, speed / whole_.radius[1]);
  for (int fork = first_fork; fork < body.getNumLinks(); fork += 2)
    body.setJointVel(fork + 1, speed / robot_.caster_radius);
}

void DiffDriveMechanics::set_robot(const Robot& robot) {
  robot_ = robot;
  whole_ = diff_drive::Body(robot);
  vehicle_.set_masses(robot, diff_drive::chassis_of(robot));
  vehicle_.set_friction(robot.friction);
}

void DiffDriveMechanics::step(const std::array<double, 2>& torques, const Load& load) {
  btMultiBody& body = vehicle_.body();
  const btVector3 axis = vehicle_.frame().getBasis().getColumn(1);
  for (const std::size_t side : {0U, 1U}) {
    const double radius = whole_.radius[side];
    const double rolling = robot_.rolling_resistance * whole_.weight / 2 * radius *
                           std::tanh(state_.wheel_speed[side] * radius / ground::rolling_onset);
    body.addJointTorque(static_cast<int>(side), torques[side]);
    body.addLinkTorque(static_cast<int>(side), axis * -rolling);
  }
  const double swivel_inertia = robot_.caster_mass * robot_.caster_trail * robot_.caster_trail;
  for (int fork = first_fork; fork < body.getNumLinks(); fork += 2) {
    body.addJointTorque(fork, -body.getJointVel(fork) * swivel_inertia / swivel_damping_time);
  }
  apply_drag();
  vehicle_.push(load);
  vehicle_.step();
  read_state();
}

void DiffDriveMechanics::apply_drag() {
  btMultiBody& body = vehicle_.body();
  const btMatrix3x3& rotation = vehicle_.frame().getBasis();
  const btVector3 up = rotation.getColumn(2);
  const btVector3 arm = rotation * vehicle_.in_base(whole_.com_x, whole_.com_y, whole_.com_z);
  const btVector3 force =
      (body.getBaseVel() + body.getBaseOmega().cross(arm)) * (-whole_.mass * robot_.linear_damping);
  body.addBaseForce(force);
  body.addBaseTorque(arm.cross(force) -
                     up * (body.getBaseOmega().dot(up) * whole_.yaw_inertia * robot_.yaw_damping));
}

void DiffDriveMechanics::read_state() {
  const btMultiBody& body = vehicle_.body();
  const btMatrix3x3& rotation = vehicle_.frame().getBasis();
  const btVector3 forward = rotation.getColumn(0);
  vehicle_.report(state_);
  for (const std::size_t side : {0U, 1U}) {
    const auto hub = vehicle_.velocity_of(static_cast<int>(side));
    state_.wheel_speed[side] = body.getJointVel(static_cast<int>(side));
    state_.slip[side] =
        ground::slip_ratio(hub.angular.dot(rotation.getColumn(1)) * whole_.radius[side],
                           hub.linear.dot(forward), robot_.slip_floor);
    state_.load[side] = vehicle_.load(side);
  }
  for (std::size_t i = 0; i < caster_places_.size(); ++i) {
    state_.load[2] += vehicle_.load(2 + i);
    state_.swivel[i] = body.getJointPos(first_fork + 2 * static_cast<int>(i));
  }
}

}  // namespace trundle::bullet
