#include "ui/document/free_drive.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "core/run/consent.h"
#include "core/run/firmware/console.h"
#include "core/study/command_recorder.h"
#include "core/study/looks.h"

namespace trundle::ui {
namespace {

constexpr int drive_frame_ms = 30;

/// The scenario's ground and start, with nothing happening by itself.
Subject unscripted(Subject subject) {
  subject.scenario.commands.clear();
  subject.scenario.route = nullptr;
  subject.scenario.pushes.clear();
  subject.scenario.events.clear();
  subject.scenario.serial.clear();
  subject.scenario.presses.clear();
  subject.scenario.options.controller_on = true;
  subject.kind = "free drive";
  subject.study = nullptr;
  return subject;
}

/// Whether the simulation can go on, with only its controller swapped.
bool is_same_world(const Subject& a, const Subject& b) {
  const auto ground = [](const Scenario& scenario) {
    std::vector<Values> all{values_of(scenario.slope)};
    for (const Feature& feature : scenario.features) all.push_back(values_of(feature));
    return all;
  };
  return with_settings(a.configuration.robot, a.scenario.robot) ==
             with_settings(b.configuration.robot, b.scenario.robot) &&
         a.scenario.start == b.scenario.start && ground(a.scenario) == ground(b.scenario);
}

/// Only the values of own code's numbers can be changed as it runs.
bool is_same_circuit(const Study& a, const Study& b) {
  if (!a.runs_own_code() && !b.runs_own_code()) return true;
  const auto rest = [](const Study& study) {
    const TrustedCode* code = trusted_code(study);
    return toml_without(toml_without(study.source.text, {"firmware", "set"}), {"plugin", "set"}) +
           (code ? code->digest : "");
  };
  return rest(a) == rest(b);
}

}  // namespace

/// All that the two threads share.
struct FreeDrive::Link {
  using Order = std::function<void(Simulation&)>;

  void send(Order order) {
    const std::scoped_lock lock(mutex);
    if (!has_ended) orders.push_back(std::move(order));
  }

  void steer(const Command& to) {
    send([this, to](Simulation& robot) {
      recorder.hold(robot.time(), to);
      robot.steer(to.speed, to.turn_rate, to.sideways_speed);
      robot.steer_height(to.height);
    });
  }

