#include "core/import/urdf/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/robots/models.h"
#include "core/study/format/route_format.h"
#include "core/study/format/toml_editing.h"
#include "core/study/input_error.h"

namespace trundle::urdf {
namespace {

/// A controller's multipliers are a calibration, which corrects the sizes as drawn.
double radius_multiplier(const Base& base) {
  return base.facts.settings.radius_multiplier.value_or(1);
}

/// A skid-steer's stands for its skidding, and so is the controller's `track_factor`.
double track_multiplier(const Base& base) {
  return base.kind == "diff-drive" ? base.facts.settings.separation_multiplier.value_or(1) : 1;
}

std::string footprint_text(const Base& base) {
  // A car's pose is that of its rear axle.
  const double ahead = base.kind == "ackermann" ? base.wheelbase / 2 : 0;
  std::vector<Waypoint> corners;
  const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4 + 0.0; };
  for (const auto& [x, y] : base.facts.footprint.value().corners)
    corners.push_back({rounded(x + ahead), rounded(y)});
  return points_text(corners);
}

}  // namespace

Draft::Draft(const Base& base, const Tree& tree, std::string_view robot, std::string_view opening,
             Notes& notes)
    : drafting::Draft(model_named(base.kind), "Imported from a URDF.",
                      fmt::format("{}, imported from its URDF", robot), opening),
      base_(&base),
      tree_(&tree),
      notes_(&notes) {
  doubt(base.guessed_keys);
  const auto exact = [&](std::string_view key, double value, std::string_view comment) {
    try {
      model().robot[model().robot.index(key)].check(value);
    } catch (const InputError& error) {
      throw InputError(error.cause() + ". A URDF is in metres and kilograms", std::string(key));
    }
    read(key, value, comment);
  };
  const auto length = [&](std::string_view key, double drawn, double multiplier) {
    exact(key, drawn * multiplier,
          multiplier == 1 ? "m"
                          : fmt::format("m, with its controller's multiplier of {:g}", multiplier));
  };
  length("wheel_radius", base.radius, radius_multiplier(base));
  length("track", base.track, track_multiplier(base));
  if (base.wheelbase > 0) exact("wheelbase", base.wheelbase, "m");
  exact("mass", base.whole.kg, "kg, wheels included");
}

std::optional<double> Draft::known_torque(double usual) {
  const auto effort = (*tree_)[base_->wheels.back().link].joint.effort;
  const double standing_for =
      static_cast<double>(base_->all_wheels.size()) / static_cast<double>(base_->wheels.size());
  if (const auto stated = base_->facts.data_sheet.torque) return *stated * standing_for;
  if (effort && *effort > usual / 20 && *effort < usual * 30) {
    notes_->read.push_back("Torque limit " + format_quantity(*effort, unit::n_m) +
                           " at each wheel.");
    return *effort * standing_for;
  }
  if (effort) {
    notes_->warnings.push_back(fmt::format(
        "The wheels' effort limit of {} does not suit this robot's size, and is not used.",
        format_quantity(*effort, unit::n_m)));
  }
  return std::nullopt;
}

std::optional<double> Draft::known_speed() {
  if (base_->facts.data_sheet.wheel_speed) return base_->facts.data_sheet.wheel_speed;
  const auto limit = (*tree_)[base_->wheels.back().link].joint.velocity;
  if (!limit) return std::nullopt;
  const std::string words = fmt::format("{}, which is {}", format_quantity(*limit, unit::rad_s),
                                        format_quantity(*limit * base_->radius, unit::m_s));
  if (Span{0.1, 30}.contains(*limit * base_->radius)) {
    notes_->read.push_back("Top wheel speed " + words + ".");
    return *limit;
  }
  notes_->warnings.push_back("The wheels' velocity limit is " + words +
                             ". That is unlikely, and is not used.");
  return std::nullopt;
}

void Draft::write_encoders(double usual) {
  const auto counts = base_->facts.data_sheet.encoder_counts;
  const Span valid = model().robot[model().robot.index("encoder_counts")].valid;
  const double kept = std::clamp(std::round(counts.value_or(usual)), valid.low, valid.high);
  copy(counts.has_value(), "encoder_counts", kept, fmt::format("{:.0f}", kept),
       "in a turn of the wheel");
}

std::string Draft::finish_import() {
  std::vector<std::string> wheels;
  std::vector<std::string> steering;
  for (const Wheel& wheel : base_->kind == "skid-steer" ? base_->all_wheels : base_->wheels) {
    wheels.push_back(toml_string((*tree_)[wheel.link].joint.name));
    if (wheel.swivel) steering.push_back(toml_string((*tree_)[*wheel.swivel].joint.name));
  }
  table("hardware", "Joints by where they are: left before right, and front before rear.");
  put("wheel_joints", fmt::format("[{}]", fmt::join(wheels, ", ")));
  if (!steering.empty()) put("steering_joints", fmt::format("[{}]", fmt::join(steering, ", ")));
  if (radius_multiplier(*base_) != 1)
    put("drawn_wheel_radius", fmt::format("{:.7g}", base_->radius), "m");
  if (track_multiplier(*base_) != 1) put("drawn_track", fmt::format("{:.7g}", base_->track), "m");
  if (base_->facts.footprint) put("footprint", footprint_text(*base_), "m, ahead and to the left");
  notes_->warnings.insert(notes_->warnings.end(), warnings().begin(), warnings().end());
  notes_->guessed.push_back(fmt::format("From its size, and marked so in the study: {}.",
                                        fmt::join(guessed_keys(), ", ")));
  notes_->guessed.emplace_back(
      "The sensors, the controller, the ranges, the gates and the scenarios.");
  return finish();
}

}  // namespace trundle::urdf
