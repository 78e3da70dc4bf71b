#include "core/analysis/calibrate/calibration.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/analysis/calibrate/reckoning.h"
#include "core/math/matrices.h"
#include "core/study/capabilities.h"
#include "core/study/fitting.h"
#include "core/study/format/study_editor.h"
#include "core/study/hardware.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

/// An error in heading counts as it would after this far, m.
constexpr double heading_lever = 1;

using Runs = std::vector<CalibrationRun>;

bool is_square(Course course) {
  return course == Course::clockwise || course == Course::counter_clockwise;
}
bool is_line(Course course) { return course == Course::straight || course == Course::sideways; }
bool has_course(const Runs& runs, Course course) {
  return std::ranges::count(runs, course, &CalibrationRun::course) > 0;
}

FloorPoint end_error(const CalibrationRun& run, const WheelSizes& sizes) {
  const FloorPoint end = reckon(run.turns, sizes).end;
  if (is_line(run.course)) return {std::hypot(run.end.x, run.end.y) - std::hypot(end.x, end.y), 0};
  return {run.end.x - end.x, run.end.y - end.y};
}

std::optional<double> turn_error(const CalibrationRun& run, const WheelSizes& sizes) {
  if (!run.turned) return std::nullopt;
  return *run.turned - reckon(run.turns, sizes).heading;
}

/// Of the runs that turn, m.
Vector turning_errors(const Runs& runs, const WheelSizes& sizes) {
  std::vector<double> all;
  for (const CalibrationRun& run : runs) {
    if (is_square(run.course)) {
      const auto [x, y] = end_error(run, sizes);
      all.insert(all.end(), {x, y});
    }
    if (run.course == Course::spin) all.push_back(heading_lever * *turn_error(run, sizes));
    if (run.course != Course::free) continue;
    for (const CalibrationRun::Leg& leg : run.legs) {
      const auto [end, heading] = reckon(run.turns_in(leg), sizes);
      all.insert(all.end(),
                 {leg.end.x - end.x, leg.end.y - end.y, heading_lever * (leg.turned - heading)});
    }
  }
  return vector_of(all);
}

/// The ways in which sizes may be wrong, each as a share.
enum class Flaw { track, radius, mismatch };

WheelSizes with_flaw(WheelSizes sizes, Flaw flaw, double share) {
  if (flaw == Flaw::track)
    return {sizes.track * (1 + share), sizes.left_radius, sizes.right_radius};
  if (flaw == Flaw::radius)
    return {sizes.track, sizes.left_radius * (1 + share), sizes.right_radius * (1 + share)};
  const double change = share * sizes.radius();
  return {sizes.track, sizes.left_radius - change, sizes.right_radius + change};
}

Matrix flaw_slopes(const Runs& runs, const WheelSizes& sizes, const std::vector<Flaw>& flaws) {
  constexpr double nudge = 1e-7;
  const Vector now = turning_errors(runs, sizes);
  Matrix slopes(now.size(), std::ssize(flaws));
  for (Eigen::Index i = 0; const Flaw flaw : flaws)
    slopes.col(i++) = (now - turning_errors(runs, with_flaw(sizes, flaw, nudge))) / nudge;
  return slopes;
}

/// Each of the `wanted`, if the runs that turn show it apart from those before it.
std::vector<Flaw> flaws_shown(const Runs& runs, const WheelSizes& sizes,
                              const std::vector<Flaw>& wanted) {
  std::vector<Flaw> shown;
  for (const Flaw flaw : wanted) {
    shown.push_back(flaw);
    const Matrix slopes = flaw_slopes(runs, sizes, shown);
    const Matrix normal = slopes.transpose() * slopes;
    const auto inverse = inverse_of(normal);
    const Eigen::Index last = normal.rows() - 1;
    // What is left of its effect, m, when the others have explained all that they can.
    const double own = inverse ? 1 / std::sqrt((*inverse)(last, last)) : 0;
    const bool is_shown = own > 0.1 && own > 0.05 * std::sqrt(normal(last, last));
    if (!is_shown) shown.pop_back();
  }
  return shown;
}

