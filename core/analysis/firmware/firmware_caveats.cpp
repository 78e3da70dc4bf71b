#include "core/analysis/firmware/firmware_caveats.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/run/consent.h"
#include "core/run/firmware/diagnosis.h"
#include "core/run/firmware/firmware_controller.h"
#include "core/study/knob.h"
#include "core/study/own_code.h"

namespace trundle {
namespace {

/// Runs both side by side, so that the first difference ends it.
bool moves_differently(const Study& one, const Study& other, const Engine& engine,
                       const Scenario& scenario, const std::stop_token& stop) {
  const std::array runs{engine.start(one, scenario, one.nominal()),
                        engine.start(other, scenario, one.nominal())};
  std::array<std::vector<double>, 2> rows;
  while (!runs[0]->finished() && !stop.stop_requested()) {
    for (std::size_t i = 0; i < runs.size(); ++i) {
      runs.at(i)->advance(trace_stride(runs[0]->time_step()));
      rows.at(i).resize(one.model->channels.size());
      runs.at(i)->sample(rows.at(i));
      rows.at(i).resize(one.model->get<OwnCode>().first_channel);
    }
    if (rows[0] != rows[1]) return true;
  }
  return stop.stop_requested();
}

bool has_effect(const Study& study, std::size_t key, const Engine& engine,
                std::span<const Scenario> scenarios, const std::stop_token& stop) {
  const double value = study.controller[key];
  const double change = std::max(1.0, std::abs(value) / 2);
  const bool fits = study.model->controller[key].valid.contains(value + change);
  const Study changed =
      with_controller(study, std::array{Setting{key, fits ? value + change : value - change}});
  return std::ranges::any_of(scenarios, [&](const Scenario& scenario) {
    return moves_differently(study, changed, engine, scenario, stop);
  });
}

void add_guessed_types(const Study& study, const Image& image, std::vector<std::string>& caveats) {
  const auto& firmware = study.table<Firmware>();
  std::vector<std::string> names = firmware.set;
  for (const Firmware::Watch& each : firmware.watched) names.push_back(each.variable);
  for (const Firmware::Follower& each : firmware.followers) names.push_back(each.variable);
  for (const std::string& name : names) {
    const auto is_stated = [&](const auto& each) { return each.first == name; };
    if (image.find_variable(name)->type || std::ranges::any_of(firmware.types, is_stated)) continue;
    caveats.push_back(fmt::format(
        "the firmware's file does not give the type of {}, so it is taken as {}; state it under "
        "firmware.types, or build with -gdwarf-4",
        name,
        variable_types.at(static_cast<std::size_t>(*typed_variable(image, firmware, name).type))));
  }
}

/// The nominal robot, until the firmware has been driving for a moment.
FirmwareLog first_moments(const Study& study, const Engine& engine, const Scenario& scenario,
                          const std::stop_token& stop) {
  const auto run = engine.start(study, scenario, study.nominal());
  const FirmwareLog& log = firmware_in(*run)->log();
  const auto stride = std::llround(0.3 / run->time_step());
  while (!log.has_driven && !run->finished() && !stop.stop_requested()) run->advance(stride);
  run->advance(stride);
  return log;
}

void add_noticed(const Study& study, const FirmwareLog& log, std::vector<std::string>& caveats) {
  const auto& wiring = study.table<Wiring>();
  for (const std::string& clause : unanswered(log, *wiring.board))
    caveats.push_back("the firmware and [firmware] do not agree: " + clause);
  if (std::string weak = weak_pins(log, *wiring.board); !weak.empty())
    caveats.push_back(std::move(weak));
  if (log.has_noticed(emulation::Notice::Kind::dmp) && !wiring.imu->uses_dmp)
    caveats.emplace_back(
        "the firmware uses the IMU's DMP, whose estimate is taken as perfect; with "
        "firmware.imu.dmp = true it lags by robot.sensor_delay");
  if (log.has_driven && !log.loop().has_ticked() &&
      study.gates[study.model->gate_index("overruns")])
    caveats.emplace_back(
        "the gate overruns is not judged, as the firmware reads no gyro and gives the left motor "
        "no timer's PWM, by which its loop could be timed");
}

}  // namespace

std::vector<std::string> firmware_caveats(const Study& study, const Engine& engine,
                                          std::span<const Scenario> scenarios,
                                          const std::stop_token& stop) {
  std::vector<std::string> caveats;
  const bool is_emulated = study.controller_type() == "firmware" && trusted_code(study) != nullptr;
  const auto& firmware = study.table<Firmware>();
  for (const Scenario& scenario : scenarios) {
    const bool has_input = !scenario.serial.empty() || !scenario.presses.empty();
    if (has_input && !is_emulated)
      caveats.push_back(fmt::format(
          "scenario {} has serial input or presses, which only a firmware hears", scenario.name));
    if (is_emulated && (scenario.has_command() || scenario.route) && !has_input &&
        firmware.command.empty() && firmware.followers.empty())
      caveats.push_back(fmt::format(
          "the firmware is never told of the commands in scenario {}; give firmware.command",
          scenario.name));
  }
  if (!is_emulated) return caveats;

  add_guessed_types(study, trusted_code(study)->learnt.get<Image>(), caveats);
  const auto moving = std::ranges::find_if(
      scenarios, [](const Scenario& each) { return each.has_command() || each.route; });
  const bool balances = study.model->balances();
  add_noticed(
      study,
      first_moments(study, engine,
                    balances || moving == scenarios.end() ? scenarios.front() : *moving, stop),
      caveats);
  const std::size_t first = study.model->get<OwnCode>().first_parameter;
  for (std::size_t i = 0; i < firmware.set.size(); ++i) {
    if (has_effect(study, first + i, engine, scenarios, stop)) continue;
    caveats.push_back(fmt::format(
        "firmware.set.{} changes nothing in these runs; if the firmware does use it, the compiler "
        "has folded its value into the code, so {}",
        firmware.set[i], variable_cure));
  }
  return caveats;
}

}  // namespace trundle
