#include "core/import/logs/sysid.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

#include "core/files/csv.h"
#include "core/files/files.h"
#include "core/files/json_parsing.h"
#include "core/import/logs/log_text.h"
#include "core/import/logs/signals/byte_source.h"
#include "core/import/logs/wpilog.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

constexpr std::size_t most_sysid_bytes = std::size_t{32} << 20U;
constexpr std::size_t most_sysid_logs = 1000;
constexpr std::string_view sysid_csv_start = "Timestamp (s),Test,";
constexpr std::array sysid_tests{"slow-forward", "slow-backward", "fast-forward", "fast-backward"};

/// What SysId measures travel in.
struct TravelUnit {
  std::string_view name;
  std::string_view rate;
  double si = 1;                 ///< m or rad
  std::string_view turn_unit{};  ///< for an angle
};
constexpr auto travel_units =
    std::to_array<TravelUnit>({{"meters", "m/s"},
                               {"feet", "ft/s", 0.3048},
                               {"inches", "in/s", 0.0254},
                               {"rotations", "rot/s", 2 * std::numbers::pi, "rotation"},
                               {"radians", "rad/s", 1, "radian"},
                               {"degrees", "deg/s", degree, "degree"},
                               {"rpm", "rpm", unit::rpm.si, "rotation"}});

const TravelUnit& travel_unit(std::string_view written) {
  for (const TravelUnit& each : travel_units) {
    if (each.name == written || each.rate == written) return each;
  }
  throw InputError(fmt::format("is in {}; a drive is in meters, feet, inches, rotations, radians "
                               "or degrees",
                               written.substr(0, 40)),
                   "units");
}

void add_sysid_row(Log& log, double time, double volts, double speed) {
  if (!(std::abs(volts) + std::abs(speed) + std::abs(time) < 1e12))
    throw InputError("holds a value too large to be real");
  log.columns[role::time].push_back(time);
  log.columns[role::voltage].push_back(volts);
  log.columns[role::speed].push_back(speed);
}

/// Takes speeds in `travel`. As in SysId, a voltage takes the sign of its velocity, since one
/// side's motors are often wired the other way.
void add_sysid_test(Log log, const TravelUnit& travel, std::vector<Log>& logs) {
  if (logs.size() == most_sysid_logs) throw InputError("has more than the limit of 1,000 tests");
  std::vector<double>& speeds = log.columns[role::speed];
  const double way = std::accumulate(speeds.begin(), speeds.end(), 0.0);  // for rows at rest
  for (std::size_t i = 0; double& volts : log.columns[role::voltage]) {
    const double speed = speeds[i++];
    volts = std::copysign(volts, speed == 0 ? way : speed);
  }
  log.turn_unit = travel.turn_unit;
  for (double& speed : speeds) {
    if (travel.turn_unit.empty()) {
      speed *= travel.si;
    } else {
      log.columns[role::wheel_speed].push_back(speed * travel.si);
      if (travel.name == "rpm") speed /= 60;
    }
  }
  if (logs.empty() && !travel.turn_unit.empty()) {
    log.notes.push_back(fmt::format("The log counts {0}s, so Kv and Ka are for a {0}, not a metre.",
                                    travel.turn_unit));
  }
  put_in_order(log);
  logs.push_back(std::move(log));
}

std::string side_name(std::string_view test, std::size_t side, std::size_t sides) {
  if (sides == 1) return std::string(test);
  return fmt::format("{} {}", test, side == 0 ? "left" : "right");
}

void require_drive_test(const std::string& kind) {
  if (kind != "simple" && kind != "drivetrain")
    throw InputError(fmt::format("is {}; only a drivetrain or a simple motor fits", kind), "test");
}

/// A row is time, then the voltage, position and velocity of each side in turn.
std::vector<Log> read_sysid_json(const std::string& text) try {
  const auto file = parse_json(text);
  std::vector<Log> logs;
  for (const char* test : sysid_tests) {
    if (!file.contains(test) || file[test].empty()) continue;
    require_drive_test(lower_case(file.value("test", "simple")));
    const double scale = file.value("unitsPerRotation", 1.0);
    const std::size_t sides = file[test].at(0).size() >= 7 ? 2 : 1;
    for (std::size_t side = 0; side < sides; ++side) {
      Log log{side_name(test, side, sides)};
      for (const auto& row : file[test]) {
        add_sysid_row(log, row.at(0).get<double>(), row.at(1 + side).get<double>(),
                      scale * row.at(1 + 2 * sides + side).get<double>());
      }
      add_sysid_test(std::move(log), travel_unit(lower_case(file.value("units", "meters"))), logs);
    }
  }
  return logs;
} catch (const nlohmann::json::exception& error) {
  const std::string_view what = error.what();
  throw InputError(fmt::format("is not a SysId log:{}", what.substr(what.find(']') + 1, 200)));
}

