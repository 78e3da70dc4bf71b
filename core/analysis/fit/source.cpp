#include "core/analysis/fit/source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/study/capabilities.h"
#include "core/study/input_error.h"
#include "core/study/reach.h"

namespace trundle {
namespace {

bool has_any(const LoggedRoles& logged, std::initializer_list<std::size_t> wanted) {
  return std::ranges::any_of(wanted, [&](std::size_t which) { return logged[which]; });
}

bool has_commands(const LoggedRoles& logged) {
  return has_any(logged,
                 {role::commanded_speed, role::commanded_yaw_rate, role::commanded_sideways_speed});
}

bool has_volts_or_duty(const LoggedRoles& logged) {
  return has_any(logged, {role::voltage, role::left_voltage, role::right_voltage, role::duty,
                          role::left_duty, role::right_duty});
}

bool has_shaft_speed(const LoggedRoles& logged) {
  return has_any(logged, {role::wheel_speed, role::left_wheel_speed, role::right_wheel_speed});
}

bool shows_turns(const LoggedRoles& logged) {
  return has_any(logged, {role::yaw_rate, role::yaw, role::y}) ||
         (logged[role::left_wheel_angle] && logged[role::right_wheel_angle]) ||
         (logged[role::left_wheel_speed] && logged[role::right_wheel_speed]);
}

/// Empty if the log will do.
std::string_view columns_lacking(const Model& model, FitSource source, const LoggedRoles& logged) {
  switch (source) {
    case FitSource::commands:
      if (has_commands(logged) || (model.balances() && logged[role::pitch])) return {};
      return "commanded_speed or commanded_yaw_rate in every log, or else a duty or a voltage";
    case FitSource::efforts:
      if (!effort_roles(logged)) return "a duty, a voltage or a torque for both sides in every log";
      return model.balances() && !logged[role::pitch] ? "pitch in every log" : "";
    case FitSource::drive:
      if (has_volts_or_duty(logged) && logged[role::speed]) return {};
      return "a voltage or a duty, and speed, in every log";
    case FitSource::motor:
      if (has_volts_or_duty(logged) && has_shaft_speed(logged)) return {};
      return "a voltage or a duty, and speed or wheel_speed, in every log";
  }
  return {};
}

std::vector<std::size_t> usual_from_efforts(const Study& study, const LoggedRoles& logged) {
  const Model& model = *study.model;
  const auto efforts = effort_roles(logged);
  if (!efforts || !model.has<FitsEfforts>()) return {};
  const auto& own = model.get<FitsEfforts>();
  const Scenario replayed;
  std::vector<std::size_t> parameters;
  for (const auto key : efforts->effort() == MotorInput::duty ? own.duty_keys : own.torque_keys) {
    const std::size_t index = model.robot.index(key);
    if (why_ignored(study, "", {false, index}, {&replayed, 1}).empty()) parameters.push_back(index);
  }
  // The wheels' size shows only beside the body's own motion.
  if (!model.balances() && logged[role::left_wheel_angle] && logged[role::speed]) {
    parameters.push_back(model.robot.index(KeyRole::wheel_radius));
    if (shows_turns(logged)) parameters.push_back(model.robot.index(KeyRole::track));
  }
  return parameters;
}

}  // namespace

LoggedRoles roles_in(std::span<const Log> logs) {
  LoggedRoles logged;
  for (const Log& log : logs) {
    for (std::size_t i = 0; i < logged.size(); ++i) logged[i] = logged[i] || log.has(i);
  }
  return logged;
}

std::optional<EffortRoles> effort_roles(const LoggedRoles& logged) {
  using enum EffortRoles::Kind;
  for (const EffortRoles& each : {EffortRoles{volts, role::left_voltage, role::right_voltage},
                                  {duty, role::left_duty, role::right_duty},
                                  {volts, role::voltage, role::voltage},
                                  {duty, role::duty, role::duty},
                                  {torque, role::left_torque, role::right_torque}}) {
    if (logged[each.left] && logged[each.right]) return each;
  }
  return std::nullopt;
}

FitSource usual_source(const Model& model, const LoggedRoles& logged) {
  if (has_commands(logged)) return FitSource::commands;
  const auto efforts = effort_roles(logged);
  if (model.balances() && logged[role::pitch])
    return efforts ? FitSource::efforts : FitSource::commands;
  const bool has_speed = logged[role::speed] || has_shaft_speed(logged);
  if (efforts && (efforts->left != efforts->right || logged[role::steering] || !has_speed))
    return FitSource::efforts;
  if (!has_volts_or_duty(logged)) return FitSource::commands;
  return logged[role::speed] ? FitSource::drive : FitSource::motor;
}

void require_columns(const Model& model, FitSource source, const Log& log) {
  const std::string_view lacking = columns_lacking(model, source, roles_in({&log, 1}));
  if (lacking.empty()) return;
  std::vector<std::string_view> found;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    if (log.has(i)) found.push_back(roles.at(i).name);
  }
  throw InputError(
      fmt::format("has {}, but a fit needs {}; say what each column holds (--column ROLE=NAME)",
                  fmt::join(found, ", "), lacking),
      {}, log.name);
}

std::vector<std::size_t> usual_fitted(const Model& model, bool has_wheel_angles) {
  std::vector<std::size_t> parameters;
  if (!model.has<FitsMotion>()) return parameters;
  for (const std::string_view key : model.get<FitsMotion>().keys)
    parameters.push_back(model.robot.index(key));
  if (has_wheel_angles)
    parameters.insert(parameters.end(), {model.robot.index(KeyRole::wheel_radius),
                                         model.robot.index(KeyRole::track)});
  parameters.push_back(model.robot.index(KeyRole::sensor_delay));
  return parameters;
}

std::vector<std::size_t> usual_fitted(const Study& study, const LoggedRoles& logged,
                                      std::optional<FitSource> source) {
  if (!source) source = usual_source(*study.model, logged);
  if (source == FitSource::efforts) return usual_from_efforts(study, logged);
  if (source != FitSource::commands) return {};
  auto keys = usual_fitted(*study.model, logged[role::left_wheel_angle]);
  std::erase_if(keys, [&](std::size_t key) { return !why_ignored(study, {}, key).empty(); });
  return keys;
}

}  // namespace trundle
