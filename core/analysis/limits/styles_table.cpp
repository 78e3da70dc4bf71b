#include <cmath>

#include "core/analysis/limits/limits_analysis.h"
#include "core/report/words.h"

namespace trundle {
namespace {

struct StyleFigure {
  std::string_view key, label;
  Unit unit;
  double (*of)(const LimitValues& limits, const CommandBounds& bounds);
};

// clang-format off
constexpr std::array<StyleFigure, 9> style_figures{{
    {"speed", "Speed", unit::m_s, [](const LimitValues& l, const CommandBounds& /*b*/) { return l[limit::speed]; }},
    {"turn_rate", "Turn rate", unit::rad_s, [](const LimitValues& l, const CommandBounds& /*b*/) { return l[limit::turn_rate]; }},
    {"acceleration", "Acceleration", unit::m_s2, [](const LimitValues& l, const CommandBounds& /*b*/) { return l[limit::acceleration]; }},
    {"braking", "Braking", unit::m_s2, [](const LimitValues& l, const CommandBounds& /*b*/) { return l[limit::braking]; }},
    {"yaw_acceleration", "Yaw acceleration", unit::rad_s2, [](const LimitValues& l, const CommandBounds& /*b*/) { return l[limit::yaw_acceleration]; }},
    {"turn_rate_at_full_speed", "Turn rate at full speed", unit::rad_s, [](const LimitValues& /*l*/, const CommandBounds& b) { return b.cruising.turn_rate; }},
    {"speed_at_full_turn_rate", "Speed at full turn rate", unit::m_s, [](const LimitValues& /*l*/, const CommandBounds& b) { return b.turning.speed; }},
    {"reverse_speed", "Reverse speed", unit::m_s, [](const LimitValues& /*l*/, const CommandBounds& b) { return b.reverse_speed; }},
    {"sideways_speed", "Sideways speed", unit::m_s, [](const LimitValues& /*l*/, const CommandBounds& b) { return b.together.sideways; }},
}};
// clang-format on

}  // namespace

Table styles_table(const ChartedLimits& charted) {
  const Limits& limits = charted.limits;
  const bool is_working = limits.fleet->is_working();
  const CommandBounds own = limits.bounds();
  Table table{"styles",
              {{"quantity", "Both styles"},
               {"unit", files_only},
               {"strict", is_working ? "Strict, not driven" : "Strict", unit::none, 3},
               {"working", is_working ? "Working" : "Working, not driven", unit::none, 3}}};
  for (const StyleFigure& figure : style_figures) {
    const double shown = figure.of(limits.recommendation.values, own);
    if (shown == 0) continue;
    const auto in = [&](LimitStyle style) -> std::optional<double> {
      if (style == limits.fleet->style()) return shown;
      if (!charted.others) return std::nan("");
      return figure.of(*charted.others, command_bounds(*charted.others, style, own.least_radius,
                                                       own.sideways_share > 0));
    };
    table.add({Cell(figure.key).shown_as(with_unit(figure.label, figure.unit)), figure.unit.symbol,
               in(LimitStyle::strict), in(LimitStyle::working)});
  }
  return table;
}

}  // namespace trundle
