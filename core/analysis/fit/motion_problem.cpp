#include "core/analysis/fit/motion_problem.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/parts/timing.h"
#include "core/robots/models.h"
#include "core/study/capabilities.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr double change_seconds = 0.25;
constexpr double longest_lead = 0.25;

void silence_sensors(const Schema& schema, Values& robot) {
  for (std::size_t i = 0; i < schema.size(); ++i) {
    if (schema[i].role == KeyRole::noise || schema[i].role == KeyRole::jitter) robot[i] = 0;
    if (schema[i].role == KeyRole::encoder_counts) robot[i] = schema[i].valid.high;
  }
}

Study study_to_replay(const Study& study, std::span<const Log> logs, FitSource source) {
  if (source == FitSource::efforts) return opened_study(study, logs);
  if (!study.model->has<FitsMotion>()) {
    throw InputError(fmt::format("logs of commands and motion fit a {}, and this study is a {}",
                                 models_with(&Model::has<FitsMotion>), study.model->name));
  }
  return study;
}

/// The first value of that role, if it stands out from the noise; otherwise zero.
double starting_value(const Log& log, std::size_t which) {
  std::vector<double> values;
  for (std::size_t row = 0; log.has(which) && row < log.rows() && values.size() < 200; ++row) {
    if (!std::isnan(log[which][row])) values.push_back(log[which][row]);
  }
  return !values.empty() && std::abs(values[0]) > 4 * usual_step(values) ? values[0] : 0;
}

void append_to(Vector& all, const std::vector<double>& more) {
  all.conservativeResize(all.size() + std::ssize(more));
  all.tail(std::ssize(more)) = vector_of(more);
}

}  // namespace

MotionProblem::MotionProblem(const Study& study, std::span<const Log> logs,
                             const FitRequest& request, FitSource source, std::stop_token stop,
                             std::vector<std::string>& notes)
    : study_(std::make_shared<const Study>(study_to_replay(study, logs, source))),
      scenario_(request.scenario.value_or(Scenario())),
      stop_(std::move(stop)),
      period_(1 / study_->robot[study.model->robot.index(KeyRole::control_rate)]),
      holds_out_logs_(request.held_out_logs > 0),
      is_piecewise_(source == FitSource::efforts && study.model->balances()) {
  const std::size_t seen_logs = logs.size() - request.held_out_logs;
  const LoggedRoles logged = roles_in(logs.first(seen_logs));
  LoggedRoles measured = logged;
  if (source == FitSource::efforts) measured.reset(role::left_torque).reset(role::right_torque);
  signals_ = is_piecewise_ ? piecewise_signals(*study.model, measured)
                           : replayed_signals(*study.model, measured);
  if (signals_.empty()) {
    throw InputError(fmt::format("has {} but no motion, such as speed, yaw_rate or pitch; name a "
                                 "column with --column ROLE=NAME",
                                 fit_sources.at(static_cast<std::size_t>(source))),
                     {}, logs.front().name);
  }
  if (is_piecewise_ &&
      !(scenario_.pushes.empty() && scenario_.events.empty() && scenario_.features.empty())) {
    throw InputError(
        "a balancer is fitted from efforts in short pieces, which cannot take this "
        "scenario's pushes, events or bumps",
        "--scenario");
  }
  scenario_.options.duration = longest_run;
  scenario_.start = study.model->start.defaults();
  scenario_.commands.clear();
  scenario_.route = nullptr;
  scenario_.robot.clear();

  add_robot_unknowns(
      study, request.parameters.empty() ? usual_fitted(study, logged, source) : request.parameters);
  // A free lead would pass for delay and mass together, so it is expected to be within a row.
  const double row = std::max(usual_step(logs.front()[role::time]), period_);
  unknowns_.push_back({Unknown::Kind::lead, 0, 0, 0.7 * row, {-longest_lead, longest_lead}});
  for (const Log& log : logs) {
    if (!is_piecewise_) add_start_unknowns(log);
    add_replay(is_piecewise_ ? piecewise_replay(*study_, log, signals_, notes)
                             : whole_replay(*study_, log, source, signals_, notes),
               holds_out_logs_ ? std::optional(replays_.size() >= seen_logs) : std::nullopt);
  }
}

void MotionProblem::add_replay(std::shared_ptr<const Replay> replay,
                               std::optional<bool> is_held_out) {
  append_to(logged_, replay->logged());
  append_to(last_seen_, replay->last_seen());
  std::size_t earlier = points_.size();
  for (const FitPoint& point : replay->points()) {
    points_.push_back(
        {replays_.size(), point.time, is_held_out.value_or(point.is_held_out), point.stage});
    while (earlier + 2 < points_.size() && points_[earlier].time < point.time - change_seconds)
      ++earlier;
    earlier_.push_back(earlier);
  }
  replays_.push_back(std::move(replay));
}