/// The same rows, with the test's name after the time.
std::vector<Log> read_sysid_csv(const std::filesystem::path& path) {
  // Only the name that SysId gives the file says what was tested.
  for (const std::string kind : {"arm", "elevator", "drivetrain (angular)"}) {
    if (lower_case(path_text(path.filename())).find('(' + kind + ',') != std::string::npos)
      require_drive_test(kind);
  }
  LineReader reader(path);
  std::vector<std::string_view> cells;
  split_cells(reader.next().value_or(""), ',', cells);
  const std::size_t sides = cells.size() >= 8 ? 2 : 1;
  const std::size_t first_speed = 2 + 2 * sides;
  if (cells.size() <= first_speed) throw InputError("is not a SysId log: it has no velocity");
  const TravelUnit& travel = travel_unit(split_heading(cells[first_speed]).unit);

  std::map<std::pair<std::ptrdiff_t, std::size_t>, Log> runs;  // by test and side
  std::size_t faulty_line = 0;                                 // the last may have been cut off
  while (const auto line = reader.next()) {
    split_cells(*line, ',', cells);
    if (cells.empty()) continue;
    if (faulty_line != 0)
      throw InputError("is not a row of a SysId test", {}, fmt::format("line {}", faulty_line));
    cells.resize(first_speed + sides);
    const auto* test = std::ranges::find(sysid_tests, cells[1]);
    for (std::size_t side = 0; side < sides; ++side) {
      const auto time = strict_number(cells[0]);
      const auto volts = strict_number(cells[2 + side]);
      const auto speed = strict_number(cells[first_speed + side]);
      if (test == sysid_tests.end() || !time || !volts || !speed) {
        faulty_line = reader.number();
      } else {
        add_sysid_row(runs[{test - sysid_tests.begin(), side}], *time, *volts, *speed);
      }
    }
  }
  std::vector<Log> logs;
  for (auto& [key, log] : runs) {
    log.name = side_name(sysid_tests.at(static_cast<std::size_t>(key.first)), key.second, sides);
    add_sysid_test(std::move(log), travel, logs);
  }
  return logs;
}

struct TestedMotor {
  std::string name;
  std::size_t voltage = 0;  ///< columns
  std::size_t speed = 0;
  std::string unit;
};

/// WPILib's routines log "voltage-MOTOR-ROUTINE", and CTRE's controllers "MOTOR/MotorVoltage".
std::vector<TestedMotor> motors_in(const LogLayout& layout) {
  std::map<std::string_view, std::size_t> columns;
  for (std::size_t i = 0; i < layout.headings.size(); ++i) columns[layout.headings[i].name] = i;
  std::vector<TestedMotor> routines;
  std::vector<TestedMotor> controllers;
  for (const auto& [name, voltage] : columns) {
    const bool is_routine = name.starts_with("voltage-");
    if (!is_routine && !name.ends_with("/MotorVoltage")) continue;
    const std::string motor(is_routine ? name.substr(8) : name.substr(0, name.rfind('/')));
    const auto speed = columns.find(is_routine ? "velocity-" + motor : motor + "/Velocity");
    if (speed == columns.end()) continue;
    (is_routine ? routines : controllers)
        .push_back({motor, voltage, speed->second,
                    is_routine ? layout.headings[speed->second].unit : "rot/s"});
  }
  return routines.empty() ? controllers : routines;
}

std::string routine_of(const TestedMotor& motor) {
  return motor.name.find('/') == std::string::npos
             ? lower_case(motor.name.substr(motor.name.rfind('-') + 1))
             : motor.name;
}

std::vector<TestedMotor> tested_motors(const LogLayout& layout, const ColumnMap& map) {
  std::vector<TestedMotor> motors = motors_in(layout);
  const auto& voltage = map[role::voltage];
  const auto& speed = map[role::speed];
  const bool has_voltage = voltage && voltage->is_chosen;
  if (speed && speed->is_chosen) {
    const auto known = std::ranges::find(motors, speed->column, &TestedMotor::speed);
    if (known == motors.end() && !has_voltage)
      throw InputError("say which voltage goes with that speed (--column voltage=NAME)");
    return {{layout.headings[speed->column].name, has_voltage ? voltage->column : known->voltage,
             speed->column,
             speed->unit.empty() && known != motors.end() ? known->unit : speed->unit}};
  }
  if (has_voltage)
    std::erase_if(motors, [&](const auto& each) { return each.voltage != voltage->column; });
  const auto is_drive = [](const TestedMotor& each) {
    return routine_of(each).find("driv") != std::string::npos;
  };
  if (std::ranges::any_of(motors, is_drive)) std::erase_if(motors, std::not_fn(is_drive));
  if (!motors.empty() && std::ranges::all_of(motors, [&](const TestedMotor& each) {
        return routine_of(each) == routine_of(motors[0]);
      }))
    return motors;
  std::vector<std::string_view> speeds;
  speeds.reserve(motors.size());
  for (const TestedMotor& each : motors) speeds.push_back(layout.headings[each.speed].name);
  speeds.resize(std::min<std::size_t>(speeds.size(), 12));
  throw InputError(
      speeds.empty()
          ? "has SysId tests; say which entries they are of (--column voltage=NAME --column "
            "speed=NAME)"
          : fmt::format("has SysId tests of several mechanisms; choose one (--column speed=NAME) "
                        "from {}",
                        fmt::join(speeds, ", ")));
}

