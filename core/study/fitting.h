#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/study/parameter.h"

namespace trundle {

// What a Model may offer to `fit` and `calibrate`, besides FitsMotion and SteersBySides.

/// Its motors, in the order in which a controller gives their efforts.
struct DrivenWheels {
  struct Wheel {
    std::string name;      ///< with which its channels begin
    std::size_t side = 0;  ///< 0 is left
  };
  std::vector<Wheel> wheels;
  /// V, of a full duty.
  std::function<double(const Values& robot)> supply;
  /// The robot whose unloaded wheels turn at `speed`, rad/s, under `volts`; nothing if its keys
  /// cannot say that.
  std::function<std::optional<Values>(const Values& robot, double volts, double speed)> running_at;
};

enum class MotorInput { duty, torque };

/// Logged efforts of its left and right motors can drive it, with no controller.
struct FitsEfforts {
  /// To fit unless told otherwise. Those that a study gives no effect are left out.
  std::vector<std::string_view> duty_keys, torque_keys;
  /// The same robot with drives that take that effort, and with its wheels on the floor from the
  /// start. A `supply`, V, replaces its battery and never sags. Throws InputError.
  std::function<Values(Values robot, MotorInput effort, std::optional<double> supply)> opened;
};

/// Of V = Ks·sign(v) + Kv·v + Ka·a.
struct DriveConstants {
  double ks = 0;
  double kv = 0;
  double ka = 0;
};

struct TakesDriveConstants {
  /// The robot that obeys them on a level floor, with a torque limit that `push` volts beyond the
  /// back-EMF do not pass; nothing if its keys cannot say that.
  std::function<std::optional<Values>(const Values& robot, DriveConstants constants, double push)>
      obeying;
};

/// It steers as a car does.
struct SteersByAngle {
  /// 1/m, for the angle of a wheel midway between the steered ones.
  std::function<double(const Values& robot, double angle)> curvature;
};

/// It turns on the spot on rollers, by a lever that may hold more than its track.
struct TurnsOnRollers {
  /// The track that makes that lever `scale` times as long.
  std::function<double(const Values& robot, double scale)> track_for;
};

}  // namespace trundle
