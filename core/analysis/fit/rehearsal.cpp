#include <algorithm>
#include <optional>
#include <vector>

#include "core/analysis/fit/descent.h"
#include "core/analysis/fit/uncertainty.h"
#include "core/math/seed.h"
#include "core/math/sequences.h"
#include "core/run/batch.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr std::size_t rehearsals = 12;
/// Above the draws of noise that a fit itself uses.
constexpr std::size_t first_noise = 100;

/// A robot within `reach` of each scale of the one found.
Vector robot_near(const MotionProblem& problem, Vector values, double reach, Dice& dice) {
  for (Eigen::Index i = 0; const Unknown& unknown : problem.unknowns()) {
    if (unknown.kind == Unknown::Kind::lead) break;
    values[i] = std::clamp(values[i] + reach * unknown.scale * (2 * dice.uniform() - 1),
                           unknown.valid.low, unknown.valid.high);
    ++i;
  }
  return problem.rounded(values);
}

/// The fit less the truth; nothing if no robot near the one found stays up.
std::optional<Vector> rehearse(MotionProblem problem, const Vector& found, const Engine& engine,
                               const std::stop_token& stop, std::size_t number) {
  Dice dice(derive_seed(number, "rehearsal"));
  for (const double reach : {0.1, 0.05, 0.02, 0.0}) {
    const Vector truth = robot_near(problem, found, reach, dice);
    if (!problem.is_robot(truth)) continue;
    auto log = problem.simulate(truth, {&engine, first_noise + number});
    if (log.fall) continue;
    problem.replace_logged(std::move(log.signals));
    Descent descent(problem, {&engine, &engine}, {.jobs = 1, .stop = stop},
                    problem.holds_out_logs());
    if (descent.settle({1, 3})) continue;  // the fit itself falls, and would have been refused
    return (problem.rounded(descent.values()) - truth).cwiseQuotient(descent.scales());
  }
  return std::nullopt;
}

}  // namespace

bool hunts(const Study& study) {
  const Schema& robot = study.model->robot;
  const auto deadband = robot.find(KeyRole::duty_deadband);
  if (!deadband || study.robot[*deadband] == 0) return false;
  const std::size_t drive = robot.index(KeyRole::drive);
  return robot[drive].name_of(study.robot[drive]) == "voltage";
}

Matrix rehearsed_covariance(const MotionProblem& problem, const Vector& found, const Engine& engine,
                            const AnalysisControl& control) {
  std::vector<std::optional<Vector>> errors(rehearsals);
  run_parallel(rehearsals, {control.jobs, control.stop}, [&](std::size_t i) {
    errors[i] = rehearse(problem, found, engine, control.stop, i);
  });
  if (control.stop.stop_requested()) throw Stopped();
  Matrix sum = Matrix::Zero(found.size(), found.size());
  double count = 0;
  for (const auto& error : errors) {
    if (!error) continue;
    sum += *error * error->transpose();
    ++count;
  }
  if (count < rehearsals / 2.0)
    throw InputError(
        "the robot found falls in most simulations of this log, so the fit cannot be bounded; log "
        "it with gentler commands");
  // Student's t for so few samples, over the normal's 1.96, to within 2 %.
  const double widening = 1 + 1.35 / count;
  return sum * (widening * widening / count);
}

}  // namespace trundle
