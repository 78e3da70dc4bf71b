#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/limits/boundaries.h"
#include "core/analysis/limits/limits.h"

namespace trundle {

// clang-format off
namespace option {
inline constexpr Option margin = quantity_option("--margin", "20%", "The share of grip, torque, top speed and wheel load to keep in hand", limit::margin);
inline constexpr Option style{"--style", "STYLE", "strict, for all five limits at once; or working, for limits that slow down in bends", Option::Kind::single, "Style"};
inline constexpr Option hold{"--hold", "LIMIT=VALUE", "Choose one limit yourself, as in speed=1.2; may be repeated", Option::Kind::repeated};
}  // namespace option
// clang-format on

struct AnalysisTable;
/// Reads a LimitsRequest.
extern const AnalysisTable stored_limits;
/// The study's own, with the options over it.
LimitsRequest limits_request(const Job& job);

/// Limits, with where each constraint would stop them.
struct ChartedLimits {
  Limits limits{};
  std::vector<LimitPlot> plots{};
  std::vector<SingleLimit> singles{};
  /// In the other style, from statics alone; nothing until they are found, or if there are none.
  std::optional<LimitValues> others{};
};

/// Strict and working limits, side by side.
Table styles_table(const ChartedLimits& charted);

std::string describe_stop(const Limits& limits);
/// What the limits hold for, and how far it takes to stop from them.
std::string describe_scope(const Limits& limits);

/// For the line that `run_on_plot` gives.
inline constexpr Pen traced_run_pen = pens::line(5);

Plot boundary_plot(const LimitPlot& boundaries);
/// The legend that all the boundary plots share.
std::vector<PlotKey> boundary_keys();
/// Robots down, manoeuvres across. An item is a run of the proof.
Plot proof_map(const Limits& limits);

}  // namespace trundle
