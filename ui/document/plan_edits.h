#pragma once

#include <vector>

#include "ui/document/study_document.h"

// What the mouse edits on the plan. Each thing there is a figure: some points, in the world's x and
// y.
namespace trundle::ui {

enum class PlanTool { route, wall, keep_out, threshold, gap };
using Figure = std::vector<Waypoint>;

/// Its figures are rectangles along the floor's axes, with their corners in order.
inline bool draws_rectangles(PlanTool tool) {
  return tool == PlanTool::threshold || tool == PlanTool::gap;
}
inline bool draws_outlines(PlanTool tool) {
  return tool == PlanTool::keep_out || draws_rectangles(tool);
}

Figure rectangle_between(const Waypoint& a, const Waypoint& b);
Figure corners_of(const Feature& feature, const Slope& slope);
std::vector<Figure> figures_of(const Scenario& scenario, PlanTool tool);

/// Puts `figure` at `index` among the tool's figures, or adds it if that is past the last. One with
/// too few points is removed, but for a route, which is refused.
Edit figure_edit(StudyPtr study, Scenario scenario, PlanTool tool, std::size_t index,
                 Figure figure);

}  // namespace trundle::ui
