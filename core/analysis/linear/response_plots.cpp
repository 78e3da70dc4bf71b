#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/analysis/linear/linear_plots.h"
#include "core/report/words.h"

namespace trundle {
namespace {

using Curve = std::vector<FrequencyPoint>;

constexpr double half_circle = std::numbers::pi;
/// Frequencies are held in rad/s.
constexpr Unit cycles{"Hz", Dimension::frequency, 2 * half_circle};
constexpr Unit decibel{"dB"};

const Curve& curve_of(const LoopResponse& response) {
  return response.loop.empty() ? response.plant : response.loop;
}

/// Null unless it is the same kind of curve.
const LoopResponse* response_before(const ShownLoop& loop) {
  if (!loop.previous) return nullptr;
  const LoopResponse& before = loop.previous->responses.at(loop.index);
  return before.loop.empty() == loop.response().loop.empty() ? &before : nullptr;
}

PlotPoint gain_point(const FrequencyPoint& at) {
  return {at.frequency, 20 * std::log10(std::abs(at.value))};
}
PlotPoint sensitivity_point(const FrequencyPoint& at) {
  return gain_point({at.frequency, at.sensitivity()});
}
PlotPoint complementary_point(const FrequencyPoint& at) {
  return gain_point({at.frequency, at.complementary()});
}
PlotPoint phase_point(const FrequencyPoint& at) { return {at.frequency, at.phase}; }
PlotPoint value_point(const FrequencyPoint& at) { return {at.value.real(), at.value.imag()}; }

PlotPoints traced(const Curve& curve, PlotPoint (*place)(const FrequencyPoint&)) {
  PlotPoints points;
  for (const FrequencyPoint& at : curve) points.push_back(place(at));
  return points;
}

void add_curves(Plot& plot, const ShownLoop& loop, PlotPoint (*place)(const FrequencyPoint&)) {
  plot.if_empty = loop.linear.study->runs_own_code() ? "No feedback was measured"
                                                     : "The input has no effect on this state";
  if (curve_of(loop.response()).empty()) return;
  if (const LoopResponse* before = response_before(loop))
    plot.lines.push_back({traced(curve_of(*before), place), pens::previous});
  plot.lines.push_back({traced(curve_of(loop.response()), place), pens::line(0)});
}

/// One half of a Bode plot, cut off at `floor`.
Plot bode_half(const ShownLoop& loop, const std::string& what, const Unit& unit, double floor,
               PlotPoint (*place)(const FrequencyPoint&)) {
  Plot plot{(loop.has_feedback() ? "Loop " : "Plant ") + what,
            {"Frequency", cycles, {}, true},
            {capitalised(what), unit}};
  add_curves(plot, loop, place);
  if (plot.is_empty()) return plot;
  plot.x.span = extent(plot.lines.back().points, &PlotPoint::x);
  const auto [low, high] = extent(plot.lines.back().points, &PlotPoint::y);
  if (low < floor && high > floor) plot.y.span = {floor, high + 0.06 * (high - floor)};
  return plot;
}

void add_margin(Plot& plot, PlotPoint on_curve, PlotPoint limit, std::size_t colour,
                const std::string& text) {
  plot.add_line(text, {on_curve, limit}, {hue::line(colour), 1.6 * pens::line(colour).width});
  plot.marks.push_back({on_curve, Symbol::dot, hue::line(colour)});
}

const FrequencyPoint& at_crossover(const Curve& curve, double crossover) {
  return *std::ranges::min_element(
      curve, {}, [&](const FrequencyPoint& at) { return std::abs(at.frequency - crossover); });
}

}  // namespace

Plot bode_gain_plot(const ShownLoop& loop) {
  Plot plot = bode_half(loop, "gain", decibel, -100, gain_point);
  if (!loop.has_feedback()) return plot;
  plot.rules.push_back({Lie::horizontal, 0, pens::reference});
  const auto mark = [&](const std::optional<double>& factor, std::size_t colour, const char* way) {
    if (!factor) return;
    const PlotPoint at =
        gain_point(*std::ranges::min_element(loop.response().loop, {}, [&](const auto& each) {
          return std::abs(each.value + 1 / *factor);
        }));
    add_margin(plot, at, {at.x, 0}, colour, way + format_quantity(*factor, unit::none, 3));
  };
  mark(loop.margins().gain, 1, "gain up ×");
  mark(loop.margins().lower_gain, 3, "gain down ×");
  return plot;
}

Plot bode_phase_plot(const ShownLoop& loop) {
  Plot plot = bode_half(loop, "phase", unit::deg, -2.5 * half_circle, phase_point);
  if (!loop.has_feedback()) return plot;
  plot.rules.push_back({Lie::horizontal, -half_circle, pens::reference});
  const Margins& margins = loop.margins();
  if (!margins.phase || !margins.crossover) return plot;
  const PlotPoint at = phase_point(at_crossover(loop.response().loop, *margins.crossover));
  const double limit = at.y - std::remainder(at.y + half_circle, 2 * half_circle);
  // A lesser margin at another crossing may be read a whole turn away.
  if (std::abs(limit + half_circle) > 1)
    plot.rules.push_back({Lie::horizontal, limit, pens::reference});
  add_margin(plot, at, {at.x, limit}, 2,
             "phase margin " + format_quantity(*margins.phase, unit::deg, 3) + " at " +
                 format_quantity(*margins.crossover, cycles, 3));
  return plot;
}

Plot nyquist_plot(const ShownLoop& loop) {
  Plot plot{"Nyquist", {"Real part"}, {"Imaginary part"}, true};
  if (!loop.has_feedback()) {
    plot.title = "Nyquist, of the plant";
    add_curves(plot, loop, value_point);
    return plot;
  }
  constexpr int sides = 72;
  PlotPoints circle;
  for (int i = 0; i <= sides; ++i)
    circle.push_back(
        {std::cos(2 * half_circle * i / sides), std::sin(2 * half_circle * i / sides)});
  Pen mirror = pens::line(4);
  mirror.dash = Pen::Dash::dotted;
  const auto mirrored = [](const FrequencyPoint& at) {
    return PlotPoint{at.value.real(), -at.value.imag()};
  };
  plot.lines = {{circle, pens::reference}, {traced(loop.response().loop, mirrored), mirror}};
  add_curves(plot, loop, value_point);
  plot.marks.push_back({{-1, 0}, Symbol::cross, hue::failure});
  plot.legend = {{"−1", Pen{hue::failure}, Symbol::cross},
                 {"unit circle", pens::reference},
                 {"negative frequencies", mirror}};
  // An integrator takes the curve to infinity, and all that tells is near −1.
  const Margins& margins = loop.margins();
  const double left = std::clamp(std::ceil(1.2 / margins.lower_gain.value_or(1)), 2.0, 6.0);
  plot.x.span = {-left, 1.5};
  plot.y.span = {-1.5, 1.5};
  if (margins.crossover) {
    const PlotPoint at = value_point(at_crossover(loop.response().loop, *margins.crossover));
    plot.marks.push_back({at, Symbol::dot, hue::line(2)});
    plot.legend.push_back({"crossover", pens::line(2), Symbol::dot});
  }
  return plot;
}

Plot sensitivity_functions_plot(const ShownLoop& loop) {
  Plot plot{"Sensitivity functions", {"Frequency", cycles, {}, true}, {"Gain", decibel}};
  if (!loop.response().sensitivity_peak) {
    plot.if_empty = loop.has_feedback() ? "Only a stable loop has them" : "There is no feedback";
    return plot;
  }
  const Curve& curve = loop.response().loop;
  if (const LoopResponse* before = response_before(loop); before && before->sensitivity_peak)
    plot.add_line("S before", traced(before->loop, sensitivity_point), pens::previous);
  plot.add_line("T, noise passed on", traced(curve, complementary_point), pens::line(1));
  plot.add_line("S, disturbance left", traced(curve, sensitivity_point), pens::line(0));
  plot.rules.push_back({Lie::horizontal, 0, pens::reference});

  const auto [value, frequency] = *loop.response().sensitivity_peak;
  plot.marks.push_back({gain_point({frequency, value}), Symbol::dot, hue::line(2)});
  plot.legend.push_back({"peak of S ×" + format_quantity(value, unit::none, 3) + " at " +
                             format_quantity(frequency, cycles, 3),
                         pens::line(2), Symbol::dot});
  plot.x.span = {curve.front().frequency, curve.back().frequency};
  plot.y.span = {-40, std::max(10.0, 3 + extent(plot, &PlotPoint::y).high)};
  return plot;
}

Plot step_plot(const ShownLoop& loop) {
  const Dynamics& dynamics = *loop.linear.study->model->dynamics;
  const std::string state = capitalised(dynamics.states[dynamics.loops[loop.index].state].name);
  const bool is_closed = loop.has_feedback();
  Plot plot{is_closed ? "Step in the command" : "Step in the input",
            {"Time", unit::s},
            {state + (is_closed ? ", as a share of the step" : " for a unit input, SI")}};
  const auto steps = is_closed ? &LoopResponse::step : &LoopResponse::plant_step;
  const std::vector<PlotPoint>& now = loop.response().*steps;
  if (now.size() < 2) return plot;
  plot.x.span = {0, now.back().x};
  if (const LoopResponse* before = response_before(loop)) {
    // One that grew without end would flatten the present one.
    if (loop.previous->focus.stability != Stability::unstable)
      plot.add_line("before", before->*steps, pens::previous);
  }
  if (is_closed) plot.add_line("command", {{0, 1}, {now.back().x, 1}}, pens::reference);
  plot.lines.push_back({now, pens::line(0)});
  return plot;
}

}  // namespace trundle
