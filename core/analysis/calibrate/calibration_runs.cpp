#include "core/analysis/calibrate/calibration_runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/files/csv.h"
#include "core/files/files.h"
#include "core/files/table_numbers.h"
#include "core/import/logs/log_columns.h"
#include "core/import/logs/log_text.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

/// Only logs are larger.
constexpr std::size_t most_table_bytes = std::size_t{1} << 20U;

/// In lower case; empty for a log, and for what cannot be read as text, which its reader then
/// names.
std::string small_text(const std::filesystem::path& path) try {
  return lower_case(read_text(path, most_table_bytes));
} catch (const InputError&) {
  return {};
}

bool is_metadata(const std::filesystem::path& path) {
  const std::string text = small_text(path);
  return text.find("encres") != std::string::npos && text.find("ngear") != std::string::npos;
}

/// "NAME_run-01.csv" goes with "NAME_metadata.csv".
std::optional<std::filesystem::path> metadata_beside(const std::filesystem::path& log) {
  const std::string name = path_text(log.filename());
  for (const std::string& start : {name.substr(0, name.rfind('_') + 1), std::string()}) {
    const auto path = log.parent_path() / path_from(start + "metadata.csv");
    if (std::error_code absent; is_regular_file(path, absent) && is_metadata(path)) return path;
  }
  return std::nullopt;
}

/// The cell at `place` in the row that `key` heads, and what parts that row. Empty if there is
/// none.
std::pair<std::string, char> metadata_cell(const std::string& text, std::string_view key,
                                           std::size_t place) {
  const std::string lines = '\n' + text;
  for (const char separator : {',', ';', '\t'}) {
    const std::size_t at = lines.find('\n' + lower_case(key) + separator);
    if (at == std::string::npos) continue;
    const std::string_view rest = std::string_view(lines).substr(at + 1);
    std::vector<std::string_view> cells;
    split_cells(rest.substr(0, rest.find('\n')), separator, cells);
    return {std::string(cells[std::min(place, cells.size() - 1)]), separator};
  }
  return {"", ','};
}

/// One key to a row, as the OptiOdom data sets have it. Gives the ticks in a wheel's turn.
double read_metadata(const std::filesystem::path& path, WheelSizes& sizes) {
  constexpr std::array<std::pair<std::string_view, std::size_t>, 5> wanted{
      {{"Li", 1}, {"Di", 2}, {"Di", 1}, {"ngear", 1}, {"encRes", 1}}};
  const std::string text = small_text(path);
  NumberConvention convention(metadata_cell(text, wanted[0].first, 1).second);
  for (const auto& [key, place] : wanted) {
    const std::string cell = metadata_cell(text, key, place).first;
    if (const auto number = leading_number(cell)) convention.learn(*number);
  }
  std::vector<double> values;
  for (const auto& [key, place] : wanted) {
    const std::string cell = metadata_cell(text, key, place).first;
    const auto number = leading_number(cell);
    try {
      if (!number || !number->rest.empty() || number->value <= 0)
        throw InputError("needs a row with a value above zero");
      values.push_back(convention.value(*number, cell));
    } catch (const InputError& error) {
      throw InputError(error.cause(), std::string(key), path_text(path));
    }
  }
  sizes = {values[0], values[1] / 2, values[2] / 2};
  return values[3] * values[4];
}

Course course_named(const std::string& name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  if (letters == "cw" || letters == "clockwise") return Course::clockwise;
  if (letters == "ccw" || letters == "counterclockwise" || letters == "anticlockwise")
    return Course::counter_clockwise;
  if (letters == "straight") return Course::straight;
  if (letters == "spin" || letters == "turn" || letters == "spot") return Course::spin;
  if (letters == "sideways" || letters == "strafe") return Course::sideways;
  throw InputError(fmt::format("\"{}\" is not cw, ccw, straight, spin or sideways", name),
                   "direction");
}

/// A heading may end in its unit, as in "x_mm".
CsvHeading taped_heading(std::string_view cell) {
  CsvHeading heading = split_heading(cell);
  const std::string& key = heading.key;
  for (const std::string_view ending : {"_m", "_mm", "_cm", "_deg", "_rad"}) {
    if (key.ends_with(ending))
      return {key.substr(0, key.rfind('_')), std::string(ending.substr(1))};
  }
  return heading;
}

std::vector<std::size_t> columns_headed(const CsvRow& header,
                                        std::initializer_list<std::string_view> keys) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < header.cells.size(); ++i) {
    if (std::ranges::count(keys, taped_heading(header.cells[i]).key) > 0) columns.push_back(i);
  }
  return columns;
}

/// A table of runs that were measured by hand.
class TapedTable {
 public:
  explicit TapedTable(const std::string& text)
      : rows_(read_csv(text, "direction")),
        directions_(columns_headed(rows_.front(), {"direction"})),
        xs_(columns_headed(rows_.front(), {"x", "dx", "x_error", "error_x"})),
        ys_(columns_headed(rows_.front(), {"y", "dy", "y_error", "error_y"})),
        sides_(columns_headed(rows_.front(), {"side", "length"})),
        turns_(columns_headed(rows_.front(), {"turn", "angle"})),
        turn_errors_(columns_headed(
            rows_.front(), {"error", "turn_error", "angle_error", "heading_error", "yaw_error"})),
        numbers_(rows_, number_columns()) {}

  void add_runs(std::optional<double> side, CalibrationRuns& all) const {
    for (const CsvRow& row : std::span(rows_).subspan(1)) {
      const std::string place = fmt::format("line {}", row.line);
      try {
        all.runs.push_back(run_in(row, place, side, all.believed));
      } catch (const InputError& error) {
        throw error.within(place);
      }
    }
  }

