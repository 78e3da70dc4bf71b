#include "core/analysis/linear/multisine.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <unsupported/Eigen/FFT>

namespace trundle {
namespace {

using Harmonics = std::vector<std::complex<double>>;

constexpr double one_cycle = 2 * std::numbers::pi;

double mean_over(std::span<const double> values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

/// Under a Hann window, which keeps a slow transient out of the other frequencies.
Harmonics windowed_harmonics(std::vector<double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = mean_over(values);
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] =
        (values[i] - mean) * (1 - std::cos(one_cycle * static_cast<double>(i) / count)) / count;
  Harmonics all;
  Eigen::FFT<double>().fwd(all, values);
  return all;
}

/// The last two periods of a signal, by cycles in a period.
struct TwoPeriods {
  TwoPeriods(std::span<const double> signal, std::size_t samples) {
    const auto both = signal.last(2 * samples);
    std::vector<double> change(samples);
    // Halved, its noise is that of what repeats.
    for (std::size_t i = 0; i < samples; ++i) change[i] = (both[samples + i] - both[i]) / 2;
    const double drift = 2 * mean_over(change) / static_cast<double>(samples);
    std::vector<double> level(both.size());
    for (std::size_t i = 0; i < level.size(); ++i)
      level[i] = both[i] - drift * static_cast<double>(i);
    const Harmonics fine = windowed_harmonics(std::move(level));
    for (std::size_t i = 0; i < fine.size(); i += 2) repeating.push_back(fine[i]);
    changing = windowed_harmonics(std::move(change));
  }

  Harmonics repeating, changing;
};

}  // namespace

std::size_t Multisine::samples(double step) const {
  return std::max<std::size_t>(16, static_cast<std::size_t>(std::llround(period / step)));
}

std::vector<std::size_t> Multisine::cycles(double step) const {
  const auto length = static_cast<double>(samples(step));
  const double most = std::max(4.0, std::floor(std::min(length / 2, highest * length * step)) - 2);
  std::vector<std::size_t> all;
  for (double each = 1; each < most;) {
    all.push_back(static_cast<std::size_t>(each));
    each = std::max(each + 1, std::round(each * spacing));
  }
  all.push_back(static_cast<std::size_t>(most));
  return all;
}

std::vector<double> Multisine::course(double step) const {
  const std::size_t length = samples(step);
  const auto sines = cycles(step);
  std::vector<double> one(length);
  for (std::size_t line = 0; line < sines.size(); ++line) {
    // Phases that never line up keep the peak low.
    const double phase = std::numbers::phi * static_cast<double>(line * line);
    for (std::size_t i = 0; i < length; ++i) {
      const double turns = static_cast<double>(sines[line] * i) / static_cast<double>(length);
      one[i] += std::sin(one_cycle * (turns + phase));
    }
  }
  const auto [least, greatest] = std::ranges::minmax(one);
  const double scale = peak / std::max(-least, greatest);
  std::vector<double> all(3 * length);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const double faded = std::min(1.0, 4 * static_cast<double>(i) / static_cast<double>(length));
    all[i] = scale * faded * one[i % length];
  }
  return all;
}

std::vector<MeasuredLine> Multisine::measure(const StimulatedRun& run, std::size_t loop) const {
  constexpr double deviations = 2.5;
  const std::size_t length = samples(run.step);
  const TwoPeriods added(run.added, length);
  const TwoPeriods effort(run.efforts.at(loop), length);
  const auto sines = cycles(run.step);
  const double seconds = static_cast<double>(length) * run.step;
  // Code that keeps its own time cannot see past half of its own rate.
  const double most = run.updates == 0
                          ? HUGE_VAL
                          : 0.5 * seconds * static_cast<double>(run.updates) / run.duration();

  const auto swelling_at = [&](std::size_t place) {
    const auto size_of = [&](std::size_t line) {
      return std::max(1.0, std::abs(effort.repeating[line] / added.repeating[line]));
    };
    const auto above = std::lower_bound(sines.begin() + 1, sines.end() - 1, place);
    const std::size_t below = *(above - 1);
    const double share = static_cast<double>(place - below) / static_cast<double>(*above - below);
    return std::lerp(size_of(below), size_of(*above), std::min(share, 1.0));
  };

  std::vector<MeasuredLine> lines;
  for (const std::size_t own : sines) {
    if (static_cast<double>(own) > most && lines.size() >= 4) break;
    const std::complex sensitivity = effort.repeating[own] / added.repeating[own];
    // Noise and transients differ between the periods. What is not linear repeats, but shows at
    // frequencies that were not injected.
    double noise = 0;
    double distortion = 0;
    double near_count = 0;
    double silent_count = 0;
    const std::size_t reach = std::min<std::size_t>(4, own / 3);
    for (std::size_t near = own - reach; near <= own + std::max<std::size_t>(reach, 1); ++near) {
      // The loop swells whatever disturbs it, so a resonance nearby says little of this line.
      const double scale = std::pow(swelling_at(own) / swelling_at(near), 2);
      noise += scale * std::norm(effort.changing[near] - sensitivity * added.changing[near]);
      ++near_count;
      if (std::ranges::binary_search(sines, near)) continue;
      distortion += scale * std::norm(effort.repeating[near] - sensitivity * added.repeating[near]);
      ++silent_count;
    }
    const double variance = std::max(noise / near_count, distortion / std::max(silent_count, 1.0));
    lines.push_back({one_cycle * static_cast<double>(own) / seconds, sensitivity,
                     deviations * std::sqrt(variance) / std::abs(added.repeating[own])});
  }
  return lines;
}

}  // namespace trundle
