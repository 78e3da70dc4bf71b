#include "core/import/urdf/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/files/files.h"
#include "core/import/urdf/collections.h"
#include "core/study/names.h"

namespace trundle::urdf {
namespace {

using Figure = std::optional<double>;

constexpr double same_size = 0.02;  // the share by which two statements of a size may differ

struct SettingName {
  Figure Settings::*figure;
  std::string_view words;
  Unit unit;
};

constexpr std::array<SettingName, 10> setting_names{
    {{&Settings::control_rate, "control at", unit::hz},
     {&Settings::command_rate, "commands at", unit::hz},
     {&Settings::speed, "speed", unit::m_s},
     {&Settings::reverse_speed, "reverse", unit::m_s},
     {&Settings::acceleration, "acceleration", unit::m_s2},
     {&Settings::deceleration, "braking", unit::m_s2},
     {&Settings::turn_rate, "turn rate", unit::rad_s},
     {&Settings::turn_acceleration, "turn acceleration", unit::rad_s2},
     {&Settings::separation_multiplier, "track ×", unit::none},
     {&Settings::radius_multiplier, "wheel radius ×", unit::none}}};

void lower_to(Figure& figure, Figure other) {
  if (other && (!figure || *other < *figure)) figure = other;
}

/// The values of one node of a file.
class NodeValues {
 public:
  NodeValues(const SettingsFile& file, std::string node) : file_(&file), node_(std::move(node)) {}

  const Value* find(const std::string& key) const {
    const auto found = file_->values.find(node_ + key);
    return found == file_->values.end() ? nullptr : &found->second;
  }
  /// Without its sign. ROS leaves a limit open with 0, NaN or some huge number.
  Figure size(const std::string& key, std::size_t item = 0) const {
    const Value* value = find(key);
    if (value && value->items)
      value = item < value->items->values.size() ? &value->items->values[item] : nullptr;
    if (value == nullptr || !value->is_number() ||
        !Span{1e-4, 1e5}.contains(std::abs(value->number)))
      return std::nullopt;
    return std::abs(value->number);
  }
  bool is_off(const std::string& key) const {
    return find(key) != nullptr && !find(key)->is_true();
  }

