// From mapped columns to a log in SI.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include "core/import/logs/joining.h"
#include "core/import/logs/log_columns.h"
#include "core/import/logs/topics.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

double factor_to_si(const std::string& symbol, const Role& of) {
  if (const auto factor = parse_number(symbol)) return *factor;
  if (symbol == "%" && of.unit.dimension == Dimension::number) return 0.01;
  if (symbol.starts_with("1/")) {
    if (const auto full = parse_number(symbol.substr(2)); full && *full != 0) return 1 / *full;
  }
  if (symbol.empty() || symbol == "-" || of.unit.dimension == Dimension::number) return 1;
  if (symbol == "ns" && of.unit.dimension == Dimension::time) return 1e-9;
  if (symbol == "rot/s" && of.unit.dimension == Dimension::turn_rate) return 360 * degree;
  try {
    const bool has_number = symbol[0] >= '0' && symbol[0] <= '9';  // as in "10ms"
    return parse_quantity(has_number ? symbol : "1 " + symbol, of.unit.dimension).si;
  } catch (const InputError& error) {
    throw InputError(error.cause() + "; or give a factor to SI", std::string(of.name));
  }
}

/// Robots log at least twice a second, so a step of one or more is not in seconds.
std::string guess_clock(Log& log, double step) {
  if (step < 0.9) return {};
  std::string symbol = "ns";
  if (step < 9e5) symbol = step < 900 ? "ms" : "us";
  log.notes.push_back(fmt::format("{}: its clock steps by {:.4g}, and so is taken to be in {}.",
                                  log.name, step, symbol));
  return symbol;
}

/// Empty if it must be guessed. What stands in a clock's brackets may be its zone or its form.
std::string clock_unit(const LogLayout& layout, const MappedColumn& clock) {
  const bool shows_hours = std::ranges::any_of(layout.first_rows, [&](const auto& row) {
    return clock.column < row.size() && row[clock.column].find(':') != std::string::npos;
  });
  if (shows_hours) return "s";
  constexpr std::array<std::string_view, 5> zones{"utc", "gmt", "local", "unix", "epoch"};
  return std::ranges::count(zones, lower_case(clock.unit)) > 0 ? "" : clock.unit;
}

constexpr std::array duty_roles{role::duty, role::left_duty, role::right_duty};
constexpr std::string_view duty_remark = "its duty is taken to be out of";

void take_duty_out_of(Log& log, double full) {
  for (const std::size_t which : duty_roles) {
    for (double& value : log.columns.at(which)) value = value * log.guessed_full_duty / full;
  }
  log.guessed_full_duty = full;
  std::erase_if(log.notes,
                [](const auto& note) { return note.find(duty_remark) != std::string::npos; });
  if (full == 1) return;
  log.notes.push_back(fmt::format("{}: {} {:g}. If it is out of N, give it the unit 1/N.", log.name,
                                  duty_remark, full));
}

/// Takes duties with no unit to be out of the least usual full scale that holds them all.
void guess_duty(Log& log, const ColumnMap& map) {
  double most = 0;
  bool has_unit = false;
  for (const std::size_t which : duty_roles) {
    has_unit = has_unit || (map.at(which) && !map.at(which)->unit.empty());
    for (const double value : log[which]) most = std::fmax(most, std::abs(value));
  }
  if (has_unit && most > 1.05)
    throw InputError(
        fmt::format("reaches {:g} %; give each duty its unit, such as 1/255", 100 * most), "duty");
  if (has_unit || most == 0) return;
  constexpr std::array full_scales{1.0, 100.0, 255.0, 400.0, 1023.0, 4095.0, 32767.0, 65535.0};
  const auto* fitting = std::ranges::lower_bound(full_scales, most);
  log.guessed_full_duty = 1;
  take_duty_out_of(log, fitting == full_scales.end() ? most : *fitting);
}

struct RivalTopics {
  std::vector<std::string_view> names;
  bool is_tie = false;  ///< one of them is as likely
};

