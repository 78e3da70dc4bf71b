#pragma once

#include <vector>

#include "ui/document/selection.h"

namespace trundle::ui {

/// The scenario on show if the study lists it, and otherwise the study's opening one.
const Scenario& edited_scenario(const Study& study, const Selection& selection);
/// None if it has no route.
std::vector<Waypoint> waypoints_of(const Scenario& scenario);
/// Gives `scenario` a route through these, and more time if it needs that.
Edit route_edit(StudyPtr study, Scenario scenario, std::vector<Waypoint> waypoints);

}  // namespace trundle::ui
