#include "core/export/ros/nav2_planners.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace trundle::ros {
namespace {

/// For a planner that limits speed and turn rate apart.
std::string why_together(const StatedLimits& l, std::size_t which) {
  if (!l.is_working()) return l.why(which);
  return "this planner cannot slow down in bends, so its speed and turn rate must hold together";
}

void add_motion_model(ParameterFile& file, const StatedLimits& l, Release release) {
  struct MotionModel {
    std::string_view name, group;
  };
  MotionModel model{"DiffDrive", "diff_drive"};
  if (l.bounds.sideways_share > 0) model = {"Omni", "omni"};
  if (l.bounds.least_radius > 0) model = {"Ackermann", "ackermann"};
  const bool is_plugin = release == Release::lyrical;
  file.put("motion_model", yaml_text(is_plugin ? model.group : model.name),
           fmt::format("for the {} base", l.study->model->name));
  if (is_plugin) {
    file.open(model.group);
    file.put("plugin", yaml_text(fmt::format("mppi::{}MotionModel", model.name)), "likewise");
  }
  if (l.bounds.least_radius == 0) return;
  if (!is_plugin) file.open("AckermannConstraints");
  file.number("min_turning_r", l.bounds.least_radius,
              "the wheelbase over the tangent of the steering limit");
}

void add_mppi(ParameterFile& file, const StatedLimits& l, Release release) {
  using namespace limit;
  const CommandBounds& b = l.bounds;
  file.number("model_dt", 0.05, "one period of the controller", Merging::skips);
  file.number("vx_max", b.together.speed, why_together(l, speed));
  file.number("vx_min", -b.reverse_speed, l.why_reverse());
  file.number("wz_max", b.together.turn_rate, why_together(l, turn_rate));
  if (b.sideways_share > 0) file.number("vy_max", b.together.sideways, l.why_sideways());
  if (release != Release::humble) {  // which leaves accelerations to the smoother
    file.number("ax_max", b.slew.acceleration, l.why(acceleration));
    file.number("ax_min", -b.slew.braking, l.why(braking));
    file.number("az_max", b.slew.yaw_acceleration, l.why(yaw_acceleration));
    if (b.sideways_share > 0) {
      file.number("ay_max", b.sideways_share * b.slew.acceleration, l.why_sideways());
      file.number("ay_min", -b.sideways_share * b.slew.braking, "likewise");
    }
  }
  add_motion_model(file, l, release);
}

void add_dwb(ParameterFile& file, const StatedLimits& l) {
  using namespace limit;
  const CommandBounds& b = l.bounds;
  file.number("max_vel_x", b.together.speed, why_together(l, speed));
  file.number("min_vel_x", 0,
              fmt::format("the smoother lets it reverse at up to {:.3g}", b.reverse_speed),
              Merging::skips);
  file.number("min_vel_x", -b.reverse_speed, l.why_reverse(), Merging::caps);
  file.number("min_speed_xy", b.together.speed / 2, "under the top speed", Merging::caps);
  file.number("min_speed_theta", b.together.turn_rate / 2, "under the top turn rate",
              Merging::caps);
  const std::string_view sideways =
      b.sideways_share > 0 ? l.why_sideways() : "it cannot move sideways";
  file.number("max_vel_y", b.together.sideways, sideways);
  file.number("min_vel_y", -b.together.sideways, "likewise");
  file.number("max_speed_xy", std::hypot(b.together.speed, b.together.sideways),
              "without this it could only turn");
  file.number("max_vel_theta", b.together.turn_rate, why_together(l, turn_rate));
  file.number("acc_lim_x", b.slew.acceleration, l.why(acceleration));
  file.number("decel_lim_x", -b.slew.braking, l.why(braking));
  file.number("acc_lim_y", b.sideways_share * l.reverse_slew().acceleration, sideways);
  file.number("decel_lim_y", -b.sideways_share * l.reverse_slew().braking, "likewise");
  file.number("acc_lim_theta", b.slew.yaw_acceleration, l.why(yaw_acceleration));
  file.number("decel_lim_theta", -b.slew.yaw_acceleration, "likewise");
  const std::array<std::string, 7> critics{"RotateToGoal", "Oscillation", "BaseObstacle",
                                           "GoalAlign",    "PathAlign",   "PathDist",
                                           "GoalDist"};
  file.put("critics", yaml_list(critics),
           "the usual ones, since it does not start without any; weigh them yourself",
           Merging::skips);
}

/// Below its least radius it slows in proportion, which keeps the turn rate that it has at full
/// speed. It stops slowing at its least speed, where the smoother clips the turn rate.
void add_pure_pursuit(ParameterFile& file, const StatedLimits& l, Release release) {
  using namespace limit;
  const CommandBounds& b = l.bounds;
  const bool is_lyrical = release == Release::lyrical;
  const double slowest = l.is_working() ? b.turning.speed : b.cruising.speed / 4;
  file.number(is_lyrical ? "max_linear_vel" : "desired_linear_vel", b.cruising.speed, l.why(speed));
  file.put("use_regulated_linear_velocity_scaling", "true", "so that it slows down in bends");
  file.number("regulated_linear_scaling_min_radius", b.cruising.speed / b.cruising.turn_rate,
              "the tightest bend that it may take at full speed");
  file.number("regulated_linear_scaling_min_speed", slowest,
              "it may turn at the full rate at this speed");
  file.number("min_approach_linear_velocity", std::min(0.05, slowest), "no more than that");
  if (b.least_radius > 0) {
    file.put("use_rotate_to_heading", "false", "a car cannot turn on the spot");
  } else {
    file.put("use_rotate_to_heading", "true", "it can turn on the spot", Merging::skips);
    file.number("rotate_to_heading_angular_vel", b.turning.turn_rate, l.why(turn_rate));
  }
  file.number("max_angular_accel", b.slew.yaw_acceleration, l.why(yaw_acceleration));
  if (!is_lyrical) return;
  file.number("desired_linear_vel", b.cruising.speed, "its old name, which goes over the new one",
              Merging::corrects);
  file.number("max_angular_decel", -b.slew.yaw_acceleration, "likewise");
  file.number("min_linear_vel", -b.reverse_speed, l.why_reverse());
  file.number("max_angular_vel", b.turning.turn_rate, l.why(turn_rate));
  file.number("min_angular_vel", -b.turning.turn_rate, "the same either way");
  file.number("max_linear_accel", b.slew.acceleration, l.why(acceleration));
  file.number("max_linear_decel", -b.slew.braking, l.why(braking));
}

}  // namespace

void add_planner(ParameterFile& file, Planner planner, const StatedLimits& limits,
                 Release release) {
  file.put("plugin", yaml_text(planner_plugins.at(static_cast<std::size_t>(planner))),
           "keep your own critics and tuning beside it", Merging::skips);
  if (planner == Planner::mppi) add_mppi(file, limits, release);
  if (planner == Planner::rpp) add_pure_pursuit(file, limits, release);
  if (planner == Planner::dwb) add_dwb(file, limits);
}

}  // namespace trundle::ros
