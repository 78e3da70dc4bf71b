#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/study/drivetrain.h"
#include "core/study/parameter.h"
#include "core/study/scenario.h"
#include "core/study/terrain.h"

namespace trundle {

/// One number that a run gives. It is SI in memory, and in `unit` in files and on screen.
struct Metric {
  std::string_view column;  ///< such as "peak_pitch_deg"
  std::string_view label;
  Unit unit;
  std::string_view help;
  bool more_is_better = false;
};

struct Gate {
  enum class Rule {
    at_most,
    at_least,
    clipped,     ///< at most; the hardware clips the metric, so it has a margin only when it fails
    no_contact,  ///< yes or no: the body touches nothing
    completes,   ///< yes or no: the run reaches its end
  };
  Parameter limit;  ///< its key is the gate's name
  Rule rule = Rule::at_most;
  std::size_t metric = 0;                      ///< unused by yes-or-no gates
  bool (*applies)(const Scenario&) = nullptr;  ///< null: in every scenario

  std::string_view name() const { return limit.key; }
  bool is_yes_or_no() const { return rule == Rule::no_contact || rule == Rule::completes; }
};

/// Every model's trace begins with these columns, in SI.
namespace channel {
enum : std::size_t {
  time,
  x,
  y,
  yaw,
  z,
  pitch,
  roll,
  speed,
  yaw_rate,
  commanded_x,
  commanded_y,
  commanded_speed,
  commanded_yaw_rate,
  push_x,
  push_y,
  common_count,
};
}  // namespace channel

/// Names of the common channels, followed by a model's `own`.
std::vector<std::string_view> channels_with(std::initializer_list<std::string_view> own);

struct ChartLine {
  std::size_t channel = 0;
  std::string_view label;
  bool is_reference = false;  ///< what was asked for, not what happened; envelopes leave it out
};

/// A plot against time that tells this robot's story.
struct Chart {
  std::string_view title;
  Unit unit;
  std::vector<ChartLine> lines;
  std::vector<std::string_view> gates{};  ///< drawn as lines
  bool is_signed = true;                  ///< gates apply either side of zero
};

/// A further path for the view from above, beside the true and the commanded one.
struct PathLine {
  std::size_t x_channel = 0;
  std::size_t y_channel = 0;
  std::string_view label;
};

/// One convex piece of the robot, placed in the world. No two of them cross.
struct Solid {
  enum class Shape { box, cylinder };  // a cylinder's axis is its own y
  enum class Finish { body, frame, tyre, hub, payload };
  Shape shape = Shape::box;
  Finish finish = Finish::body;
  Point size{};  ///< full extents, m
  Point centre{};
  std::array<double, 4> orientation{1, 0, 0, 0};  ///< quaternion w, x, y, z
};

struct CapabilityModel;
struct Dynamics;

namespace wheeled {
struct Layout;
}

/// Everything that the rest of Trundle knows about one kind of robot.
struct Model {
  std::string_view name;  ///< also the built-in study that holds its default scenarios
  std::string_view title;
  Schema robot;
  Schema controller;  ///< its first parameter is the choice `type`
  std::vector<std::string_view>
      gains;  ///< the controller keys that tuning moves unless told otherwise
  Schema start;
  std::vector<Metric> metrics;
  std::vector<Gate> gates;
  std::vector<std::string_view> channels;  ///< column names, each ending in its SI unit
  std::vector<Chart> charts;
  std::vector<PathLine> paths;
  std::vector<std::string_view> assumptions;
  std::vector<std::string_view> not_modelled;
  Command free_drive;  ///< what a held key asks for
  /// A firm push, in proportion to the robot.
  std::function<Push(const Values& robot)> shove;

  /// Throws InputError, with a key, if values that are each valid make no robot together.
  std::function<void(const Values& robot)> check_robot;
  /// Returns `controller` with its computed values (the gains K) filled in, or throws InputError.
  std::function<Values(const Values& nominal, const Values& controller)> design_controller;
  /// The robot as it stands at one row of a trace.
  std::function<std::vector<Solid>(const Values& robot, std::span<const double> row)> solids;

  /// For a robot that is given speed and acceleration limits; otherwise null.
  const CapabilityModel* capability = nullptr;
  const Dynamics* dynamics = nullptr;  ///< never null
  /// The two channels that a run's path is drawn in: the floor's, or else a phase portrait's.
  std::array<std::size_t, 2> plane{channel::x, channel::y};
  /// For a robot that follows routes: of its tightest turn, m, or zero if it turns on the spot.
  std::function<double(const Values& robot)> least_radius{};
  /// For a robot whose drivetrain can be sized.
  std::function<Drivetrain(const Values& robot)> drivetrain{};
  const wheeled::Layout* layout = nullptr;  ///< for a base that is made from one

  bool has_floor() const { return plane[0] == channel::x; }
  bool follows_routes() const { return least_radius != nullptr; }
  bool moves_sideways() const { return free_drive.sideways_speed != 0; }

  std::optional<std::size_t> find_gate(std::string_view gate_name) const;
  /// These throw InputError, naming the nearest, if there is none by that name.
  std::size_t gate_index(std::string_view gate_name) const;
  std::size_t metric_index(std::string_view column) const;
};

}  // namespace trundle
