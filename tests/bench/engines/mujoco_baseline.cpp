#include "tests/bench/engines/mujoco_baseline.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/robots/balancer/kind.h"
#include "core/run/loop.h"
#include "tests/bench/mujoco/world.h"

namespace trundle::bench {
namespace {

using Robot = balancer::Parameters<double>;

std::string mujoco_xml(const Robot& p) {
  const balancer::Body body(p);
  std::string wheels;
  for (const double side : {1, -1}) {
    wheels += fmt::format(R"(<body pos="0 {0} 0"><joint axis="0 1 0"/>
      <inertial pos="0 0 0" mass="{1}" diaginertia="{2} {3} {2}"/>
      <geom type="cylinder" size="{4} {5}" zaxis="0 1 0"/></body>)",
                          side * p.track / 2, p.wheel_mass, p.wheel_side_inertia, p.wheel_inertia,
                          p.wheel_radius, p.wheel_width / 2);
  }
  return fmt::format(R"(<mujoco><option timestep="{0}"/><default><geom friction="{1}"/></default>
    <worldbody><geom type="plane" size="0 0 1"/><body pos="0 0 {2}"><freejoint/>
      <inertial pos="0 0 {3}" mass="{4}" diaginertia="{5} {5} {6}"/>
      <geom type="box" pos="0 0 {7}" size="{8} {9} {10}"/>{11}</body></worldbody></mujoco>)",
                     1 / p.physics_rate, p.friction, p.wheel_radius + p.drop_height, body.com_z,
                     body.mass, body.pitch_inertia, body.yaw_inertia, body.com_z + p.body_rise,
                     p.body_length / 2, p.body_width / 2, p.body_height / 2, wheels);
}

std::shared_ptr<MujocoWorld> compile(const MujocoCalls& calls, const std::string& xml) {
  const auto file =
      std::filesystem::temp_directory_path() / fmt::format("trundle-bench-{}.xml", getpid());
  std::ofstream(file) << xml;
  std::array<char, 500> error{};
  MujocoWorld* world = calls.open(file.c_str(), error.data(), error.size());
  std::filesystem::remove(file);
  if (world == nullptr) throw std::runtime_error(error.data());
  return {world, calls.close};
}

/// `Mujoco` gives the calls of one release.
template <const MujocoCalls& (*Mujoco)()>
class MujocoMechanics {
 public:
  MujocoMechanics(const Robot& robot, const Scenario& /*scenario*/,
                  const balancer::TrimmedStart<double>& /*start*/)
      : calls_(Mujoco()), world_(compile(calls_, mujoco_xml(robot))) {}

  static void set_robot(const Robot& /*robot*/) {
    throw std::logic_error("the baseline has no events");
  }
  const balancer::TrueState<double>& state() const { return state_; }

  void step(const balancer::WheelTorques<double>& torques, const Load& /*load*/) {
    apply(torques_.emplace_back(
        std::array{torques.motor[0] + torques.rolling[0], torques.motor[1] + torques.rolling[1]}));
    const double* q = calls_.positions(world_.get());
    const double* v = calls_.velocities(world_.get());
    state_.x = q[0];
    state_.pitch = std::asin(2 * (q[3] * q[5] - q[6] * q[4]));
    state_.pitch_rate = v[4];
    state_.yaw_rate = v[5];
    state_.wheel_speed = {v[6], v[7]};
  }

  void replay() const {
    calls_.reset(world_.get());
    for (const auto& torque : torques_) apply(torque);
    if (calls_.positions(world_.get())[0] != state_.x)
      throw std::runtime_error("MuJoCo's replay went astray");
  }

 private:
  void apply(const std::array<double, 2>& torque) const {
    calls_.step(world_.get(), torque[0], torque[1]);
  }

  MujocoCalls calls_;
  std::shared_ptr<MujocoWorld> world_;
  std::vector<std::array<double, 2>> torques_;
  balancer::TrueState<double> state_;
};

template <const MujocoCalls& (*Mujoco)()>
MujocoReplay replay_in(const Study& study, const Scenario& scenario) {
  const Configuration nominal = study.nominal();
  Loop<balancer::Kind<double>, MujocoMechanics<Mujoco>> loop(study, scenario,
                                                             Crew(study, scenario, {&nominal, 1}));
  while (!loop.script().is_over()) loop.step();
  if (std::abs(loop.mechanics().state().pitch) > 0.1)
    throw std::runtime_error("the robot fell in MuJoCo");
  return {fmt::format("MuJoCo {}", Mujoco().version()),
          [mechanics = loop.mechanics()] { mechanics.replay(); }};
}

const MujocoCalls& baseline_mujoco() { return trundle_mujoco_calls; }

#ifdef CURRENT_MUJOCO
/// It has a namespace to itself, since its symbols have the same names as the baseline's.
const MujocoCalls& current_mujoco() {
  static void* const module = dlmopen(LM_ID_NEWLM, CURRENT_MUJOCO, RTLD_NOW);
  const void* calls = module != nullptr ? dlsym(module, "trundle_mujoco_calls") : nullptr;
  if (calls == nullptr) throw std::runtime_error(dlerror());
  return *static_cast<const MujocoCalls*>(calls);
}
#endif

}  // namespace

std::vector<MujocoReplay> mujoco_replays(const Study& study, const Scenario& scenario) {
  std::vector replays{replay_in<baseline_mujoco>(study, scenario)};
#ifdef CURRENT_MUJOCO
  replays.push_back(replay_in<current_mujoco>(study, scenario));
#else
  fmt::print("  The current MuJoCo is not measured, since TRUNDLE_CURRENT_MUJOCO is not set.\n");
#endif
  return replays;
}

}  // namespace trundle::bench
