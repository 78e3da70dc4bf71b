#include "core/study/descriptions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace trundle {
namespace {

using Parts = std::vector<std::string>;

std::string seconds(double time) { return format_quantity(time, unit::s); }

void add_settings(Parts& parts, std::string_view prefix, const Schema& schema,
                  const std::vector<Setting>& settings) {
  for (const auto [index, value] : settings) {
    parts.push_back(
        fmt::format("{}{} {}", prefix, schema[index].key, describe_value(schema[index], value, 4)));
  }
}

void add_changes(Parts& parts, std::string_view prefix, const Schema& schema,
                 const Values& values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] != schema[i].nominal) add_settings(parts, prefix, schema, {{i, values[i]}});
  }
}

std::string describe(const Feature& feature) {
  const std::string where = fmt::format("from x {:g} to {:g} m, y {:g} to {:g} m", feature.x_from,
                                        feature.x_to, feature.y_from, feature.y_to);
  if (feature.shape == Feature::Shape::patch)
    return fmt::format("grip × {:g} {}", feature.grip, where);
  if (feature.shape == Feature::Shape::rough)
    return fmt::format("rough ground up to {} high {}", format_quantity(feature.height, unit::mm),
                       where);
  if (feature.shape == Feature::Shape::gap)
    return fmt::format("a gap {} deep {}", format_quantity(feature.depth, unit::mm), where);
  return fmt::format("a {} {} {}", format_quantity(feature.height, unit::mm),
                     Feature::shapes.at(static_cast<std::size_t>(feature.shape)), where);
}

}  // namespace

std::string describe_value(const Parameter& parameter, double value, int digits) {
  if (parameter.is_switch) return value != 0 ? "true" : "false";
  if (parameter.is_number()) return format_quantity(value, parameter.unit, digits);
  return std::string(parameter.name_of(value));
}

std::string describe_limit(const Gate& gate, const GateLimit& limit) {
  if (!limit) return "off";
  if (gate.is_yes_or_no()) return "must hold";
  return (gate.rule == Gate::Rule::at_least ? "at least " : "at most ") +
         format_quantity(*limit, gate.limit.unit);
}

std::string describe(const Scenario& scenario, const Model& model) {
  Parts parts{seconds(scenario.options.duration)};
  if (!scenario.options.controller_on) parts.emplace_back("controller off");
  add_changes(parts, "starting ", model.start, scenario.start);
  add_changes(parts, "", schema_of<Slope>(), values_of(scenario.slope));
  for (const Feature& feature : scenario.features) parts.push_back(describe(feature));
  for (const auto& [kind, name] : {std::pair(Barrier::Kind::wall, "wall"),
                                   std::pair(Barrier::Kind::keep_out, "keep-out zone")}) {
    const auto count = std::ranges::count(scenario.barriers, kind, &Barrier::kind);
    if (count > 0) parts.push_back(fmt::format("{} {}{}", count, name, count == 1 ? "" : "s"));
  }
  if (scenario.route)
    parts.push_back(fmt::format("a route of {} through {} waypoints",
                                format_quantity(scenario.route->length(), unit::m, 3),
                                scenario.route->waypoints().size()));
  constexpr std::size_t most_told = 12;
  for (const Command& command :
       std::span(scenario.commands).first(std::min(most_told, scenario.commands.size()))) {
    const bool ends = command.at + command.duration < scenario.options.duration;
    std::string& part = parts.emplace_back(
        fmt::format("{:.4g} m/s and {:.4g} rad/s from {}{}", command.speed, command.turn_rate,
                    seconds(command.at), ends ? " for " + seconds(command.duration) : ""));
    if (command.sideways_speed != 0)
      part += fmt::format(", with {:.4g} m/s to the left", command.sideways_speed);
    if (command.height != 0)
      part += ", at a height of " + format_quantity(command.height, unit::mm, 4);
    if (command.is_wave()) part += ", as a sine of " + format_quantity(command.frequency, unit::hz);
    if (command.end_frequency > 0)
      part += " that sweeps to " + format_quantity(command.end_frequency, unit::hz);
    if (command.ramp_up > 0) part += ", up over " + seconds(command.ramp_up);
    if (command.ramp_down > 0) part += ", down over " + seconds(command.ramp_down);
  }
  if (scenario.commands.size() > most_told)
    parts.push_back(fmt::format("and {} more commands", scenario.commands.size() - most_told));
  for (const Push& push : scenario.pushes) {
    parts.push_back(fmt::format("a push of ({:g}, {:g}) N at {} for {}", push.force_x, push.force_y,
                                seconds(push.at), seconds(push.duration)));
  }
  for (const Event& event : scenario.events) {
    const std::string ramp = event.timing.ramp > 0 ? " over " + seconds(event.timing.ramp) : "";
    add_settings(parts, fmt::format("at {}{}, ", seconds(event.timing.at), ramp), model.robot,
                 event.settings);
  }
  add_settings(parts, "", model.robot, scenario.robot);
  for (const auto& [gate, limit] : scenario.gates) {
    parts.push_back(fmt::format("{} gate {}", model.gates[gate].name(),
                                describe_limit(model.gates[gate], limit)));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace trundle
