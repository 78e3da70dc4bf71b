#include "core/robots/legged/model.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "core/robots/balancer/bare_model.h"
#include "core/robots/legged/linkage.h"
#include "core/study/capabilities.h"
#include "core/study/dynamics.h"

namespace trundle::legged {
namespace {

using namespace unit;
using Designer = decltype(Model::design_controller);

std::vector<Metric> leg_metrics() {
  // clang-format off
  return {
      {"height_change_mm", "height change", mm, "Of the centre of mass, in the least of the strokes that are commanded", true},
      {"peak_servo_current_a", "peak servo current", ampere, "Of either servo"},
      {"servo_overloads", "servo overloads", none, "Servos that cut themselves back"},
  };
  // clang-format on
}

bool asks_for_height(const Scenario& scenario) {
  return std::ranges::any_of(scenario.commands, [&](const Command& command) {
    return command.at < scenario.options.duration && command.height != 0;
  });
}

std::vector<Gate> leg_gates() {
  using enum Gate::Rule;
  constexpr Span positive{1e-6, 1e4};
  // clang-format off
  return {
      {{"height", "Height change", mm, 0.025, positive, {0.002, 0.1}, "The least that the centre of mass must move in each stroke, in scenarios with height commands"}, at_least, metric::height_change, asks_for_height},
      {{"servo_current", "Servo current", ampere, 1.04, positive, {0.2, 3}, "The peak, of either servo; the default servo gives 1 N·m at the default"}, at_most, metric::servo_current},
      {on_off("servo_overload", "No servo overload", true, "No servo cuts itself back"), never, metric::servo_overloads},
  };
  // clang-format on
}

std::array<double, 4> gains_of(const balancer::ControllerSettings& s) {
  return {s.k_distance, s.k_speed, s.k_pitch, s.k_rate};
}

/// At its trim, the robot is a balancer whose centre of mass is straight above the axle.
Values design_schedule(const Designer& design, const Values& nominal, const Values& controller) {
  const auto p = record_from<Parameters<double>>(nominal);
  const Linkage linkage(p);
  const auto design_at = [&](double angle) {
    balancer::Parameters<double> upright = p.pinned();
    upright.leg_angle = upright.leg_reference_angle;
    upright.com_height = linkage.stance(angle).height();
    return record_from<balancer::ControllerSettings>(design(values_of(upright), controller));
  };
  auto settings = record_from<ControllerSettings>(controller);
  static_cast<balancer::ControllerSettings&>(settings) = design_at(linkage.middle());
  if (settings.type == ControllerSettings::Type::gains) return controller;

  const auto multiples_at = [&, midway = gains_of(settings)](double angle) {
    std::array<double, 4> k = gains_of(design_at(angle));
    for (std::size_t i = 0; i < k.size(); ++i) k[i] = midway[i] == 0 ? 1 : k[i] / midway[i];
    return k;
  };
  settings.when_tall = multiples_at(p.tall_angle);
  settings.when_low = multiples_at(p.low_angle);
  return values_of(settings);
}

/// A command may go a little past a stop, to be sure of reaching it.
std::vector<std::string> heights_out_of_reach(const Study& study) {
  const auto p = record_from<Parameters<double>>(study.robot);
  const Linkage linkage(p);
  const double stroke =
      linkage.stance(p.tall_angle).height() - linkage.stance(p.low_angle).height();
  std::vector<std::string> all;
  for (const Scenario& scenario : study.scenarios) {
    const auto is_beyond = [&](const Command& each) { return std::abs(each.height) > stroke; };
    if (std::ranges::any_of(scenario.commands, is_beyond))
      all.push_back(fmt::format("scenario {} commands a height beyond the legs' whole stroke of {}",
                                scenario.name, format_quantity(stroke, unit::mm, 3)));
  }
  return all;
}

}  // namespace

Model make_model() {
  const Model pinned = balancer::make_bare_model();
  Model model = pinned;
  model.name = "legged-balancer";
  model.title = "Balancer on powered legs";
  model.robot = schema_of<Parameters<double>>();
  model.controller = schema_of<ControllerSettings>();
  std::ranges::copy(leg_metrics(), std::back_inserter(model.metrics));
  std::ranges::copy(leg_gates(), std::back_inserter(model.gates));
  model.channels.insert(model.channels.end(),
                        {"height_m", "commanded_height_m", "trim_rad", "left_leg_angle_rad",
                         "right_leg_angle_rad", "left_hip_torque_n_m", "right_hip_torque_n_m",
                         "left_servo_current_a", "right_servo_current_a"});
  model.check_robot = [check = pinned.check_robot](const Values& robot) {
    check(values_of(record_from<Parameters<double>>(robot).pinned()));
    check_legs(robot);
  };
  model.design_controller = std::bind_front(design_schedule, pinned.design_controller);
  model.dynamics = std::make_shared<const Dynamics>(make_dynamics(*pinned.dynamics));
  model.looks = std::make_shared<const Looks>(make_looks(*pinned.looks));

  model.capabilities = {};
  model.capabilities.put(HasLegs{});
  model.capabilities.put(make_reach());
  model.capabilities.put(pinned.get<Tunable>());
  model.capabilities.put(pinned.get<FitsMotion>());
  model.capabilities.put(SteersBySides{});
  balancer::add_fitting(model, [](const Values& robot) {
    return power::motor_line(record_from<Parameters<double>>(robot).pinned());
  });
  balancer::complete_model(model, {"estimated_leg_angle_rad", "estimated_roll_rad"});
  HasParts parts = model.get<HasParts>();
  parts.effects.push_back({"the motion of the legs", with_legs()});
  parts.doubts = [of_parts = parts.doubts](const Study& study) {
    std::vector<std::string> all = of_parts(study);
    std::ranges::move(heights_out_of_reach(study), std::back_inserter(all));
    return all;
  };
  model.capabilities.put(std::move(parts));
  return model;
}

}  // namespace trundle::legged
