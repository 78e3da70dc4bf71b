#include "core/charts/run_chart.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/report/time_plot.h"
#include "core/report/words.h"
#include "core/study/input_error.h"
#include "core/study/names.h"
#include "core/study/signals.h"

namespace trundle {
namespace {

constexpr std::string_view spectrum_words = "spectrum of ";
constexpr std::string_view against_word = " against ";

/// The last words that all the labels share: "torque", of "left torque" and "right torque".
std::string shared_ending(const std::vector<RunChart::Line>& lines) {
  for (std::string ending = lines.front().label;; ending.erase(0, ending.find(' ') + 1)) {
    if (std::ranges::all_of(lines, [&](const RunChart::Line& line) {
          return (' ' + line.label).ends_with(' ' + ending);
        }))
      return ending;
    if (ending.find(' ') == std::string::npos) return {};
  }
}

void name_chart(const Model& model, RunChart& chart) {
  std::vector<std::string_view> columns(chart.lines.size());
  std::ranges::transform(chart.lines, columns.begin(),
                         [&](const RunChart::Line& line) { return model.channels[line.channel]; });
  chart.text = fmt::format("{}", fmt::join(columns, ", "));
  if (chart.kind == RunChart::Kind::spectrum) chart.text.insert(0, spectrum_words);
  if (chart.kind == RunChart::Kind::against)
    chart.text.append(against_word).append(model.channels[chart.across]);

  const std::string shared = shared_ending(chart.lines);
  chart.title = capitalised(shared.empty() ? "signals" : shared);
  for (RunChart::Line& line : chart.lines) {
    if (!shared.empty() && line.label != shared)
      line.label.resize(line.label.size() - shared.size() - 1);
  }
}

}  // namespace

RunChart declared_chart(const Model& model, std::size_t index) {
  const Chart& own = model.looks->charts[index];
  RunChart chart{.title = std::string(own.title),
                 .unit = own.unit,
                 .declared = index,
                 .text = std::string(own.title)};
  chart.lines.reserve(own.lines.size());
  for (const ChartLine& line : own.lines) {
    chart.lines.push_back({line.channel, std::string(line.label),
                           chart_pen(model, own, chart.lines.size()), line.is_reference});
  }
  return chart;
}

std::vector<RunChart> signal_charts(const Model& model, std::span<const std::size_t> channels,
                                    RunChart::Kind kind, std::size_t across) {
  std::vector<RunChart> charts;
  for (const std::size_t channel : channels) {
    const TraceSignal signal = trace_signal(model.channels[channel]);
    auto chart = std::ranges::find(charts, signal.unit.dimension,
                                   [](const RunChart& each) { return each.unit.dimension; });
    if (chart == charts.end())
      chart = charts.insert(chart, RunChart{.kind = kind, .unit = signal.unit, .across = across});
    if (std::ranges::count(chart->lines, channel, &RunChart::Line::channel) > 0) continue;
    if (chart->lines.size() == most_chart_signals)
      throw InputError(fmt::format("a chart takes at most {} signals", most_chart_signals));
    Pen pen = pens::line(chart->lines.size());
    if (chart->lines.size() >= hue::lines) pen.colour = hue::ink;
    chart->lines.push_back({channel, signal.label, pen});
  }
  for (RunChart& chart : charts) name_chart(model, chart);
  return charts;
}

std::vector<RunChart> parse_charts(const Model& model, std::string_view text) {
  text = trimmed(text);
  const std::vector<Chart>& own = model.looks->charts;
  if (const auto found = std::ranges::find(own, text, &Chart::title); found != own.end())
    return {declared_chart(model, static_cast<std::size_t>(found - own.begin()))};

  auto kind = RunChart::Kind::time;
  std::size_t across = channel::time;
  if (text.starts_with(spectrum_words)) {
    kind = RunChart::Kind::spectrum;
    text.remove_prefix(spectrum_words.size());
  } else if (const std::size_t at = text.find(against_word); at != std::string_view::npos) {
    kind = RunChart::Kind::against;
    across = signal_channel(model, trimmed(text.substr(at + against_word.size())));
    text = text.substr(0, at);
  }
  const auto names = list_items(text);
  if (names.empty()) throw InputError("a chart needs a signal");
  std::vector<std::size_t> channels(names.size());
  std::ranges::transform(names, channels.begin(),
                         [&](std::string_view name) { return signal_channel(model, name); });
  return signal_charts(model, channels, kind, across);
}

}  // namespace trundle