RivalTopics rivals_of(const TopicColumn& own, std::span<const TopicColumn> topics,
                      const ColumnMap& map) {
  constexpr std::size_t most_named = 8;
  RivalTopics rivals;
  for (const TopicColumn& each : topics) {
    const bool is_taken =
        std::ranges::any_of(map, [&](const auto& m) { return m && m->column == each.column; });
    if (each.role != own.role || is_taken || rivals.names.size() == most_named) continue;
    rivals.names.push_back(each.topic);
    rivals.is_tie = rivals.is_tie || each.rank == own.rank;
  }
  return rivals;
}

/// Says where each role came from, and which other topics would do. Throws InputError if nothing
/// sets two of them apart, and the choice matters most.
void note_topics(const LogLayout& layout, const ColumnMap& map, Log& log) {
  const std::vector<TopicColumn> topics = topic_columns(layout);
  std::vector<std::string> used;
  std::set<std::vector<std::string_view>> told;
  for (std::size_t i = role::time + 1; i < role::count; ++i) {
    if (!log.has(i)) continue;
    const auto own = std::ranges::find(topics, map.at(i)->column, &TopicColumn::column);
    if (own == topics.end() && !layout.timed) continue;
    const std::string& source =
        own == topics.end() ? layout.headings[map.at(i)->column].name : own->topic;
    const bool is_new = std::ranges::count(used, source) == 0;
    if (is_new) used.push_back(source);
    const bool is_odometry = lower_case(source).find("odom") != std::string::npos;
    if (i == role::speed) log.has_odometry_speed = is_odometry;
    if (i == role::x) log.has_odometry_pose = is_odometry && !map.at(i)->is_chosen;
    if (own == topics.end() || map.at(i)->is_chosen || own->role != i) continue;
    const auto [others, is_tie] = rivals_of(*own, topics, map);
    if (is_tie && is_new && (i == role::commanded_speed || i == role::speed)) {
      throw InputError(
          fmt::format("several topics fit {0}: {1}, {2}; choose one (--column {0}={1})",
                      roles.at(i).name, source, fmt::join(others, ", ")));
    }
    if (others.empty() || (!is_new && i != role::yaw_rate) || !told.insert(others).second) continue;
    log.notes.push_back(fmt::format("{0}: {1} is from {2}; {3} would also do (--column {1}={4}).",
                                    log.name, roles.at(i).name, source, fmt::join(others, " or "),
                                    others[0]));
  }
  if (layout.timed && layout.timed->groups().size() > 1 && !used.empty())
    log.notes.push_back(fmt::format("{}: it is read from {}.", log.name, joined_with_and(used)));
}

/// ROS controllers stop when commands do, but a log's commands are held.
void note_silence(const LogLayout& layout, const ColumnMap& map, Log& log) {
  constexpr double usual_timeout = 0.5;  // s
  if (!layout.timed || !log.has(role::commanded_speed)) return;
  const TimedValues asked = timed_column(layout, map[role::commanded_speed]->column);
  for (std::size_t i = 0; i < asked.times.size(); ++i) {
    const double next =
        i + 1 < asked.times.size() ? asked.times[i + 1] : log.start + log[role::time].back();
    if (next - asked.times[i] <= usual_timeout || asked.values[i] == 0) continue;
    log.notes.push_back(
        fmt::format("{}: at {:.1f} s no command comes for {:.1f} s. The last is held, though a "
                    "controller with a timeout would have stopped.",
                    log.name, asked.times[i] - log.start, next - asked.times[i]));
    return;
  }
}

[[noreturn]] void refuse_without_clock(const LogLayout& layout) {
  const bool may_be_twist = !layout.has_header && layout.headings.size() == 6;
  throw InputError(fmt::format(
      "{}; say which column is time (--column time={}), or how far apart the rows are (--column "
      "time=row:10ms){}",
      layout.has_header ? "no column is headed as time" : "has no header",
      layout.has_header ? "NAME" : "1",
      may_be_twist ? ". An echo of a Twist holds no time, so record a bag of that" : ""));
}

