#include "core/charts/chart_plots.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/charts/samples.h"
#include "core/charts/spectrum.h"
#include "core/report/time_plot.h"
#include "core/report/words.h"
#include "core/study/names.h"
#include "core/study/signals.h"

namespace trundle {
namespace {

constexpr double spectrum_depth = 1e-6;  // of the peak; anything less is off the plot

/// Where a line's values come from.
struct LineSource {
  const Trace* trace = nullptr;
  std::size_t channel = 0;
};

PlotPoints over_time(const LineSource& source, Span times) {
  const Trace& trace = *source.trace;
  if (trace.at(0, 0) > times.high || trace.end_time() < times.low) return {};
  PlotPoints points = channel_points(trace, source.channel, times);
  std::erase_if(points, [](const PlotPoint& point) { return !std::isfinite(point.y); });
  return points;
}

PlotPoints against_other(const LineSource& up, const LineSource& across, Span times) {
  constexpr std::size_t most_points = 4000;
  const PlotPoints ups = samples_of(*up.trace, up.channel, times);
  const PlotPoints alongs = samples_of(*across.trace, across.channel, times);
  PlotPoints points;
  for (std::size_t i = 0; i < ups.size(); i += ups.size() / most_points + 1)
    points.push_back({value_at(alongs, ups[i].x), ups[i].y});
  return points;
}

/// The highest of each stretch that a logarithmic axis would crowd into a pixel or so.
PlotPoints thinned_spectrum(const PlotPoints& spectrum) {
  constexpr double stretch = 1.012;
  PlotPoints kept;
  double end = 0;
  for (const PlotPoint& point : spectrum) {
    if (point.x >= end) {
      kept.push_back(point);
      end = point.x * stretch;
    } else if (point.y > kept.back().y) {
      kept.back() = point;
    }
  }
  return kept;
}

PlotPoints points_of_kind(RunChart::Kind kind, const LineSource& up, const LineSource& across,
                          Span times) {
  if (kind == RunChart::Kind::time) return over_time(up, times);
  if (kind == RunChart::Kind::against) return against_other(up, across, times);
  return thinned_spectrum(amplitude_spectrum(samples_of(*up.trace, up.channel, times)));
}

PlotPoints overlay_points(const Overlay& overlay, const ChartedRun& run, const RunChart& chart,
                          std::size_t channel) {
  const auto& columns = run.study->model->channels;
  const Trace* up = overlay.find(columns[channel]);
  const Trace* across = overlay.find(columns[chart.across]);
  if (up == nullptr || (chart.kind == RunChart::Kind::against && across == nullptr)) return {};
  PlotPoints points =
      points_of_kind(chart.kind, {up, 1}, {across, 1},
                     {run.times.low - overlay.shift, run.times.high - overlay.shift});
  if (chart.kind == RunChart::Kind::time) {
    for (PlotPoint& point : points) point.x += overlay.shift;
  }
  return points;
}

Plot bare_plot(const Model& model, const RunChart& chart, Span times) {
  Plot plot{chart_heading(model, chart), {"Time", unit::s, times}, {chart.title, chart.unit}};
  if (chart.kind == RunChart::Kind::against) {
    const TraceSignal across = trace_signal(model.channels[chart.across]);
    plot.x = {capitalised(across.label), across.unit};
  } else if (chart.kind == RunChart::Kind::spectrum) {
    plot.x = {"Frequency", unit::hz, {}, true};
    plot.y = {"Amplitude", chart.unit, {}, true};
    plot.if_empty = "In this stretch the signal is constant, or the run has ended";
  }
  return plot;
}

std::string describe_peak(const PlotPoints& spectrum, const Unit& unit) {
  const PlotPoint peak = std::ranges::max(spectrum, {}, &PlotPoint::y);
  return fmt::format("{} at {}", format_quantity(peak.y, unit, 3),
                     format_quantity(peak.x, unit::hz, 3));
}

void frame_spectrum(Plot& plot) {
  const Span amplitudes = extent(plot, &PlotPoint::y);
  if (!(amplitudes.high > 0)) {
    plot.lines.clear();
    return;
  }
  plot.x.span = extent(plot, &PlotPoint::x);
  plot.y.span = {
      std::clamp(amplitudes.low, spectrum_depth * amplitudes.high, amplitudes.high / 100),
      2 * amplitudes.high};
}

}  // namespace

std::string chart_heading(const Model& model, const RunChart& chart) {
  if (chart.kind == RunChart::Kind::spectrum) return "Spectrum of " + lower_case(chart.title);
  if (chart.kind == RunChart::Kind::time) return chart.title;
  return chart.title + " against " + trace_signal(model.channels[chart.across]).label;
}

PlotPoints line_points(const Trace& trace, const RunChart& chart, std::size_t channel, Span times) {
  return points_of_kind(chart.kind, {&trace, channel}, {&trace, chart.across}, times);
}

Plot run_plot(const ChartedRun& run, const RunChart& chart) {
  if (chart.declared)
    return time_plot(*run.study, *run.scenario, *run.trace, *chart.declared, run.times);
  Plot plot = bare_plot(*run.study->model, chart, run.times);
  for (const RunChart::Line& line : chart.lines) {
    PlotPoints points = line_points(*run.trace, chart, line.channel, run.times);
    std::string name = line.label;
    if (chart.kind == RunChart::Kind::spectrum && !points.empty()) {
      name = chart.lines.size() > 1 ? line.label + ", peak " : "peak ";
      name += describe_peak(points, chart.unit);
    }
    if (chart.kind == RunChart::Kind::spectrum && points.empty()) name += " has no spectrum";
    plot.add_line(std::move(name), std::move(points), line.pen);
  }
  return plot;
}

void add_overlays(Plot& plot, const ChartedRun& run, const RunChart& chart,
                  std::span<const Overlay> overlays) {
  const std::size_t lines = chart.lines.size();
  // A third line has the first overlay's colour, so from there on only dashes mark an overlay.
  const bool tells_lines_apart = lines <= 2;
  for (const Overlay& overlay : overlays) {
    const Colour colour = overlay_colour(overlays, overlay);
    const auto has_line = [&](const auto& line) {
      return overlay.find(run.study->model->channels[line.channel]) != nullptr;
    };
    const bool names_line = tells_lines_apart && std::ranges::count_if(chart.lines, has_line) > 1;
    for (std::size_t i = 0; i < lines; ++i) {
      PlotPoints points = overlay_points(overlay, run, chart, chart.lines[i].channel);
      if (points.empty()) continue;
      const Pen pen{colour, 1.25,
                    tells_lines_apart && i == 0 ? Pen::Dash::solid : Pen::Dash::dashed};
      if (plot.legend.back().pen != pen)
        plot.legend.push_back(
            {overlay.name + (names_line ? ": " + chart.lines[i].label : ""), pen});
      plot.lines.push_back({std::move(points), pen});
    }
  }
}

void frame_chart(Plot& plot, const Model& model, const RunChart& chart, bool frames_gates) {
  if (chart.kind == RunChart::Kind::spectrum) frame_spectrum(plot);
  if (chart.kind != RunChart::Kind::time) return;
  // Around a target that is far from zero, what matters is the gap.
  const bool is_about_a_target =
      !model.has_floor() && std::ranges::any_of(chart.lines, &RunChart::Line::is_reference);
  frame_values(plot, frames_gates && chart.declared && !is_about_a_target);
}

}  // namespace trundle