void MotionProblem::add_robot_unknowns(const Study& on_paper,
                                       const std::vector<std::size_t>& parameters) {
  for (const std::size_t index : parameters) {
    const Parameter& parameter = study_->model->robot[index];
    if (parameter.varies == Varies::never)
      throw InputError("is a setting, and cannot be fitted", std::string(parameter.key));
    if (study_->robot[index] != on_paper.robot[index])
      throw InputError("is replaced by the log's efforts, and cannot be fitted",
                       std::string(parameter.key));
    if (std::ranges::count(unknowns_, index, &Unknown::index) > 0) continue;
    const double usual = study_->robot[index];
    const double reach = (parameter.slider.high - parameter.slider.low) / 2;
    // A size is known to within its own magnitude; what may be zero is known no better than that.
    const double scale =
        parameter.valid.low > 0 ? usual : std::max(std::abs(usual), usual > 0 ? reach / 2 : reach);
    if (parameter.role == KeyRole::sensor_delay) {
      unknowns_.push_back({Unknown::Kind::delay, index, usual, 2 * reach, parameter.valid});
    } else {
      unknowns_.push_back({Unknown::Kind::robot, index, usual, scale, parameter.valid});
    }
  }
}

void MotionProblem::add_start_unknowns(const Log& log) {
  const Schema& start = study_->model->start;
  const bool has_place = std::ranges::count(signals_, role::x, &ReplayedSignal::role) > 0;
  for (const std::size_t which : {role::speed, role::pitch, role::pitch_rate, role::yaw}) {
    const auto index = start.find(roles.at(which).name);
    const double first = starting_value(log, which);
    const bool is_unknown = which == role::yaw ? has_place : which == role::pitch || first != 0;
    if (!index || !is_unknown) continue;
    const Span valid = start[*index].valid;
    if (which == role::pitch && !valid.contains(first)) {
      throw InputError(
          fmt::format("the log starts at a pitch of {}, where no robot balances; "
                      "check its unit, and that upright is zero",
                      format_quantity(first, unit::deg)));
    }
    unknowns_.push_back({Unknown::Kind::start, *index, std::clamp(first, valid.low, valid.high),
                         0.2, valid, replays_.size()});
  }
}

bool MotionProblem::rounds_delay() const {
  return field_from<Timing>(study_->robot[study_->model->robot.index(KeyRole::timing)]) ==
         Timing::published;
}

Vector MotionProblem::rounded(Vector values) const {
  if (!rounds_delay()) return values;
  for (Eigen::Index i = 0; const Unknown& unknown : unknowns_) {
    if (unknown.kind == Unknown::Kind::delay) values[i] = period_ * std::round(values[i] / period_);
    ++i;
  }
  return values;
}

Values MotionProblem::robot_of(const Vector& values) const {
  Values robot = study_->robot;
  for (Eigen::Index i = 0; const Unknown& unknown : unknowns_) {
    if (unknown.kind == Unknown::Kind::lead) break;
    robot[unknown.index] = values[i++];
  }
  return robot;
}

bool MotionProblem::is_robot(const Vector& values) const {
  try {
    study_->model->check_robot(robot_of(values));
    return values.allFinite();
  } catch (const InputError&) {
    return false;
  }
}

MotionProblem::Simulated MotionProblem::simulate(const Vector& values,
                                                 const Conditions& conditions) const {
  const Schema& schema = study_->model->robot;
  Configuration robot{fmt::format("fit-{}", conditions.noise), robot_of(values)};
  if (conditions.noise == 0) silence_sensors(schema, robot.robot);
  if (const auto index = schema.find(KeyRole::disturbance))
    robot.robot[*index] = conditions.disturbance;
  Simulated simulated{Vector::Zero(logged_.size())};
  Eigen::Index at = 0;
  for (std::size_t log = 0; log < replays_.size(); ++log) {
    const auto size = static_cast<Eigen::Index>(replays_[log]->logged().size());
    at += size;
    if (conditions.only_log.value_or(log) != log) continue;
    Playback::Setup setup{conditions.engine, study_.get(), scenario_, robot};
    for (Eigen::Index i = 0; const Unknown& unknown : unknowns_) {
      if (unknown.kind == Unknown::Kind::lead) setup.lead = values[i];
      if (unknown.kind == Unknown::Kind::start && unknown.log == log)
        setup.scenario.start[unknown.index] = values[i];
      ++i;
    }
    const auto run = replays_[log]->run(std::move(setup), stop_);
    simulated.signals.segment(at - size, size) = vector_of(run.values);
    if (run.fell_at) simulated.fall = Fall{log, *run.fell_at, run.beyond};
  }
  return simulated;
}

Vector MotionProblem::compared_or_missing(const Vector& difference) const {
  Vector kept = difference;
  const auto place = [&](std::size_t point, std::size_t signal) {
    return static_cast<Eigen::Index>(point * signals_.size() + signal);
  };
  for (std::size_t i = 0; i < signals_.size(); ++i) {
    if (!signals_[i].accumulates || is_piecewise_) continue;
    for (std::size_t point = 0; point < points_.size(); ++point) {
      // In a log that was joined from several, not every point has every signal.
      std::size_t earlier = earlier_[point];
      while (earlier < point && std::isnan(logged_[place(earlier, i)])) ++earlier;
      kept[place(point, i)] -= difference[place(earlier, i)];
    }
  }
  return kept;
}

Vector MotionProblem::compared(const Vector& difference) const {
  return compared_or_missing(difference).unaryExpr([](double value) {
    return std::isnan(value) ? 0 : value;
  });
}

}  // namespace trundle
