#include "ui/plots/charts/chart_plot.h"

#include <algorithm>

#include "core/charts/chart_plots.h"
#include "core/report/time_plot.h"
#include "ui/document/shown_spread.h"

namespace trundle::ui {
namespace {

void add_spreads(Plot& plot, const Playback& playback, std::size_t chart, Span times) {
  // One of a study with fewer parts lacks their charts.
  const auto has_chart = [&](const ShownSpread* each) {
    return each != nullptr && chart < each->spread.envelope.charts();
  };
  if (const ShownSpread* shown = playback.spread(); has_chart(shown)) {
    const Envelope& envelope = shown->spread.envelope;
    plot.regions = {band_region(envelope, envelope.band(chart), times, hue::band),
                    band_region(envelope, shown->spread.inner[chart], times, hue::inner_band)};
    if (shown->robots() > 1) {
      plot.legend.push_back({.text = shown->label().toStdString(), .fill = hue::band});
      plot.legend.push_back({.text = "5–95 %", .fill = hue::inner_band});
    }
  }
  if (const ShownSpread* pinned = playback.pinned_spread(); has_chart(pinned)) {
    const Envelope& envelope = pinned->spread.envelope;
    for (const auto& [band, pen] : {std::pair{&envelope.band(chart), pens::pinned},
                                    {&pinned->spread.inner[chart], pens::pinned_inner}}) {
      for (PlotPoints& edge : band_edges(envelope, *band, times))
        plot.lines.push_back({std::move(edge), pen});
    }
    plot.legend.push_back({"pinned", pens::pinned});
    if (pinned->robots() > 1) plot.legend.push_back({"pinned 5–95 %", pens::pinned_inner});
  }
}

/// When the chart's own gates are first crossed, and when each failed gate is at its worst.
void add_moments(Plot& plot, const ShownRun& run, const RunChart& chart) {
  const auto add = [&](double time, const char* name, const Pen& pen) {
    if (plot.legend.back().pen != pen) plot.legend.push_back({name, pen});
    plot.rules.push_back({Lie::vertical, time, pen});
  };
  for (const Breach& breach : run.breaches) {
    if (chart.declared &&
        std::ranges::count(run.model().looks->charts[*chart.declared].gates, breach.gate) > 0)
      add(breach.time, "first breach", pens::breach);
  }
  if (run.is_live() || run.run->verdict.passed) return;
  for (const Explanation& failure : run.explanations) add(failure.time, "worst", pens::worst);
}

/// The previous run widens the frame by at most its own height each way, so that one wild try does
/// not flatten the next.
void frame_with_previous(Plot& plot, const Model& model, const RunChart& chart, bool frames_gates) {
  Plot present = plot;
  std::erase_if(present.lines, [](const PlotLine& line) { return line.pen == pens::previous; });
  frame_chart(present, model, chart, frames_gates);
  frame_chart(plot, model, chart, frames_gates);
  const auto [low, high] = present.y.span.value();
  const Span both = plot.y.span.value();
  plot.y.span = {std::max(both.low, low - (high - low)), std::min(both.high, high + (high - low))};
}

}  // namespace

Plot chart_plot(const Playback& playback, std::span<const Overlay> overlays, const RunChart& chart,
                Span times, bool frames_gates) {
  const ShownRun& run = *playback.current();
  const ShownRun* previous = playback.previous();
  const ChartedRun charted{run.study.get(), &run.subject.scenario, &run.trace, times};
  Plot plot = run_plot(charted, chart);
  for (const RunChart::Line& line : chart.lines) {
    const bool is_drawn = previous != nullptr && !line.is_reference;
    plot.lines.push_back(
        {is_drawn ? line_points(previous->trace, chart, line.channel, times) : PlotPoints(),
         pens::previous});
  }
  add_overlays(plot, charted, chart, overlays);
  if (chart.declared) add_spreads(plot, playback, *chart.declared, times);
  if (chart.kind == RunChart::Kind::time) add_moments(plot, run, chart);
  if (previous != nullptr) plot.legend.push_back({"previous", pens::previous});
  const bool has_two_runs = previous != nullptr && chart.kind == RunChart::Kind::time;
  (has_two_runs ? frame_with_previous : frame_chart)(plot, run.model(), chart, frames_gates);
  return plot;
}

QString chart_name(const Model& model, const RunChart& chart) {
  QString heading = qt(chart_heading(model, chart));
  if (chart.declared || chart.lines.size() == 1) return heading;
  QStringList labels;
  for (const RunChart::Line& line : chart.lines) labels << qt(line.label);
  return heading + ": " + labels.join(", ");
}

}  // namespace trundle::ui
