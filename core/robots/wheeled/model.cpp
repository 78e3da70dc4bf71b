#include "core/robots/wheeled/model.h"

#include <algorithm>
#include <array>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/robots/wheeled/body.h"
#include "core/robots/wheeled/capability.h"
#include "core/robots/wheeled/dynamics.h"
#include "core/robots/wheeled/kinematics.h"
#include "core/robots/wheeled/solids.h"
#include "core/run/script.h"
#include "core/study/input_error.h"

namespace trundle::wheeled {
namespace {

using namespace unit;

Schema with_defaults(Schema schema, std::initializer_list<Layout::Defaults> lists) {
  for (const Layout::Defaults& list : lists) {
    for (const auto& [key, value] : list) schema.parameters[schema.index(key)].nominal = value;
  }
  return schema;
}

std::vector<Metric> base_metrics(const Layout& layout) {
  auto all = ground::metrics();
  all.push_back({"peak_friction_use_pct", "friction used", percent,
                 "The most of its friction circle that any wheel uses"});
  if (layout.steering != Steering::skid) return all;
  all.push_back(
      {"effective_track_m", "effective track", m,
       "The difference of the rims' travel over the angle turned; empty if it hardly turns"});
  all.push_back({"effective_track_ratio", "track factor", none, "That over the real track"});
  return all;
}

std::vector<Gate> base_gates(const Layout& layout) {
  auto all = ground::gates();
  if (layout.steering != Steering::skid) return all;
  Gate& slip = *std::ranges::find(all, "slip", &Gate::name);
  slip.limit.help = "Of any wheel, in scenarios with no turn: it turns by slipping";
  slip.applies = [](const Scenario& scenario) {
    return !scenario.route && std::ranges::all_of(scenario.commands, [](const Command& command) {
      return command.turn_rate == 0;
    });
  };
  return all;
}

void check_base(const Parameters<double>& p) {
  chassis_of(p).check(p);
  check_rates(p.physics_rate, p.control_rate);
  if (!p.layout->has_tracks() && p.length() < 2 * p.wheel_radius)
    throw InputError("the wheels overlap", p.layout->is_round ? "track" : "wheelbase");
}

/// A model, and all that it refers to.
class Base {
 public:
  explicit Base(Layout own) : layout_(std::move(own)), capability_(make_capability(layout_)) {
    dynamics_ = make_dynamics(layout_, wheel_names(" torque"), wheel_names(" speed"));
    describe();
    add_hooks();
    add_channels();
  }
  const Model& model() const { return model_; }

 private:
  std::vector<std::string_view> wheel_names(std::string_view suffix) {
    std::vector<std::string_view> all;
    for (const Mount& mount : layout_.wheels) {
      std::string& name = words_.emplace_back(std::string(mount.name).append(suffix));
      if (suffix.starts_with('_')) std::ranges::replace(name, ' ', '_');
      all.emplace_back(name);
    }
    return all;
  }

  void describe() {
    const Layout::Defaults robot{
        {"mass", 30},         {"yaw_inertia", 1.5}, {"com_height", 0.14}, {"payload_height", 0.27},
        {"max_torque", 4},    {"free_speed", 25},   {"drive_lag", 0.003}, {"encoder_counts", 65536},
        {"control_rate", 250}};
    const Layout::Defaults controller{{"feedback", static_cast<double>(ground::Feedback::encoders)},
                                      {"acceleration", 0.8},
                                      {"braking", 1},
                                      {"yaw_acceleration", 2.5}};
    model_.name = layout_.name;
    model_.title = layout_.title;
    model_.robot =
        with_defaults(schema_from(Parameters<double>::blank(layout_)), {robot, layout_.robot});
    model_.controller = with_defaults(schema_from(ControllerSettings::blank(layout_)),
                                      {controller, layout_.controller});
    // A base's commands are slewed by default, where a differential drive's are steps.
    for (Parameter& each : model_.controller.parameters) {
      if (each.group != "Following commands") continue;
      each.slider = {0.1, 6};
      each.help = each.help.substr(0, each.help.find(';'));
    }
    model_.gains = {"kp", "ki", "look_ahead"};
    if (layout_.steering == Steering::skid) model_.gains.emplace_back("track_factor");
    model_.start = schema_of<ground::Start>();
    model_.metrics = base_metrics(layout_);
    model_.gates = base_gates(layout_);
    model_.paths = {{channel::odometry_x, channel::odometry_y, "odometry"}};
    model_.assumptions = layout_.assumptions;
    model_.assumptions.insert(
        model_.assumptions.end(),
        {"Each drive follows a torque request.",
         "Every contact is an equal spring, and does not slip until Coulomb friction is used up."});
    model_.not_modelled = {"A shifting load", "The chassis touching anything",
                           "Soft ground",     "Gearbox play",
                           "Battery sag",     "Heat"};
    model_.free_drive = {
        .speed = 0.8, .turn_rate = 1, .sideways_speed = layout_.is_holonomic() ? 0.6 : 0};
  }

