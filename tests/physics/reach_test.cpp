#include "core/study/reach.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <bit>
#include <cstring>

#include "core/robots/models.h"
#include "core/study/format/study_editor.h"
#include "core/study/format/study_reader.h"
#include "core/study/input_error.h"
#include "physics/engines.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

// Scenarios that ask much in little time, on robots with nothing left at an inert zero.

constexpr std::string_view busy_balancer = R"(
controller = {pwm_offset = 2}
[robot]
lost_motion = "1 deg"
leg_angle = "35 deg"
separation_after = 0.1
recovery_hold = 0.2
[[scenarios]]
name = "nudge"
duration = 0.3
pushes = [{at = 0.01, duration = 0.01, force_x = 0.1}]
[[scenarios]]
name = "drive"
duration = 0.8
start = {pitch = "8 deg"}
commands = [{speed = 1, turn_rate = 3}]
[[scenarios]]
name = "stand"
duration = 1.2
pushes = [{at = 0.05, duration = 0.05, force_x = 2}]
[[scenarios]]
name = "topple"
duration = 0.6
pushes = [{at = 0, duration = 0.3, force_x = 12, force_y = 30}]
[[scenarios]]
name = "fall"
duration = 0.5
robot = {fall_angle = "85 deg", body_length = 0.2}
controller_on = false
start = {pitch = "20 deg"}
)";

constexpr std::string_view busy_legs = R"(
[[scenarios]]
name = "rise"
duration = 0.3
robot = {leg_angle = "17 deg"}
start = {pitch = "3 deg"}
commands = [{height = 0.02}]
[[scenarios]]
name = "strain"
duration = 0.4
robot = {servo_voltage = 1, leg_angle = "45 deg"}
start = {pitch = "3 deg"}
commands = [{height = 0.02}]
[[scenarios]]
name = "overload"
duration = 0.3
robot = {servo_voltage = 1, servo_overload_time = 0.01}
commands = [{height = 0.02}]
)";

constexpr std::string_view busy_wheeled = R"(
robot = {payload_mass = 3, payload_offset = 0.02, rolling_resistance = 0.02, com_offset = 0.01}
controller = {braking = 4}
[[scenarios]]
name = "drive"
duration = 1.5
start = {speed = 1}
commands = [{duration = 0.2, speed = 3, turn_rate = 2}, {at = 0.2, duration = 0.2, speed = 0.2}]
slope = {grade = "2 deg", cross_slope = "2 deg"}
[[scenarios]]
name = "route"
duration = 1.5
route = {waypoints = [[0, 0], [0.3, 0], [0.5, 0.4]], corner_radius = 0.3}
[[scenarios]]
name = "bend"
duration = 0.5
route = {waypoints = [[0, 0], [0.2, 0], [3, 0.3]]}
[[scenarios]]
name = "flat-out"
duration = 0.2
robot = {free_speed = 5}
commands = [{speed = 1}]
start = {speed = 0.3}
[[scenarios]]
name = "stop"
duration = 1.3
commands = [{duration = 0.2, speed = 0.2}]
[[scenarios]]
name = "stop-tail-heavy"
duration = 1.3
robot = {com_offset = -0.04}
commands = [{duration = 0.2, speed = 0.2}]
[[scenarios]]
name = "pivot"
duration = 1
commands = [{duration = 0.3, speed = 0.3, turn_rate = 1}, {at = 0.3, turn_rate = 2}]
[[scenarios]]
name = "rest"
duration = 0.7
pushes = [{at = 0.1, duration = 0.3, force_x = 300, force_y = 300, height = 1}]
)";

constexpr std::string_view busy_teaching = R"(
robot = {drive_lag = "5 ms"}
[[scenarios]]
name = "drive"
duration = 3
start = {target = 0.2}
commands = [{at = 0.1, duration = 0.2, speed = 0.2, turn_rate = 1}]
pushes = [{at = 0.1, duration = 0.1, force_x = 1}]
)";

constexpr std::string_view busy_briefly = R"(
[[scenarios]]
name = "drive"
duration = 0.2
commands = [{speed = 0.1, turn_rate = 0.2}]
)";

