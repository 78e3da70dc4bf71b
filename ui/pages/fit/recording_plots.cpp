#include "ui/pages/fit/recording_plots.h"

#include <algorithm>
#include <cmath>

#include "core/report/time_plot.h"

namespace trundle::ui {
namespace {

/// How much later the recording is drawn, s.
double shift_to_commands(const Model& model, const Overlay& recording, const Scenario& scenario) {
  double logged = HUGE_VAL;
  for (const std::size_t channel : {channel::commanded_speed, channel::commanded_yaw_rate}) {
    const Trace* asked = recording.find(model.channels[channel]);
    for (std::size_t row = 0; asked != nullptr && row < asked->rows(); ++row) {
      if (asked->at(row, 1) == 0) continue;
      logged = std::min(logged, asked->at(row, 0));
      break;
    }
  }
  double planned = HUGE_VAL;
  for (const Command& command : scenario.commands) {
    if (command.speed != 0 || command.turn_rate != 0) planned = std::min(planned, command.at);
  }
  return std::isfinite(logged + planned) ? planned - logged : 0;
}

/// Gives whether it had any of the chart's signals.
bool add_recording(Plot& plot, const Model& model, const Chart& chart, const Overlay& recording,
                   double shift) {
  bool has_signal = false;
  for (std::size_t i = 0; i < chart.lines.size(); ++i) {
    const ChartLine& line = chart.lines[i];
    const Trace* logged = recording.find(model.channels[line.channel]);
    if (logged == nullptr || logged->rows() == 0) continue;
    const double last = logged->at(logged->rows() - 1, 0);
    plot.x.span->high = std::max(plot.x.span->high, last + shift);
    PlotPoints points = channel_points(*logged, 1, {-shift, std::max(last, -shift)});
    for (PlotPoint& point : points) point.x += shift;
    Pen pen = chart_pen(model, chart, i);
    if (!line.is_reference) pen.width = 2.5;
    plot.add_line(std::string(line.label == "true" ? "recorded" : line.label), std::move(points),
                  pen);
    has_signal = has_signal || !line.is_reference;
  }
  return has_signal;
}

}  // namespace

std::vector<Plot> recording_plots(const Model& model, const Overlay* recording,
                                  const ShownSpread* predicted) {
  const Scenario* scenario =
      predicted == nullptr ? nullptr : predicted->study->find_scenario(predicted->scenario);
  const double shift = recording != nullptr && scenario != nullptr
                           ? shift_to_commands(model, *recording, *scenario)
                           : 0;
  const Span planned{0, scenario == nullptr ? 1 : scenario->options.duration};
  std::vector<Plot> plots;
  Plot first;
  for (std::size_t i = 0; i < model.looks->charts.size(); ++i) {
    const Chart& chart = model.looks->charts[i];
    const std::string title(chart.title);
    Plot plot{title, {"Time", unit::s, planned}, {title, chart.unit}};
    const bool is_recorded =
        recording != nullptr && add_recording(plot, model, chart, *recording, shift);
    if (!is_recorded && i > 0) continue;
    if (scenario != nullptr && i < predicted->spread.envelope.charts()) {
      const Envelope& envelope = predicted->spread.envelope;
      plot.regions = {band_region(envelope, envelope.band(i), planned, hue::band),
                      band_region(envelope, predicted->spread.inner[i], planned, hue::inner_band)};
      // A study with no ranges has a band of no width.
      for (PlotPoints& edge : band_edges(envelope, envelope.band(i), planned))
        plot.lines.insert(plot.lines.begin(), {std::move(edge), {hue::inner_band}});
      plot.legend.push_back(
          {.text = "predicted: " + predicted->label().toStdString(), .fill = hue::band});
    }
    frame_values(plot, false);
    (is_recorded ? plots.emplace_back() : first) = std::move(plot);
  }
  if (plots.empty()) plots.push_back(std::move(first));
  return plots;
}

}  // namespace trundle::ui
