#include "core/import/logs/topics.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/import/logs/log.h"
#include "core/study/names.h"

namespace trundle {
namespace {

/// What a topic of some type usually is. Its name may say otherwise.
enum class Usually { measured, commanded, battery };

struct TopicField {
  std::string_view ending;
  std::size_t role;
  std::string_view unit;
  int rank;  ///< of its type, among those that give this role
  Usually usually = Usually::measured;
  std::string_view beside{};  ///< an ending that the same topic must have
};

// An ending comes before any that it ends with. A true pose is likelier than odometry's.
// clang-format off
constexpr auto topic_fields = std::to_array<TopicField>({
    {"/twist/twist/linear/x", role::speed, "m/s", 0},
    {"/twist/twist/linear/y", role::sideways_speed, "m/s", 0},
    {"/twist/twist/angular/z", role::yaw_rate, "rad/s", 0},
    {"/twist/linear/x", role::speed, "m/s", 1, Usually::commanded},
    {"/twist/linear/y", role::sideways_speed, "m/s", 1, Usually::commanded},
    {"/twist/angular/z", role::yaw_rate, "rad/s", 1, Usually::commanded},
    {"/linear/x", role::speed, "m/s", 1, Usually::commanded},
    {"/linear/y", role::sideways_speed, "m/s", 1, Usually::commanded},
    {"/angular/z", role::yaw_rate, "rad/s", 1, Usually::commanded},
    {"/vx", role::speed, "m/s", 1, Usually::measured, "/omega"},
    {"/vy", role::sideways_speed, "m/s", 1, Usually::measured, "/omega"},
    {"/omega", role::yaw_rate, "rad/s", 1, Usually::measured, "/vx"},
    {"/drive/speed", role::speed, "m/s", 1, Usually::commanded, "/drive/steering_angle"},
    {"/drive/steering_angle", role::steering, "rad", 0},
    {"/speed", role::speed, "m/s", 1, Usually::commanded, "/steering_angle"},
    {"/steering_angle", role::steering, "rad", 0},
    {"/angular_velocity/z", role::yaw_rate, "rad/s", 2},
    {"/angular_velocity/y", role::pitch_rate, "rad/s", 0},
    {"/orientation/pitch", role::pitch, "rad", 0, Usually::measured, "/angular_velocity/z"},
    {"/pose/pose/position/x", role::x, "m", 1, Usually::measured, "/twist/twist/linear/x"},
    {"/pose/pose/position/y", role::y, "m", 1, Usually::measured, "/twist/twist/linear/x"},
    {"/pose/pose/orientation/yaw", role::yaw, "rad", 1, Usually::measured, "/twist/twist/linear/x"},
    {"/pose/position/x", role::x, "m", 0},
    {"/pose/position/y", role::y, "m", 0},
    {"/pose/orientation/yaw", role::yaw, "rad", 0},
    {"/voltage", role::battery_voltage, "V", 0, Usually::battery, "/current"},
});
// clang-format on

bool has_any_of(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      words, [&](std::string_view word) { return name.find(word) != std::string_view::npos; });
}

/// Nothing if the topic is neither what the robot was asked nor what it did.
std::optional<std::size_t> role_in_topic(const TopicField& field, std::string_view topic) {
  const bool says_command = has_any_of(
      topic, {"cmd", "command", "reference", "setpoint", "target", "desired", "teleop", "goal"});
  if (field.role == role::steering) return field.role;
  const bool says_measured =
      has_any_of(topic, {"odom", "measured", "feedback", "actual", "estimat", "state", "raw_vel",
                         "vel_raw", "mocap", "vicon", "gps", "gnss", "truth"});
  if (!says_command && (field.usually != Usually::commanded || says_measured))
    return has_any_of(topic, {"initialpose"}) ? std::nullopt : std::optional(field.role);
  const std::size_t command = counterpart(field.role);
  return command == role::count ? std::nullopt : std::optional(command);
}

/// A heading alone does not say where its topic ends, but the headings beside it may.
bool has_company(const TopicField& field, const std::string& topic,
                 const std::set<std::string>& paths) {
  return field.beside.empty() || paths.contains(topic + std::string(field.beside)) ||
         (field.usually == Usually::battery && has_any_of(lower_case(topic), {"batt"}));
}

/// 0 for the names that ROS's own packages use, 1 for those in a namespace, and else 2.
int rank_of_name(std::string_view topic) {
  int rank = 2;
  for (const std::string_view usual : {"/cmd_vel", "/cmd_vel_unstamped", "/reference", "/drive",
                                       "/odom", "/imu", "/imu/data", "/battery_state"}) {
    if (topic == usual) return 0;
    if (topic.ends_with(usual)) rank = 1;
  }
  return rank;
}

/// For a JointState's "/joint_states/left_wheel_joint/position".
std::optional<TopicColumn> wheel_column(const std::string& path) {
  struct WheelField {
    std::string_view ending, unit;
    std::size_t left, right;
  };
  constexpr auto fields = std::to_array<WheelField>(
      {{"/position", "rad", role::left_wheel_angle, role::right_wheel_angle},
       {"/velocity", "rad/s", role::left_wheel_speed, role::right_wheel_speed},
       {"/effort", "N·m", role::left_torque, role::right_torque}});
  const auto* field =
      std::ranges::find_if(fields, [&](const auto& each) { return path.ends_with(each.ending); });
  if (field == fields.end()) return std::nullopt;
  const std::string owner = path.substr(0, path.size() - field->ending.size());
  const std::string joint = '_' + lower_case(owner.substr(owner.rfind('/') + 1)) + '_';
  if (!has_any_of(joint, {"wheel"}) || has_any_of(joint, {"caster", "steer", "drop", "flywheel"}))
    return std::nullopt;
  const bool is_left = has_any_of(joint, {"left", "_l_", "_fl_", "_rl_", "_bl_", "_lf_"});
  const bool is_right = has_any_of(joint, {"right", "_r_", "_fr_", "_rr_", "_br_", "_rf_"});
  if (is_left == is_right) return std::nullopt;
  return TopicColumn{is_left ? field->left : field->right, 0, owner, std::string(field->unit)};
}

}  // namespace

