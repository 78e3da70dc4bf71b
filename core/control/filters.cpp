#include "core/control/filters.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "core/control/control_period.h"
#include "core/study/input_error.h"
#include "core/study/reach.h"

namespace trundle {
namespace {

double prewarped(double frequency, double period, const char* key) {
  if (frequency * period > 0.5 - 1e-9) {
    throw InputError(
        fmt::format("{} is not under half the control rate, which is {}",
                    format_quantity(frequency, unit::hz), format_quantity(0.5 / period, unit::hz)),
        key);
  }
  return std::tan(std::numbers::pi * frequency * period);
}

}  // namespace

FilterGains filter_gains(const FilterSettings& s, double period) {
  FilterGains gains{s.low_pass};
  if (s.low_pass != FilterSettings::LowPass::none)
    gains.cut_off = prewarped(s.low_pass_frequency, period, "low_pass_frequency");
  if (!s.notch) return gains;
  gains.notch = prewarped(s.notch_frequency, period, "notch_frequency");
  // This keeps the width true after the transform has bent the frequencies.
  gains.notch_damping =
      prewarped(s.notch_width, period, "notch_width") * (gains.notch + 1 / gains.notch);
  gains.notch_depth = s.notch_depth;
  return gains;
}

void add_filters(Model& model) {
  const auto first = static_cast<std::ptrdiff_t>(model.controller.index("low_pass"));
  model.design_controller = [design = std::move(model.design_controller), robot = model.robot,
                             first](const Values& nominal, const Values& controller) {
    filter_gains(record_from<FilterSettings>(Values(controller.begin() + first, controller.end())),
                 control_period_of(robot, nominal));
    return design(nominal, controller);
  };

  KeyReach reach = model.get<KeyReach>();
  reach.exceptions.push_back({.keys = {"controller.low_pass_frequency"},
                              .setting = "low_pass",
                              .choices = {"none"},
                              .is_part = true});
  reach.exceptions.push_back(
      {.keys = {"controller.notch_frequency", "controller.notch_width", "controller.notch_depth"},
       .setting = "notch",
       .choices = {"false"},
       .is_part = true});
  if (std::ranges::count(model.controller[0].choices, "plugin") > 0) {
    reach.exceptions.push_back(
        {.keys = {"controller.low_pass", "controller.low_pass_frequency", "controller.notch",
                  "controller.notch_frequency", "controller.notch_width", "controller.notch_depth"},
         .setting = "controller.type",
         .choices = {"plugin", "firmware"},
         .is_part = true});
  }
  model.capabilities.put(std::move(reach));
}

}  // namespace trundle