// And one for the parts, which throws the robot about on a weak pack and then breaks something.
constexpr std::string_view busy_parts = R"(
[robot]
gear_ratio = 6
rotor_inertia = 1e-4
duty_deadband = 0.05
[[scenarios]]
name = "thrash"
duration = 0.3
start = {speed = 0.5}
commands = [{duration = 0.1, speed = -1, turn_rate = 2}, {at = 0.1, speed = 1, turn_rate = -2}]
pushes = [{at = 0, duration = 0.05, force_x = 3}]
[[scenarios]]
name = "flat"
duration = 0.2
robot = {battery_resistance = 3, idle_power = 4, brownout_voltage = 9.5, restart_time = 0.02, trip_current = 0.2, trip_delay = 0.1}
commands = [{speed = 1}]
[[scenarios]]
name = "weak"
duration = 0.2
robot = {battery_resistance = 0.5, idle_power = 4, free_speed = 12}
start = {speed = 0.5}
commands = [{speed = 1}]
events = [{at = 0.1, set = {idle_power = 400}}, {at = 0.105, set = {idle_power = 4}}]
[[scenarios]]
name = "faults"
duration = 0.9
start = {speed = 0.3}
commands = [{speed = 0.3}]
events = [
  {at = 0.01, set = {fault = "stalled-loop"}}, {at = 0.1, set = {fault = "rearm"}},
  {at = 0.11, set = {fault = "lost-commands"}}, {at = 0.38, set = {fault = "power-cut"}},
]
)";

Study busy_study(const Model& model, std::string_view body, const Words& assignments) {
  std::string text = study_from(body, model.name).source.text;
  for (const std::string& each : assignments) text = with_assignment(text, each);
  return read_study({"busy.toml", text});
}

/// Those that choose parts, which have a test of their own.
bool chooses_parts(const Model& model, const Parameter& key) {
  constexpr std::array<std::string_view, 19> keys{
      "drive",    "motor_model",  "gearbox",    "battery_model", "heat",
      "decay",    "current_loop", "encoder_on", "cell_type",     "protection",
      "clamp",    "fault",        "on_timeout", "imu",           "estimator",
      "observer", "low_pass",     "notch",      "pid_form"};
  return std::ranges::count(keys, key.key) > 0 || (key.key == "type" && model.follows_routes());
}

/// The defaults, and then each other choice of each setting, one at a time.
std::vector<Words> each_choice(const Model& model) {
  std::vector<Words> assignments(1);
  for (const auto& [table, schema] :
       {std::pair{"robot", &model.robot}, {"controller", &model.controller}}) {
    for (const Parameter& key : schema->parameters) {
      if (chooses_parts(model, key)) continue;
      if (key.is_switch)
        assignments.push_back({fmt::format("{}.{}={}", table, key.key, key.nominal == 0)});
      for (std::size_t i = 0; i < key.choices.size(); ++i) {
        if (static_cast<double>(i) != key.nominal && key.choices[i] != "plugin" &&
            key.choices[i] != "firmware")
          assignments.push_back({fmt::format("{}.{}={}", table, key.key, key.choices[i])});
      }
    }
  }
  return assignments;
}

/// Every bit of a run, so that another can be compared with it and dropped at the first difference.
/// What the sensors read is left out, since that has no effect until a controller heeds it.
class Fingerprint {
 public:
  Fingerprint(const Engine& engine, const Study& study, const Scenario& scenario)
      : engine_(&engine) {
    const auto& channels = study.model->channels;
    for (std::size_t i = 0; i < channels.size(); ++i) {
      if (!channels[i].starts_with("measured_") && !channels[i].starts_with("estimated_"))
        columns_.push_back(i);
    }
    follow(study, scenario, study.robot, [&](double value) {
      bits_.push_back(std::bit_cast<std::uint64_t>(value));
      return true;
    });
  }

  bool matches(const Study& study, const Scenario& scenario, const Values& robot) const {
    std::size_t next = 0;
    return follow(study, scenario, robot, [&](double value) {
      return next < bits_.size() && bits_[next++] == std::bit_cast<std::uint64_t>(value);
    });
  }

 private:
  bool follow(const Study& study, const Scenario& scenario, const Values& robot,
              const std::function<bool(double)>& goes_on) const {
    const auto simulation = engine_->start(study, scenario, {"nominal", robot});
    std::vector<double> row(study.model->channels.size());
    while (!simulation->finished()) {
      simulation->advance(std::max(1L, std::lround(0.05 / simulation->time_step())));
      simulation->sample(row);
      if (!std::ranges::all_of(columns_, [&](std::size_t i) { return goes_on(row[i]); }))
        return false;
    }
    const Outcome outcome = simulation->outcome();
    return goes_on(outcome.end_time) &&
           std::ranges::all_of(outcome.metrics, std::cref(goes_on), &Reading::value);
  }

  const Engine* engine_;
  std::vector<std::size_t> columns_;
  std::vector<std::uint64_t> bits_;
};

/// The scenario in which each key was last seen to act, which is the quickest to try first.
using Leads = std::map<const Parameter*, std::size_t>;

/// Moves keys of one study on one engine.
class KeyMover {
 public:
  KeyMover(const Engine& engine, Study study) : engine_(&engine), study_(std::move(study)) {
    for (const Scenario& scenario : study_.scenarios)
      prints_.emplace_back(engine, study_, scenario);
  }

