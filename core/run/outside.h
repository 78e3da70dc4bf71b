#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string_view>

#include "core/control/port.h"
#include "core/run/body_motion.h"
#include "core/run/crew.h"
#include "core/run/verdict.h"

namespace trundle {

/// The signal must be among them.
inline double signal_value(std::span<const NamedSignal> signals, std::string_view name) {
  return std::ranges::find(signals, name, &NamedSignal::name)->value;
}

/// What a controller's pins ask of one side's drivers during a physics step.
struct DriverInput {
  double effort = 0;
  bool is_open = false;  ///< the driver is switched off, and the motor coasts
};

/// A controller that is not Trundle's own. It takes one robot, and has no derivatives.
class OutsideController {
 public:
  virtual ~OutsideController() = default;

  /// At the start of each physics step.
  virtual void feel(const BodyMotion& /*motion*/) {}
  /// At the control rate. Fills in the efforts that Dynamics::inputs names, or zeros once it has
  /// failed.
  virtual void request(std::span<const NamedSignal> signals, std::span<double> efforts) = 0;
  /// By wheel, the angles that the last request asked of the steering, rad. Trundle steers any
  /// wheel that has NaN or nothing.
  virtual std::span<const double> steering() const { return {}; }
  /// Empty unless it has crashed, hung or returned no number.
  virtual std::string_view failure() const = 0;

  /// Whether it is wired straight to the drivers, and keeps its own time. If so, `run_step` gives
  /// the efforts, and `request` only tells it of the command.
  virtual bool is_wired() const { return false; }
  /// Runs for one physics step, and gives what the left and the right drivers were told.
  virtual std::array<DriverInput, 2> run_step() { return {}; }

  /// Fills the columns of a trace's row that OwnCode names.
  virtual void sample(std::span<double> /*row*/) const {}
  /// Adds its own metrics and remarks.
  virtual void complete(Outcome& /*outcome*/) const {}
  /// Swaps in Study::controller of an edited study.
  virtual void retune(const Values& /*controller*/) {}
};

/// All that a run tells its outside controller at the start. None of it outlives that.
struct OutsideStart {
  const Study& study;
  const Scenario& scenario;
  const Crew& crew;
  double time_step = 0;  ///< s
  double control_period = 0;
  std::span<const NamedSignal> signals{};  ///< as each request will list them, with no values yet
};

/// Starts a study's own controller for one run; null if its type is built in.
/// Throws InputError if the user has not agreed to run it.
std::unique_ptr<OutsideController> outside_controller(const OutsideStart& start);

}  // namespace trundle
