#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/export/ros/nav2_planners.h"
#include "core/study/capabilities.h"
#include "core/study/footprint.h"
#include "core/study/hardware.h"
#include "core/study/input_error.h"
#include "core/study/motion_limits.h"

namespace trundle::ros {
namespace {

constexpr std::string_view server = "controller_server";

/// One of the controller server's plug-ins.
struct PathFollower {
  std::string name = "FollowPath";
  std::optional<Planner> planner{};  ///< unless it is one that Trundle does not know
  bool has_shim = false;             ///< Nav2's rotation shim turns on the spot for it
  bool is_nested = false;            ///< its parameters stand under the shim's `primary_controller`
};

std::vector<PathFollower> followers_in(const UserFile& file) {
  if (!file.node_called(server)) file.fail("has no controller_server, so it is not Nav2's file");
  auto names = file.values(server, "controller_plugins");
  if (names.empty()) names = {"FollowPath"};
  std::vector<PathFollower> all;
  for (const std::string& name : names) {
    const auto value = [&](std::string_view key) {
      const auto values = file.values(server, fmt::format("{}.{}", name, key));
      return values.empty() ? std::string() : values.front();
    };
    PathFollower& own = all.emplace_back(PathFollower{name});
    std::string plugin = value("plugin");
    own.has_shim = plugin.ends_with("RotationShimController");
    own.is_nested = own.has_shim && value("primary_controller").empty();
    if (own.has_shim)
      plugin = value(own.is_nested ? "primary_controller.plugin" : "primary_controller");
    if (const auto* known = std::ranges::find(planner_plugins, plugin);
        known != planner_plugins.end())
      own.planner = static_cast<Planner>(known - planner_plugins.begin());
  }
  return all;
}

std::vector<PathFollower> followers_of(const Target& target) {
  if (!target.user_file) return {{.planner = target.planner.value_or(Planner::mppi)}};
  auto all = followers_in(*target.user_file);
  if (target.planner && std::ranges::count(all, target.planner, &PathFollower::planner) == 0)
    target.user_file->fail(
        fmt::format("does not use {}, and a merge keeps the planner that a file has",
                    planners.at(static_cast<std::size_t>(*target.planner))));
  return all;
}

void add_stamping(ParameterFile& file, Release release) {
  if (release == Release::humble) return;
  file.put("enable_stamped_cmd_vel", "true",
           "ros2_control takes TwistStamped, so every node that sends velocity needs this",
           Merging::skips);
}

/// The most that the planners may ask on each axis. One that Trundle does not know must be clipped.
Twist smoothed_twist(const CommandBounds& b, const std::vector<PathFollower>& followers) {
  if (!std::ranges::all_of(followers,
                           [](const PathFollower& each) { return each.planner.has_value(); }))
    return b.together;
  const bool slows = std::ranges::count(followers, Planner::rpp, &PathFollower::planner) > 0;
  return {slows ? b.cruising.speed : b.together.speed, b.turning.turn_rate, b.together.sideways};
}

void add_smoother(ParameterFile& file, const StatedLimits& l, const Twist& most, Release release) {
  const CommandBounds& b = l.bounds;
  const auto [acceleration, braking, turning] = b.slew;
  file.node("velocity_smoother");
  add_stamping(file, release);
  file.triple("max_velocity", most.speed, most.sideways, most.turn_rate,
              "x, y and yaw: it clips the planner's output silently");
  file.triple("min_velocity", -b.reverse_speed, -most.sideways, -most.turn_rate, "likewise");
  file.triple("max_accel", acceleration, b.sideways_share * acceleration, turning,
              "speeding up, either way");
  file.triple(
      "max_decel", -braking, -b.sideways_share * braking, -turning,
      l.is_working()
          ? "slowing down, either way"
          : fmt::format("for driving forward. Reversing swaps the two, so if it reverses, "
                        "make x's size the lesser, {:g}, here, in max_accel and in the planner",
                        l.reverse_slew().braking));
  file.triple("deadband_velocity", most.speed / 2, most.speed / 2, most.turn_rate / 2,
              "under the limits", Merging::caps);
  file.put("scale_velocities", "true",
           "so that limiting one axis's acceleration slows the others' alike; speeds are clipped "
           "one by one");
}

void add_behaviours(ParameterFile& file, const StatedLimits& l, const Twist& most,
                    Release release) {
  constexpr double usual_least_turn = 0.4;  // rad/s
  file.node("behavior_server");
  add_stamping(file, release);
  if (l.bounds.least_radius > 0) return;
  file.number("max_rotational_vel", most.turn_rate, "for the spin that frees a robot");
  file.number("min_rotational_vel", std::min(usual_least_turn, most.turn_rate / 2), "under that");
  file.number("rotational_acc_lim", l.bounds.slew.yaw_acceleration, l.why(limit::yaw_acceleration));
}

void add_footprint(ParameterFile& file, const Study& study, const Target& target) {
  std::vector<std::string> corners;
  for (const auto [x, y] : footprint_of(study, study.robot))
    corners.push_back(fmt::format("[{:.3f}, {:.3f}]", x, y));
  const bool is_own = !study.table<Hardware>().footprint.empty();
  for (const std::string_view costmap :
       {"local_costmap/local_costmap", "global_costmap/global_costmap"}) {
    if (target.user_file && !target.user_file->node_called(costmap)) continue;
    file.node(costmap);
    file.put("footprint", yaml_text(fmt::format("[{}]", fmt::join(corners, ", "))),
             fmt::format("{}, from the middle of {}: shift it if base_link is elsewhere",
                         is_own ? "the study's" : "only the rectangle that Trundle draws",
                         study.model->get<FollowsRoutes>().least_radius(study.robot) > 0
                             ? "the rear axle"
                             : "the wheels"),
             is_own ? Merging::adds : Merging::skips);
  }
}

bool adds_footprint(const ParameterFile& file, const Target& target) {
  return target.user_file && std::ranges::any_of(file.entries(), [&](const Entry& entry) {
           return entry.key == "footprint" && entry.merging == Merging::adds &&
                  target.user_file->values(entry.node, entry.key).empty();
         });
}

}  // namespace

void require_nav2(const Study& study) {
  if (study.model->has<MotionLimits>()) return;
  throw InputError(
      fmt::format("Nav2 takes the limits of a robot that stands on its own, and not of a {}",
                  study.model->name),
      {}, study.source.name);
}

Settings nav2_settings(const StatedLimits& limits, const Target& target) {
  const auto followers = followers_of(target);
  const Twist most = smoothed_twist(limits.bounds, followers);
  ParameterFile file;
  std::vector<std::string> caveats;
  file.node(server);
  add_stamping(file, target.release);
  file.number("controller_frequency", 20, "Nav2's usual rate", Merging::skips);
  file.put("controller_plugins", "[\"FollowPath\"]", "the planner below", Merging::skips);
  for (const PathFollower& follower : followers) {
    file.node(server);
    file.open(follower.name);
    if (follower.has_shim) {
      file.number("rotate_to_heading_angular_vel", most.turn_rate, limits.why(limit::turn_rate));
      file.number("max_angular_accel", limits.bounds.slew.yaw_acceleration,
                  limits.why(limit::yaw_acceleration));
    }
    if (follower.is_nested) file.open("primary_controller");
    if (follower.planner == Planner::dwb && limits.bounds.least_radius > 0)
      throw InputError("DWB cannot keep to a car's turning circle; use mppi or rpp", "--planner");
    if (follower.planner) {
      add_planner(file, *follower.planner, limits, target.release);
    } else {
      caveats.push_back(
          fmt::format("Trundle does not know the planner of {}, so only the smoother keeps "
                      "it to the limits",
                      follower.name));
    }
  }
  add_smoother(file, limits, most, target.release);
  if (!target.user_file || target.user_file->node_called("behavior_server"))
    add_behaviours(file, limits, most, target.release);
  for (const std::string_view node : {"collision_monitor", "docking_server"}) {
    file.node(node);
    add_stamping(file, target.release);
  }
  // Docking does not pass through the smoother.
  file.open("controller");
  for (const std::string_view key : {"v_linear_min", "v_linear_max"})
    file.number(key, limits.bounds.reverse_speed, "it may dock either way", Merging::caps);
  file.number("v_angular_max", limits.bounds.together.turn_rate, "likewise", Merging::caps);
  add_footprint(file, *limits.study, target);
  if (adds_footprint(file, target))
    caveats.emplace_back(
        "the footprint that is added goes over any robot_radius. It is measured from the wheels, "
        "as "
        "its comment says, so shift it if your robot_base_frame lies elsewhere");
  if (target.user_file && !target.user_file->node_called("velocity_smoother"))
    caveats.emplace_back(
        "the file had no velocity_smoother; the limits hold only if that node runs");
  if (most.speed >= limits.bounds.cruising.speed) return {file, caveats};
  return {
      file, caveats,
      fmt::format("This planner cannot slow down in bends, so it gets {:g} m/s, where Regulated "
                  "Pure Pursuit would get {:g}.",
                  most.speed, limits.bounds.cruising.speed)};
}

}  // namespace trundle::ros