 private:
  using Columns = std::vector<std::size_t>;

  Columns number_columns() const {
    Columns all;
    for (const Columns& columns : {xs_, ys_, sides_, turns_, turn_errors_})
      all.insert(all.end(), columns.begin(), columns.end());
    return all;
  }

  /// The first of those columns that the row fills.
  static std::optional<std::size_t> filled(const CsvRow& row, const Columns& columns) {
    for (const std::size_t i : columns) {
      if (i < row.cells.size() && !row.cells[i].empty()) return i;
    }
    return std::nullopt;
  }

  std::optional<double> quantity(const CsvRow& row, const Columns& columns,
                                 Dimension dimension = Dimension::length) const {
    const auto i = filled(row, columns);
    if (!i) return std::nullopt;
    return numbers_.quantity(row.cells[*i], taped_heading(rows_.front().cells[*i]).unit, dimension);
  }

  CalibrationRun run_in(const CsvRow& row, const std::string& name, std::optional<double> side,
                        const WheelSizes& believed) const {
    const auto direction = filled(row, directions_);
    const Course course = course_named(direction ? row.cells[*direction] : "");
    if (course == Course::spin) {
      const auto turn = quantity(row, turns_, Dimension::angle);
      const auto error = quantity(row, turn_errors_, Dimension::angle);
      if (!turn || !error) throw InputError(R"(a spin needs the columns "turn" and "error")");
      return taped_spin(name, *turn, *error, believed);
    }
    const bool is_square = course != Course::straight && course != Course::sideways;
    const auto x = quantity(row, xs_);
    const auto y = quantity(row, ys_);
    auto length = quantity(row, sides_);
    if (!length && is_square) length = side;
    if (!x || (!y && is_square)) throw InputError("needs both x and y");
    if (!length)
      throw InputError(
          "needs its length, in a column \"side\" or as the side of the squares (--side)");
    side_parameter.check(*length);
    if (std::hypot(*x, y.value_or(0)) > *length)
      throw InputError("the error is longer than the side; put its unit in the heading: x (mm)");
    return taped_run(name, course, *length, {*x, y.value_or(0)}, believed);
  }

  std::vector<CsvRow> rows_;
  Columns directions_, xs_, ys_, sides_, turns_, turn_errors_;
  TableNumbers numbers_;
};

Log read_run_log(const std::filesystem::path& path, std::vector<std::string> columns,
                 bool has_metadata) {
  const LogLayout layout = read_layout(path);
  if (has_metadata && !layout.has_header && layout.headings.size() == 6) {
    columns.insert(columns.begin(),
                   {"time=1", "x=2", "y=3", "yaw=4", "right_ticks=5", "left_ticks=6"});
  }
  const ColumnMap map = map_columns(layout, columns);
  if (layout.has_header && !map[role::time] && !map[role::time_step]) {
    throw InputError(
        "needs a column \"direction\" if it holds return errors, or one headed as time if it is a "
        "log (--column time=NAME names that one)");
  }
  return read_mapped(layout, map);
}

}  // namespace

CalibrationRuns read_calibration_runs(const Study& study, CalibrationFiles& given) {
  CalibrationRuns all{wheel_sizes_of(study)};
  const auto is_taped = [](const std::filesystem::path& path) {
    return small_text(path).find("direction") != std::string::npos;
  };
  auto& files = given.files;
  if (std::ranges::count_if(files, is_metadata) > 1)
    throw InputError("these runs have more than one metadata file; calibrate one set at a time");
  const auto first_log = std::ranges::find_if_not(files, is_taped);
  if (first_log != files.end() && std::ranges::none_of(files, is_metadata)) {
    if (const auto beside = metadata_beside(*first_log)) files.push_back(*beside);
  }
  double ticks =
      given.ticks_a_turn.value_or(study.robot[study.model->robot.index(KeyRole::encoder_counts)]);
  const auto metadata = std::ranges::find_if(files, is_metadata);
  if (metadata != files.end()) {
    const WheelSizes own = all.believed;
    ticks = read_metadata(*metadata, all.believed);
    all.sizes_are_from_metadata = true;
    all.notes.push_back(fmt::format("The sizes that the robot believed are from {}.",
                                    path_text(metadata->filename())));
    if (std::max(std::abs(all.believed.track / own.track - 1),
                 std::abs(all.believed.radius() / own.radius() - 1)) > 0.1) {
      all.caveats.push_back(fmt::format(
          "The study has a track of {} and a wheel radius of {}, so it may be of another robot.",
          format_quantity(own.track, unit::mm), format_quantity(own.radius(), unit::mm)));
    }
  }
  for (const std::filesystem::path& path : files) {
    if (is_metadata(path)) continue;
    std::optional<Log> log;
    const bool is_table = is_taped(path);
    try {
      if (is_table) TapedTable(read_text(path, most_table_bytes)).add_runs(given.side, all);
      if (!is_table) log = read_run_log(path, given.columns, all.sizes_are_from_metadata);
    } catch (const InputError& error) {
      throw error.within(path_text(path));
    }
    if (!log) continue;
    all.runs.push_back(logged_run(*log, ticks, all.believed));
    all.notes.insert(all.notes.end(), log->notes.begin(), log->notes.end());
  }
  for (const auto& [course, length, error] : given.taped)
    all.runs.push_back(taped_run("typed", course, length, error, all.believed));
  for (const auto& [angle, error] : given.spins)
    all.runs.push_back(taped_spin("typed", angle, error, all.believed));
  return all;
}

}  // namespace trundle
