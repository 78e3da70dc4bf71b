#include "core/analysis/fit/drive_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/study/input_error.h"

namespace trundle {
namespace {

/// The column `both`, or else the mean of the sides that the log has; empty if it has none.
std::vector<double> column_or_sides(const Log& log, std::size_t both, std::size_t left) {
  if (log.has(both)) return log[both];
  if (!log.has(left) || !log.has(left + 1)) return log[log.has(left) ? left : left + 1];
  std::vector<double> means(log.rows());
  std::ranges::transform(log[left], log[left + 1], means.begin(),
                         [](double a, double b) { return (a + b) / 2; });
  return means;
}

/// Each empty cell takes the value before it.
std::vector<double> held_through_gaps(std::vector<double> values, double last) {
  for (double& value : values) value = last = std::isnan(value) ? last : value;
  return values;
}

/// V, at each row.
std::vector<double> supply_in(const Log& log, Fit& fit) {
  if (log.has(role::battery_voltage)) {
    const auto& volts = log[role::battery_voltage];
    return held_through_gaps(
        volts, *std::ranges::find_if(volts, [](double each) { return !std::isnan(each); }));
  }
  const auto* driven = fit.study->model->capabilities.find<DrivenWheels>();
  if (driven == nullptr)
    throw InputError("has a duty, so it needs battery_voltage too on this robot", {}, log.name);
  const double volts = driven->supply(fit.study->robot);
  const std::string note = fmt::format("A full duty is taken as the study's battery_voltage, {}.",
                                       format_quantity(volts, unit::volt, 3));
  if (std::ranges::count(fit.notes, note) == 0) fit.notes.push_back(note);
  std::vector<double> supply(log.rows(), volts);
  return supply;
}

std::vector<double> volts_in(const Log& log, Fit& fit) {
  auto volts = held_through_gaps(column_or_sides(log, role::voltage, role::left_voltage), 0);
  std::vector<double> highest = volts;
  if (volts.empty()) {
    volts = held_through_gaps(column_or_sides(log, role::duty, role::left_duty), 0);
    highest = supply_in(log, fit);
    std::ranges::transform(volts, highest, volts.begin(), std::multiplies{});
  }
  for (const double each : highest) fit.drive.volts = std::max(fit.drive.volts, std::abs(each));
  return volts;
}

}  // namespace

std::vector<Log> drive_logs(std::span<const Log> logs, Fit& fit) {
  std::vector<Log> all;
  for (const Log& log : logs) {
    const std::vector<double> volts = volts_in(log, fit);
    const std::vector<double> speeds =
        fit.source == FitSource::motor
            ? column_or_sides(log, role::wheel_speed, role::left_wheel_speed)
            : log[role::speed];
    if (log.turn_unit != logs.front().turn_unit && fit.source == FitSource::drive)
      throw InputError("gives its speed in another unit than the first log", {}, log.name);
    fit.drive.is_in_turns = !log.turn_unit.empty() && fit.source == FitSource::drive;
    Log& whole = all.emplace_back(Log{log.name});
    for (std::size_t i = 0; i < log.rows(); ++i) {
      if (std::isnan(speeds[i])) continue;
      whole.columns[role::time].push_back(log[role::time][i]);
      whole.columns[role::voltage].push_back(volts[i]);
      whole.columns[role::speed].push_back(speeds[i]);
    }
    if (whole.rows() == 0) throw InputError("has no row with both sides' speeds", {}, log.name);
  }
  return all;
}

}  // namespace trundle
