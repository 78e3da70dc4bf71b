#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/study/by_type.h"
#include "core/study/parameter.h"
#include "core/study/scenario.h"

namespace trundle {

/// One number that a run gives. It is SI in memory, and in `unit` in files and on screen.
struct Metric {
  std::string_view column;  ///< such as "peak_pitch_deg"
  std::string_view label;
  Unit unit;
  std::string_view help;
  bool more_is_better = false;
  std::string_view why_endless = "it never gets there";  ///< for a value that is infinite
};

struct Gate {
  enum class Rule {
    at_most,
    at_least,
    clipped,     ///< at most; the hardware clips the metric, so it has a margin only when it fails
    no_contact,  ///< yes or no: the body touches nothing
    completes,   ///< yes or no: the run reaches its end
    never,       ///< yes or no: the metric, which counts mishaps, stays at zero
  };
  enum class Default { on, off };

  Parameter limit;  ///< its key is the gate's name
  Rule rule = Rule::at_most;
  std::size_t metric = 0;                      ///< unused by yes-or-no gates
  bool (*applies)(const Scenario&) = nullptr;  ///< null: in every scenario
  bool is_always_measured = false;  ///< so a scenario may ask for it where it does not apply
  std::string_view waits_for{};     ///< the robot's key for a time before which it sees nothing
  bool is_on_parts = false;         ///< it guards the hardware, whatever the robot is asked to do
  Condition needs{};                ///< if it names a setting, it applies only with that part
  Default unless_given = Default::on;

  std::string_view name() const { return limit.key; }
  bool is_yes_or_no() const { return judges_ending() || rule == Rule::never; }
  bool judges_ending() const { return rule == Rule::no_contact || rule == Rule::completes; }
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

struct Dynamics;
struct Looks;

/// Everything that the rest of Trundle knows about one kind of robot.
struct Model {
  std::string_view name;  ///< also the built-in study that holds its default scenarios
  std::string_view title;
  Schema robot;
  Schema controller;  ///< its first parameter is the choice `type`
  Schema start;
  std::vector<Metric> metrics;
  std::vector<Gate> gates;
  std::vector<std::string_view> channels;  ///< column names, each ending in its SI unit

  /// Throws InputError, with a key, if values that are each valid make no robot together.
  std::function<void(const Values& robot)> check_robot;
  /// Returns `controller` with its computed values (the gains K) filled in, or throws InputError.
  std::function<Values(const Values& nominal, const Values& controller)> design_controller;

  std::shared_ptr<const Dynamics> dynamics;
  std::shared_ptr<const Looks> looks;
  ByType capabilities{};            ///< what only some kinds of robot offer; see capabilities.h
  std::size_t derived_metrics = 0;  ///< how many of the last metrics no robot's meter takes

  template <class Capability>
  bool has() const {
    return capabilities.find<Capability>() != nullptr;
  }
  template <class Capability>
  const Capability& get() const {
    return capabilities.get<Capability>();
  }

  std::size_t metered_metrics() const { return metrics.size() - derived_metrics; }
  bool has_floor() const;
  bool balances() const { return start.find(KeyRole::pitch).has_value(); }
  bool follows_routes() const;
  bool moves_sideways() const;
  bool changes_height() const;

  std::optional<std::size_t> find_gate(std::string_view gate_name) const;
  /// These throw InputError, naming the nearest, if there is none by that name.
  std::size_t gate_index(std::string_view gate_name) const;
  std::size_t metric_index(std::string_view column) const;
};

}  // namespace trundle
