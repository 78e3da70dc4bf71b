#include "core/analysis/fit/coverage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/analysis/fit/uncertainty.h"
#include "core/math/statistics.h"

namespace trundle {
namespace {

/// No simulation is trusted to less than this share of a signal's swing, either way.
constexpr double least_reach = 0.005;
constexpr double least_share_inside = 0.8;

/// The finite values at the points that are `wanted`.
std::vector<double> values_where(std::span<const FitPoint> points, std::span<const double> values,
                                 auto wanted) {
  std::vector<double> kept;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (std::isfinite(values[i]) && wanted(points[i])) kept.push_back(values[i]);
  }
  return kept;
}

/// The width that holds the middle 95 %.
double swing_of(std::vector<double> values) {
  return values.empty() ? 0 : quantile(values, 0.975) - quantile(values, 0.025);
}

/// Whether each value says little of the next.
bool is_only_noise(const std::vector<double>& values) {
  const Vector all = vector_of(values);
  if (all.size() < 2) return true;
  const double steps = (all.head(all.size() - 1) - all.tail(all.size() - 1)).squaredNorm();
  return steps >= 0.6 * (all.array() - all.mean()).square().sum();
}

/// By stage, the size that 95 % of the errors stay within where the fit has seen them.
std::array<double, fit_stages> usual_errors(std::span<const FitPoint> points,
                                            std::span<const double> errors) {
  std::array<double, fit_stages> reach{};
  for (std::size_t stage = 0; stage < fit_stages; ++stage) {
    auto sizes = values_where(points, errors, [&](const FitPoint& point) {
      return !point.is_held_out && point.stage == stage;
    });
    for (double& size : sizes) size = std::abs(size);
    if (!sizes.empty()) reach.at(stage) = quantile(sizes, 0.95);
  }
  return reach;
}

}  // namespace

void add_envelope(std::span<const FitPoint> points, const Forecast& forecast, FitSignal& signal) {
  const auto any = [](const FitPoint& /*point*/) { return true; };
  const auto held = [](const FitPoint& point) { return point.is_held_out; };
  const auto swing_where = [&](auto wanted) {
    return std::min(swing_of(values_where(points, forecast.motion, wanted)),
                    swing_of(values_where(points, signal.logged, wanted)));
  };
  const double least = least_reach * swing_where(std::not_fn(held));
  const auto usual = usual_errors(points, forecast.errors);
  Coverage& coverage = signal.coverage;
  signal.envelope.assign(points.size(), {std::nan(""), std::nan("")});
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!points[i].is_held_out || std::isnan(forecast.errors[i])) continue;
    const double reach =
        std::max(std::hypot(usual.at(points[i].stage), sigmas_in_95 * forecast.sigmas[i]), least);
    const double centre = signal.logged[i] - forecast.errors[i];
    signal.envelope[i] = {centre - reach, centre + reach};
    ++coverage.samples;
    if (signal.envelope[i].contains(signal.logged[i])) ++coverage.inside;
    coverage.width += (2 * reach - coverage.width) / static_cast<double>(coverage.samples);
  }
  coverage.swing = swing_where(any);
  coverage.is_idle =
      coverage.swing < 1e-3 || (is_only_noise(values_where(points, forecast.motion, any)) &&
                                is_only_noise(values_where(points, signal.logged, any)));
  coverage.is_dull = swing_where(held) < 0.1 * coverage.swing ||
                     is_only_noise(values_where(points, signal.logged, held));
}

Coverage whole_coverage(const Fit& fit) {
  Coverage whole{.is_dull = true};
  for (const FitSignal& signal : fit.fitted_signals) {
    const Coverage& own = signal.coverage;
    if (own.is_idle || own.samples == 0) continue;
    if (whole.samples == 0 || own.relative_width() > whole.relative_width()) {
      whole.width = own.width;
      whole.swing = own.swing;
    }
    whole.samples += own.samples;
    whole.inside += own.inside;
    whole.is_dull = whole.is_dull && own.is_dull;
  }
  return whole;
}

std::string coverage_sentence(const Fit& fit) {
  const Coverage whole = whole_coverage(fit);
  if (whole.samples == 0) return "No motion was held out, so nothing tests this fit.";
  std::string_view doubt;
  if (whole.is_dull) doubt = " The held-out part hardly changes, so that shows little.";
  if (whole.is_too_wide()) doubt = " That is too wide to be evidence.";
  return fmt::format(
      "{:.0f} % of {} held-out samples lie inside the fitted envelope, which is up to {:.0f} % as "
      "wide as the log's own swing.{}",
      std::floor(100 * whole.share() + 1e-9), whole.samples,
      std::ceil(100 * whole.relative_width()), doubt);
}

void distrust_envelope(Fit& fit) {
  std::vector<std::string_view> wide;
  std::vector<std::string> missed;
  for (const FitSignal& signal : fit.fitted_signals) {
    const Coverage& own = signal.coverage;
    if (own.is_idle || own.samples == 0) continue;
    const std::string_view name = roles.at(signal.role).name;
    if (own.is_too_wide()) wide.push_back(name);
    if (own.share() < least_share_inside)
      missed.push_back(fmt::format("{:.0f} % of {}", std::floor(100 * own.share()), name));
  }
  if (!wide.empty()) {
    fit.caveats.push_back(fmt::format(
        "The envelope of {} is over half as wide as the log's own swing, so lying inside it is no "
        "evidence that the model is this robot. Log larger motions, or fit other keys.",
        fmt::join(wide, ", ")));
  }
  if (!missed.empty()) {
    fit.caveats.push_back(fmt::format(
        "The envelope holds only {} where it was held out, and should hold 95 %. The robot does "
        "something there that the model does not.",
        fmt::join(missed, " and ")));
  }
}

}  // namespace trundle