/// Gauss–Newton. For squares, UMBmark's formulas are its first step.
void correct_by_turns(const Runs& runs, const std::vector<Flaw>& flaws, WheelSizes& sizes) {
  for (int round = 0; round < 60 && !flaws.empty(); ++round) {
    const Matrix slopes = flaw_slopes(runs, sizes, flaws);
    const auto inverse = inverse_of(slopes.transpose() * slopes);
    if (!inverse) return;
    const Vector step = *inverse * (slopes.transpose() * turning_errors(runs, sizes));
    for (Eigen::Index i = 0; const Flaw flaw : flaws) {
      const double most = flaw == Flaw::mismatch ? 0.003 : 0.03;
      sizes = with_flaw(sizes, flaw, std::clamp(step[i++], -most, most));
    }
    if (step.norm() < 1e-9) return;
  }
}

/// True over reckoned length.
double line_scale(const Runs& runs, Course course, const WheelSizes& sizes) {
  double measured = 0;
  double reckoned = 0;
  for (const CalibrationRun& run : runs) {
    if (run.course != course) continue;
    const FloorPoint end = reckon(run.turns, sizes).end;
    measured += std::hypot(run.end.x, run.end.y);
    reckoned += std::hypot(end.x, end.y);
  }
  return reckoned > 0 ? measured / reckoned : 1;
}

double mean_size(const Calibration& found, FloorPoint Calibration::Return::*error) {
  double sum = 0;
  double count = 0;
  for (const Calibration::Return& each : found.returns) {
    if (each.course == Course::spin) continue;
    sum += std::hypot((each.*error).x, (each.*error).y);
    ++count;
  }
  return sum / std::max(count, 1.0);
}

double worst_mean(const Calibration& found, FloorPoint Calibration::Return::*error) {
  double worst = 0;
  for (const Course course : {Course::clockwise, Course::counter_clockwise, Course::straight}) {
    FloorPoint sum;
    double count = 0;
    for (const Calibration::Return& each : found.returns) {
      if (each.course != course) continue;
      sum = {sum.x + (each.*error).x, sum.y + (each.*error).y};
      ++count;
    }
    worst = std::max(worst, std::hypot(sum.x, sum.y) / std::max(count, 1.0));
  }
  return worst;
}

void require_suitable(const Model& model, const CalibrationRun& run) {
  const bool has_sides = model.has<SteersBySides>();
  std::string_view why;
  if (run.course == Course::sideways && !model.moves_sideways()) why = "cannot move sideways";
  if (!is_line(run.course) && !has_sides && !model.has<TurnsOnRollers>())
    why = "turns by its steering, so only a straight run calibrates it";
  if (!run.legs.empty() && !has_sides)
    why = "does not go by a left and a right wheel alone, so measure its runs with a tape";
  if (!why.empty()) throw InputError(fmt::format("the model {} {}", model.name, why), {}, run.name);
}

/// Loops that all go one way say too little by their ends, so logged ones count as free paths.
Runs usable_runs(const Model& model, Runs runs) {
  if (runs.empty()) throw InputError("there are no runs to calibrate from");
  for (const CalibrationRun& run : runs) require_suitable(model, run);
  if (has_course(runs, Course::clockwise) == has_course(runs, Course::counter_clockwise))
    return runs;
  for (CalibrationRun& run : runs) {
    if (is_square(run.course) && !run.legs.empty()) run.course = Course::free;
  }
  if (!has_course(runs, Course::spin) && !has_course(runs, Course::free)) {
    throw InputError(
        "squares in one direction cannot tell a wrong track from unequal wheels; drive both ways");
  }
  return runs;
}