  std::mutex mutex;
  std::vector<Order> orders;
  std::vector<Values> rows;
  CommandRecorder recorder;
  std::vector<Push> pushes;
  std::vector<SerialMessage> serial;
  std::vector<ButtonPress> presses;
  std::string printed;
  bool has_ended = false;
};

FreeDrive::FreeDrive(StudyDocument& document, Selection& selection, Runner& runner,
                     Playback& playback)
    : document_(&document), selection_(&selection), runner_(&runner), playback_(&playback) {
  frame_.setInterval(drive_frame_ms);
  connect(&frame_, &QTimer::timeout, this, &FreeDrive::collect);
  connect(&document, &StudyDocument::remodelled, this, [this] { set_on(false); });
  connect(&selection, &Selection::chosen, this, &FreeDrive::restart);
  connect(&selection, &Selection::edited, this, &FreeDrive::follow_edit);
  connect(&worker_, &Worker::failed, this, [this](const QString& message) {
    set_on(false);
    playback_->clear(message);
  });
}

void FreeDrive::set_on(bool on) {
  if (on == is_on()) return;
  runner_->set_suspended(on);
  command_ = {};
  if (on) {
    start();
    return;
  }
  worker_.cancel();
  frame_.stop();
  link_ = nullptr;
  has_fallen_ = false;
  emit state_changed();
}

void FreeDrive::restart() {
  if (is_on()) start();
}

void FreeDrive::steer(double forward, double left, double sideways) {
  if (!is_on()) return;
  const Command& full = live_.model().looks->free_drive;
  command_ = {.speed = forward * full.speed,
              .turn_rate = left * full.turn_rate,
              .sideways_speed = sideways * full.sideways_speed,
              .height = sideways * full.height};
  link_->steer(command_);
}

void FreeDrive::shove(double x, double y) {
  if (!is_on()) return;
  Push push = live_.model().looks->shove(live_.study->robot);
  const double force = std::hypot(push.force_x, push.force_y);
  push.force_x = x * force;
  push.force_y = y * force;
  link_->send([push, link = link_.get()](Simulation& robot) {
    robot.shove(push);
    link->pushes.emplace_back(push).at = robot.time();
  });
}

void FreeDrive::type(const std::string& text) {
  if (!is_on()) return;
  link_->send([text, link = link_.get()](Simulation& robot) {
    link->serial.push_back({robot.time(), text});
    type_into_firmware(robot, text);
  });
}

void FreeDrive::press(const std::string& button) {
  constexpr double length = 0.2;  // s
  if (!is_on()) return;
  link_->send([button, link = link_.get()](Simulation& robot) {
    link->presses.push_back({robot.time(), length, button});
    press_firmware_button(robot, link->presses.back());
  });
}

void FreeDrive::save_as_scenario() {
  Scenario driven = live_.subject.scenario;
  driven.name = "drive";
  for (int number = 2; document_->study().find_scenario(driven.name) != nullptr; ++number)
    driven.name = "drive-" + std::to_string(number);
  driven.description = "Recorded in free drive";
  driven.is_challenge = false;
  driven.gates.clear();
  driven.options.duration = std::max(1.0, std::ceil(live_.trace.end_time()));
  if (driven.options.duration > longest_run) {
    throw InputError("A scenario lasts at most " + format_quantity(longest_run, unit::minute) +
                     ". Restart, and drive for less.");
  }
  {
    const std::scoped_lock lock(link_->mutex);
    driven.commands = link_->recorder.commands();
    driven.pushes = link_->pushes;
    driven.serial = link_->serial;
    driven.presses = link_->presses;
  }
  const auto error = document_->apply("Save the drive as a scenario",
                                      [&](StudyEditor& editor) { editor.add_scenario(driven); });
  if (error) throw InputError(*error);
  set_on(false);
  selection_->select_scenario(driven.name);
}

void FreeDrive::start() {
  live_ = {document_->shared(), unscripted(selection_->subject()), &selection_->engine()};
  live_.trace = Trace(live_.model().channels.size());
  has_fallen_ = false;
  link_ = std::make_shared<Link>();
  link_->steer(command_);
  worker_.start(
      [setup = live_, link = link_](const Task& task) { drive(setup, *link, task.stop()); });
  frame_.start();
  emit state_changed();
}

void FreeDrive::follow_edit() {
  if (!is_on()) return;
  if (has_fallen_ || !is_same_world(live_.subject, selection_->subject()) ||
      !is_same_circuit(*live_.study, document_->study())) {
    start();
    return;
  }
  live_.study = document_->shared();
  link_->send([study = live_.study](Simulation& robot) { robot.retune(study->controller); });
}

void FreeDrive::drive(const ShownRun& setup, Link& link, const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  const auto robot =
      setup.engine->start(*setup.study, setup.subject.scenario, setup.subject.configuration);
  const auto stride = trace_stride(robot->time_step());
  const auto period = std::chrono::duration_cast<Clock::duration>(
      std::chrono::duration<double>(static_cast<double>(stride) * robot->time_step()));
  Values row(setup.model().channels.size());
  for (auto due = Clock::now(); !stop.stop_requested(); std::this_thread::sleep_until(due)) {
    robot->sample(row);
    {
      const std::scoped_lock lock(link.mutex);
      for (const auto& order : std::exchange(link.orders, {})) order(*robot);
      if (std::ranges::all_of(row, [](double value) { return std::isfinite(value); })) {
        link.rows.push_back(row);
      }
      link.printed = last_line_printed(*robot);
      link.has_ended = robot->finished();
      if (link.has_ended) return;
    }
    robot->advance(stride);
    // After a stall it carries on from there, and does not race to catch up.
    due = std::max(due + period, Clock::now() - std::chrono::milliseconds(100));
  }
}

void FreeDrive::collect() {
  std::unique_lock lock(link_->mutex);
  const auto rows = std::exchange(link_->rows, {});
  const bool has_ended = link_->has_ended;
  const QString line = QString::fromStdString(link_->printed);
  lock.unlock();
  emit printed(line);

  if (!rows.empty()) {
    for (const Values& row : rows) live_.trace.append(row);
    live_.trace.drop_before(live_.trace.end_time() - history);
    playback_->show(std::make_shared<const ShownRun>(live_));
  }
  if (has_ended) {
    frame_.stop();
    has_fallen_ = true;
    emit state_changed();
  }
}

}  // namespace trundle::ui
