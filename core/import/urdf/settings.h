#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/import/urdf/base.h"
#include "core/import/urdf/value.h"

// A robot's ros2_control and Nav2 parameter files.
namespace trundle::urdf {

struct SettingsFile {
  std::filesystem::path path;
  bool was_given = false;
  /// By dotted name, without "ros__parameters", as in "controller_manager.update_rate".
  std::map<std::string, Value> values{};
  /// How the names of its base controller's values begin, and of Nav2's; nothing if it has none.
  std::optional<std::string> controller{}, follower{}, smoother{};
  bool names_the_wheels = false;
  bool is_mecanum = false;
};

/// The files that the request names, or else those near `described` that hold Nav2's limits or a
/// controller of these wheels. Throws InputError only for a file that was named.
std::vector<SettingsFile> settings_files(const Request& request,
                                         const std::vector<std::filesystem::path>& described,
                                         const std::vector<std::string>& wheel_joints,
                                         Notes& notes);

/// Whether there are controllers, and each is for mecanum wheels.
bool are_for_mecanum(const std::vector<SettingsFile>& files);

/// Leaves in `files` those that it has used. Of found files that disagree, that is none.
Settings settings_in(std::vector<SettingsFile>& files, const Request& request, const Base& base,
                     Notes& notes);

}  // namespace trundle::urdf