/// Gives the flaws that the runs showed.
std::vector<Flaw> correct_sizes(const Model& model, const Runs& runs, WheelSizes& sizes) {
  const bool has_straight = has_course(runs, Course::straight);
  std::vector wanted{Flaw::track};
  if (has_course(runs, Course::free) && !has_straight) wanted.push_back(Flaw::radius);
  if (model.has<SteersBySides>()) wanted.push_back(Flaw::mismatch);
  std::vector<Flaw> shown = flaws_shown(runs, sizes, wanted);
  correct_by_turns(runs, shown, sizes);
  if (!has_straight) return shown;
  const double growth = line_scale(runs, Course::straight, sizes) - 1;
  sizes = with_flaw(sizes, Flaw::radius, growth);
  if (std::ranges::count(shown, Flaw::track) > 0) sizes = with_flaw(sizes, Flaw::track, growth);
  correct_by_turns(runs, shown, sizes);
  shown.push_back(Flaw::radius);
  return shown;
}

void add_advice(const Model& model, const std::vector<Flaw>& shown, Calibration& found) {
  const auto lacks = [&](Flaw flaw) { return std::ranges::count(shown, flaw) == 0; };
  auto& notes = found.notes;
  if (model.controller.find(KeyRole::track_factor))
    notes.emplace_back(
        "It turns by skidding, so this is its effective track, and corrects track_factor.");
  if (model.has<TurnsOnRollers>() && !lacks(Flaw::track))
    notes.emplace_back("The track takes the whole correction of its turning, rollers' slip too.");
  if (lacks(Flaw::radius))
    notes.emplace_back("These runs do not show the mean radius; add a straight run for that.");
  if (lacks(Flaw::track) && (model.has<SteersBySides>() || model.has<TurnsOnRollers>()))
    notes.emplace_back("These runs do not show the track; add a turn on the spot for that.");
  if (lacks(Flaw::mismatch) && model.has<SteersBySides>())
    notes.emplace_back("These runs do not show unequal wheels; add squares both ways for that.");
  if (found.sideways_scale) {
    notes.push_back(fmt::format(
        "Sideways it goes {:.4g} times as far as its odometry says. No size corrects that alone, "
        "so scale that speed in your own odometry.",
        *found.sideways_scale));
  }
}

void add_doubts(const Runs& runs, Calibration& found) {
  const bool has_squares = std::ranges::any_of(runs, is_square, &CalibrationRun::course);
  if (has_squares && found.systematic_after > std::max(found.systematic_before / 2, 1e-4)) {
    found.caveats.emplace_back(
        "Wrong sizes explain less than half of the error. Check that x is along the first leg and "
        "y to its left.");
  }
  const double before = turning_errors(runs, found.believed).norm();
  if (!has_squares && turning_errors(runs, found.corrected).norm() > std::max(before / 2, 0.02)) {
    found.caveats.emplace_back(
        "Wrong sizes explain less than half of the error in turning. Check that left is positive, "
        "that the wheels did not slip, and that any pose is that of the axle's middle.");
  }
}

}  // namespace

WheelSizes wheel_sizes_of(const Study& study) {
  const double radius = study.robot[study.model->robot.index(KeyRole::wheel_radius)];
  const double ratio = study.table<Hardware>().right_wheel_radius.value_or(radius) /
                       study.table<Hardware>().left_wheel_radius.value_or(radius);
  const auto factor = study.model->controller.find(KeyRole::track_factor);
  return {study.robot[study.model->robot.index(KeyRole::track)] *
              (factor ? study.controller[*factor] : 1),
          2 * radius / (1 + ratio), 2 * radius * ratio / (1 + ratio)};
}

std::string_view course_name(Course course) {
  constexpr std::array<std::string_view, all_courses.size()> names{
      "clockwise", "counter-clockwise", "straight", "spin", "free", "sideways"};
  return names.at(static_cast<std::size_t>(course));
}

CalibrationRun taped_run(std::string name, Course course, double length, FloorPoint error,
                         const WheelSizes& believed) {
  const CalibrationRun::Turn leg{length / believed.left_radius, length / believed.right_radius};
  if (is_line(course)) return {std::move(name), course, {leg}, {length + error.x, error.y}};
  const double arc = believed.track * std::numbers::pi / (course == Course::clockwise ? -4 : 4);
  const CalibrationRun::Turn corner{-arc / believed.left_radius, arc / believed.right_radius};
  return {std::move(name), course, {leg, corner, leg, corner, leg, corner, leg, corner}, error};
}

