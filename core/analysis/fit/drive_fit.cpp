#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "core/analysis/fit/coverage.h"
#include "core/analysis/fit/drive_log.h"
#include "core/analysis/fit/fit.h"
#include "core/analysis/fit/uncertainty.h"
#include "core/math/statistics.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

/// Long enough to span the steps of a coarse speed signal, and short beside a drive's response.
constexpr double stretch_seconds = 0.05;
constexpr std::size_t most_drive_points = 20'000;
constexpr std::size_t fewest_stretches = 24;

/// The means over a short stretch of a log in which the drive keeps moving one way. The equation
/// holds for means exactly, so no derivative of a noisy speed is taken.
struct Stretch {
  std::array<double, 3> causes{};  // the speed's sign, the speed, the voltage
  double acceleration = 0;
  bool is_held_out = false;
  std::size_t log = 0;
  double time = 0;  // of its start
};

/// The time after which a log is held out.
double held_from(const Log& log, std::size_t later_logs, const Fit& fit) {
  if (fit.held_out_logs == 0) return (1 - held_out_share) * log[role::time].back();
  return later_logs < fit.held_out_logs ? -HUGE_VAL : HUGE_VAL;
}

void add_stretches(const Log& log, std::size_t index, double held,
                   std::vector<Stretch>& stretches) {
  const auto& time = log[role::time];
  const auto& speed = log[role::speed];
  const auto& volts = log[role::voltage];
  const double crawl = 0.02 * std::abs(std::ranges::max(speed, {}, [](double v) { return v * v; }));
  const double longest = stretch_seconds + 3 * usual_step(time);
  for (std::size_t first = 0; first < log.rows(); first += 1 + log.rows() / 50'000) {
    const double sign = std::copysign(1.0, speed[first]);
    const auto moves = [&](std::size_t i) { return speed[i] * sign > crawl && volts[i] != 0; };
    double distance = 0;
    double volt_seconds = 0;
    std::size_t last = first;
    for (; last + 1 < log.rows() && moves(last) && time[last] - time[first] < stretch_seconds;
         ++last) {
      const double step = time[last + 1] - time[last];
      distance += (speed[last] + speed[last + 1]) / 2 * step;
      volt_seconds += volts[last] * step;
    }
    const double length = time[last] - time[first];
    if (!moves(last) || length < stretch_seconds || length > longest) continue;
    stretches.push_back({{sign, distance / length, volt_seconds / length},
                         (speed[last] - speed[first]) / length,
                         time[last] > held,
                         index,
                         time[first]});
  }
}

struct Regression {
  Matrix causes;
  Vector residuals{};
  Vector slopes{};
  /// Under a single voltage, friction cannot be told from back-EMF, and is taken as zero.
  bool sees_friction = true;

  /// Ks, Kv and Ka.
  Vector constants() const {
    return vector_of(std::array{0 - slopes[0], -slopes[1], 1.0}) / slopes[2];
  }
  /// Of those.
  Matrix covariance() const {
    const Eigen::Index count = sees_friction ? 3 : 2;
    Matrix of_slopes = Matrix::Zero(3, 3);
    of_slopes.bottomRightCorner(count, count) =
        robust_covariance(causes.rightCols(count), residuals, 1, Vector::Zero(count));
    Matrix slope_to_constant = -Matrix::Identity(3, 3) / slopes[2];
    slope_to_constant.col(2) = -constants() / slopes[2];
    const Matrix half = slope_to_constant * of_slopes;
    return half * slope_to_constant.transpose();
  }
};

/// Acceleration is the noisy one, so it is what gets explained.
Regression regress(const std::vector<Stretch>& stretches) {
  Regression found{Matrix(static_cast<Eigen::Index>(stretches.size()), 3)};
  Vector effects(found.causes.rows());
  for (Eigen::Index i = 0; const Stretch& stretch : stretches) {
    found.causes.row(i) = vector_of(stretch.causes);
    effects[i++] = stretch.acceleration;
  }
  const Vector volts = found.causes.col(0).cwiseProduct(found.causes.col(2));
  found.sees_friction =
      !stretches.empty() && volts.maxCoeff() - volts.minCoeff() > 0.15 * volts.cwiseAbs().mean();
  const Eigen::Index count = found.sees_friction ? 3 : 2;
  const Matrix causes = found.causes.rightCols(count);
  const auto inverse = inverse_of(causes.transpose() * causes);
  found.slopes = Vector::Zero(3);
  found.slopes.tail(count) =
      inverse.value_or(Matrix::Zero(count, count)) * (causes.transpose() * effects);
  found.residuals = effects - found.causes * found.slopes;
  return found;
}

bool is_a_drive(const Regression& found) { return found.slopes[1] < 0 && found.slopes[2] > 0; }

