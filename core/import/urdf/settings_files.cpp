#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/files/files.h"
#include "core/import/urdf/collections.h"
#include "core/import/urdf/settings.h"
#include "core/import/urdf/yaml_value.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle::urdf {
namespace {

using Paths = std::set<std::filesystem::path>;

constexpr std::size_t most_folder_entries = 5000;
constexpr std::size_t most_nearby_files = 200;

/// Gathers YAML files, within a bound on the work.
class YamlSearch {
 public:
  void look_around(const std::filesystem::path& description, bool is_the_robots_own) {
    const auto folder = absolute(description).lexically_normal().parent_path();
    auto package = folder;
    for (int up = 0; up < 3 && !is_package(package); ++up) package = package.parent_path();
    if (is_package(package)) {
      look_in_family(package);
    } else if (is_the_robots_own) {
      look_in(folder, 0);
      const bool is_inner = std::ranges::count(words_of("urdf xacro description robots"),
                                               path_text(folder.filename())) > 0;
      for (const char* name : {"config", "param", "params"}) {
        look_in(folder / name, 1);
        if (is_inner) look_in(folder.parent_path() / name, 1);
      }
    }
  }

  const Paths& files() const { return files_; }

 private:
  static bool is_package(const std::filesystem::path& folder) {
    std::error_code absent;
    return is_regular_file(folder / "package.xml", absent);
  }

  /// rover_description keeps its settings in rover_control or rover_navigation.
  void look_in_family(const std::filesystem::path& package) {
    if (!packages_.insert(package).second) return;
    look_in(package, 3);
    const std::string name = path_text(package.filename());
    const std::string family = name.substr(0, name.rfind('_')) + "_";
    for (const auto& other : entries_of(package.parent_path())) {
      if (other != package && path_text(other.filename()).starts_with(family) && is_package(other))
        look_in(other, 3);
    }
  }

  void look_in(const std::filesystem::path& folder, int depth) {
    for (const auto& entry : entries_of(folder)) {
      const std::string name = path_text(entry.filename());
      if (name.starts_with('.') || name == "test") continue;
      if (name.ends_with(".yaml") || name.ends_with(".yml")) {
        if (files_.size() < most_nearby_files) files_.insert(entry);
      } else if (depth > 0) {
        look_in(entry, depth - 1);
      }
    }
  }

  Paths entries_of(const std::filesystem::path& folder) {
    Paths entries;
    std::error_code absent;
    for (std::filesystem::directory_iterator each(folder, absent), end;
         each != end && ++entries_ < most_folder_entries; each.increment(absent))
      entries.insert(each->path());
    return entries;
  }

  Paths files_, packages_;
  std::size_t entries_ = 0;
};

void flatten_into(std::map<std::string, Value>& values, const std::string& name,
                  const Value& value) {
  if (value.type != Value::Type::dictionary) {
    values[name] = value;
    return;
  }
  for (std::size_t i = 0; i < value.items->keys.size(); ++i) {
    const std::string key = value.items->keys[i].printed();
    if (name.size() + key.size() > 300) continue;
    const std::string inner = name.empty() ? key : fmt::format("{}.{}", name, key);
    flatten_into(values, key == "ros__parameters" ? name : inner, value.items->values[i]);
  }
}

/// A launch file may fill in a prefix, as in "$(arg prefix)left_wheel".
bool names_any(const Value& value, const std::vector<std::string>& joints) {
  const auto is_joint = [&](const Value& each) {
    return std::ranges::any_of(joints, [&](const std::string& joint) {
      return each.text == joint || each.text.ends_with(")" + joint);
    });
  };
  return value.items ? std::ranges::any_of(value.items->values, is_joint) : is_joint(value);
}

SettingsFile settings_file(const std::filesystem::path& path, bool was_given,
                           const std::vector<std::string>& wheel_joints) {
  SettingsFile file{path, was_given};
  flatten_into(file.values, "", read_yaml(path));
  bool says_mecanum = false;
  for (const auto& [name, value] : file.values) {
    const std::string node = name.substr(0, name.rfind('.') + 1);
    const std::string key = name.substr(node.size());
    if (key == "type" && lower_case(value.text).find("mecanum") != std::string::npos)
      says_mecanum = true;
    const bool lists_wheels =
        key.find("wheel") != std::string::npos || key == "traction_joints_names";
    if (!file.names_the_wheels && lists_wheels && names_any(value, wheel_joints)) {
      file.controller = node;
      file.names_the_wheels = true;
    }
    if (was_given && !file.controller && (key == "wheel_separation" || key == "left_wheel_names"))
      file.controller = node;
    if (node.ends_with("controller_server.")) file.follower = node;
    if (node.ends_with("velocity_smoother.") && key == "max_velocity") file.smoother = node;
  }
  file.is_mecanum = says_mecanum && file.controller &&
                    !file.values.contains(*file.controller + "left_wheel_names") &&
                    !file.values.contains(*file.controller + "left_wheel");
  return file;
}

bool holds_settings(const SettingsFile& file) {
  return file.controller || file.follower || file.smoother;
}

/// Spares the parsing of most files.
bool may_hold_settings(const std::filesystem::path& path) {
  const std::string text = read_text(path, largest_yaml);
  return std::ranges::any_of(
      words_of("wheel traction_joints controller_server velocity_smoother"),
      [&](const auto& word) { return text.find(word) != std::string::npos; });
}

}  // namespace

std::vector<SettingsFile> settings_files(const Request& request,
                                         const std::vector<std::filesystem::path>& described,
                                         const std::vector<std::string>& wheel_joints,
                                         Notes& notes) {
  std::vector<SettingsFile> files;
  for (const auto& path : request.settings_files) {
    files.push_back(settings_file(path, true, wheel_joints));
    const bool has_rate = std::ranges::any_of(files.back().values, [](const auto& each) {
      return each.first.ends_with("controller_manager.update_rate");
    });
    if (holds_settings(files.back()) || has_rate) continue;
    notes.warnings.push_back(fmt::format(
        "{} has no settings of a base controller or of Nav2, and is not used.", path_text(path)));
    files.pop_back();
  }
  if (!request.settings_files.empty() || !request.seeks_settings) return files;

  YamlSearch search;
  for (const auto& file : described) search.look_around(file, file == described.front());
  for (const auto& path : search.files()) {
    try {
      if (!may_hold_settings(path)) continue;
      SettingsFile file = settings_file(path, false, wheel_joints);
      if (holds_settings(file)) files.push_back(std::move(file));
    } catch (const InputError& error) {
      notes.ignored.push_back(fmt::format("A file that may hold settings: {}.", error.what()));
    }
  }
  return files;
}

bool are_for_mecanum(const std::vector<SettingsFile>& files) {
  const auto mecanum = std::ranges::count_if(files, &SettingsFile::is_mecanum);
  return mecanum > 0 && mecanum == std::ranges::count_if(files, [](const SettingsFile& each) {
                          return each.controller.has_value();
                        });
}

}  // namespace trundle::urdf