  void add_hooks() {
    const Layout& layout = layout_;
    model_.shove = [&layout](const Values& robot) {
      return Push{.duration = 0.2,
                  .force_x = 4 * Body(parameters_from(layout, robot)).mass,
                  .height = 0.05};
    };
    model_.check_robot = [&layout](const Values& robot) {
      check_base(parameters_from(layout, robot));
    };
    model_.design_controller = [&layout](const Values& /*nominal*/, const Values& controller) {
      settings_from(layout, controller).follower.check();
      return controller;
    };
    model_.solids = [&layout](const Values& robot, std::span<const double> row) {
      return solids_of(layout, robot, row);
    };
    model_.least_radius = [&layout](const Values& robot) {
      return layout.steering == Steering::ackermann
                 ? 1 / Kinematics<double>(parameters_from(layout, robot), 1.0).most_curvature()
                 : 0;
    };
    model_.drivetrain = [&layout](const Values& robot) { return drivetrain_of(layout, robot); };
    model_.capability = &capability_;
    model_.dynamics = &dynamics_;
    model_.layout = &layout_;
  }

  std::vector<ChartLine> wheel_lines(channel::OfWheel what, bool Mount::*only = nullptr) const {
    std::vector<ChartLine> lines;
    for (std::size_t i = 0; i < layout_.wheels.size(); ++i) {
      if (only == nullptr || layout_.wheels[i].*only)
        lines.push_back({channel::of(i, what), layout_.wheels[i].name});
    }
    return lines;
  }

  void add_channels() {
    model_.channels =
        channels_with({"sideways_speed_m_s", "commanded_sideways_speed_m_s", "odometry_x_m",
                       "odometry_y_m", "odometry_yaw_rad", "path_error_m", "payload_kg"});
    const std::array columns{wheel_names("_wheel_angle_rad"),    wheel_names("_steer_rad"),
                             wheel_names("_torque_n_m"),         wheel_names("_slip_ratio"),
                             wheel_names("_friction_use_ratio"), wheel_names("_load_n")};
    for (std::size_t i = 0; i < layout_.wheels.size(); ++i) {
      for (const auto& names : columns) model_.channels.push_back(names[i]);
    }
    model_.charts = {
        {"Path error",
         m,
         {{channel::path_error, "from the route or command"}},
         {"path_error", "cross_track"},
         false},
        {"Friction used", percent, wheel_lines(channel::friction_use), {}, false},
        {"Slip", none, wheel_lines(channel::slip), {"slip"}},
        {"Speed", m_s, {{channel::speed, "true"}, {channel::commanded_speed, "commanded", true}}},
        {"Turn rate",
         rad_s,
         {{channel::yaw_rate, "true"}, {channel::commanded_yaw_rate, "commanded", true}}},
        {"Torque", n_m, wheel_lines(channel::torque, &Mount::is_driven)},
        {"Load", newton, wheel_lines(channel::load), {}, false}};
    if (layout_.is_holonomic())
      model_.charts.push_back(
          {"Sideways speed",
           m_s,
           {{channel::sideways, "true"}, {channel::commanded_sideways, "commanded", true}}});
    if (layout_.steers())
      model_.charts.push_back({"Steering", deg, wheel_lines(channel::steer, &Mount::is_steered)});
  }

  Layout layout_;
  std::deque<std::string> words_;
  CapabilityModel capability_;
  Dynamics dynamics_;
  Model model_;
};

}  // namespace

const Model& make_model(Layout layout) {
  static std::deque<Base> all;
  return all.emplace_back(std::move(layout)).model();
}

}  // namespace trundle::wheeled
