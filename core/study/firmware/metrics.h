#pragma once

#include "core/study/model.h"

namespace trundle {

namespace firmware_metric {
enum : std::size_t {
  resets,
  overruns,
  never_started,
  loop_period,
  loop_jitter,
  longest_loop,
  free_stack,
  i2c_load,
  count
};
}

/// A capability of a study's copy of its model, while its controller is a firmware.
struct FirmwareMetrics {
  std::size_t first = 0;
};

void add_firmware_metrics(Model& model);
/// A study may give such a gate whatever its controller, so that it can change between them.
bool is_firmware_gate(std::string_view name);

/// A loop that takes this many times its period has overrun.
inline constexpr double overrun_factor = 1.5;

}  // namespace trundle
