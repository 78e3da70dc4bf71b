#include "core/study/firmware/metrics.h"

#include <algorithm>
#include <array>

#include "core/study/derived_metrics.h"

namespace trundle {
namespace {

bool has_controller(const Scenario& scenario) { return scenario.options.controller_on; }

// clang-format off
constexpr std::array<Metric, firmware_metric::count> firmware_metrics{{
    {"resets", "resets", unit::none, "Of the microcontroller, since it was switched on"},
    {"overruns", "loop overruns", unit::none, "Loops that took over one and a half times firmware.period"},
    {"never_started", "failures to start", unit::none, "1 if the firmware never drove a motor when it should have"},
    {"loop_period_ms", "loop period", unit::ms, "The mean time between the firmware's readings of its gyro, or else its updates of a motor"},
    {"loop_jitter_ms", "loop jitter", unit::ms, "The standard deviation of that time"},
    {"longest_loop_ms", "longest loop", unit::ms, "The longest such time"},
    {"free_stack_bytes", "free stack in bytes", unit::none, "Bytes of RAM that neither the stack nor the heap ever reached", true},
    {"i2c_load_pct", "I2C load", unit::percent, "The share of the time for which the bus was busy"}}};

const std::array<Gate, 4> firmware_gates{{
    {on_off("resets", "Never resets", true, "By its watchdog, a brown-out or a jump to address 0"), Gate::Rule::never, firmware_metric::resets, has_controller},
    {on_off("overruns", "Loop keeps time", true, "No loop takes over one and a half times firmware.period"), Gate::Rule::never, firmware_metric::overruns, has_controller},
    {on_off("starts", "Firmware starts", true, "It drives a motor"), Gate::Rule::never, firmware_metric::never_started, has_controller},
    {{"free_stack", "Free stack, bytes", unit::none, 16, {1, 16384}, {8, 512}, "Bytes of RAM that must stay untouched"}, Gate::Rule::at_least, firmware_metric::free_stack, has_controller}}};
// clang-format on

}  // namespace

void add_firmware_metrics(Model& model) {
  const std::size_t first = model.capabilities.put(FirmwareMetrics{model.metrics.size()}).first;
  for (const Metric& metric : firmware_metrics) add_derived_metric(model, metric);
  for (const Gate& gate : firmware_gates) model.gates.emplace_back(gate).metric += first;
}

bool is_firmware_gate(std::string_view name) {
  return std::ranges::count(firmware_gates, name, &Gate::name) > 0;
}

}  // namespace trundle