/// In the order of the map.
LogNumbers mapped_numbers(const LogLayout& layout, const ColumnMap& map) {
  std::vector<std::size_t> wanted;
  for (const auto& each : map) {
    if (each && each->column != row_numbers) wanted.push_back(each->column);
  }
  if (wanted.empty()) throw InputError("say what each column holds (--column ROLE=NAME)");
  LogNumbers numbers = read_numbers(layout, wanted);
  if (map[role::time] && map[role::time]->column == row_numbers) {
    std::vector<double> counts(numbers.columns[0].size());
    std::iota(counts.begin(), counts.end(), 0);
    numbers.columns.insert(numbers.columns.begin(), std::move(counts));
  }
  return numbers;
}

}  // namespace

Log read_mapped(const LogLayout& layout, const ColumnMap& map) {
  const std::size_t clock = map[role::time_step] ? role::time_step : role::time;
  if (!map.at(clock)) refuse_without_clock(layout);
  LogNumbers numbers = mapped_numbers(layout, map);
  Log log{log_name(layout.path)};
  for (const std::string& note : layout.notes) log.notes.push_back(log.name + ": " + note);
  for (std::size_t i = 0, next = 0; i < roles.size(); ++i) {
    if (!map.at(i)) continue;
    std::vector<double>& values = log.columns.at(i == clock ? role::time : i);
    values = std::move(numbers.columns[next++]);
    if (i == role::time_step) {
      std::ranges::replace_if(
          values, [](double step) { return std::isnan(step); }, 0);
      std::partial_sum(values.begin(), values.end(), values.begin());
    }
    std::string symbol = i == clock ? clock_unit(layout, *map.at(i)) : map.at(i)->unit;
    if (i == clock && symbol.empty()) symbol = guess_clock(log, usual_step(values));
    const double factor = factor_to_si(symbol, roles.at(i));
    for (double& value : values) value *= factor;
    if (std::ranges::any_of(values, [](double value) { return std::abs(value) > 1e12; }))
      throw InputError("holds a value too large to be real", std::string(roles.at(i).name));
    if (std::ranges::all_of(values, [](double value) { return std::isnan(value); })) values.clear();
  }
  guess_duty(log, map);
  if (numbers.lines_left_out > 0) {
    log.notes.push_back(fmt::format("{}: lines that are not rows of numbers are left out: {}.",
                                    log.name, numbers.lines_left_out));
  }
  put_in_order(log);
  hold_inputs(log);
  note_topics(layout, map, log);
  note_silence(layout, map, log);
  return log;
}

void agree_on_duty(std::span<Log> logs) {
  double full = 0;
  for (const Log& log : logs) full = std::max(full, log.guessed_full_duty);
  for (Log& log : logs) {
    if (log.guessed_full_duty > 0 && log.guessed_full_duty < full) take_duty_out_of(log, full);
  }
}

void put_in_order(Log& log) {
  std::vector<double>& time = log.columns[role::time];
  std::vector<std::size_t> order;
  order.reserve(time.size());
  for (std::size_t i = 0; i < time.size(); ++i) {
    if (!std::isnan(time[i])) order.push_back(i);
  }
  const double step = usual_step(time);
  if (step == 0) throw InputError("needs rows at two or more different times");
  const auto time_of = [&](std::size_t row) { return time[row]; };
  const bool is_tidy = order.size() == time.size() && std::ranges::is_sorted(time);
  if (!is_tidy) {
    if (std::ranges::is_sorted(order, std::greater{}, time_of)) std::ranges::reverse(order);
    const auto restart = std::ranges::adjacent_find(
        order, [&](double a, double b) { return b < a - 20 * step; }, time_of);
    if (restart != order.end()) {
      throw InputError(fmt::format("time goes back from {} s to {} s; give each run its own file",
                                   time[*restart], time[*std::next(restart)]));
    }
    std::ranges::stable_sort(order, {}, time_of);
    for (std::vector<double>& column : log.columns) {
      if (column.empty()) continue;
      std::vector<double> sorted(order.size());
      std::ranges::transform(order, sorted.begin(), [&](std::size_t row) { return column[row]; });
      column = std::move(sorted);
    }
  }
  log.start = time.front();
  for (double& each : time) each -= log.start;
  unwrap(log.columns[role::yaw]);
}

}  // namespace trundle
