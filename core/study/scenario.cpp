#include "core/study/scenario.h"

#include <algorithm>

namespace trundle {

bool Scenario::has_command() const {
  return std::ranges::any_of(commands, [&](const Command& command) {
    return command.at < options.duration &&
           (command.speed != 0 || command.turn_rate != 0 || command.sideways_speed != 0);
  });
}

std::optional<double> Scenario::last_push_end() const {
  std::optional<double> end;
  for (const Push& push : pushes) {
    if (push.at < options.duration) end = std::max(end.value_or(0), push.at + push.duration);
  }
  return end;
}

}  // namespace trundle
