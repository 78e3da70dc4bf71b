#include "core/analysis/fit/fit_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/analysis/fit/coverage.h"
#include "core/report/words.h"
#include "core/results/result_folder.h"
#include "core/study/format/study_editor.h"

namespace trundle {
namespace {

/// "2.21 to 2.29 kg"
std::string interval_text(const FittedValue& estimate) {
  if (!estimate.is_seen) return "not shown";
  const auto [low, high] = estimate.interval;
  const int digits = high - low < 0.003 * std::abs(high) ? 6 : 4;
  return fmt::format("{:.{}g} to {}", low / estimate.unit.si, digits,
                     format_quantity(high, estimate.unit, digits));
}

std::string signal_label(const FitSignal& signal) {
  std::string label = capitalised(roles.at(signal.role).name);
  std::ranges::replace(label, '_', ' ');
  return label;
}

std::string column_of(const FitSignal& signal, std::string_view part) {
  const Role& own = roles.at(signal.role);
  return fmt::format("{}{}{}", own.name, part, column_suffix(own.unit.dimension));
}

Table estimates_table(const Fit& fit) {
  Table table{"estimates",
              {{"key", ""},
               {"on_paper", "On paper", unit::none, 4, true},
               {"fitted", "Fitted", unit::none, 4, true},
               {"", "95 % interval"}}};
  for (const FittedValue& each : fit.estimates) {
    table.add({each.key, Cell(each.on_paper.value_or(std::nan("")), each.unit),
               Cell(each.value, each.unit), interval_text(each)});
  }
  return table;
}

Table fit_errors_table(const Fit& fit) {
  Table table{"errors",
              {{"signal", "RMS error"},
               {"on_paper", "On paper", unit::none, 3, true},
               {"fitted", "Fitted", unit::none, 3, true},
               {"held_out", "Held out", unit::none, 3, true}}};
  for (const FitSignal& each : fit.fitted_signals) {
    const Unit& unit = roles.at(each.role).unit;
    table.add({Cell(column_of(each, "")).shown_as(signal_label(each)),
               Cell(each.error_on_paper.value_or(std::nan("")), unit), Cell(each.error, unit),
               Cell(each.held_out_error, unit)});
  }
  return table;
}

Table fit_points_table(const Fit& fit) {
  Table table{"fit", file_columns({"log", "held_out", "t_s"})};
  for (const FitSignal& signal : fit.fitted_signals) {
    for (const std::string_view part : {"_logged", "_simulated", "_residual"})
      table.columns.push_back({column_of(signal, part), files_only});
  }
  for (const FitSignal& signal : fit.fitted_signals) {
    for (const std::string_view part : {"_low", "_high"})
      table.columns.push_back({column_of(signal, part), files_only});
  }
  for (std::size_t i = 0; i < fit.points.size(); ++i) {
    const FitPoint& point = fit.points[i];
    std::vector<Cell> row{fit.logs[point.log], point.is_held_out, point.time};
    for (const FitSignal& each : fit.fitted_signals)
      row.insert(row.end(),
                 {each.logged[i], each.simulated[i], each.logged[i] - each.simulated[i]});
    for (const FitSignal& each : fit.fitted_signals) {
      if (!each.envelope.empty())
        row.insert(row.end(), {each.envelope[i].low, each.envelope[i].high});
    }
    table.add(std::move(row));
  }
  return table;
}

PlotPoints curve_in_log(const Fit& fit, std::size_t log, auto value) {
  PlotPoints curve;
  for (std::size_t i = 0; i < fit.points.size(); ++i) {
    if (fit.points[i].log == log && std::isfinite(value(i)))
      curve.push_back({fit.points[i].time, value(i)});
  }
  return curve;
}

/// With a rule where the held-out part begins.
Plot plot_over_log(std::string title, const Fit& fit, std::size_t log, const FitSignal& signal) {
  Plot plot{
      std::move(title), {"Time", unit::s}, {signal_label(signal), roles.at(signal.role).unit}};
  const auto held = std::ranges::find_if(
      fit.points, [&](const FitPoint& point) { return point.log == log && point.is_held_out; });
  if (held != fit.points.end()) plot.rules.push_back({Lie::vertical, held->time, pens::reference});
  return plot;
}

/// The band over one log less `base(i)`, in a piece for each stretch between restarts, and a mark
/// on what lies outside it.
void draw_envelope(const Fit& fit, std::size_t log, const FitSignal& signal, auto base,
                   Plot& plot) {
  constexpr std::size_t most_marks = 300;
  const std::size_t stride = 1 + (signal.coverage.samples - signal.coverage.inside) / most_marks;
  std::size_t outside = 0;
  PlotPoints lows;
  PlotPoints highs;
  const auto close = [&] {
    lows.insert(lows.end(), highs.rbegin(), highs.rend());
    if (!lows.empty()) plot.regions.push_back({std::exchange(lows, {}), hue::inner_band});
    highs.clear();
  };
  for (std::size_t i = 0; i < signal.envelope.size(); ++i) {
    const FitPoint& point = fit.points[i];
    const Span& band = signal.envelope[i];
    if (i > 0 && point.stage < fit.points[i - 1].stage) close();
    if (point.log != log || std::isnan(band.low)) continue;
    lows.push_back({point.time, band.low - base(i)});
    highs.push_back({point.time, band.high - base(i)});
    if (!band.contains(signal.logged[i]) && outside++ % stride == 0)
      plot.marks.push_back({{point.time, signal.logged[i] - base(i)}, Symbol::dot, hue::failure});
  }
  close();
}

std::string_view width_verdict(const Coverage& own) {
  if (own.is_idle) return "only noise";
  if (own.is_too_wide()) return "too wide";
  return own.is_dull ? "little tested" : "";
}

Table coverage_table(const Fit& fit) {
  Table table{"envelope",
              {{"signal", "Held out"},
               {"inside", "Inside", unit::percent, 3, true},
               {"width", "Band width", unit::none, 2, true},
               {"swing", "Log's swing", unit::none, 2, true},
               {"verdict", ""}}};
  for (const FitSignal& each : fit.fitted_signals) {
    const Unit& unit = roles.at(each.role).unit;
    const Coverage& own = each.coverage;
    std::vector<Cell> row{Cell(column_of(each, "")).shown_as(signal_label(each))};
    if (own.samples > 0) {
      row.insert(row.end(), {own.share(), Cell(own.width, unit), Cell(own.swing, unit),
                             Cell(width_verdict(own)).alarming(!own.is_idle && own.is_too_wide())});
    }
    table.add(std::move(row));
  }
  return table;
}

std::string what_was_fitted(const Fit& fit) {
  if (fit.source == FitSource::drive) return "V = Ks·sign(v) + Kv·v + Ka·a";
  if (fit.source == FitSource::motor)
    return fmt::format("The free speed is at {}.", format_quantity(fit.drive.volts, unit::volt, 3));
  if (!fit.study->model->robot.find(KeyRole::disturbance)) return {};
  return fmt::format("What is left is like a disturbance of {} on each wheel.",
                     format_quantity(fit.disturbance, unit::n_m, 2));
}

nlohmann::ordered_json coverage_summary(const Coverage& own) {
  if (own.samples == 0) return {{"samples", 0}};
  return {{"samples", own.samples},
          {"inside", own.share()},
          {"relative_width", own.relative_width()},
          {"too_wide", own.is_too_wide()},
          {"little_tested", own.is_dull}};
}

void add_envelope_summary(const Fit& fit, nlohmann::ordered_json& summary) {
  summary["held_out"] = coverage_summary(whole_coverage(fit));
  for (const FitSignal& signal : fit.fitted_signals) {
    auto& own = summary["held_out"]["signals"][column_of(signal, "")];
    own = coverage_summary(signal.coverage);
    own.update({{"width", signal.coverage.width},
                {"swing", signal.coverage.swing},
                {"only_noise", signal.coverage.is_idle}});
  }
}

}  // namespace

Plot overlay_plot(const Fit& fit, std::size_t log, const FitSignal& signal) {
  Plot plot = plot_over_log("Log and simulation", fit, log, signal);
  const auto curve = [&](const std::vector<double>& values) {
    return curve_in_log(fit, log, [&](std::size_t i) { return values[i]; });
  };
  plot.add_line("log", curve(signal.logged), {hue::track, 2.5});
  plot.add_line("simulation", curve(signal.simulated), {hue::ink, 1.2});
  draw_envelope(
      fit, log, signal, [](std::size_t /*point*/) { return 0.0; }, plot);
  if (!plot.regions.empty()) plot.legend.push_back({.text = "envelope", .fill = hue::inner_band});
  if (!plot.marks.empty()) plot.legend.push_back({"outside", {hue::failure}, Symbol::dot});
  if (!plot.rules.empty()) plot.legend.push_back({"held out from here", pens::reference});
  return plot;
}

Plot residual_plot(const Fit& fit, std::size_t log, const FitSignal& signal) {
  Plot plot = plot_over_log("Log minus simulation", fit, log, signal);
  plot.y.label = "Residual";
  plot.if_empty = "This log lacks that signal";
  const PlotPoints curve =
      curve_in_log(fit, log, [&](std::size_t i) { return signal.logged[i] - signal.simulated[i]; });
  if (!curve.empty()) plot.lines.push_back({curve, {hue::accent}});
  draw_envelope(
      fit, log, signal, [&](std::size_t i) { return signal.simulated[i]; }, plot);
  return plot;
}

Report fit_report(const Fit& fit) {
  const std::size_t logs = fit.logs.size() - fit.held_out_logs;
  Report report{.headline = fmt::format("{} fitted to {}{}", counted(fit.estimates.size(), "value"),
                                        fit.source == FitSource::efforts ? "the efforts in " : "",
                                        counted(logs, "log")),
                .summary = coverage_sentence(fit),
                .blocks = {estimates_table(fit), Paragraph{what_was_fitted(fit)},
                           fit_errors_table(fit), coverage_table(fit)},
                .caveats = fit.caveats};
  report.add(Bullets{"Notes", fit.notes});
  for (const FitSignal& signal : fit.fitted_signals)
    report.add(overlay_plot(fit, fit.first_tested_log(), signal));
  return report;
}

void save_fit(ResultFolder& folder, const Fit& fit) {
  StudyEditor editor(*fit.study);
  adopt_fit(editor, fit);
  editor.write_in_si();
  folder.write("study.toml", editor.result().source.text);
  folder.write(fit_points_table(fit));
  auto summary = nlohmann::ordered_json::object();
  for (std::size_t i = 0; i < fit.estimates.size(); ++i) {
    const FittedValue& estimate = fit.estimates[i];
    const std::string key(estimate.key);
    if (fit.is_of_drive()) summary[key] = estimate.value;
    summary["fitted"][key] = {
        {"value", estimate.value},        {"low", estimate.interval.low},
        {"high", estimate.interval.high}, {"sigma", estimate.sigma},
        {"seen", estimate.is_seen},       {"correlations", fit.correlations[i]}};
  }
  summary["confounded"] = fit.confounded;
  if (!fit.is_of_drive()) {
    summary["engine"] = fit.engine->name();
    summary["disturbance"] = fit.disturbance;
  }
  for (const FitSignal& signal : fit.fitted_signals) {
    auto& errors = summary["rms_errors"][column_of(signal, "")];
    errors = {{"fitted", signal.error}, {"held_out", signal.held_out_error}};
    if (signal.error_on_paper) errors["on_paper"] = *signal.error_on_paper;
  }
  summary["notes"] = fit.notes;
  summary["source"] = fit_sources.at(static_cast<std::size_t>(fit.source));
  if (fit.source == FitSource::motor) summary["voltage"] = fit.drive.volts;
  for (const auto& [index, value] : fit.drive.settings)
    summary["adopted"][std::string(fit.study->model->robot[index].key)] = value;
  add_envelope_summary(fit, summary);
  folder.finish(summary);
}

}  // namespace trundle
