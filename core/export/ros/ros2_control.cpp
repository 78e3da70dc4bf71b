#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/export/ros/settings.h"
#include "core/robots/wheeled/layout.h"
#include "core/study/capabilities.h"
#include "core/study/hardware.h"
#include "core/study/input_error.h"

namespace trundle::ros {
namespace {

double robot_value(const Study& study, std::string_view key) {
  return study.robot[study.model->robot.index(key)];
}

/// The study's own, or else names that follow the usual pattern.
std::vector<std::string> joints(const std::vector<std::string>& named,
                                const std::vector<std::string>& usual, std::string_view key) {
  if (!named.empty() && named.size() != usual.size())
    throw InputError(fmt::format("needs {} names for this robot", usual.size()),
                     "hardware." + std::string(key));
  return named.empty() ? usual : named;
}

std::vector<std::string> wheel_joints(const Study& study) {
  std::vector<std::string> usual{"left_wheel_joint", "right_wheel_joint"};
  if (study.model->get<wheeled::Layout>().wheels.size() == 4) {
    usual = {"front_left_wheel_joint", "front_right_wheel_joint", "rear_left_wheel_joint",
             "rear_right_wheel_joint"};
  }
  return joints(study.table<Hardware>().wheel_joints, usual, "wheel_joints");
}

std::string_view joint_source(const std::vector<std::string>& named) {
  return named.empty() ? "the usual names: set yours under [hardware]"
                       : "from the study's [hardware]";
}

/// One of a controller's axes. The limits are sizes, and take their signs from the keys.
struct AxisLimits {
  std::string_view name;
  double forward, backward;
  Slew ahead, reversing;
  std::array<std::string, 5> reasons;  // for those two, each of `ahead`, and `reversing`
};

void add_axis(ParameterFile& file, const AxisLimits& axis, Release release) {
  const auto key = [&](std::string_view name) { return fmt::format("{}.{}", axis.name, name); };
  // Jazzy needs no such switch, but still heeds one that is off.
  for (const std::string_view kind : {"has_velocity_limits", "has_acceleration_limits"}) {
    if (release != Release::lyrical)
      file.put(key(kind), "true", "or else they are ignored",
               release == Release::humble ? Merging::sets : Merging::corrects);
  }
  file.number(key("max_velocity"), axis.forward, axis.reasons[0]);
  file.number(key("min_velocity"), -axis.backward, axis.reasons[1]);
  file.number(key("max_acceleration"), axis.ahead.acceleration, axis.reasons[2]);
  file.number(key(release == Release::humble ? "min_acceleration" : "max_deceleration"),
              -axis.ahead.braking, axis.reasons[3]);
  if (release == Release::humble) return;
  file.number(key("max_acceleration_reverse"), -axis.reversing.acceleration, axis.reasons[4]);
  file.number(key("max_deceleration_reverse"), axis.reversing.braking, axis.reasons[4]);
}

void add_axes(ParameterFile& file, const StatedLimits& l, Release release) {
  using namespace limit;
  const CommandBounds& b = l.bounds;
  const Slew back = l.reverse_slew();
  const std::string same = "likewise";
  add_axis(file,
           {"linear.x",
            b.cruising.speed,
            b.reverse_speed,
            b.slew,
            back,
            {l.why(speed), std::string(l.why_reverse()), l.why(acceleration), l.why(braking),
             l.is_working()
                 ? "the same in reverse"
                 : "reversing swaps the two, so this is the lesser of acceleration and braking"}},
           release);
  if (b.sideways_share > 0) {
    const Slew aside{b.sideways_share * back.acceleration, b.sideways_share * back.braking};
    add_axis(file,
             {"linear.y",
              b.together.sideways,
              b.together.sideways,
              aside,
              aside,
              {std::string(l.why_sideways()), same, same, same, same}},
             release);
  }
  const Slew turning{b.slew.yaw_acceleration, b.slew.yaw_acceleration};
  add_axis(file,
           {"angular.z",
            b.turning.turn_rate,
            b.turning.turn_rate,
            turning,
            turning,
            {l.why(turn_rate), "the same either way", l.why(yaw_acceleration), same, same}},
           release);
}

void add_differential(ParameterFile& file, const StatedLimits& limits) {
  const Study& study = *limits.study;
  const auto& own = study.table<Hardware>();
  std::array<std::vector<std::string>, 2> sides;
  // A side may have any number of driven wheels.
  auto names = own.wheel_joints.empty() ? wheel_joints(study) : own.wheel_joints;
  if (names.size() % 2 != 0)
    throw InputError("needs its names in left and right pairs", "hardware.wheel_joints");
  for (std::size_t i = 0; i < names.size(); ++i) sides.at(i % 2).push_back(std::move(names[i]));
  file.put("left_wheel_names", yaml_list(sides[0]), joint_source(own.wheel_joints), Merging::adds);
  file.put("right_wheel_names", yaml_list(sides[1]), joint_source(own.wheel_joints), Merging::adds);

  const double track = robot_value(study, "track");
  const double radius = robot_value(study, "wheel_radius");
  // What Trundle has not measured does not replace a user's own calibration.
  const Merging if_known = own.drawn_track ? Merging::sets : Merging::adds;
  const bool skids = !limits.track_factor_reason.empty();
  file.number("wheel_separation", own.drawn_track.value_or(track),
              own.drawn_track ? "the track as drawn" : "the study's track",
              skids ? Merging::sets : if_known);
  file.number("wheel_radius", own.drawn_wheel_radius.value_or(radius),
              own.drawn_wheel_radius ? "as drawn" : "the study's", if_known);
  const std::string_view calibrated =
      own.drawn_track ? "calibrated over drawn" : "not calibrated: see `trundle-cli calibrate`";
  file.number("wheel_separation_multiplier",
              track / own.drawn_track.value_or(track) * limits.track_factor,
              skids ? limits.track_factor_reason : calibrated, skids ? Merging::sets : if_known);
  file.number("left_wheel_radius_multiplier",
              own.left_wheel_radius.value_or(radius) / own.drawn_wheel_radius.value_or(radius),
              calibrated, if_known);
  file.number("right_wheel_radius_multiplier",
              own.right_wheel_radius.value_or(radius) / own.drawn_wheel_radius.value_or(radius),
              calibrated, if_known);
}

void add_mecanum(ParameterFile& file, const Study& study) {
  const auto names = wheel_joints(study);
  std::size_t index = 0;
  for (const std::string_view corner : {"front_left", "front_right", "rear_left", "rear_right"}) {
    file.put(fmt::format("{}_wheel_command_joint_name", corner), yaml_text(names[index++]),
             joint_source(study.table<Hardware>().wheel_joints), Merging::adds);
  }
  file.number("reference_timeout", 0.5,
              "s; at its default of 0, each command lasts for one cycle and the wheels then stop",
              Merging::adds);
  file.number("kinematics.wheels_radius", robot_value(study, "wheel_radius"), "the study's");
  file.number("kinematics.sum_of_robot_center_projection_on_X_Y_axis",
              (robot_value(study, "wheelbase") + robot_value(study, "track")) / 2,
              "half the wheelbase plus half the track. Limits need ros2_controllers 4.41");
}

void add_ackermann(ParameterFile& file, const Study& study, Release release) {
  const auto& own = study.table<Hardware>();
  const auto wheels = wheel_joints(study);
  const auto steering =
      joints(own.steering_joints, {"front_left_steering_joint", "front_right_steering_joint"},
             "steering_joints");
  const bool is_humble = release == Release::humble;
  file.put(is_humble ? "rear_wheels_names" : "traction_joints_names",
           yaml_list(std::array{wheels[3], wheels[2]}),
           fmt::format("right, then left; {}. The model drives the rear pair: if yours drives the "
                       "front one, name that, and do not rely on Trundle's limits",
                       joint_source(own.wheel_joints)),
           Merging::adds);
  file.put(is_humble ? "front_wheels_names" : "steering_joints_names",
           yaml_list(std::array{steering[1], steering[0]}),
           fmt::format("right, then left; {}", joint_source(own.steering_joints)), Merging::adds);
  file.number("wheelbase", robot_value(study, "wheelbase"),
              "the study's. This controller has no limits, so Nav2's smoother must keep them");
  const double radius = robot_value(study, "wheel_radius");
  const double track = robot_value(study, "track");
  if (!is_humble) {
    file.number("traction_wheels_radius", radius, "the study's");
    file.number("traction_track_width", track, "the study's");
    file.number("steering_track_width", track, "the same at both axles");
  }
  if (release == Release::lyrical) return;
  // In Jazzy these older keys go over the new ones.
  for (const std::string axle : {"front", "rear"}) {
    const Merging merging = is_humble ? Merging::sets : Merging::corrects;
    file.number(axle + "_wheels_radius", radius, "the study's", merging);
    file.number(axle + "_wheel_track", track, "the study's", merging);
  }
}

void add_omni(ParameterFile& file, const Study& study) {
  const auto& named = study.table<Hardware>().wheel_joints;
  const wheeled::Mount& first = study.model->get<wheeled::Layout>().wheels.front();
  file.put(
      "wheel_names",
      yaml_list(joints(named,
                       {"front_left_wheel_joint", "rear_left_wheel_joint", "right_wheel_joint"},
                       "wheel_joints")),
      fmt::format("anticlockwise, each with its axis pointing outward; {}", joint_source(named)),
      Merging::adds);
  file.number("wheel_offset", std::atan2(first.left, first.ahead),
              "rad from the study's x axis to the first wheel; add any turn of your base_link",
              Merging::adds);
  file.number("robot_radius", robot_value(study, "track") / 2,
              "half the track. This controller has no limits, so Nav2's smoother must keep them");
  file.number("wheel_radius", robot_value(study, "wheel_radius"), "the study's");
}

enum class RosController { none, differential, mecanum, ackermann, omni };

RosController controller_for(const Model& model) {
  if (!model.has<wheeled::Layout>()) return RosController::none;
  if (model.has<SteersBySides>()) return RosController::differential;
  if (model.get<wheeled::Layout>().steering == wheeled::Steering::ackermann)
    return RosController::ackermann;
  if (model.get<wheeled::Layout>().is_round) return RosController::omni;
  return model.name == "mecanum" ? RosController::mecanum : RosController::none;
}

struct ControllerType {
  std::string_view name;
  std::string_view own_key;  ///< that no other type has
};

constexpr std::array<ControllerType, 5> controller_types{
    {{},
     {"diff_drive_controller/DiffDriveController", "wheel_separation"},
     {"mecanum_drive_controller/MecanumDriveController", "kinematics.wheels_radius"},
     {"ackermann_steering_controller/AckermannSteeringController", "wheelbase"},
     {"omni_wheel_drive_controller/OmniWheelDriveController", "wheel_offset"}}};

/// The node that the user's file has for a controller of this type.
std::string controller_node(const UserFile& file, const ControllerType& type) {
  const auto& items = file.items();
  const auto own = std::ranges::find(items, type.own_key, &UserFile::Item::name);
  if (own != items.end()) return std::string(last_level(own->node));
  const auto listed = std::ranges::find_if(items, [&](const UserFile::Item& item) {
    return item.name.ends_with(".type") && item.values == std::vector{std::string(type.name)};
  });
  if (listed == items.end())
    file.fail(fmt::format("has no controller of the type {}, which this robot needs", type.name));
  return listed->name.substr(0, listed->name.rfind('.'));
}

/// One for each size or multiplier on which the user's file and the study differ by over 1 %.
std::vector<std::string> doubts_on_sizes(const ParameterFile& ours, const UserFile& theirs) {
  std::vector<std::string> all;
  for (const Entry& entry : ours.entries()) {
    const bool is_size = std::ranges::any_of(
        std::array{"radius", "separation", "track", "wheelbase", "projection"},
        [&](const char* word) { return entry.key.find(word) != std::string::npos; });
    const auto own = theirs.number(entry.node, entry.name());
    const auto value = number_in(entry.value);
    if (!is_size || !own || !value || std::abs(*own - *value) <= 0.01 * *value) continue;
    all.push_back(fmt::format(
        "your {} is {:g} and the study's is {:g}; {}", entry.key, *own, *value,
        entry.merging == Merging::adds
            ? "yours is kept, so put it in the study if it was measured"
            : "the study's replaces it and moves the odometry, so keep yours if it was measured"));
  }
  return all;
}

}  // namespace

void require_ros2_control(const Study& study) {
  if (controller_for(*study.model) != RosController::none) return;
  throw InputError(fmt::format("ros2_control is exported for diff-drive, skid-steer, tracked, "
                               "mecanum, omni and ackermann, and not for {}",
                               study.model->name),
                   {}, study.source.name);
}

Settings ros2_control_settings(const StatedLimits& limits, const Target& target) {
  const Study& study = *limits.study;
  const RosController kind = controller_for(*study.model);
  const bool is_humble = target.release == Release::humble;
  if (is_humble && kind == RosController::omni)
    throw InputError("Humble has no controller for omni wheels; it came with Jazzy", "--ros");
  const ControllerType& type = controller_types.at(static_cast<std::size_t>(kind));
  const std::string name =
      target.user_file ? controller_node(*target.user_file, type) : "base_controller";
  ParameterFile file;
  file.node("controller_manager");
  file.put("update_rate", std::to_string(std::lround(robot_value(study, "control_rate"))),
           "Hz, the study's control rate; this one is an integer", Merging::skips);
  file.open(name);
  file.put("type", type.name, fmt::format("for the {} base", study.model->name), Merging::skips);
  file.node(name);
  if (kind == RosController::differential) add_differential(file, limits);
  if (kind == RosController::mecanum) add_mecanum(file, study);
  if (kind == RosController::ackermann) add_ackermann(file, study, target.release);
  if (kind == RosController::omni) add_omni(file, study);
  if (is_humble)
    file.put("use_stamped_vel", "false", "Humble's Nav2 sends a plain Twist", Merging::skips);
  if (kind == RosController::differential || (kind == RosController::mecanum && !is_humble))
    add_axes(file, limits, target.release);
  if (!target.user_file) return {file};
  return {file, doubts_on_sizes(file, *target.user_file)};
}

}  // namespace trundle::ros
