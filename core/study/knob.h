#pragma once

#include <span>
#include <string_view>

#include "core/study/study.h"

namespace trundle {

/// A number that an analysis may turn: a true parameter of the robot, or a key of the controller.
struct Knob {
  bool is_controller = false;
  std::size_t index = 0;

  bool operator==(const Knob&) const = default;
  const Parameter& parameter(const Model& model) const {
    return (is_controller ? model.controller : model.robot)[index];
  }
  double nominal(const Study& study) const {
    return (is_controller ? study.controller : study.robot)[index];
  }
};

/// As the file spells it, such as "robot.mass" or "firmware.set.Kp".
std::string dotted_key(const Model& model, const Knob& knob);

/// Takes "mass", "robot.mass" or "controller.q_pitch". Throws InputError, naming the nearest.
Knob find_knob(const Model& model, std::string_view key);

/// Whether it is a number that has an effect under the study's settings.
bool is_turnable(const Study& study, const Knob& knob);
/// Throws InputError, saying why, if it is not.
void check_turnable(const Study& study, const Knob& knob);

/// The study with other controller values, designed afresh. Its source text stays as it was.
/// Throws InputError if there is no such controller.
Study with_controller(Study study, std::span<const Setting> settings);

/// Errors are taken from the command after such a limit, so a lower one makes the task easier.
inline bool limits_command(KeyRole role) {
  return role == KeyRole::acceleration || role == KeyRole::braking ||
         role == KeyRole::yaw_acceleration;
}

}  // namespace trundle
