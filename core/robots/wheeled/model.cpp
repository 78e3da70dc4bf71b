#include "core/robots/wheeled/model.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/robots/power/model.h"
#include "core/robots/wheeled/body.h"
#include "core/robots/wheeled/fitting.h"
#include "core/robots/wheeled/metrics.h"
#include "core/run/script.h"
#include "core/study/capabilities.h"
#include "core/study/input_error.h"

namespace trundle::wheeled {
namespace {

void check_wheeled(const Parameters<double>& p) {
  power::check_parts(p, p.motor_on_paper(), p.bare_wheel_inertia(p.wheel_radius), p.physics_rate);
  if (p.imu == GyroKind::chip)
    power::check_chip(p.gyro_chip.gyro, "gyro_delay", p.gyro_chip.imu_rate, p.physics_rate);
  if (p.ideal_wheels && (p.drive != DriveKind::torque || p.has_parts()))
    throw InputError("ideal wheels have no motors, so they take no other drive or part",
                     "ideal_wheels");
  chassis_of(p).check(p);
  const Layout& layout = *p.layout;
  if (layout.has_casters() && 2 * p.caster_trail >= p.caster_distance)
    throw InputError("must be under half of caster_distance", "caster_trail");
  check_rates(p.physics_rate, p.control_rate);
  if (!layout.has_casters() && !layout.has_tracks() && p.length() < 2 * p.wheel_radius)
    throw InputError("the wheels overlap", layout.is_round ? "track" : "wheelbase");
}

/// In the order in which Meter::sample fills them.
std::vector<std::string> signals_of(const Layout& layout) {
  struct Axis {
    std::string_view signal, term, unit;
  };
  std::vector<Axis> axes{
      {"speed", "speed", "m"}, {"sideways_speed", "sideways", "m"}, {"yaw_rate", "turn", "rad"}};
  if (layout.has_casters()) axes.erase(axes.begin() + 1);

  std::vector<std::string> all;
  for (const Mount& mount : layout.wheels)
    std::ranges::move(power::wheel_signals(column_name(mount), mount.is_driven),
                      std::back_inserter(all));
  all.emplace_back("saturated_ratio");
  for (const char* stage : {"measured", "estimated"}) {
    for (const Axis& axis : axes)
      all.push_back(fmt::format("{}_{}_{}_s", stage, axis.signal, axis.unit));
  }
  for (const Mount& mount : layout.wheels) {
    if (!layout.has_casters())
      all.push_back(fmt::format("measured_{}_wheel_speed_rad_s", column_name(mount)));
  }
  for (const Axis& axis : axes) {
    for (const char* part : {"p_term", "i_term", "feed_forward_term", "request"})
      all.push_back(fmt::format("{}_{}_{}_s2", axis.term, part, axis.unit));
    all.push_back(fmt::format("{}_integral_{}", axis.term, axis.unit));
  }
  for (const Mount& mount : layout.wheels) {
    if (!mount.is_driven) continue;
    for (const char* part : {"p", "i", "d", "feed_forward"})
      all.push_back(fmt::format("{}_{}_term_ratio", column_name(mount), part));
  }
  return all;
}

}  // namespace

std::string column_name(const Mount& mount) {
  std::string name(mount.name);
  std::ranges::replace(name, ' ', '_');
  return name;
}

Schema with_defaults(Schema schema, const Layout::Defaults& defaults) {
  for (const auto& [key, value] : defaults) schema.parameters[schema.index(key)].nominal = value;
  return schema;
}

Model common_model(Layout own) {
  for (const Mount& mount : own.wheels) {
    own.torque_names.push_back(std::string(mount.name) + " torque");
    own.speed_names.push_back(std::string(mount.name) + " speed");
  }
  Model model;
  const Layout& layout = model.capabilities.put(std::move(own));
  model.name = layout.name;
  model.title = layout.title;
  // A pack that suits the 24 V motors.
  model.robot = with_defaults(schema_from(Parameters<double>::blank(layout)),
                              {{"battery_cells", 6},
                               {"battery_capacity", 10 * unit::ampere_hour.si},
                               {"bus_limit", 60},
                               {"trip_current", 30},
                               {"clamp_voltage", 25.6}});
  model.robot = with_defaults(std::move(model.robot), layout.robot);
  model.start = schema_of<Start>();
  model.metrics = metrics_of(layout);
  model.gates = gates_of(layout);
  model.channels = channels_with({});
  model.channels.insert(model.channels.end(), layout.channels.names.begin(),
                        layout.channels.names.end());
  model.check_robot = [&layout](const Values& robot) {
    check_wheeled(record_from(robot, Parameters<double>::blank(layout)));
  };
  model.capabilities.put(reach_of(layout));
  if (layout.has_casters() || layout.steering == Steering::skid)
    model.capabilities.put(SteersBySides{});
  add_fitting(model);
  return model;
}

void complete_model(Model& model) {
  // clang-format off
  add_pid_forms(model, {
      {{"controller.wheel_kp", "controller.wheel_ki", "controller.wheel_kd"},
       {"controller.wheel_kp", "controller.wheel_ki_per_sample", "controller.wheel_kd_per_sample"},
       {"controller.wheel_kc", "controller.wheel_ti", "controller.wheel_td"}}});
  // clang-format on
  add_filters(model);
  add_power_parts(model, signals_of(model.get<Layout>()));
}

void check_controller(const Parameters<double>& nominal, const CommonSettings& settings) {
  settings.follower.check();
  if (settings.type == CommonSettings::Type::kinematic && nominal.drive == DriveKind::torque)
    throw InputError(R"(a kinematic controller asks for wheel speeds, which a torque drive cannot )"
                     R"(follow; set robot.drive to "velocity", "stepper" or "voltage")",
                     "type");
}

Looks common_looks(const Layout& layout) {
  using namespace unit;
  const Channels& at = layout.channels;
  return {
      .charts = {{"Path error",
                  m,
                  {{at.path_error, "from the route or command"}},
                  {"path_error", "cross_track"},
                  false},
                 {"Speed",
                  m_s,
                  {{channel::speed, "true"}, {channel::commanded_speed, "commanded", true}}},
                 {"Turn rate",
                  rad_s,
                  {{channel::yaw_rate, "true"}, {channel::commanded_yaw_rate, "commanded", true}}}},
      .paths = {{at.odometry, at.odometry + 1, "odometry"}},
      .free_drive = {.speed = 0.8,
                     .turn_rate = 1,
                     .sideways_speed = layout.is_holonomic() ? 0.6 : 0},
      .assumptions = layout.assumptions};
}

std::vector<ChartLine> wheel_lines(const Layout& layout, std::size_t Channels::Wheel::*what,
                                   bool Mount::*only) {
  std::vector<ChartLine> lines;
  for (std::size_t i = 0; i < layout.wheels.size(); ++i) {
    if (only == nullptr || layout.wheels[i].*only)
      lines.push_back({layout.channels.wheels[i].*what, layout.wheels[i].name});
  }
  return lines;
}

}  // namespace trundle::wheeled