/// From when to when the wheels of one log spin, s.
struct Spin {
  std::size_t log = 0;
  Span times;
};

/// Wheels that spin leap ahead of the drive's equation, and then gain next to nothing, though the
/// motor still pushes hard, until the robot has caught up. A chain that rings stalls more briefly.
std::vector<Spin> find_spins(const std::vector<Stretch>& stretches, const Regression& found) {
  constexpr double longest_wait = 0.3;  // s from the leap, or from the last sign of spinning
  const Vector foretold = found.causes * found.slopes;
  const Vector sizes = found.residuals.cwiseAbs();
  std::vector<double> misses(sizes.begin(), sizes.end());
  const double noise = 1.5 * quantile(misses, 0.5);
  const double hard = 0.2 * foretold.cwiseAbs().maxCoeff();
  std::vector<Spin> spins;
  std::optional<Spin> leap;
  double last_gain = 0;  // s
  for (Eigen::Index i = 0; const Stretch& stretch : stretches) {
    const double push = foretold[i++];
    const bool leaps = stretch.acceleration / push > 1.2;
    const bool stalls = stretch.acceleration / push < 0.35;
    if (!stalls) last_gain = stretch.time;
    if (leap && (leap->log != stretch.log || stretch.time > leap->times.high + longest_wait))
      leap.reset();
    if (std::abs(push) < hard || std::abs(stretch.acceleration - push) < 5 * noise) continue;
    if (leaps && !leap) leap = Spin{stretch.log, {stretch.time, stretch.time}};
    if (!leap || !(leaps || stalls)) continue;
    leap->times.high = stretch.time + stretch_seconds;
    if (stretch.time - last_gain < stretch_seconds) continue;
    std::erase_if(spins, [&](const Spin& each) {
      return each.log == leap->log && each.times.low == leap->times.low;
    });
    spins.push_back(*leap);
  }
  return spins;
}

/// Gives the regression on what is left.
Regression leave_out_spins(std::span<const Log> logs, std::vector<Stretch>& stretches,
                           const Regression& found, Fit& fit) {
  const std::vector<Spin> spins = find_spins(stretches, found);
  if (spins.empty()) return found;
  std::vector<Stretch> gripping = stretches;
  std::erase_if(gripping, [&](const Stretch& stretch) {
    return std::ranges::any_of(spins, [&](const Spin& spin) {
      return spin.log == stretch.log && stretch.time > spin.times.low - stretch_seconds &&
             stretch.time < spin.times.high + stretch_seconds;
    });
  });
  Regression again = regress(gripping);
  const bool is_enough = gripping.size() >= fewest_stretches && is_a_drive(again);
  fit.caveats.push_back(fmt::format(
      "The wheels seem to spin {:.2f} s into {}{}, which spoils ka. {}; log a gentler step.",
      spins[0].times.low, logs[spins[0].log].name,
      spins.size() > 1 ? fmt::format(" ({} times in all)", spins.size()) : "",
      is_enough ? "Those moments are left out" : "Too little else is left"));
  if (!is_enough) return found;
  stretches = std::move(gripping);
  return again;
}

std::size_t drive_stride(const Log& log) { return 1 + log.rows() / most_drive_points; }

/// Adds the speed that those constants give, at every `stride`th row.
void add_speeds(const Log& log, const Vector& constants, std::size_t stride,
                std::vector<double>& speeds) {
  const double ks = constants[0];
  const double kv = constants[1];
  double speed = log[role::speed][0];
  for (std::size_t i = 0; i < log.rows(); ++i) {
    if (i % stride == 0) speeds.push_back(speed);
    if (i + 1 == log.rows()) break;
    const double volts = log[role::voltage][i];
    const double sign = std::copysign(1.0, speed == 0 ? volts : speed);
    const double steady = (volts - ks * sign) / kv;
    const double step = log[role::time][i + 1] - log[role::time][i];
    speed = steady + (speed - steady) * std::exp(-step * kv / constants[2]);
    if (speed * sign < 0 && std::abs(volts) <= ks) speed = 0;
  }
}

/// The speeds that some constants give at the fit's points.
Vector speeds_under(std::span<const Log> logs, const Vector& constants) {
  std::vector<double> speeds;
  for (const Log& log : logs) add_speeds(log, constants, drive_stride(log), speeds);
  return vector_of(speeds);
}

