#include "core/run/firmware/command_sender.h"

#include <cmath>

namespace trundle {

CommandSender::CommandSender(const Study& study, const Image& image)
    : text_(study.table<Firmware>().command),
      has_text_(!study.table<Firmware>().command.empty()),
      wheel_radius_(study.robot[study.model->robot.index(KeyRole::wheel_radius)]),
      track_(study.robot[study.model->robot.index(KeyRole::track)]) {
  const auto& firmware = study.table<Firmware>();
  for (const auto& [name, formula] : firmware.followers)
    followers_.emplace_back(typed_variable(image, firmware, name), CommandFormula(formula));
}

std::string CommandSender::send(RunningFirmware& firmware, double time, const Twist& ramped,
                                const Twist& asked) {
  // It is repeated for a firmware that stops when commands do, and never floods a slow port.
  constexpr double shortest_gap = 0.02;  // s
  constexpr double longest_gap = 0.25;
  const double spread = ramped.turn_rate * track_ / 2;
  const CommandValues command{time,
                              ramped.speed,
                              ramped.turn_rate,
                              (ramped.speed - spread) / wheel_radius_,
                              (ramped.speed + spread) / wheel_radius_,
                              asked.speed,
                              asked.turn_rate};
  for (auto& [variable, formula] : followers_) {
    if (const double value = formula.value(command); std::isfinite(value))
      firmware.set(variable, value);
  }
  const double gap = time - sent_at_ + 1e-9;
  if (gap < shortest_gap) return {};
  std::string text = text_.filled(command);
  if (text == sent_ && gap < longest_gap) return {};
  sent_at_ = time;
  return sent_ = std::move(text);
}

}  // namespace trundle
