#include "core/import/logs/log_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "core/files/csv.h"
#include "core/files/files.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

/// How a heading may end, in bare letters.
struct UnitEnding {
  Dimension dimension;
  std::string_view letters;
  std::string_view symbol;
};
// clang-format off
constexpr auto unit_endings = [] {
  using enum Dimension;
  return std::to_array<UnitEnding>({
      {time, "millis", "ms"}, {time, "micros", "us"}, {time, "ms", "ms"}, {time, "us", "us"},
      {time, "ns", "ns"}, {time, "sec", "s"}, {time, "s", "s"},
      {length, "mm", "mm"}, {length, "cm", "cm"}, {length, "m", "m"},
      {speed, "mms", "mm/s"}, {speed, "cms", "cm/s"}, {speed, "kmh", "km/h"}, {speed, "mps", "m/s"}, {speed, "ms", "m/s"},
      {angle, "mrad", "mrad"}, {angle, "rad", "rad"}, {angle, "deg", "deg"},
      {turn_rate, "rads", "rad/s"}, {turn_rate, "radps", "rad/s"}, {turn_rate, "degs", "deg/s"},
      {turn_rate, "dps", "deg/s"}, {turn_rate, "rpm", "rpm"},
      {voltage, "mv", "mV"}, {voltage, "v", "V"}, {torque, "nm", "N·m"},
      {number, "percent", "%"}, {number, "pct", "%"}});
}();
// clang-format on

std::string bare_letters(std::string_view heading) {
  std::string letters = split_heading(heading).key;
  std::erase_if(letters, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return letters;
}

/// The unit that `letters` give after `stem`, which may be none; nothing if they say more.
std::optional<std::string_view> unit_after(std::string_view letters, std::string_view stem,
                                           Dimension dimension) {
  if (!letters.starts_with(stem)) return std::nullopt;
  if (letters == stem && stem.find("rpm") != std::string_view::npos &&
      dimension == Dimension::turn_rate)
    return "rpm";
  for (const UnitEnding& ending : unit_endings) {
    const bool is_unit = letters == stem && stem.size() > 3 && ending.letters == stem;
    if (ending.dimension == dimension && (is_unit || ending.letters == letters.substr(stem.size())))
      return ending.symbol;
  }
  return letters == stem ? std::optional<std::string_view>("") : std::nullopt;
}

std::optional<MappedColumn> guess_column(const LogLayout& layout, const Role& wanted) {
  const std::string names = bare_letters(wanted.name) + ' ' + std::string(wanted.aliases) + ' ';
  std::vector<std::string> letters(layout.headings.size());
  std::ranges::transform(layout.headings, letters.begin(), bare_letters, &LogHeading::name);
  for (std::string_view rest = names; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1)) {
    for (std::size_t i = 0; i < letters.size(); ++i) {
      const auto own =
          unit_after(letters[i], rest.substr(0, rest.find(' ')), wanted.unit.dimension);
      const std::string& written = layout.headings[i].unit;
      if (!own) continue;
      return MappedColumn{
          i, written.empty() || own->ends_with('/' + written) ? std::string(*own) : written};
    }
  }
  return std::nullopt;
}

/// From brackets, or from an ending such as "_deg_s".
std::string unit_in(const LogHeading& heading, Dimension dimension) {
  if (!heading.unit.empty()) return heading.unit;
  const std::string key = split_heading(heading.name).key;
  for (auto at = key.find('_'); at != std::string::npos; at = key.find('_', at + 1)) {
    if (const auto own = unit_after(bare_letters(key.substr(at)), "", dimension))
      return std::string(*own);
  }
  return {};
}

std::optional<std::size_t> column_named(const LogLayout& layout, std::string_view name) {
  for (std::size_t i = 0; i < layout.headings.size(); ++i) {
    if (split_heading(layout.headings[i].name).key == split_heading(name).key) return i;
  }
  for (std::size_t i = 0; i < layout.headings.size(); ++i) {
    if (name == std::to_string(i + 1)) return i;
  }
  return std::nullopt;
}

