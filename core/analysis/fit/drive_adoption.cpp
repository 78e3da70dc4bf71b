#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/analysis/fit/fit.h"
#include "core/study/format/study_editor.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

/// Nothing if the study's robot cannot behave so.
std::optional<Values> robot_with_drive(const Fit& fit) {
  const Study& study = *fit.study;
  const Model& model = *study.model;
  const DriveConstants& found = fit.drive.constants;
  if (fit.source == FitSource::motor) {
    return model.get<DrivenWheels>().running_at(study.robot, fit.drive.volts,
                                                (fit.drive.volts - found.ks) / found.kv);
  }
  return model.get<TakesDriveConstants>().obeying(study.robot, found, fit.drive.push);
}

/// The values that differ, if the study takes them.
std::vector<Setting> drive_settings(const Fit& fit) try {
  const Study& study = *fit.study;
  const auto robot = robot_with_drive(fit);
  if (!robot) return {};
  std::vector<Setting> settings;
  StudyEditor editor(study);
  for (std::size_t i = 0; i < robot->size(); ++i) {
    if (std::abs((*robot)[i] - study.robot[i]) <= 1e-12 * std::abs(study.robot[i])) continue;
    settings.push_back({i, (*robot)[i]});
    editor.set_nominal(i, (*robot)[i]);
  }
  editor.result();
  return settings;
} catch (const InputError&) {
  return {};
}

}  // namespace

void plan_drive_adoption(Fit& fit) {
  const Study& study = *fit.study;
  const Model& model = *study.model;
  const bool is_motor = fit.source == FitSource::motor;
  if (is_motor ? !model.has<DrivenWheels>() : !model.has<TakesDriveConstants>()) {
    fit.notes.push_back(
        fmt::format("The speed of the model {} obeys no such equation, so its study stays "
                    "as it is.",
                    model.name));
    return;
  }
  if (fit.drive.is_in_turns) {
    fit.notes.emplace_back(
        "The speed is not in metres, so the study stays as it is. --from motor adopts the shaft's "
        "free speed.");
    return;
  }
  fit.drive.settings = drive_settings(fit);
  if (fit.drive.settings.empty()) {
    fit.notes.emplace_back(
        "No values of this study's drive give that, so it stays as it is. Check its mass, its "
        "wheel radius and its rated voltage, and that its motors are not steppers.");
    return;
  }
  std::vector<std::string> changes;
  for (const auto& [index, value] : fit.drive.settings) {
    const Parameter& parameter = model.robot[index];
    changes.push_back(
        fmt::format("{} to {}", parameter.key, format_quantity(value, parameter.unit, 3)));
  }
  fit.notes.push_back(fmt::format(
      "Adopting sets {}. {}", fmt::join(changes, ", "),
      is_motor
          ? "That takes the shaft for a wheel's, off the floor. The time constant depends on "
            "the load, so it is not adopted; a log of the robot's own speed gives that."
          : "That takes the study's mass, wheel radius and battery voltage to be the robot's."));
}

}  // namespace trundle
