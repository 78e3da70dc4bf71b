#include "core/import/logs/joining.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <cmath>

#include "core/import/logs/signals/signal_set.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

using RoleSet = std::bitset<role::count>;

/// A clock past this tells the date, so two logs that overlap on it ran at the same time, s.
constexpr double least_date = 1e8;

RoleSet roles_in(const Log& log) {
  RoleSet set;
  for (std::size_t i = role::time + 1; i < role::count; ++i) set[i] = log.has(i);
  return set;
}

RoleSet inputs_in(const Log& log) {
  RoleSet set = roles_in(log);
  for (std::size_t i = 0; i < role::count; ++i) set[i] = set[i] && is_input(i);
  return set;
}

bool has_motion(const Log& log) { return roles_in(log) != inputs_in(log); }
bool is_whole(const Log& log) { return has_motion(log) && inputs_in(log).any(); }
double end_of(const Log& log) { return log.start + log[role::time].back(); }

bool belong_together(const Log& a, const Log& b) {
  if (a.start > end_of(b) || b.start > end_of(a) || (is_whole(a) && is_whole(b))) return false;
  if (roles_in(a).none() || (roles_in(b) & ~roles_in(a)).none()) return false;
  return (roles_in(a) & roles_in(b)).none() || a.start > least_date;
}

/// A role that both have stays the first's.
Log joined(Log first, Log second) {
  const double start = std::min(first.start, second.start);
  // Rounding makes one row of two stamps that were written alike.
  for (Log* log : {&first, &second}) {
    for (double& time : log->columns[role::time])
      time = std::round((time + (log->start - start)) * 1e6) / 1e6;
  }
  Log both{first.name + " + " + second.name};
  both.start = start;
  both.has_odometry_speed = (first.has(role::speed) ? first : second).has_odometry_speed;
  both.has_odometry_pose = (first.has(role::x) ? first : second).has_odometry_pose;
  both.notes = first.notes;
  both.notes.insert(both.notes.end(), second.notes.begin(), second.notes.end());
  both.columns[role::time] = joint_times(
      std::array{TimedValues{first[role::time], {}}, TimedValues{second[role::time], {}}});
  for (std::size_t i = role::time + 1; i < role::count; ++i) {
    const Log& owner = first.has(i) ? first : second;
    if (owner.has(i))
      both.columns.at(i) = values_at({owner[role::time], owner[i]}, both[role::time]);
    if (first.has(i) && second.has(i)) {
      both.notes.push_back(fmt::format("{} is taken from {}, and not from {}.", roles.at(i).name,
                                       first.name, second.name));
    }
  }
  hold_inputs(both);
  return both;
}

}  // namespace

void hold_inputs(Log& log) {
  for (std::size_t i = 0; i < role::count; ++i) {
    std::vector<double>& values = log.columns.at(i);
    for (std::size_t row = 1; is_input(i) && row < values.size(); ++row) {
      if (std::isnan(values[row])) values[row] = values[row - 1];
    }
  }
}

std::vector<Log> joined_on_time(std::vector<Log> logs) {
  std::vector<Log> wholes;
  for (Log& log : logs) {
    const auto other =
        std::ranges::find_if(wholes, [&](const Log& each) { return belong_together(each, log); });
    if (other == wholes.end()) {
      wholes.push_back(std::move(log));
    } else {
      *other = joined(std::move(*other), std::move(log));
    }
  }
  const auto asked = std::ranges::find_if(
      wholes, [](const Log& log) { return inputs_in(log).any() && !has_motion(log); });
  const auto moved = std::ranges::find_if(
      wholes, [](const Log& log) { return inputs_in(log).none() && has_motion(log); });
  if (asked != wholes.end() && moved != wholes.end()) {
    throw InputError(fmt::format(
        "{} runs from {:.1f} s to {:.1f} s, and {} from {:.1f} s to {:.1f} s; to be joined, they "
        "must be on one clock",
        asked->name, asked->start, end_of(*asked), moved->name, moved->start, end_of(*moved)));
  }
  return wholes;
}

}  // namespace trundle