std::vector<TopicColumn> topic_columns(const LogLayout& layout) {
  std::vector<std::string> paths;
  for (const LogHeading& heading : layout.headings) {
    std::string& path = paths.emplace_back(heading.name);
    std::ranges::replace(path, '.', '/');
    if (!path.starts_with('/') && !path.starts_with("NT:")) path.insert(0, 1, '/');
  }
  const std::set<std::string> known(paths.begin(), paths.end());
  std::vector<TopicColumn> columns;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (auto wheel = wheel_column(paths[i])) {
      wheel->column = i;
      columns.push_back(std::move(*wheel));
    }
    for (const TopicField& field : topic_fields) {
      if (!paths[i].ends_with(field.ending)) continue;
      const std::string topic = paths[i].substr(0, paths[i].size() - field.ending.size());
      const std::string& own = layout.headings[i].field;
      if (own.empty() ? !has_company(field, topic, known) : own != field.ending) continue;
      const auto which = role_in_topic(field, lower_case(topic));
      const std::string& written = layout.headings[i].unit;
      if (!topic.empty() && which) {
        columns.push_back({*which, i, topic, written.empty() ? std::string(field.unit) : written,
                           3 * field.rank + rank_of_name(topic)});
      }
      break;
    }
  }
  std::ranges::stable_sort(columns, {},
                           [](const TopicColumn& each) { return std::tie(each.rank, each.topic); });
  return columns;
}

std::size_t counterpart(std::size_t which) {
  for (const auto& [measured, commanded] : {std::pair{role::speed, role::commanded_speed},
                                            {role::sideways_speed, role::commanded_sideways_speed},
                                            {role::yaw_rate, role::commanded_yaw_rate}}) {
    if (which == measured || which == commanded) return which == measured ? commanded : measured;
  }
  return role::count;
}

std::string_view telling_part(std::string_view heading) {
  std::string_view rest = heading;
  if (rest.ends_with("/data")) {
    rest.remove_suffix(5);
  } else if (const auto slash = rest.rfind('/');
             slash == std::string_view::npos || has_any_of(rest, {"(", "["}) ||
             rest.size() - slash <= 4 ||
             !has_any_of(lower_case(rest.substr(0, slash)), {"drive", "smartdashboard"})) {
    return heading;
  }
  return rest.substr(rest.rfind('/') + 1);
}

}  // namespace trundle
