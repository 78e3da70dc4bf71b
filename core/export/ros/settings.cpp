#include "core/export/ros/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/export/ros/merge.h"
#include "core/report/words.h"
#include "core/study/guesses.h"
#include "core/version.h"

namespace trundle::ros {
namespace {

constexpr std::string_view not_proved =
    "# THESE LIMITS ARE NOT PROVED. Do not drive a robot by them.";

std::string new_file(const ParameterFile& file, const StatedLimits& limits, Release release) {
  std::string text = fmt::format(
      "# For ROS 2 {}, written by Trundle {} from the study {}.\n# {}\n# {}\n# They have a "
      "margin of {}. They are engineering estimates, and claim conformity with no safety "
      "standard.\n",
      capitalised(releases.at(static_cast<std::size_t>(release))), version(),
      yaml_text(limits.study->source.name), on_one_line(limits.verdict), limits.stop,
      format_quantity(limits.margin, unit::percent, 2));
  if (limits.is_working()) {
    const CommandBounds& b = limits.bounds;
    text += fmt::format(
        "# These are working limits: at {:g} m/s it may turn at {:.3g} rad/s, and at {:g} rad/s it "
        "may "
        "drive at {:.3g} m/s.\n# The planner's settings in Trundle's Nav2 export keep to that. A "
        "joystick or another planner must too.\n",
        b.cruising.speed, b.cruising.turn_rate, b.turning.turn_rate, b.turning.speed);
  }
  if (const std::string guesses = guesses_caveat(*limits.study); !guesses.empty())
    text += "# " + as_sentence(guesses) + '\n';
  text += file.text();
  if (!limits.robots.empty()) text += '\n';
  for (const std::string& robot : limits.robots) text += "# " + on_one_line(robot) + '\n';
  return text;
}

}  // namespace

std::string doubt_on_release(const Target& target) {
  constexpr std::array<std::pair<std::string_view, Release>, 6> signs{
      {{"progress_checker_plugin", Release::humble},
       {"use_stamped_vel", Release::humble},
       {"wheels_per_side", Release::humble},
       {"path_handler_plugins", Release::lyrical},
       {"diff_drive.plugin", Release::lyrical},
       {"max_linear_vel", Release::lyrical}}};
  if (!target.user_file) return {};
  const auto name_of = [](Release release) {
    return capitalised(releases.at(static_cast<std::size_t>(release)));
  };
  for (const UserFile::Item& item : target.user_file->items()) {
    for (const auto& [key, release] : signs) {
      if (release != target.release && item.name.ends_with(key))
        return fmt::format("the file has {}, which is a key of {}, but these settings are for {}",
                           item.name, name_of(release), name_of(target.release));
    }
  }
  return {};
}

std::string settings_text(const ParameterFile& file, const StatedLimits& limits,
                          const Target& target) {
  std::string text =
      target.user_file ? merged(*target.user_file, file) : new_file(file, limits, target.release);
  if (text.starts_with(not_proved)) text.erase(0, text.find('\n') + 1);  // from an earlier merge
  if (limits.is_proved) return text;
  return fmt::format("{}{}\n{}", not_proved, text.find('\r') == std::string::npos ? "" : "\r",
                     text);
}

std::string StatedLimits::why(std::size_t which) const {
  const bool is_shared = !is_working() && bounds.sideways_share > 0 && which != limit::turn_rate &&
                         which != limit::yaw_acceleration;
  return (is_shared ? "two thirds of the limit, " : "") + reasons.at(which);
}

std::string_view StatedLimits::why_reverse() const {
  return is_working() ? "the speed at which reversing was driven"
                      : "reversing is not proved, so this is a quarter of the forward speed";
}

std::string_view StatedLimits::why_sideways() const {
  return is_working() ? "driven together with x and a turn, as all use the same wheels"
                      : "the other third of the forward limit, as both use the same wheels; moving "
                        "sideways is not proved";
}

Slew StatedLimits::reverse_slew() const {
  if (is_working()) return bounds.slew;
  const double lesser = std::min(bounds.slew.acceleration, bounds.slew.braking);
  return {lesser, lesser, bounds.slew.yaw_acceleration};
}

}  // namespace trundle::ros
