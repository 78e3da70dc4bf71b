#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/export/ros/command_bounds.h"
#include "core/export/ros/parameter_file.h"
#include "core/export/ros/user_file.h"
#include "core/study/study.h"

namespace trundle::ros {

enum class Release { humble, jazzy, lyrical };
inline constexpr std::array<std::string_view, 3> releases{"humble", "jazzy", "lyrical"};

/// What Nav2 calls a controller.
enum class Planner { mppi, rpp, dwb };
inline constexpr std::array<std::string_view, 3> planners{"mppi", "rpp", "dwb"};

/// Where settings are to be loaded.
struct Target {
  Release release = Release::jazzy;
  std::optional<Planner> planner{};  ///< or else that of the user's file, or MPPI
  std::optional<UserFile> user_file{};
};

/// Limits as a parameter file states them, with the words that say where they come from.
struct StatedLimits {
  const Study* study = nullptr;
  LimitStyle style = LimitStyle::strict;
  CommandBounds bounds{};
  double margin = 0;
  bool is_proved = false;
  std::string verdict{};  ///< on the proof
  std::string stop{};     ///< a sentence on how far a stop takes
  std::array<std::string, limit::count> reasons{};
  std::vector<std::string> robots{};  ///< what each robot is that the reasons name
  double track_factor = 1;            ///< of a skid-steered base
  std::string track_factor_reason{};  ///< empty for any other

  bool is_working() const { return style == LimitStyle::working; }
  /// The reason for one of the limits, for a comment.
  std::string why(std::size_t which) const;
  std::string_view why_reverse() const;
  std::string_view why_sideways() const;
  /// Of speeding up and braking in reverse. Reversing swaps their signs, which strict limits have
  /// not proved.
  Slew reverse_slew() const;
};

struct Settings {
  ParameterFile file{};
  std::vector<std::string> caveats{};
  std::string remark{};  ///< why a value is lower than its limit, if one is
};

// Each throws InputError if the target has no place for this robot.

void require_nav2(const Study& study);
/// A planner and the velocity smoother, with the same limits, and the nodes around them.
Settings nav2_settings(const StatedLimits& limits, const Target& target);

void require_ros2_control(const Study& study);
/// The base's controller, with its sizes as calibrated.
Settings ros2_control_settings(const StatedLimits& limits, const Target& target);

/// Empty unless the user's file has a key that only another release knows.
std::string doubt_on_release(const Target& target);

/// A new file, or the user's own with the settings merged in. Either says in its first line if the
/// limits are not proved.
std::string settings_text(const ParameterFile& file, const StatedLimits& limits,
                          const Target& target);

}  // namespace trundle::ros
