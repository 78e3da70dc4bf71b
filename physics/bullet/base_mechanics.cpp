#include "physics/bullet/base_mechanics.h"

#include <BulletDynamics/Featherstone/btMultiBodyJointLimitConstraint.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/robots/wheeled/kinematics.h"

namespace trundle::bullet {
namespace {

constexpr double damping_ratio = 0.7;  // of the base bouncing on its tyres
constexpr double knuckle_share = 0.2;  // of a steered wheel's mass

int link_count(const wheeled::Layout& layout) {
  return static_cast<int>(1 + std::ssize(layout.wheels) +
                          std::ranges::count(layout.wheels, true, &wheeled::Mount::is_steered));
}

}  // namespace

BaseMechanics::BaseMechanics(const Robot& robot, const Scenario& scenario,
                             const ground::Start& start)
    : robot_(robot),
      whole_(robot),
      vehicle_(link_count(*robot.layout), 0, scenario, robot, robot, wheeled::chassis_of(robot),
               {robot.layout->origin() * whole_.half_length, 0, robot.wheel_radius}) {
  std::vector<Tyre> tyres;
  for (std::size_t i = 0; i < robot.layout->wheels.size(); ++i)
    add_wheel(i, i == 0 ? 1 : wheels_.back().link + 1, tyres);
  vehicle_.assemble(tyres);
  add_servos();
  set_robot(robot);
  vehicle_.start_at(start);
  const wheeled::Kinematics<double> kinematics(robot, 1.0);
  for (std::size_t i = 0; i < wheels_.size(); ++i)
    vehicle_.body().setJointVel(wheels_[i].link,
                                kinematics.rolling(i)[0] * start.speed / whole_.radius[i]);
  read_state();
  state_.load = whole_.static_loads();
}

void BaseMechanics::add_wheel(std::size_t index, int link, std::vector<Tyre>& tyres) {
  const wheeled::Layout& layout = *robot_.layout;
  const wheeled::Mount& mount = layout.wheels[index];
  const double radius = whole_.radius[index];
  btVector3 hub =
      vehicle_.in_base(mount.ahead * whole_.half_length, mount.left * whole_.half_track, radius);
  double mass = robot_.wheel_mass;
  if (mount.is_steered) {
    const double knuckle = knuckle_share * mass;
    vehicle_.body().setupRevolute(link++, knuckle,
                                  btVector3(1, 1, 1) * (knuckle * radius * radius / 4), -1,
                                  btQuaternion::getIdentity(), {0, 0, 1}, hub, {0, 0, 0});
    mass -= knuckle;
    hub.setZero();
  }
  btVector3 inertia = disc_inertia(mass, radius);
  inertia.setY(robot_.wheel_inertia);
  vehicle_.body().setupRevolute(link, mass, inertia, mount.is_steered ? link - 1 : -1,
                                btQuaternion({0, 0, 1}, -mount.heading), {0, 1, 0}, hub, {0, 0, 0});
  wheels_.push_back({link});

  Tyre tyre{link, radius, wheeled::tyre_width(robot_), robot_.friction};
  tyre.stiffness = whole_.weight * whole_.per_contact / robot_.sag;
  tyre.damping = 2 * damping_ratio * tyre.stiffness * std::sqrt(robot_.sag / robot_.gravity);
  tyre.preload = robot_.sag;
  tyre.roller = mount.roller;
  tyre.slip_angle = layout.steers() ? wheeled::full_slip_angle : 0;
  tyre.skids = layout.steering == wheeled::Steering::skid;
  for (const double pad : layout.pads) {
    if (layout.has_tracks()) tyre.along_track = pad * whole_.half_length;
    tyres.push_back(tyre);
  }
}

void BaseMechanics::add_servos() {
  const double stop = wheeled::Kinematics<double>(robot_, 1.0).steering_stop();
  for (std::size_t i = 0; i < wheels_.size(); ++i) {
    if (!robot_.layout->wheels[i].is_steered) continue;
    auto servo =
        std::make_unique<btMultiBodyJointMotor>(&vehicle_.body(), wheels_[i].link - 1, 0, 0);
    wheels_[i].servo = servo.get();
    vehicle_.add_constraint(std::move(servo));
    vehicle_.add_constraint(std::make_unique<btMultiBodyJointLimitConstraint>(
        &vehicle_.body(), wheels_[i].link - 1, -stop, stop));
  }
}

void BaseMechanics::set_robot(const Robot& robot) {
  robot_ = robot;
  whole_ = wheeled::Body(robot);
  vehicle_.set_masses(robot, wheeled::chassis_of(robot));
  vehicle_.set_friction(robot.friction);
}

void BaseMechanics::step(const wheeled::Actuation<double>& actuation, const Load& load) {
  btMultiBody& body = vehicle_.body();
  for (std::size_t i = 0; i < wheels_.size(); ++i) {
    const auto [link, servo] = wheels_[i];
    body.addJointTorque(link, actuation.torque[i]);
    body.addLinkTorque(link, vehicle_.axle_of(link) * actuation.rolling[i]);
    if (servo == nullptr) continue;
    vehicle_.set_tread(i,
                       4 * wheeled::scrub_lever(robot_, state_.wheel_speed[i] * whole_.radius[i]));
    servo->setVelocityTarget(actuation.steering_rate[i]);
    servo->setMaxAppliedImpulse(robot_.steering_torque / robot_.physics_rate);
  }
  vehicle_.push(load);
  vehicle_.step();
  read_state();
}

void BaseMechanics::read_state() {
  const double sideways = vehicle_.report(state_);
  state_.sideways = sideways;
  const btVector3 up = vehicle_.frame().getBasis().getColumn(2);
  const std::size_t pads = robot_.layout->pads.size();
  for (std::size_t i = 0; i < wheels_.size(); ++i) {
    const auto [link, servo] = wheels_[i];
    const auto hub = vehicle_.velocity_of(link);
    const btVector3 axle = vehicle_.axle_of(link);
    const double ground_speed = hub.linear.dot(
        axle.cross(up) + axle * std::tan(robot_.layout->wheels[i].roller.value_or(0)));
    state_.wheel_speed[i] = vehicle_.body().getJointVel(link);
    state_.slip[i] = ground::slip_ratio(hub.angular.dot(axle) * whole_.radius[i], ground_speed,
                                        robot_.slip_floor);
    if (servo != nullptr) state_.steer[i] = vehicle_.body().getJointPos(link - 1);
    Vehicle::Friction friction{0, 1e-20};
    for (std::size_t tyre = i * pads; tyre < (i + 1) * pads; ++tyre) {
      state_.load[i] += vehicle_.load(tyre);
      friction = {friction.used + vehicle_.friction(tyre).used,
                  friction.most + vehicle_.friction(tyre).most};
    }
    state_.friction_use[i] = std::min(1.0, friction.used / friction.most);
  }
}

}  // namespace trundle::bullet
