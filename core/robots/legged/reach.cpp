#include <algorithm>

#include "core/robots/legged/model.h"
#include "core/robots/legged/parameters.h"

namespace trundle::legged {

KeyReach make_reach() {
  std::vector<std::string_view> moving{"tyres",
                                       "tyre_stiffness",
                                       "tyre_damping",
                                       "roll_bias",
                                       "servo_voltage",
                                       "regulator_drop",
                                       "regulator_efficiency",
                                       "controller.leg_speed",
                                       "controller.trim_rate",
                                       "controller.trim_filter",
                                       "controller.levelling",
                                       "controller.level_time",
                                       "commands.height",
                                       "gates.servo_current",
                                       "gates.servo_overload"};
  for (const Schema* part : {&schema_of<HipKeys>(), &schema_of<ServoKeys>()})
    std::ranges::copy(part->keys(), std::back_inserter(moving));

  const std::vector<KeyReach::Exception> own{
      {.keys = {"hip_belt_rigidity", "hip_pulley_radius", "hip_belt_span", "hip_frame_stiffness",
                "hip_damping", "hip_backlash"},
       .setting = "hip",
       .choices = {"rigid"},
       .is_part = true},
      {.keys = {"tyre_stiffness", "tyre_damping"},
       .setting = "tyres",
       .choices = {"rigid"},
       .is_part = true},
      {.keys = {"regulator_efficiency"},
       .setting = "battery_model",
       .choices = {"simple"},
       .is_part = true},
      {.keys = {"roll_bias", "controller.level_time"},
       .setting = "levelling",
       .choices = {"false"}},
      {.keys = {"controller.trim_filter"}, .setting = "trim_rate", .choices = {"false"}},
      {.keys = {"controller.trim_rate", "controller.trim_filter"},
       .setting = "controller.type",
       .choices = {"plugin", "firmware"}},
      {.keys = moving, .engines = {"textbook"}},
      // Their nominal values still place the schedule of K.
      {.keys = {"leg_tall_angle", "leg_low_angle"}, .engines = {"textbook"}, .is_expected = true},
  };
  KeyReach reach = balancer::make_reach();
  std::erase_if(reach.exceptions, [](const KeyReach::Exception& each) {
    return each.engines == std::vector<std::string_view>{"fast"};
  });
  reach.exceptions.insert(reach.exceptions.end(), own.begin(), own.end());
  return reach;
}

}  // namespace trundle::legged
