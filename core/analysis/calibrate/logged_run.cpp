#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/analysis/calibrate/calibration.h"
#include "core/analysis/calibrate/reckoning.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr std::size_t legs_a_run = 12;

std::vector<std::size_t> rows_with_pose(const Log& log) {
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < log.rows(); ++i) {
    if (!std::isnan(log[role::x][i] + log[role::y][i] + log[role::yaw][i])) rows.push_back(i);
  }
  if (rows.size() < 2) throw InputError("has fewer than two whole poses", {}, log.name);
  return rows;
}

std::vector<CalibrationRun::Turn> wheel_turns(const Log& log, std::size_t left_role, double radians,
                                              bool are_totals, std::size_t first,
                                              std::size_t last) {
  std::vector<CalibrationRun::Turn> turns;
  std::array totals{log[left_role][first], log[left_role + 1][first]};
  const auto turn = [&](std::size_t side, std::size_t row) {
    const double value = log[left_role + side][row];
    if (std::isnan(value)) return 0.0;
    const double change = are_totals ? value - std::exchange(totals.at(side), value) : value;
    return std::isnan(change) ? 0 : radians * change;
  };
  for (std::size_t row = first + 1; row <= last; ++row)
    turns.push_back({turn(0, row), turn(1, row)});
  return turns;
}

/// The true motion between two rows, where the run's turns begin after row `origin`.
CalibrationRun::Leg leg_between(const Log& log, std::size_t from, std::size_t to,
                                std::size_t origin) {
  const auto change = [&](std::size_t which) { return log[which][to] - log[which][from]; };
  const double facing = log[role::yaw][from];
  return {from - origin,
          to - from,
          {change(role::x) * std::cos(facing) + change(role::y) * std::sin(facing),
           change(role::y) * std::cos(facing) - change(role::x) * std::sin(facing)},
          change(role::yaw)};
}

/// About that many, end to end.
std::vector<CalibrationRun::Leg> legs_of(const Log& log, const std::vector<std::size_t>& rows,
                                         std::size_t count) {
  std::vector<CalibrationRun::Leg> legs;
  const std::size_t stride = 1 + (rows.size() - 2) / count;
  for (std::size_t i = 0; i + 1 < rows.size(); i += stride)
    legs.push_back(leg_between(log, rows[i], rows[std::min(i + stride, rows.size() - 1)], rows[0]));
  return legs;
}

/// How far a run goes and turns, whichever way.
struct Mileage {
  double length = 0;
  double turning = 0;

  void add(const FloorPoint& end, double turned) {
    length += std::hypot(end.x, end.y);
    turning += std::abs(turned);
  }
};

Course course_of(const CalibrationRun& run, const Mileage& truth, double track) {
  const double reach = std::hypot(run.end.x, run.end.y);
  constexpr double half_turn = std::numbers::pi;
  if (truth.length < track / 4 * std::abs(*run.turned)) return Course::spin;
  if (std::abs(*run.turned) > half_turn && reach < truth.length / 4)
    return *run.turned < 0 ? Course::clockwise : Course::counter_clockwise;
  const bool is_straight = reach > 0.98 * truth.length && std::abs(*run.turned) < half_turn / 4;
  return is_straight ? Course::straight : Course::free;
}

}  // namespace

CalibrationRun logged_run(const Log& log, double ticks_a_turn, const WheelSizes& believed) {
  const bool has_ticks = log.has(role::left_ticks) && log.has(role::right_ticks);
  const bool has_angles = log.has(role::left_wheel_angle) && log.has(role::right_wheel_angle);
  if (!log.has(role::x) || !log.has(role::y) || !log.has(role::yaw) || !(has_ticks || has_angles)) {
    throw InputError(
        "needs x, y, yaw, left_ticks and right_ticks; head its columns so (--column ROLE=NAME also "
        "names them)",
        {}, log.name);
  }
  if (log.has_odometry_pose) {
    throw InputError(
        "its poses are odometry, which would only be checked against itself; use motion capture, "
        "localisation or a tape measure. If they do come from outside the wheels, name their topic "
        "(--column x=TOPIC)",
        {}, log.name);
  }
  const auto rows = rows_with_pose(log);
  // In long strides, so that noise adds little.
  const auto strides = legs_of(log, rows, 100);
  Mileage truth;
  for (const CalibrationRun::Leg& stride : strides) truth.add(stride.end, stride.turned);
  const auto rolled = [&](const Mileage& own) {
    return std::max(own.length, own.turning * believed.track / 2);
  };
  if (rolled(truth) < believed.track / 2)
    throw InputError("hardly moves, so it shows no size", {}, log.name);
  const auto turns = [&](bool are_totals) {
    return wheel_turns(log, has_ticks ? role::left_ticks : role::left_wheel_angle,
                       has_ticks ? 2 * std::numbers::pi / ticks_a_turn : 1, are_totals,
                       rows.front(), rows.back());
  };
  const auto agrees = [&](const CalibrationRun& run) {
    Mileage reckoned;
    for (const CalibrationRun::Leg& stride : strides) {
      const auto [end, heading] = reckon(run.turns_in(stride), believed);
      reckoned.add(end, heading);
    }
    return std::abs(rolled(reckoned) / rolled(truth) - 1) < most_correction;
  };
  CalibrationRun run{log.name, Course::straight, turns(true)};
  if (!agrees(run)) run.turns = turns(false);
  if (!agrees(run)) {
    throw InputError(
        fmt::format(
            "its poses cover {:.3g} m, but its wheels do not, as totals or row by row; "
            "check the wheel radius, and the ticks a turn (--ticks-per-turn), which are {:g}",
            rolled(truth), ticks_a_turn),
        {}, log.name);
  }
  const CalibrationRun::Leg whole = leg_between(log, rows.front(), rows.back(), rows.front());
  run.end = whole.end;
  run.turned = whole.turned;
  run.legs = legs_of(log, rows, legs_a_run);
  double astray = 0;  // rad
  for (const CalibrationRun::Leg& leg : run.legs)
    astray += std::abs(reckon(run.turns_in(leg), believed).heading - leg.turned);
  if (astray > std::numbers::pi / 2 + most_correction * truth.turning) {
    throw InputError(
        "its wheels and its heading disagree; are left and right swapped, or degrees "
        "taken for radians?",
        {}, log.name);
  }
  run.course = course_of(run, truth, believed.track);
  return run;
}

}  // namespace trundle
