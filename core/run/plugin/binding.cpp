#include "core/run/plugin/binding.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include "core/run/plugin/raw_sensors.h"
#include "core/study/dynamics.h"
#include "core/study/hardware.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

using InputSource = PluginBinding::Source;
using OfferedInputs = std::map<std::string, InputSource, std::less<>>;

constexpr std::string_view numbered_speed = "wheel_speed_";
constexpr std::string_view numbered_steering = "steering_angle_";

/// "front_left" for "front left torque", and "force" for "force".
std::string joint_of(const Signal& signal) {
  std::string name(signal.name.substr(0, signal.name.rfind(' ')));
  std::ranges::replace(name, ' ', '_');
  return name;
}

std::vector<std::string> driven_joints(const Dynamics& dynamics) {
  std::vector<std::string> names(dynamics.inputs.size());
  std::ranges::transform(dynamics.inputs, names.begin(), joint_of);
  return names;
}

/// Of a base's signal that ends in a wheel's number.
std::size_t wheel_of(std::string_view signal) {
  return static_cast<std::size_t>(signal.back() - '1');
}

/// A balancer may be handed a ready estimate in place of an IMU.
bool has_only_an_estimate(const OutsideStart& start) {
  const Schema& robot = start.study.model->robot;
  const auto imu = robot.find("imu");
  return imu && robot[*imu].name_of(start.crew.robots.front()[*imu]) == "estimate";
}

OfferedInputs offered_inputs(const OutsideStart& start) {
  const Model& model = *start.study.model;
  const std::vector<Signal>& wheels = model.dynamics->outputs;
  OfferedInputs all;
  for (std::size_t i = 0; i < start.signals.size(); ++i) {
    std::string name(start.signals[i].name);
    const bool is_speed = name.starts_with(numbered_speed);
    if (is_speed || name.starts_with(numbered_steering)) {
      if (wheel_of(name) >= wheels.size()) continue;
      name = joint_of(wheels[wheel_of(name)]) + (is_speed ? "_speed" : "_steering_angle");
    } else if (name.starts_with("reference_") && !model.has_floor()) {
      if (name != "reference_x") continue;
      name = "target";
    }
    all[name] = {InputSource::From::port, i};
  }
  if (!model.has_floor()) return all;
  const auto raw = RawSensors::names(driven_joints(*model.dynamics));
  for (std::size_t i = has_only_an_estimate(start) ? RawSensors::imu_axes : 0; i < raw.size(); ++i)
    all[raw[i]] = {InputSource::From::raw, i};
  return all;
}

[[noreturn]] void refuse_plugin(const OutsideStart& start, const std::string& cause) {
  throw InputError(cause, {}, start.study.table<Hardware>().plugin);
}

InputSource source_of(const std::string& name, const OfferedInputs& offered,
                      const OutsideStart& start) {
  if (const auto found = offered.find(name); found != offered.end()) return found->second;
  constexpr std::string_view on_paper = "robot.";
  if (name.starts_with(on_paper)) {
    if (const auto key = start.study.model->robot.find(name.substr(on_paper.size())))
      return {.constant = start.study.robot[*key]};
  }
  std::vector<std::string_view> known;
  for (const auto& each : offered) known.emplace_back(each.first);
  refuse_plugin(
      start, fmt::format(
                 "asks for the signal \"{}\", which this robot lacks. It has {}, and robot.KEY for "
                 "any of its keys on paper{}",
                 name, fmt::join(known, ", "),
                 has_only_an_estimate(start)
                     ? R"(. With robot.imu = "raw" or "chip", it has an IMU's axes too)"
                     : ""));
}

/// The side whose output may drive a joint. None does unless every wheel rolls straight ahead.
std::string side_for(const std::string& joint, const Dynamics& dynamics) {
  const auto is_whole = [](double share) { return std::abs(share - 1) < 1e-6; };
  if (!std::ranges::all_of(dynamics.loops.front().mix, is_whole)) return {};
  if (joint.ends_with("_left")) return "left";
  return joint.ends_with("_right") ? "right" : "";
}

void bind_outputs(const PluginDeclarations& declared, const OutsideStart& start,
                  PluginBinding& binding) {
  const Dynamics& dynamics = *start.study.model->dynamics;
  std::vector<std::string> known;
  const auto output_named = [&](const std::string& name) -> std::optional<std::size_t> {
    if (!name.empty() && std::ranges::count(known, name) == 0) known.push_back(name);
    const auto found = std::ranges::find(declared.outputs, name);
    if (found == declared.outputs.end()) return std::nullopt;
    return static_cast<std::size_t>(found - declared.outputs.begin());
  };

  std::vector<std::string> undriven;
  for (const std::string& joint : driven_joints(dynamics)) {
    const auto own = output_named(joint);
    const auto of_side = output_named(side_for(joint, dynamics));
    if (!own && !of_side) undriven.push_back(joint);
    binding.efforts.push_back(own.value_or(of_side.value_or(0)));
  }
  for (const NamedSignal& signal : start.signals) {
    if (!signal.name.starts_with(numbered_steering)) continue;
    const std::size_t wheel = wheel_of(signal.name);
    binding.steering.resize(wheel + 1);
    binding.steering[wheel] = output_named(joint_of(dynamics.outputs.at(wheel)) + "_steering");
  }
  for (const std::string& name : declared.outputs) {
    if (std::ranges::count(known, name) > 0) continue;
    refuse_plugin(start, fmt::format("gives the output \"{}\", which this robot lacks. It has {}",
                                     name, fmt::join(known, ", ")));
  }
  if (!undriven.empty())
    refuse_plugin(start, fmt::format("gives no output for {}", fmt::join(undriven, ", ")));
}

}  // namespace

bool PluginBinding::reads_raw() const {
  return std::ranges::count(inputs, Source::From::raw, &Source::from) > 0;
}

PluginBinding bind_plugin(const PluginDeclarations& declared, const OutsideStart& start) {
  PluginBinding binding;
  const OfferedInputs offered = offered_inputs(start);
  for (const std::string& name : declared.inputs) {
    const bool reads_zero = declared.has_fixed_inputs && !offered.contains(name);
    binding.inputs.push_back(reads_zero ? InputSource{} : source_of(name, offered, start));
  }
  bind_outputs(declared, start, binding);
  return binding;
}

}  // namespace trundle