  /// Those of the keys that change a run which is declared to ignore them.
  std::vector<Knob> acting_after_all(const std::vector<Knob>& knobs) const {
    std::vector<Knob> acting;
    for (std::size_t i = 0; i < prints_.size(); ++i) {
      for (const auto end : {&Span::low, &Span::high}) {
        std::vector<Move> moves;
        for (const Knob& knob : knobs) {
          if (!is_heeded(knob, i)) moves.push_back({knob, parameter(knob).slider.*end});
        }
        find_acting(i, moves, acting);
      }
    }
    return acting;
  }

  /// Whether the key is declared to act somewhere, and yet no value of it changes any run.
  bool is_idle_after_all(const Knob& knob, bool as_event, Leads& leads) const {
    const Parameter& key = parameter(knob);
    const double own = knob.nominal(study_);
    bool is_declared = false;
    for (const double value : {key.slider.high, key.slider.low, own * 1.1, own * 0.97, own / 20,
                               own * 4, key.valid.low, key.valid.high}) {
      for (std::size_t tried = 0; tried < prints_.size(); ++tried) {
        const std::size_t i = (leads[&key] + tried) % prints_.size();
        if (!is_heeded(knob, i)) continue;
        is_declared = true;
        if (!changes(i, {{knob, value}}, as_event).value_or(false)) continue;
        leads[&key] = i;
        return false;
      }
    }
    return is_declared;
  }

 private:
  struct Move {
    Knob knob;
    double value;
  };

  const Parameter& parameter(const Knob& knob) const { return knob.parameter(*study_.model); }

  bool is_heeded(const Knob& knob, std::size_t index) const {
    return why_ignored(study_, engine_->name(), knob, {&study_.scenarios[index], 1}).empty();
  }

  /// One run clears all of the moves together. They are halved only if it does not.
  void find_acting(std::size_t index, const std::vector<Move>& moves,
                   std::vector<Knob>& acting) const {
    const std::optional<bool> changed = changes(index, moves, false);
    if (changed == false) return;
    if (moves.size() == 1) {
      if (changed) acting.push_back(moves.front().knob);
      return;
    }
    const auto middle = moves.begin() + std::ssize(moves) / 2;
    find_acting(index, {moves.begin(), middle}, acting);
    find_acting(index, {middle, moves.end()}, acting);
  }