 private:
  const SettingsFile* file_;
  std::string node_;
};

void read_controller(const NodeValues& node, const Base& base, Settings& settings) {
  if (!node.is_off("linear.x.has_velocity_limits")) {
    settings.speed = node.size("linear.x.max_velocity");
    settings.reverse_speed = node.size("linear.x.min_velocity");
  }
  if (!node.is_off("linear.x.has_acceleration_limits")) {
    settings.acceleration = node.size("linear.x.max_acceleration");
    settings.deceleration = node.size("linear.x.max_deceleration");
    if (!settings.deceleration) settings.deceleration = node.size("linear.x.min_acceleration");
  }
  if (!node.is_off("angular.z.has_velocity_limits"))
    settings.turn_rate = node.size("angular.z.max_velocity");
  if (!node.is_off("angular.z.has_acceleration_limits"))
    settings.turn_acceleration = node.size("angular.z.max_acceleration");
  lower_to(settings.control_rate, node.size("update_rate"));

  const auto multiplier = [](Figure stated, Figure factor, double described) -> Figure {
    if (!stated && !factor) return std::nullopt;
    const double ratio = stated.value_or(described) * factor.value_or(1) / described;
    return std::round(ratio * 1e4) / 1e4;
  };
  Figure radius_factor = node.size("wheel_radius_multiplier");
  const Figure left = node.size("left_wheel_radius_multiplier");
  const Figure right = node.size("right_wheel_radius_multiplier");
  if (left || right) radius_factor = (left.value_or(1) + right.value_or(1)) / 2;
  settings.radius_multiplier = multiplier(node.size("wheel_radius"), radius_factor, base.radius);
  settings.separation_multiplier = multiplier(node.size("wheel_separation"),
                                              node.size("wheel_separation_multiplier"), base.track);
}

/// The keys are those of MPPI, DWB, Regulated Pure Pursuit and TEB.
void read_follower(const SettingsFile& file, const std::string& server, Settings& settings) {
  const NodeValues own(file, server);
  settings.command_rate = own.size("controller_frequency");
  const Value* plugins = own.find("controller_plugins");
  const bool are_listed = plugins != nullptr && plugins->items != nullptr && plugins->is_true();
  const NodeValues node(
      file, server + (are_listed ? plugins->items->values[0].text : "FollowPath") + ".");
  const auto read = [&](Figure& figure, std::string_view keys) {
    for (const std::string& key : words_of(keys)) lower_to(figure, node.size(key));
  };
  read(settings.speed, "vx_max max_vel_x desired_linear_vel max_linear_vel");
  read(settings.reverse_speed, "vx_min max_vel_x_backwards");
  if (const Value* least = node.find("min_vel_x"); least && least->number < 0)
    read(settings.reverse_speed, "min_vel_x");
  read(settings.acceleration, "ax_max acc_lim_x max_linear_accel");
  read(settings.deceleration, "ax_min decel_lim_x max_linear_decel");
  read(settings.turn_rate, "wz_max max_vel_theta max_angular_vel rotate_to_heading_angular_vel");
  read(settings.turn_acceleration, "az_max acc_lim_theta max_angular_accel");
}

void read_smoother(const NodeValues& node, Settings& settings) {
  lower_to(settings.speed, node.size("max_velocity"));
  lower_to(settings.reverse_speed, node.size("min_velocity"));
  lower_to(settings.acceleration, node.size("max_accel"));
  lower_to(settings.deceleration, node.size("max_decel"));
  lower_to(settings.turn_rate, node.size("max_velocity", 2));
  lower_to(settings.turn_acceleration, node.size("max_accel", 2));
}

Settings settings_of(const SettingsFile& file, const Base& base) {
  Settings settings;
  for (const auto& [name, value] : file.values) {
    if (name.ends_with("controller_manager.update_rate"))
      settings.control_rate = NodeValues(file, "").size(name);
  }
  if (file.controller) read_controller({file, *file.controller}, base, settings);
  if (file.follower) read_follower(file, *file.follower, settings);
  if (file.smoother) read_smoother({file, *file.smoother}, settings);
  return settings;
}

std::string in_words(const Settings& settings) {
  std::vector<std::string> parts;
  for (const auto& [figure, words, unit] : setting_names) {
    const Figure& value = settings.*figure;
    if (value && (!unit.symbol.empty() || *value != 1))
      parts.push_back(fmt::format("{} {}", words, format_quantity(*value, unit)));
  }
  return parts.empty() ? "no rates or limits" : joined_with_and(parts);
}

std::string short_name(const SettingsFile& file) {
  return path_text(file.path.parent_path().filename() / file.path.filename());
}

/// How many words of the description's name, such as "burger", the file or its folder has too. The
/// right wheel radius counts as one.
std::ptrdiff_t likeness(const SettingsFile& file, const Request& request, const Base& base) {
  const auto words_in = [](const std::filesystem::path& path) {
    std::string name = lower_case(path_text(path));
    std::ranges::replace_if(
        name, [](char c) { return c == '_' || c == '-' || c == '.' || c == '/'; }, ' ');
    return words_of(name);
  };
  const auto own = words_in(short_name(file));
  const Figure radius =
      file.controller ? NodeValues(file, *file.controller).size("wheel_radius") : Figure{};
  const bool fits = radius && std::abs(*radius / base.radius - 1) <= same_size;
  return (fits ? 1 : 0) +
         std::ranges::count_if(words_in(request.file.filename()), [&](const std::string& word) {
           return std::ranges::find(own, word) != own.end();
         });
}

/// Of found files of one kind, keeps one if the likeliest agree, and else none.
void keep_one(std::vector<SettingsFile>& files, bool (*is_of_kind)(const SettingsFile&),
              const Request& request, const Base& base, Notes& notes) {
  const auto rivals = std::ranges::stable_partition(
      files, [&](const SettingsFile& each) { return each.was_given || !is_of_kind(each); });
  if (rivals.empty()) return;
  const auto unlikeness = [&](const SettingsFile& each) { return -likeness(each, request, base); };
  std::ranges::stable_sort(rivals, {}, unlikeness);
  const SettingsFile& first = rivals.front();
  std::vector<std::string> names;
  bool agree = true;
  for (const SettingsFile& each : rivals) {
    if (unlikeness(each) > unlikeness(first)) break;
    names.push_back(short_name(each));
    agree = agree && in_words(settings_of(each, base)) == in_words(settings_of(first, base));
  }
  if (!agree) {
    notes.ignored.push_back(fmt::format(
        "The settings in {}, which differ. Name the file that this robot uses.", listed(names)));
  }
  files.erase(rivals.begin() + (agree ? 1 : 0), files.end());
}

void warn_of_disagreement(const SettingsFile& file, const Base& base, Notes& notes) {
  if (!file.controller) return;
  if (!file.names_the_wheels) {
    notes.warnings.push_back(
        fmt::format("The controller in {} names none of this robot's wheels.", short_name(file)));
  }
  const NodeValues node(file, *file.controller);
  for (const auto& [key, described] :
       {std::pair("wheel_radius", base.radius), std::pair("wheel_separation", base.track)}) {
    const Figure stated = node.size(key);
    if (!stated || std::abs(*stated / described - 1) <= same_size) continue;
    notes.warnings.push_back(fmt::format("{} has a {} of {}, and the description {}.",
                                         short_name(file), key, format_quantity(*stated, unit::mm),
                                         format_quantity(described, unit::mm)));
  }
}

}  // namespace

Settings settings_in(std::vector<SettingsFile>& files, const Request& request, const Base& base,
                     Notes& notes) {
  std::erase_if(files, [&](const SettingsFile& each) {
    const bool is_for_others = each.controller && each.is_mecanum != (base.kind == "mecanum");
    return !each.was_given && (is_for_others || settings_of(each, base) == Settings{});
  });
  keep_one(
      files, [](const SettingsFile& each) { return each.controller.has_value(); }, request, base,
      notes);
  keep_one(
      files, [](const SettingsFile& each) { return each.follower.has_value(); }, request, base,
      notes);
  keep_one(
      files, [](const SettingsFile& each) { return each.smoother.has_value(); }, request, base,
      notes);
  Settings all;
  for (const SettingsFile& file : files) {
    const Settings own = settings_of(file, base);
    for (const SettingName& name : setting_names) lower_to(all.*name.figure, own.*name.figure);
    notes.read.push_back(fmt::format("From {}{}: {}.", short_name(file),
                                     file.was_given ? "" : ", which lies nearby", in_words(own)));
    warn_of_disagreement(file, base, notes);
  }
  return all;
}

}  // namespace trundle::urdf
