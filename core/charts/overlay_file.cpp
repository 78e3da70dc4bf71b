#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/charts/log_overlay.h"
#include "core/files/csv.h"
#include "core/files/files.h"
#include "core/import/logs/bags/bag.h"
#include "core/import/logs/log_columns.h"
#include "core/study/input_error.h"
#include "core/study/looks.h"
#include "core/study/names.h"
#include "core/study/signals.h"

namespace trundle {
namespace {

constexpr std::uintmax_t most_overlay_bytes = std::uintmax_t{256} << 20U;
constexpr std::size_t most_overlay_numbers = 20'000'000;
constexpr std::string_view saved_trace = "trace.csv";

/// A column of the file, and the signal that it stands for.
struct MatchedColumn {
  std::size_t column = 0;
  std::string_view signal;
  std::string unit;  ///< empty if the file does not say
};

/// The unit of a heading that names this signal: "pitch_rad", "Pitch (deg)", "pitch_deg", "pitch".
std::optional<std::string> unit_if_named(const LogHeading& heading, std::string_view column) {
  const TraceSignal signal = trace_signal(column);
  const std::string key = split_heading(heading.name).key;
  if (key == column || key == signal.stem) return heading.unit;
  if (!key.starts_with(std::string(signal.stem) + '_')) return std::nullopt;
  std::string ending = key.substr(signal.stem.size() + 1);
  std::ranges::replace(ending, '_', '/');
  try {
    parse_quantity("1 " + ending, signal.unit.dimension);
    return ending;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// By their names first, and then by the headings that logs usually have.
std::vector<MatchedColumn> match_columns(const Model& model, const LogLayout& layout,
                                         const ColumnMap& guesses) {
  std::vector<MatchedColumn> matches;
  const auto offer = [&](MatchedColumn match) {
    if (std::ranges::none_of(matches, [&](const MatchedColumn& each) {
          return each.column == match.column || each.signal == match.signal;
        }))
      matches.push_back(std::move(match));
  };
  const auto columns = std::span(model.channels).subspan(channel::time + 1);
  for (std::size_t i = 0; i < layout.headings.size(); ++i) {
    const auto exact = std::ranges::find(columns, layout.headings[i].name);
    if (exact != columns.end()) offer({i, *exact, layout.headings[i].unit});
  }
  for (std::size_t i = 0; i < layout.headings.size(); ++i) {
    for (const std::string_view column : columns) {
      if (auto written = unit_if_named(layout.headings[i], column)) offer({i, column, *written});
    }
  }
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const auto found = std::ranges::find(
        columns, fmt::format("{}{}", roles.at(i).name, column_suffix(roles.at(i).unit.dimension)));
    if (guesses.at(i) && found != columns.end())
      offer({guesses.at(i)->column, *found, guesses.at(i)->unit});
  }
  return matches;
}

/// Adds a note unless the heading leaves no doubt.
double match_factor(const LogHeading& heading, const MatchedColumn& match,
                    std::vector<std::string>& notes) {
  const TraceSignal signal = trace_signal(match.signal);
  const std::string key = split_heading(heading.name).key;
  const bool has_unit = !match.unit.empty() && match.unit != "-";
  const Unit& si = signal.unit.dimension == Dimension::angle ? unit::rad : signal.unit;
  std::string guess = key.starts_with(signal.stem) ? "" : " as " + signal.label;
  if (!has_unit && key != match.signal && !si.symbol.empty())
    guess.append(" in ").append(si.symbol);
  if (!guess.empty()) notes.push_back(fmt::format("\"{}\" is read{}.", heading.name, guess));
  if (!has_unit) return 1;
  try {
    return parse_quantity("1 " + match.unit, signal.unit.dimension).si;
  } catch (const InputError& error) {
    throw InputError(error.cause(), heading.name);
  }
}

/// Gives the span of a clock's readings, once any steps are added up.
Span add_up_clock(std::vector<double>& readings, bool are_steps) {
  if (are_steps) {
    std::ranges::replace_if(
        readings, [](double step) { return std::isnan(step); }, 0);
    std::partial_sum(readings.begin(), readings.end(), readings.begin());
  }
  Span span{HUGE_VAL, -HUGE_VAL};
  for (const double each : readings) span = {std::fmin(span.low, each), std::fmax(span.high, each)};
  return span;
}

void note_unmatched(const LogLayout& layout, const std::vector<std::size_t>& wanted,
                    std::vector<std::string>& notes) {
  constexpr std::size_t most_named = 5;
  std::vector<std::string> left_out;
  for (std::size_t i = 0; i < layout.headings.size(); ++i) {
    if (std::ranges::count(wanted, i) == 0) left_out.push_back('"' + layout.headings[i].name + '"');
  }
  if (const std::size_t count = left_out.size(); count > most_named) {
    left_out.resize(most_named);
    left_out.back() = fmt::format("{} more", count - most_named + 1);
  }
  if (!left_out.empty()) notes.push_back(fmt::format("Left out: {}.", joined_with_and(left_out)));
}

}  // namespace

Overlay overlay_from(const Model& model, const LogLayout& layout, std::string name) {
  const ColumnMap guesses = map_columns(layout, {});
  const std::size_t clock = guesses[role::time] ? role::time : role::time_step;
  if (!guesses.at(clock))
    throw InputError(R"x(no column is headed as time; give one a heading such as "time (s)")x");
  const std::vector<MatchedColumn> matches = match_columns(model, layout, guesses);
  if (matches.empty()) {
    throw InputError(fmt::format("no column is headed as a signal of this robot, such as \"{}\"",
                                 model.channels[model.looks->charts.front().lines[0].channel]));
  }

  ColumnMap clock_alone;
  clock_alone.at(clock) = guesses.at(clock);
  const Log log = read_mapped(layout, clock_alone);
  if (log.rows() * matches.size() > most_overlay_numbers)
    throw InputError("has more than the limit of 20,000,000 numbers for an overlay");
  std::vector<std::size_t> wanted(matches.size());
  std::ranges::transform(matches, wanted.begin(), &MatchedColumn::column);
  wanted.push_back(guesses.at(clock)->column);
  LogNumbers numbers = read_numbers(layout, wanted);
  std::vector<double>& times = numbers.columns.back();
  // The log tells the clock's unit. Its rows are those of the clock alone, which may be one more.
  LogNumbers readings = read_numbers(layout, std::span(wanted).last(1));
  const Span whole = add_up_clock(readings.columns[0], clock == role::time_step);
  const double tick = log[role::time].back() / (whole.high - whole.low);
  add_up_clock(times, clock == role::time_step);
  for (double& time : times) time = (time - whole.low) * tick;

  Overlay overlay(std::move(name));
  overlay.notes = log.notes;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const double factor = match_factor(layout.headings[wanted[i]], matches[i], overlay.notes);
    PlotPoints samples(times.size());
    for (std::size_t row = 0; row < times.size(); ++row)
      samples[row] = {times[row], factor * numbers.columns[i][row]};
    if (std::ranges::any_of(samples, [](PlotPoint each) { return std::abs(each.y) > 1e12; }))
      throw InputError("holds a value too large to be real", layout.headings[wanted[i]].name);
    overlay.add(matches[i].signal, std::move(samples));
  }
  if (overlay.signal_count() == 0) throw InputError("its columns of signals are all empty");
  if (!layout.timed) note_unmatched(layout, wanted, overlay.notes);
  return overlay;
}

std::filesystem::path overlay_file(const std::filesystem::path& path) {
  std::error_code absent;
  const bool is_run = is_directory(path, absent) && !exists(path / "metadata.yaml", absent);
  return is_run ? path / saved_trace : path;
}

Overlay read_overlay(const Model& model, const std::filesystem::path& path) {
  const auto file = overlay_file(path);
  // Every saved run has a file of the same name, so its folder tells it from the others.
  const auto name = file.filename() == saved_trace
                        ? absolute(file).lexically_normal().parent_path().filename()
                        : file.stem();
  try {
    std::error_code absent;
    if (const auto bytes = file_size(file, absent);
        !absent && bytes > most_overlay_bytes && !is_bag(file))
      throw InputError("is larger than the limit of 256 MB for an overlay");
    return overlay_from(model, read_layout(file), path_text(name));
  } catch (const InputError& error) {
    throw error.within(path_text(file));
  }
}

}  // namespace trundle
