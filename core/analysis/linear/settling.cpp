#include "core/analysis/linear/settling.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/charts/spectrum.h"

namespace trundle {
namespace {

struct Stretch {
  double mean = 0;
  double deviation = 0;
};

std::vector<Stretch> in_stretches(std::span<const double> values, std::size_t count) {
  const std::size_t length = values.size() / count;
  std::vector<Stretch> all;
  for (std::size_t i = 0; i < count; ++i) {
    const auto own = values.subspan(i * length, length);
    const double mean = std::reduce(own.begin(), own.end()) / static_cast<double>(length);
    double squares = 0;
    for (const double value : own) squares += (value - mean) * (value - mean);
    all.push_back({mean, std::sqrt(squares / static_cast<double>(length))});
  }
  return all;
}

/// Whether a speed keeps moving one way, and no more slowly as time goes on.
bool runs_away(std::span<const double> speed) {
  const auto stretches = in_stretches(speed, 8);
  const auto change = [&](std::size_t i) { return stretches[i].mean - stretches[i - 1].mean; };
  for (std::size_t i = 4; i < stretches.size(); ++i) {
    if (std::abs(change(i - 1)) < 1e-8 || change(i) / change(i - 1) < 0.995) return false;
  }
  return true;
}

bool swings_wider(std::span<const double> speed, double least_swing) {
  const auto quarters = in_stretches(speed, 4);
  return quarters[3].deviation > std::max(least_swing, 1.1 * quarters[2].deviation) &&
         quarters[2].deviation > 1.1 * quarters[1].deviation;
}

/// The frequency and the size of the strongest tone in the second half of an effort. Above
/// half of the control rate there are only a stepper's pulses.
PlotPoint strongest_tone(std::span<const double> effort, const StimulatedRun& run) {
  PlotPoints samples;
  for (std::size_t i = effort.size() / 2; i < effort.size(); ++i)
    samples.push_back({static_cast<double>(i) * run.step, effort[i]});
  PlotPoints spectrum = amplitude_spectrum(samples);
  std::erase_if(spectrum, [&](PlotPoint line) { return line.x * run.control_period > 0.51; });
  return spectrum.empty() ? PlotPoint{} : std::ranges::max(spectrum, {}, &PlotPoint::y);
}

}  // namespace

Stimulus knock(const Dynamics& dynamics, double seconds) {
  std::vector<double> mix(dynamics.inputs.size());
  for (const FeedbackLoop& loop : dynamics.loops)
    std::ranges::transform(mix, loop.mix, mix.begin(), std::plus{});
  return {mix, [seconds](double step) {
            std::vector<double> course(static_cast<std::size_t>(std::ceil(seconds / step)));
            std::fill_n(course.begin(), static_cast<std::size_t>(std::ceil(0.1 / step)), 0.05);
            return course;
          }};
}

Unsettled early_ending(const Outcome& outcome) {
  if (outcome.ending == Ending::completed) return {};
  if (outcome.ending == Ending::controller_failed)
    return {"your controller " + (outcome.remarks.empty() ? "failed" : outcome.remarks[0].text)};
  if (outcome.ending == Ending::beyond_model)
    return {fmt::format("the lumped equations do not hold, as {}", outcome.beyond)};
  return {outcome.ending == Ending::diverged ? "its motion grows without end" : "the robot falls",
          true};
}

Unsettled how_it_settles(const StimulatedRun& run, bool is_coarse) {
  if (run.outcome.ending != Ending::completed) return early_ending(run.outcome);
  for (const std::vector<double>& effort : run.efforts) {
    const auto [frequency, size] = strongest_tone(effort, run);
    if (size < (is_coarse ? 0.1 : 0.01)) continue;
    return {
        fmt::format("it is in a limit cycle, or barely damped: left alone, its effort swings by "
                    "{:.0f} % of the limit at {:.3g} Hz",
                    100 * size, frequency)};
  }
  if (run.clipped_share(run.clipped.size() / 2) > 0.01)
    return {"its drives saturate even when it is left alone"};
  for (const std::vector<double>& speed : run.speeds) {
    if (runs_away(speed)) return {"left alone, it runs away ever faster", true};
    if (swings_wider(speed, is_coarse ? 0.01 : 1e-5))
      return {"left alone, it swings ever wider", true};
  }
  return {};
}

}  // namespace trundle
