#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/dual.h"
#include "core/math/interval.h"
#include "core/study/study.h"

namespace trundle {

struct Crew;
class Script;
class Simulation;

struct Signal {
  std::string_view name;
  Unit unit;                ///< for display
  std::size_t channel = 0;  ///< of a state, in the trace
};

/// One way in which the controller acts on the plant, such as both wheels together.
struct FeedbackLoop {
  std::string_view name;
  std::vector<double> mix;  ///< how much of it each input gets
  std::size_t state = 0;    ///< the one that its command asks for
};

/// A steady motion to linearise about.
struct OperatingPoint {
  std::string name;
  Scenario scenario;  ///< starts in that motion and holds it
};

/// A model's own closed loop around its lumped equations, on dual numbers. A control period is
/// `command`, `control` and `move`, and slopes may be seeded and read between them.
class DualLoop {
 public:
  virtual ~DualLoop() = default;
  virtual std::unique_ptr<DualLoop> clone() const = 0;
  virtual const Script& script() const = 0;

  virtual void command() = 0;
  virtual void control() = 0;
  virtual void move() = 0;

  /// All that one period hands to the next: the plant's states, then the rest.
  virtual std::vector<Dual*> memory() = 0;
  /// By feedback loop, what `command` asked for.
  virtual std::vector<Dual*> commands() = 0;
  /// By input, what `control` asked of the drive.
  virtual std::vector<Dual*> requests() = 0;

  /// The plant's ẋ, then its outputs, in its present state under `inputs`. The slopes include a
  /// voltage drive's back-EMF, so its input is the torque that it would give at rest.
  virtual std::vector<Dual> plant(std::span<const Dual> inputs) = 0;
  /// By input, what the drive delivers now.
  virtual std::vector<double> efforts() = 0;
  virtual bool is_saturated() const = 0;
  virtual bool has_ended() const = 0;
  virtual void sample(std::span<Dual> row) const = 0;
};

/// The equations of motion as τ = Y(q, q̇, q̈)·θ, with one row for each speed.
struct Regressor {
  std::vector<std::string_view> rows;
  std::vector<std::string_view> parameters;  ///< what each of θ is
  /// Y, row by row, for the plant's states and the rates of its speeds.
  std::function<std::vector<double>(const Values& nominal, std::span<const double> states,
                                    std::span<const double> accelerations)>
      matrix;
  /// Holds θ of every robot whose values lie in these intervals.
  std::function<std::vector<Interval>(std::span<const Interval> robot)> theta;
  /// The most that every drive can give, at the speeds among these states.
  std::function<double(const Values& robot, std::span<const double> states)> limit;

  /// A key that changes the effort which a real robot needs or has, but is in neither θ nor
  /// `limit`.
  struct Omission {
    std::string_view key;
    /// The nominal effort lacks its force too, so it counts even if it does not vary.
    bool is_whole_force = false;
    bool is_only_in_turns = false;
  };
  std::vector<Omission> omissions{};
  bool rows_share_drives = false;  ///< so that one drive may have to give the sum of them
};

/// Fills a record of parameters with intervals. Settings take their low ends.
template <class Record>
Record intervals_from(std::span<const Interval> robot, Record record = {}) {
  for_each_field(record, [&]<class Field>(Field& field, std::size_t index) {
    if constexpr (std::is_same_v<Field, Interval>) {
      field = robot[index];
    } else {
      field = field_from<Field>(robot[index].low);
    }
  });
  return record;
}

/// A kind of robot's lumped equations, for the textbook engine, linear analysis and error bounds.
struct Dynamics {
  enum class Steps {
    textbook,  ///< exactly as on that engine
    fine,      ///< accurate between control steps, with the drive's lag
  };

  std::vector<Signal> states;  ///< positions, then one speed for each row of the regressor
  std::vector<Signal> inputs;
  std::vector<Signal> outputs;  ///< what the sensors measure
  std::vector<FeedbackLoop> loops;
  Regressor regressor;
  using Overrides = std::vector<std::pair<std::string_view, double>>;
  Overrides bypassed;  ///< robot values without noise, quantisation, deadband or play
  Overrides steady;    ///< and those that keep it at an operating point
  /// The one that tells most comes first.
  std::vector<OperatingPoint> (*points)(const Study& study) = nullptr;
  /// The crew is a robot, and the same robot one unit along the direction of the slopes.
  std::unique_ptr<DualLoop> (*start)(const Study& study, const Scenario& scenario, Crew crew,
                                     Steps steps) = nullptr;
  std::unique_ptr<Simulation> (*simulate)(const Study& study, const Scenario& scenario,
                                          const Configuration& configuration) = nullptr;
  /// The same in fine steps, where the textbook's are not.
  decltype(simulate) simulate_finely = nullptr;

  std::size_t first_speed() const { return states.size() - regressor.rows.size(); }
};

}  // namespace trundle
