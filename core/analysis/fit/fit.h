#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/evaluation.h"
#include "core/analysis/fit/source.h"
#include "core/import/logs/log.h"

namespace trundle {

class StudyEditor;

/// The end of each log that a first fit does not see, and is then scored on.
inline constexpr double held_out_share = 0.25;
/// Errors grow from each restart of a simulation, so they are judged in this many steps of time.
inline constexpr std::size_t fit_stages = 8;

struct FittedValue {
  std::string_view key;
  Unit unit;
  std::optional<double> on_paper;
  double value = 0;
  double sigma = 0;
  Span interval;        ///< 95 %
  bool is_seen = true;  ///< or else the logs say next to nothing about it
};

/// How much of what was held out lies inside the fitted envelope.
struct Coverage {
  std::size_t samples = 0;
  std::size_t inside = 0;
  double width = 0;      ///< the band's mean, from edge to edge
  double swing = 0;      ///< what a band would need with no model, to hold 95 % of the log
  bool is_idle = false;  ///< the log shows only noise
  bool is_dull = false;  ///< the held-out part hardly changes

  double share() const { return static_cast<double>(inside) / static_cast<double>(samples); }
  double relative_width() const { return width / swing; }
  bool is_too_wide() const { return width > swing / 2; }
};

/// One measured quantity beside its simulation, at each of the fit's points.
struct FitSignal {
  std::size_t role = 0;
  std::vector<double> logged{};  ///< NaN where there is none
  std::vector<double> simulated{};
  std::optional<double> error_on_paper{};  ///< these three are RMS
  double error = 0;
  double held_out_error = 0;
  std::vector<Span> envelope{};  ///< NaN where it is not held out
  Coverage coverage{};
};

/// One row of a log, or the mean of a few.
struct FitPoint {
  std::size_t log = 0;
  double time = 0;
  bool is_held_out = false;
  std::size_t stage = 0;  ///< of the time since the simulation was restarted from the log
};

/// What a voltage and a speed show.
struct FittedDrive {
  DriveConstants constants{};       ///< in metres, or for a motor in radians
  double volts = 0;                 ///< at which a motor's free speed is given
  double push = 0;                  ///< V, the most that the logs apply beyond the back-EMF
  bool is_in_turns = false;         ///< its speed counts turns of a wheel of unknown size
  std::vector<Setting> settings{};  ///< that give the study's robot this drive
};

struct Fit {
  std::shared_ptr<const Study> study;
  const Engine* engine = nullptr;  ///< that the simulation is from; null for a drive's constants
  std::vector<FittedValue> estimates{};
  std::vector<std::vector<double>> correlations{};  ///< of those
  std::vector<std::vector<std::string_view>> confounded{};
  double disturbance = 0;  ///< N·m
  std::vector<std::string> logs{};
  std::vector<FitPoint> points{};
  std::vector<FitSignal> fitted_signals{};
  std::vector<std::string> notes{};    ///< what was guessed, left out or left alone
  std::vector<std::string> caveats{};  ///< reasons to distrust it
  FitSource source = FitSource::commands;
  std::size_t held_out_logs = 0;  ///< as in FitRequest
  FittedDrive drive{};

  std::size_t first_tested_log() const {
    return held_out_logs == 0 ? 0 : logs.size() - held_out_logs;
  }
  bool is_of_drive() const { return engine == nullptr; }
  bool is_adoptable() const { return !is_of_drive() || !drive.settings.empty(); }
};

struct FitRequest {
  std::vector<std::size_t> parameters{};  ///< of the robot; none takes the usual ones
  std::optional<Scenario> scenario{};     ///< whose ground, pushes and events the robot met
  std::optional<FitSource> source{};      ///< or else what the logs' columns suggest
  /// How many of the last logs the fit never sees. With none, the end of each log is held out.
  std::size_t held_out_logs = 0;
};

/// Fits the robot to logs of its motion and its commands or efforts, or a drive to logs of voltage
/// and speed. Throws InputError, or Stopped.
Fit fit_logs(std::shared_ptr<const Study> study, std::span<const Log> logs,
             const FitRequest& request, EnginePair engines, const AnalysisControl& control);

// Its two ways, which throw likewise.
/// Finds Ks, Kv and Ka of V = Ks·sign(v) + Kv·v + Ka·a.
void fit_drive(std::span<const Log> logs, Fit& fit);
/// Fits a robot's parameters by running `fit.study`'s own loop under the logged commands or
/// efforts.
void fit_motion(std::span<const Log> logs, const FitRequest& request, EnginePair engines,
                const AnalysisControl& control, Fit& fit);

/// Fitted values become nominal, intervals become normal ranges, and the rest a disturbance. A fit
/// that is vaguer than the study's own range is kept inside that range. A drive gives the
/// settings that `plan_drive_adoption` found.
void adopt_fit(StudyEditor& editor, const Fit& fit);
/// Adds to the fit's notes and caveats wherever adopting it would keep, overrule or widen what the
/// study says.
void describe_adoption(Fit& fit);
/// Finds the values that make the study's robot obey the fitted drive, and says so in the notes.
void plan_drive_adoption(Fit& fit);

}  // namespace trundle