  /// Nothing if the model refuses the values.
  std::optional<bool> changes(std::size_t index, const std::vector<Move>& moves,
                              bool as_event) const {
    std::vector<Setting> robot;
    std::vector<Setting> controller;
    for (const auto& [knob, wanted] : moves) {
      const double value = parameter(knob).is_number() ? wanted : std::round(wanted);
      if (value != knob.nominal(study_) && parameter(knob).valid.contains(value))
        (knob.is_controller ? controller : robot).push_back({knob.index, value});
    }
    if (robot.empty() && controller.empty()) return false;
    Scenario scenario = study_.scenarios[index];
    if (as_event) scenario.events.push_back({{0.02, 0}, robot});
    try {
      const Values moved = with_settings(study_.robot, robot);
      study_.model->check_robot(moved);
      return !prints_[index].matches(with_controller(study_, controller), scenario,
                                     as_event ? study_.robot : moved);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  const Engine* engine_;
  Study study_;
  std::vector<Fingerprint> prints_;
};

/// Moves keys on every engine, in the study with each of those sets of assignments. A key that
/// `must_act` is also expected to act wherever it is declared to.
void expect_as_declared(const Model& model, std::string_view body, const std::vector<Words>& cases,
                        const std::function<bool(const Knob&)>& must_act) {
  std::vector<Knob> knobs;
  for (std::size_t i = 0; i < model.robot.size(); ++i) knobs.push_back({false, i});
  for (std::size_t i = 1; i < model.controller.size(); ++i) knobs.push_back({true, i});

  Leads leads;
  std::map<std::string, std::string> faults;
  // The quick engines come last in the list, and go first here to find the leads.
  auto engines = all_engines().supporting(model);
  std::ranges::reverse(engines);
  for (const Engine* engine : engines) {
    for (const Words& assignments : cases) {
      const KeyMover mover(*engine, busy_study(model, body, assignments));
      const auto blame = [&](const Knob& knob, std::string_view fault) {
        faults[fmt::format("{} on {} {}", knob.parameter(model).key, engine->name(), fault)] +=
            fmt::format(" [{}]", fmt::join(assignments, " "));
      };
      for (const Knob& knob : mover.acting_after_all(knobs))
        blame(knob, "acts, but is declared not to");
      for (const Knob& knob : knobs) {
        if (!must_act(knob)) continue;
        if (mover.is_idle_after_all(knob, false, leads))
          blame(knob, "is ignored, but not declared so");
        const bool is_live =
            !knob.is_controller && knob.parameter(model).varies == Varies::during_run;
        if (&assignments == &cases.front() && is_live && mover.is_idle_after_all(knob, true, leads))
          blame(knob, "is ignored in an event");
      }
    }
  }
  for (const auto& [fault, where] : faults) ADD_FAILURE() << model.name << ": " << fault << where;
}

class EveryKey : public testing::TestWithParam<std::size_t> {};

TEST_P(EveryKey, ActsJustWhereItIsDeclaredTo) {
  const Model& model = *all_models()[GetParam()];
  const auto must_act = [&](const Knob& knob) {
    return knob.parameter(model).key != "gear_ratio" &&
           !chooses_parts(model, knob.parameter(model));
  };
  if (!model.changes_height()) {
    const std::string_view body = model.follows_routes() ? busy_wheeled : busy_balancer;
    expect_as_declared(model, model.has_floor() ? body : busy_teaching, each_choice(model),
                       must_act);
    return;
  }
  // The balancer's keys come first, and have met every choice in its own test.
  expect_as_declared(model, fmt::format("{}{}", busy_balancer, busy_legs), {Words()}, must_act);
  expect_as_declared(model, busy_legs, each_choice(model), [&](const Knob& knob) {
    const Model& pinned = model_named("balancer");
    return knob.index >= (knob.is_controller ? pinned.controller : pinned.robot).size();
  });
}

TEST_P(EveryKey, OfAnObserverAFilterOrAFormActsJustWhereItIsDeclaredTo) {
  const Model& model = *all_models()[GetParam()];
  std::vector<Words> cases{{"controller.low_pass=second-order", "controller.notch=true"}};
  if (model.controller.find("observer")) cases[0].emplace_back("controller.observer=kalman");
  for (const std::string form : {"per-sample", "series"}) {
    if (!model.controller.find("pid_form")) break;
    cases.push_back({model.follows_routes() ? "controller.type=wheel-pid" : "controller.type=pid",
                     "controller.pid_form=" + form});
  }
  expect_as_declared(model, busy_briefly, cases, [&](const Knob& knob) {
    const Parameter& key = knob.parameter(model);
    return key.group == "Observer" || key.group == "Filters" || key.key.ends_with("_per_sample") ||
           key.key.ends_with("kc") || key.key.ends_with("ti") || key.key.ends_with("td");
  });
}

INSTANTIATE_TEST_SUITE_P(Reach, EveryKey, testing::Range<std::size_t>(0, all_models().size()));

class EveryPartsKey : public testing::TestWithParam<std::string_view> {};

TEST_P(EveryPartsKey, ActsJustWhereItIsDeclaredTo) {
  const Model& model = model_named(GetParam());
  const std::string electrical = "robot.motor_model=electrical";
  std::vector<Words> cases{
      {"robot.battery_model=pack", "robot.protection=true", "robot.clamp=true", "robot.heat=true",
       electrical, "robot.drive_lag=2ms", "robot.gearbox=belt"},
      {"robot.drive=voltage"},
      {"robot.drive=voltage", electrical},
      {"robot.drive=voltage", electrical, "robot.decay=coast", "robot.gearbox=flexible"},
      {"robot.drive=velocity", "robot.battery_model=pack"},
      {"robot.drive=velocity", electrical, "robot.drive_lag=2ms", "robot.current_loop=true"},
      {"robot.drive=stepper", "robot.heat=true"}};
  if (model.follows_routes()) {
    cases.push_back({"robot.drive=velocity", "controller.type=kinematic"});
    cases.push_back({"robot.drive=voltage", "controller.type=wheel-pid", "robot.imu=chip",
                     "controller.feedback=encoders+gyro"});
  } else {
    cases.push_back({"robot.imu=raw", "controller.estimator=mahony"});
    cases.push_back({"robot.imu=chip", "controller.estimator=kalman"});
  }
  const Study plain = study_from("", model.name);
  expect_as_declared(model, busy_parts, cases, [&](const Knob& knob) {
    const Parameter& key = knob.parameter(model);
    // These wait for a threshold, or are refused alone. The parts' own tests move them.
    constexpr std::array<std::string_view, 12> waiting{
        "cell_low_voltage", "lost_motion",      "battery_cells", "cell_type",
        "bus_capacitance",  "bus_limit",        "protection",    "clamp",
        "clamp_voltage",    "clamp_resistance", "restart_time",  "play_closing_speed"};
    if (std::ranges::count(waiting, key.key) > 0) return false;
    return is_out_of_use(plain, knob) || key.group == "Battery and drive" ||
           key.group == "Motor data sheet";
  });
}

INSTANTIATE_TEST_SUITE_P(Reach, EveryPartsKey,
                         testing::Values("balancer", "diff-drive", "ackermann"));

}  // namespace
}  // namespace trundle::test
