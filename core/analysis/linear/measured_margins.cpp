#include "core/analysis/linear/measured_margins.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace trundle {
namespace {

std::complex<double> gain_from(std::complex<double> sensitivity) {
  constexpr double tiny = 1e-12;  // so that it has a logarithm
  return (1.0 - sensitivity + tiny) / (sensitivity + tiny);
}

std::complex<double> gain_at(const MeasuredLine& line) { return gain_from(line.sensitivity); }

bool starts_flat(std::span<const MeasuredLine> lines) {
  return std::abs(gain_at(lines[0]) - gain_at(lines[1])) < 0.05 * std::abs(gain_at(lines[0]));
}

void keep_less(std::optional<double>& kept, const std::optional<double>& other) {
  if (other && (!kept || *other < *kept)) kept = other;
}

void keep_more(std::optional<double>& kept, const std::optional<double>& other) {
  if (other && (!kept || *other > *kept)) kept = other;
}

/// Beyond the lines, L may reach the negative real axis at up to the size that it has at their end.
void bound_by_ends(Margins& least, std::span<const MeasuredLine> lines, const MeasuredGain& gain) {
  const auto factor_at = [&](const MeasuredLine& line) {
    return std::exp(-gain.logarithm(line.frequency).real());
  };
  keep_less(least.gain, std::max(1.0, factor_at(lines.back())));
  const bool is_negative = gain_at(lines.front()).real() < 0;
  const double factor = factor_at(lines.front());
  if (factor < 1 && (is_negative || !starts_flat(lines))) keep_more(least.lower_gain, factor);
  if (factor >= 1 && is_negative) keep_less(least.gain, factor);
}

}  // namespace

MeasuredGain::MeasuredGain(std::span<const MeasuredLine> lines, std::complex<double> shift) {
  for (const auto& [frequency, sensitivity, error] : lines) {
    std::complex own =
        std::log(gain_from(sensitivity + shift * std::polar(error, std::arg(sensitivity))));
    const double before = logarithms_.empty() ? 0 : logarithms_.back().imag();
    own.imag(before + std::remainder(own.imag() - before, 2 * std::numbers::pi));
    frequencies_.push_back(frequency);
    logarithms_.push_back(own);
  }
  if (lines.empty()) return;
  // Whole turns are added, so that the line nearest to −1 is read against −180°.
  const auto nearest = std::ranges::max_element(
      lines, {}, [](const MeasuredLine& line) { return std::abs(line.sensitivity); });
  const double phase = logarithms_[static_cast<std::size_t>(nearest - lines.begin())].imag();
  const double turns = std::floor(phase / (2 * std::numbers::pi)) + 1;
  for (auto& each : logarithms_) each.imag(each.imag() - 2 * std::numbers::pi * turns);
}

std::complex<double> MeasuredGain::logarithm(double frequency) const {
  const auto above = std::lower_bound(frequencies_.begin() + 1, frequencies_.end() - 1, frequency);
  const auto i = static_cast<std::size_t>(above - frequencies_.begin());
  const double share =
      std::log(frequency / frequencies_[i - 1]) / std::log(frequencies_[i] / frequencies_[i - 1]);
  return logarithms_[i - 1] + share * (logarithms_[i] - logarithms_[i - 1]);
}

std::vector<double> MeasuredGain::frequencies(std::size_t between) const {
  std::vector<double> all;
  for (std::size_t i = 1; i < frequencies_.size(); ++i) {
    for (std::size_t part = 0; part < between; ++part) {
      const double share = static_cast<double>(part) / static_cast<double>(between);
      all.push_back(frequencies_[i - 1] * std::pow(frequencies_[i] / frequencies_[i - 1], share));
    }
  }
  all.push_back(frequencies_.back());
  return all;
}

Margins MeasuredGain::margins() const {
  return find_margins([&](double frequency) { return std::exp(logarithm(frequency)); },
                      frequencies(2), 0, true, true);
}

Margins assured_margins(std::span<const MeasuredLine> lines) {
  constexpr int directions = 8;
  Margins least;
  for (int i = 0; i <= directions; ++i) {
    const MeasuredGain gain(
        lines, std::polar(i < directions ? 1.0 : 0.0, 2 * std::numbers::pi * i / directions));
    const Margins own = gain.margins();
    keep_less(least.gain, own.gain);
    keep_more(least.lower_gain, own.lower_gain);
    keep_less(least.phase, own.phase);
    keep_less(least.delay, own.delay);
    bound_by_ends(least, lines, gain);
  }
  // For the curve between the lines, and for a delay that is no whole number of periods.
  constexpr double gain_allowance = 1.03;
  if (least.gain) least.gain = std::max(1.0, *least.gain / gain_allowance);
  if (least.lower_gain) least.lower_gain = std::min(1.0, *least.lower_gain * gain_allowance);
  if (least.phase) least.phase = std::max(0.0, *least.phase - degree);
  if (least.delay) *least.delay *= 0.93;
  return least;
}

bool feeds_back(std::span<const MeasuredLine> lines) {
  return std::ranges::any_of(lines, [](const MeasuredLine& line) {
    return std::abs(1.0 - line.sensitivity) > std::max(1e-4, 2 * line.error);
  });
}

bool reaches_low_enough(std::span<const MeasuredLine> lines) {
  const double first = std::abs(gain_at(lines[0]));
  const double second = std::abs(gain_at(lines[1]));
  const bool is_past_measuring = std::abs(lines[0].sensitivity) + lines[0].error < 0.1;
  return is_past_measuring || starts_flat(lines) || (first > 1 ? first > second : first < second);
}

double worst_error(std::span<const MeasuredLine> lines) {
  double worst = 0;
  // Every crossover has a sensitivity of a half or more.
  for (const MeasuredLine& line : lines) {
    const double share = line.error / std::max(std::abs(line.sensitivity), 0.5);
    worst = std::isfinite(share) ? std::max(worst, share) : HUGE_VAL;
  }
  return worst;
}

}  // namespace trundle
