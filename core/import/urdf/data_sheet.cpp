#include "core/import/urdf/data_sheet.h"

#include <fmt/format.h>

#include "core/study/input_error.h"
#include "core/study/written_number.h"

namespace trundle::urdf {
namespace {

std::string wheel_speed_in_words(double wheel_speed, double radius) {
  return fmt::format("{}, which is {}", format_quantity(wheel_speed, unit::rad_s),
                     format_quantity(wheel_speed * radius, unit::m_s));
}

}  // namespace

TopSpeed top_speed_from(std::string_view text, std::string_view key) {
  try {
    refuse_doubtful_comma(text);
    const bool is_linear = text.find("m/") != std::string_view::npos || text.ends_with("mph");
    if (parse_number(text) || !parse_any_quantity(text))
      throw InputError("give it with a unit: m/s for the robot, or rpm or rad/s for a wheel");
    const Unit unit = is_linear ? unit::m_s : unit::rad_s;
    const double size = parse_quantity(text, unit.dimension).si;
    Parameter{"", "", unit, 1, is_linear ? Span{0.01, 50} : Span{0.1, 2000}, {}, ""}.check(size);
    return {size, is_linear};
  } catch (const InputError& error) {
    throw InputError(error.cause(), std::string(key));
  }
}

DataSheet data_sheet_of(const Request& request, const Base& base, Notes& notes) {
  DataSheet sheet{.torque = request.torque, .encoder_counts = request.encoder_counts};
  std::vector<std::string> parts;
  if (const auto& top = request.top_speed) {
    sheet.wheel_speed = top->is_of_robot ? top->size / base.radius : top->size;
    parts.push_back("top speed " + wheel_speed_in_words(*sheet.wheel_speed, base.radius));
  }
  if (sheet.torque) parts.push_back(format_quantity(*sheet.torque, unit::n_m) + " at each wheel");
  if (sheet.encoder_counts)
    parts.push_back(fmt::format("{:g} counts a turn", *sheet.encoder_counts));
  if (!parts.empty())
    notes.read.push_back(fmt::format("From the data sheet: {}.", fmt::join(parts, "; ")));
  return sheet;
}

void doubt_velocity_limits(Tree& tree, const Base& base, Notes& notes) {
  const auto limit = tree[base.wheels.back().link].joint.velocity;
  if (!limit || *limit <= 0 || base.facts.data_sheet.wheel_speed) return;
  const double speed = *limit * base.radius;
  const auto commanded = base.facts.settings.speed;
  std::string why;
  if (commanded && *commanded > 2 * speed) {
    why = "Its settings allow " + format_quantity(*commanded, unit::m_s);
  } else if (*limit == 1 || (*limit == 100 && speed > 6) ||
             speed < 0.3 * std::max(base.track, base.wheelbase)) {
    why = "That looks like a placeholder";
  } else {
    return;
  }
  notes.warnings.push_back(fmt::format(
      "The wheels' velocity limit is {}. {}, so it is not used. Give the data sheet's top speed.",
      wheel_speed_in_words(*limit, base.radius), why));
  for (const Wheel& wheel : base.all_wheels) tree[wheel.link].joint.velocity.reset();
}

}  // namespace trundle::urdf