bool is_sysid_state(const LogHeading& heading) { return heading.name.ends_with(sysid_state_field); }

/// A routine's own states, if it has them; or else those of the first entry that names tests.
TimedValues states_for(const LogLayout& layout, const TestedMotor& motor) {
  const std::string own = lower_case('-' + routine_of(motor) + std::string(sysid_state_field));
  auto found = std::ranges::find_if(
      layout.headings, [&](const auto& each) { return lower_case(each.name).ends_with(own); });
  if (found == layout.headings.end()) found = std::ranges::find_if(layout.headings, is_sysid_state);
  return timed_column(layout, static_cast<std::size_t>(found - layout.headings.begin()));
}

/// The latest value at or before `time`; NaN if there is none.
double value_held(const TimedValues& signal, double time) {
  const auto after = std::ranges::upper_bound(signal.times, time) - signal.times.begin();
  return after == 0 ? std::nan("") : signal.values[static_cast<std::size_t>(after - 1)];
}

void add_motor_tests(const LogLayout& layout, const TestedMotor& motor, std::vector<Log>& logs) {
  const TimedValues states = states_for(layout, motor);
  const TimedValues volts = timed_column(layout, motor.voltage);
  const TimedValues speeds = timed_column(layout, motor.speed);
  const auto factor = parse_number(motor.unit);
  const TravelUnit& travel = travel_unit(factor || motor.unit.empty() ? "m/s" : motor.unit);
  Log log;
  double test = -1;
  const auto end_test = [&] {
    if (log.rows() > 2) {
      log.name = fmt::format("{} {}", sysid_states.at(static_cast<std::size_t>(test)), motor.name);
      add_sysid_test(std::move(log), travel, logs);
    }
    log = {};
  };
  for (std::size_t i = 0; i < speeds.times.size(); ++i) {
    const double time = speeds.times[i];
    if (const double state = value_held(states, time); state != test) {
      end_test();
      test = state;
    }
    const double voltage = value_held(volts, time);
    if (test >= 0 && test < sysid_states.size() && !std::isnan(voltage + speeds.values[i]))
      add_sysid_row(log, time, voltage, factor.value_or(1) * speeds.values[i]);
  }
  end_test();
}

}  // namespace

bool is_sysid_file(const std::filesystem::path& path) {
  std::string top = first_bytes_of(path, 256);
  std::erase_if(top, [](unsigned char c) { return c < ' ' || c >= 127; });
  // A board may print a small object on each line, whose first value is a number.
  const std::string_view text = trimmed(top);
  const bool is_print = text.find("}{") != std::string::npos && text.find('[') == std::string::npos;
  return (text.starts_with('{') && !is_print) || text.starts_with(sysid_csv_start);
}

std::vector<Log> read_sysid_file(const std::filesystem::path& path) {
  std::string text;
  try {
    text = read_text(path, most_sysid_bytes);
  } catch (const InputError& error) {
    throw InputError(error.cause());
  }
  auto logs =
      trimmed(text).starts_with(sysid_csv_start) ? read_sysid_csv(path) : read_sysid_json(text);
  if (logs.empty())
    throw InputError(R"(is not a SysId log: it has no test such as "slow-forward")");
  return logs;
}

bool has_sysid_tests(const LogLayout& layout) {
  return layout.timed && std::ranges::any_of(layout.headings, is_sysid_state);
}

std::vector<Log> read_sysid_tests(const LogLayout& layout, const ColumnMap& map) {
  std::vector<Log> logs;
  const std::vector<TestedMotor> motors = tested_motors(layout, map);
  for (const TestedMotor& motor : motors) add_motor_tests(layout, motor, logs);
  if (logs.empty()) throw InputError("has SysId tests, but no voltage and speed during them");
  const std::string name = log_name(layout.path);
  for (const std::string& note : layout.notes)
    logs[0].notes.push_back(fmt::format("{}: {}", name, note));
  if (motors[0].unit.empty())
    logs[0].notes.push_back(name + ": it gives its speeds no unit, so they are taken to be m/s.");
  return logs;
}

}  // namespace trundle
