#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <vector>

#include "core/import/logs/log.h"
#include "core/study/fitting.h"
#include "core/study/study.h"

// What a log holds decides what is fitted to it, and how.
namespace trundle {

enum class FitSource {
  commands,  ///< the study's controller drives the robot
  efforts,   ///< logged duties, voltages or torques do
  drive,     ///< voltage against the robot's speed gives Ks, Kv and Ka
  motor,     ///< voltage against a shaft's speed gives its free speed and time constant
};
inline constexpr std::array<std::string_view, 4> fit_sources{"commands", "efforts", "drive",
                                                             "motor"};

using LoggedRoles = std::bitset<role::count>;
/// Those that any of them has.
LoggedRoles roles_in(std::span<const Log> logs);

FitSource usual_source(const Model& model, const LoggedRoles& logged);
/// Throws InputError, saying what it lacks.
void require_columns(const Model& model, FitSource source, const Log& log);

/// The roles that hold what the left and the right motors were given. They may be one.
struct EffortRoles {
  enum class Kind { volts, duty, torque };
  Kind kind = Kind::volts;
  std::size_t left = 0;
  std::size_t right = 0;

  MotorInput effort() const { return kind == Kind::torque ? MotorInput::torque : MotorInput::duty; }
};
std::optional<EffortRoles> effort_roles(const LoggedRoles& logged);

/// The parameters that such logs usually show; none for a drive or a motor.
std::vector<std::size_t> usual_fitted(const Study& study, const LoggedRoles& logged,
                                      std::optional<FitSource> source = {});
/// The same for logs of commands.
std::vector<std::size_t> usual_fitted(const Model& model, bool has_wheel_angles);

}  // namespace trundle
