#include "ui/document/plan_edits.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "core/study/format/barrier_format.h"
#include "core/study/format/route_format.h"
#include "core/study/format/scenario_format.h"
#include "core/study/terrain.h"
#include "ui/document/route_edits.h"

namespace trundle::ui {
namespace {

Barrier::Kind barrier_kind(PlanTool tool) {
  return tool == PlanTool::wall ? Barrier::Kind::wall : Barrier::Kind::keep_out;
}

Feature::Shape feature_shape(PlanTool tool) {
  return tool == PlanTool::gap ? Feature::Shape::gap : Feature::Shape::threshold;
}

/// The place along a sloping floor that lies under a point of the plan, to a tenth of a millimetre.
Waypoint along_floor(const Waypoint& point, const Slope& slope) {
  const Terrain terrain(slope, {});
  const Point ahead = terrain.to_world({1, 0, 0});
  const Point left = terrain.to_world({0, 1, 0});
  const double y = point.y / left[1];
  const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4 + 0.0; };
  return {rounded((point.x - y * left[0]) / ahead[0]), rounded(y)};
}

void edit_barrier(StudyEditor& editor, const Scenario& scenario, Barrier::Kind kind,
                  std::size_t index, const Figure& figure) {
  const KeyPath list = StudyEditor::path_of(scenario) / barrier_key(kind);
  const KeyPath entry = list / std::to_string(index + 1);
  if (std::cmp_greater_equal(index, std::ranges::count(scenario.barriers, kind, &Barrier::kind))) {
    editor.add_entry(list, {"points = " + points_text(figure)});
  } else if (figure.size() < (kind == Barrier::Kind::wall ? 2U : 3U)) {
    editor.remove(entry);
  } else {
    editor.put(entry / "points", points_text(figure));
  }
}

void edit_feature(StudyEditor& editor, const Scenario& scenario, Feature::Shape shape,
                  std::size_t index, const Figure& figure) {
  const std::vector<Feature>& all = scenario.features;
  std::size_t place = 0;
  for (std::size_t passed = 0; place < all.size(); ++place) {
    if (all[place].shape == shape && passed++ == index) break;
  }
  const KeyPath list = StudyEditor::path_of(scenario) / "features";
  const KeyPath entry = list / std::to_string(place + 1);
  if (figure.size() < 4) return editor.remove(entry);

  const Schema& schema = schema_of<Feature>();
  const auto key = [&](std::string_view name) { return schema[schema.index(name)]; };
  const bool is_new = place == all.size();
  const Feature before = is_new ? default_record<Feature>() : all[place];
  if (is_new) {
    editor.add_entry(list,
                     {item_text(key("shape"), static_cast<double>(shape)),
                      shape == Feature::Shape::gap ? item_text(key("depth"), before.depth)
                                                   : item_text(key("height"), before.height)});
  }
  const Waypoint a = along_floor(figure[0], scenario.slope);
  const Waypoint b = along_floor(figure[2], scenario.slope);
  if (a.x == b.x || a.y == b.y)
    throw InputError("drag to the opposite corner, so that it has some width");
  const auto set = [&](std::string_view name, double value) {
    editor.set(entry / name, key(name), value);
  };
  set("x_from", std::min(a.x, b.x));
  set("x_to", std::max(a.x, b.x));
  set("y_from", std::min(a.y, b.y));
  set("y_to", std::max(a.y, b.y));
  const double room = std::min(std::abs(a.x - b.x), std::abs(a.y - b.y)) / 2;
  if (shape == Feature::Shape::threshold && before.bevel > room) set("bevel", room);
}

}  // namespace

Figure rectangle_between(const Waypoint& a, const Waypoint& b) {
  return {a, {b.x, a.y}, b, {a.x, b.y}};
}

Figure corners_of(const Feature& feature, const Slope& slope) {
  const Terrain terrain(slope, {});
  Figure corners =
      rectangle_between({feature.x_from, feature.y_from}, {feature.x_to, feature.y_to});
  for (Waypoint& corner : corners) {
    const Point seen = terrain.to_world({corner.x, corner.y, 0});
    corner = {seen[0], seen[1]};
  }
  return corners;
}

std::vector<Figure> figures_of(const Scenario& scenario, PlanTool tool) {
  std::vector<Figure> figures;
  if (tool == PlanTool::route) {
    if (scenario.route) figures.push_back(scenario.route->waypoints());
  } else if (draws_rectangles(tool)) {
    for (const Feature& feature : scenario.features) {
      if (feature.shape == feature_shape(tool))
        figures.push_back(corners_of(feature, scenario.slope));
    }
  } else {
    for (const Barrier& barrier : scenario.barriers) {
      if (barrier.kind == barrier_kind(tool)) figures.push_back(barrier.points);
    }
  }
  return figures;
}

Edit figure_edit(StudyPtr study, Scenario scenario, PlanTool tool, std::size_t index,
                 Figure figure) {
  if (tool == PlanTool::route)
    return route_edit(std::move(study), std::move(scenario), std::move(figure));
  return [scenario = std::move(scenario), tool, index,
          figure = std::move(figure)](StudyEditor& editor) {
    if (draws_rectangles(tool))
      return edit_feature(editor, scenario, feature_shape(tool), index, figure);
    edit_barrier(editor, scenario, barrier_kind(tool), index, figure);
  };
}

}  // namespace trundle::ui