void apply_choice(const LogLayout& layout, std::string_view choice, ColumnMap& map) {
  const std::size_t equals = choice.find('=');
  if (equals == std::string_view::npos)
    throw InputError("write it as ROLE=NAME or ROLE=NAME:UNIT, such as speed=vel:mm/s", "--column");
  std::vector<std::string_view> known(roles.size());
  std::ranges::transform(roles, known.begin(), &Role::name);
  const std::string key = split_heading(choice.substr(0, equals)).key;
  const auto which = static_cast<std::size_t>(std::ranges::find(known, key) - known.begin());
  if (which == known.size()) throw InputError(unknown_name("role", key, known), "--column");

  const std::string_view rest = trimmed(choice.substr(equals + 1));
  map.at(which).reset();
  if (rest.empty()) return;
  const std::size_t colon = column_named(layout, rest) ? std::string_view::npos : rest.rfind(':');
  const auto column = column_named(layout, rest.substr(0, colon));
  if (!column) {
    known.resize(layout.headings.size());
    std::ranges::transform(layout.headings, known.begin(), &LogHeading::name);
    throw InputError(unknown_name("column", rest.substr(0, colon), known));
  }
  for (auto& other : map) {
    if (other && other->column == *column) other.reset();
  }
  map.at(which) = {*column, colon == std::string_view::npos
                                ? unit_in(layout.headings[*column], roles.at(which).unit.dimension)
                                : std::string(trimmed(rest.substr(colon + 1)))};
}

double factor_to_si(const std::string& symbol, const Role& of) {
  if (const auto factor = parse_number(symbol)) return *factor;
  if (symbol == "%" && of.unit.dimension == Dimension::number) return 0.01;
  if (symbol.starts_with("1/")) {
    if (const auto full = parse_number(symbol.substr(2)); full && *full != 0) return 1 / *full;
  }
  if (symbol.empty() || symbol == "-" || of.unit.dimension == Dimension::number) return 1;
  if (symbol == "ns" && of.unit.dimension == Dimension::time) return 1e-9;
  try {
    return parse_quantity("1 " + symbol, of.unit.dimension).si;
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

/// Takes duties with no unit to be out of the least usual full scale that holds them all.
void guess_duty(Log& log, const ColumnMap& map) {
  std::vector<std::size_t> guessed;
  double most = 0;
  for (const std::size_t which : {role::duty, role::left_duty, role::right_duty}) {
    if (!map.at(which) || !map.at(which)->unit.empty()) continue;
    guessed.push_back(which);
    for (const double value : log[which]) most = std::fmax(most, std::abs(value));
  }
  if (most <= 1) return;
  constexpr std::array full_scales{100.0, 255.0, 400.0, 1023.0, 4095.0, 32767.0, 65535.0};
  const auto* fitting = std::ranges::lower_bound(full_scales, most);
  const double full = fitting == full_scales.end() ? most : *fitting;
  for (const std::size_t which : guessed) {
    for (double& value : log.columns.at(which)) value /= full;
  }
  log.notes.push_back(fmt::format(
      "{}: its duty reaches {:g}, and so is taken to be out of {:g}. If it is out of N, give it "
      "the unit 1/N.",
      log.name, most, full));
}

}  // namespace

ColumnMap map_columns(const LogLayout& layout, std::span<const std::string> choices) {
  ColumnMap map;
  for (std::size_t i = 0; i < roles.size(); ++i) map.at(i) = guess_column(layout, roles.at(i));
  if (map[role::time]) map[role::time_step].reset();
  for (const std::string& choice : choices) apply_choice(layout, choice, map);
  if (map[role::time_step]) map[role::time].reset();
  return map;
}

Log read_mapped(const LogLayout& layout, const ColumnMap& map) {
  const std::size_t clock = map[role::time_step] ? role::time_step : role::time;
  if (!map.at(clock)) {
    throw InputError(
        fmt::format("{}; say which column is time (--column time={})",
                    layout.has_header ? "no column is headed as time" : "has no header",
                    layout.has_header ? "NAME" : "1"));
  }
  std::vector<std::size_t> wanted;
  for (const auto& each : map) {
    if (each) wanted.push_back(each->column);
  }
  LogNumbers numbers = read_numbers(layout, wanted);
  Log log{path_text(layout.path.filename())};
  for (std::size_t i = 0, next = 0; i < roles.size(); ++i) {
    if (!map.at(i)) continue;
    std::vector<double>& values = log.columns.at(i == clock ? role::time : i);
    values = std::move(numbers.columns[next++]);
    if (i == role::time_step) {
      std::ranges::replace_if(
          values, [](double step) { return std::isnan(step); }, 0);
      std::partial_sum(values.begin(), values.end(), values.begin());
    }
    const bool is_guessed = i == clock && map.at(i)->unit.empty();
    const double factor = factor_to_si(
        is_guessed ? guess_clock(log, usual_step(values)) : map.at(i)->unit, roles.at(i));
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
  return log;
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
  const double first = time.front();
  for (double& each : time) each -= first;
  unwrap(log.columns[role::yaw]);
}

}  // namespace trundle
