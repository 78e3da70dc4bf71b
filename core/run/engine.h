#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

#include "core/run/sketch.h"
#include "core/run/trace.h"
#include "core/run/verdict.h"
#include "core/study/study.h"

namespace trundle {

class OutsideController;

/// One robot, stepped by its caller. It keeps its own copy of all that it needs.
class Simulation {
 public:
  virtual ~Simulation() = default;

  virtual double time_step() const = 0;
  virtual double time() const = 0;
  virtual bool finished() const = 0;
  /// Takes that many physics steps, or fewer if the run ends.
  virtual void advance(std::int64_t steps) = 0;
  /// Fills one trace row.
  virtual void sample(std::span<double> row) const = 0;
  virtual Outcome outcome() const = 0;

  // Free drive.
  /// Replaces the scenario's commands from now on, and lifts its time limit.
  virtual void steer(double speed, double turn_rate, double sideways) = 0;
  /// While it is steered, asks powered legs for this rise, m.
  virtual void steer_height(double height) = 0;
  /// Starts `push` now, whatever its `at`.
  virtual void shove(Push push) = 0;
  /// Swaps in Study::controller of an edited study.
  virtual void retune(const Values& controller) = 0;

  /// The user's own code, or null if the controller is built in.
  virtual OutsideController* outside() const = 0;
};

struct RunOptions {
  bool trace = false;
  std::stop_token stop{};
  bool sketch = false;
  /// Whether a run that a reduced model cannot finish is made again on `bullet`.
  bool hand_over = true;
};

struct Recording {
  Run run;
  Trace trace;      ///< empty unless asked for
  Sketch sketch{};  ///< likewise
};

/// Engines hold no state, so threads share them.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual std::string_view name() const = 0;
  virtual bool supports(const Model& model) const = 0;
  virtual std::unique_ptr<Simulation> start(const Study& study, const Scenario& scenario,
                                            const Configuration& configuration) const = 0;

  /// Such as "avx2", if results depend on it.
  virtual std::string_view instruction_set() const { return {}; }
  /// How many robots it runs in the time of one.
  virtual std::size_t lanes() const { return 1; }

  /// Runs at most `lanes()` robots as `run` does. A robot's result never depends on the others.
  virtual std::vector<Recording> run_together(const Study& study, const Scenario& scenario,
                                              std::span<const Configuration> configurations,
                                              const RunOptions& options) const;

  /// Runs to the end and applies the gates. Gives nothing if it was stopped.
  std::optional<Recording> run(const Study& study, const Scenario& scenario,
                               const Configuration& configuration,
                               const RunOptions& options = {}) const;
};

/// "fast (avx2)"
std::string full_name(const Engine& engine);

Run judged(const Study& study, const Scenario& scenario, const Configuration& configuration,
           Outcome outcome);

/// The engines that a program was built with, most trusted first.
class Engines {
 public:
  explicit Engines(std::vector<const Engine*> engines) : engines_(std::move(engines)) {}

  std::vector<const Engine*> supporting(const Model& model) const;
  /// The one with the most lanes, or the default.
  const Engine& quickest(const Model& model) const;
  /// The default if `name` is empty. Throws InputError if it is unknown or lacks the model.
  const Engine& choose(const Model& model, std::string_view name = {}) const;

 private:
  std::vector<const Engine*> engines_;
};

/// Time between the rows of a trace, s, unless the physics step is longer.
inline constexpr double trace_interval = 0.005;
/// The same in physics steps.
std::int64_t trace_stride(double time_step);

}  // namespace trundle