void add_constants(const Regression& found, Fit& fit) {
  const Vector constants = found.constants();
  fit.drive.constants = {constants[0], constants[1], constants[2]};
  const auto [ks, kv, ka] = fit.drive.constants;
  if (!found.sees_friction) {
    fit.notes.emplace_back(
        "One voltage cannot tell friction from back-EMF, so ks is taken as zero. Log a ramp or a "
        "second step to find it.");
  }
  Matrix change = Matrix::Identity(3, 3);  // of the estimates with the constants
  if (fit.source == FitSource::motor) {
    const double free_speed = (fit.drive.volts - ks) / kv;
    fit.estimates = {{"free_speed", unit::rpm, {}, free_speed, 0, {}},
                     {"time_constant", unit::s, {}, ka / kv, 0, {}},
                     {"ks", unit::volt, {}, ks, 0, {}, found.sees_friction}};
    change << -1 / kv, -free_speed / kv, 0, 0, -ka / kv / kv, 1 / kv, 1, 0, 0;
  } else {
    fit.estimates = {{"ks", unit::volt, {}, ks, 0, {}, found.sees_friction},
                     {"kv", Unit{fit.drive.is_in_turns ? "V·s" : "V·s/m"}, {}, kv, 0, {}},
                     {"ka", Unit{fit.drive.is_in_turns ? "V·s²" : "V·s²/m"}, {}, ka, 0, {}}};
  }
  Vector scales(3);
  for (Eigen::Index i = 0; const FittedValue& each : fit.estimates)
    scales[i++] = std::max(std::abs(each.value), 1e-3);
  const Matrix half = change * found.covariance();
  set_uncertainty(half * change.transpose(), scales, fit);
}

/// Tests the constants that the rest of the logs give on their held-out points.
void test_held_out(std::span<const Log> logs, const Regression& blind, Fit& fit) {
  FitSignal& signal = fit.fitted_signals.front();
  const Vector constants = blind.constants();
  const Vector foretold = speeds_under(logs, constants);
  Matrix slopes(foretold.size(), 3);
  for (Eigen::Index i = 0; i < 3; ++i) {
    const double nudge = 1e-4 * std::max(std::abs(constants[i]), 1e-2);
    slopes.col(i) = (speeds_under(logs, constants + nudge * Vector::Unit(3, i)) - foretold) / nudge;
  }
  const Matrix half = slopes * blind.covariance();
  const Vector sigmas = half.cwiseProduct(slopes).rowwise().sum().cwiseMax(0).cwiseSqrt();
  const Vector errors = vector_of(signal.logged) - foretold;
  signal.held_out_error =
      rms_error(fit.points, signal.logged, {foretold.data(), signal.logged.size()}, true);
  add_envelope(fit.points,
               {{errors.begin(), errors.end()}, {sigmas.begin(), sigmas.end()}, signal.logged},
               signal);
}

}  // namespace

void fit_drive(std::span<const Log> logs, Fit& fit) {
  const std::vector<Log> whole = drive_logs(logs, fit);
  FitSignal& signal = fit.fitted_signals.emplace_back(
      FitSignal{fit.source == FitSource::motor ? role::wheel_speed : role::speed});
  std::vector<Stretch> stretches;
  for (std::size_t index = 0; index < whole.size(); ++index) {
    const Log& log = whole[index];
    const double held = held_from(log, whole.size() - 1 - index, fit);
    add_stretches(log, index, held, stretches);
    for (std::size_t i = 0; i < log.rows(); i += drive_stride(log)) {
      fit.points.push_back({index, log[role::time][i], log[role::time][i] > held});
      signal.logged.push_back(log[role::speed][i]);
    }
  }
  const auto is_held_out = [](const Stretch& stretch) { return stretch.is_held_out; };
  if (fit.held_out_logs > 0) std::erase_if(stretches, is_held_out);
  if (stretches.size() < fewest_stretches)
    throw InputError("the log has too few rows in which the drive moves");
  Regression found = regress(stretches);
  if (!is_a_drive(found)) {
    throw InputError(
        "the speed does not follow the voltage as a drive's does; check the columns and their "
        "signs, and log both a slow ramp and a step");
  }
  found = leave_out_spins(logs, stretches, found, fit);
  add_constants(found, fit);
  const Vector simulated = speeds_under(whole, found.constants());
  signal.simulated.assign(simulated.begin(), simulated.end());
  signal.error = signal.held_out_error = rms_error(fit.points, signal.logged, signal.simulated);
  for (const Log& log : whole) {
    for (std::size_t i = 0; i < log.rows(); ++i) {
      const double back_emf = fit.drive.constants.kv * log[role::speed][i];
      fit.drive.push = std::max(fit.drive.push, std::abs(log[role::voltage][i] - back_emf));
    }
  }

  std::erase_if(stretches, is_held_out);
  const Regression blind = regress(stretches);
  if (stretches.size() >= fewest_stretches / 2 && is_a_drive(blind)) {
    test_held_out(whole, blind, fit);
  } else {
    fit.notes.emplace_back("The log's start is too dull to fit alone, so nothing is held out.");
    for (FitPoint& point : fit.points) point.is_held_out = false;
  }
}

}  // namespace trundle