CalibrationRun taped_spin(std::string name, double angle, double error,
                          const WheelSizes& believed) {
  if (std::abs(angle) < 10 * degree) throw InputError("the turn must be at least 10°");
  if (std::abs(error) > std::abs(angle) / 2)
    throw InputError("the error is over half of the turn; give both their unit, as in error (deg)");
  const double arc = believed.track * angle / 2;
  return {std::move(name),
          Course::spin,
          {{-arc / believed.left_radius, arc / believed.right_radius}},
          {},
          angle + error};
}

Calibration calibrate(std::shared_ptr<const Study> study, const CalibrationRuns& given) {
  const Model& model = *study->model;
  const Runs runs = usable_runs(model, given.runs);
  const WheelSizes& believed = given.believed;
  const Hardware drawn = given.sizes_are_from_metadata ? Hardware() : study->table<Hardware>();
  const bool skids = model.controller.find(KeyRole::track_factor).has_value();
  const double track = skids ? study->robot[model.robot.index(KeyRole::track)] : believed.track;
  Calibration found{std::move(study), believed, believed, drawn.drawn_track.value_or(track),
                    drawn.drawn_wheel_radius.value_or(believed.radius())};
  WheelSizes& sizes = found.corrected;
  const std::vector<Flaw> shown = correct_sizes(model, runs, sizes);
  for (const auto size :
       {&WheelSizes::track, &WheelSizes::left_radius, &WheelSizes::right_radius}) {
    if (std::abs(sizes.*size / believed.*size - 1) < most_correction) continue;
    throw InputError("these runs would change a size by over 25 %; check their units and signs");
  }

  for (const CalibrationRun& run : runs) {
    found.returns.push_back({run.name, run.course, end_error(run, believed), end_error(run, sizes),
                             turn_error(run, believed), turn_error(run, sizes)});
  }
  if (has_course(runs, Course::sideways))
    found.sideways_scale = line_scale(runs, Course::sideways, sizes);
  found.error_before = mean_size(found, &Calibration::Return::before);
  found.error_after = mean_size(found, &Calibration::Return::after);
  found.systematic_before = worst_mean(found, &Calibration::Return::before);
  found.systematic_after = worst_mean(found, &Calibration::Return::after);
  found.notes = given.notes;
  found.caveats = given.caveats;
  add_advice(model, shown, found);
  add_doubts(runs, found);
  if (const auto* rollers = model.capabilities.find<TurnsOnRollers>()) {
    sizes.track = rollers->track_for(found.study->robot, sizes.track / believed.track);
    if (sizes.track <= 0) throw InputError("these runs would leave no track; check their signs");
  }
  return found;
}

void adopt_calibration(StudyEditor& editor, const Calibration& calibration) {
  const Study& study = *calibration.study;
  const Schema& robot = study.model->robot;
  const WheelSizes& sizes = calibration.corrected;
  if (const auto factor = study.model->controller.find(KeyRole::track_factor)) {
    editor.set_controller(*factor, sizes.track / study.robot[robot.index(KeyRole::track)]);
  } else {
    editor.set_nominal(robot.index(KeyRole::track), sizes.track);
  }
  editor.set_nominal(robot.index(KeyRole::wheel_radius), sizes.radius());
  const Parameter& length = robot[robot.index(KeyRole::track)];
  editor.set({"hardware", "drawn_track"}, length, calibration.drawn_track);
  editor.set({"hardware", "drawn_wheel_radius"}, length, calibration.drawn_radius);
  if (!study.model->has<SteersBySides>()) return;
  editor.set({"hardware", "left_wheel_radius"}, length, sizes.left_radius);
  editor.set({"hardware", "right_wheel_radius"}, length, sizes.right_radius);
}

}  // namespace trundle
