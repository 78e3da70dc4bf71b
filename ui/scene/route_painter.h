#pragma once

#include <QColor>
#include <QPolygonF>
#include <QTransform>

#include "ui/document/playback.h"

class QPainter;

namespace trundle::ui {

inline constexpr QColor corridor_colour{0x56, 0xa0, 0xdc, 0x38};

// These four are in metres.
QPolygonF route_line(const Route& route);
QPolygonF waypoint_line(const std::vector<Waypoint>& waypoints);
/// Of every wall and keep-out zone.
QPolygonF barrier_points(const Scenario& scenario);
/// Round the ground that the spread's footprints sweep; empty if there is none.
QPolygonF corridor_outline(const Playback& playback);

/// "swept 0.74 m", at its widest.
QString corridor_label(const Playback& playback);
void draw_corridor(QPainter& painter, const QPolygonF& on_screen);
void draw_waypoints(QPainter& painter, const Route& route, const QTransform& to_screen);
// These two keep within `plot`.
void draw_floor_features(QPainter& painter, const Scenario& scenario, const QRectF& plot,
                         const QTransform& to_screen);
void draw_barriers(QPainter& painter, const Scenario& scenario, const QRectF& plot,
                   const QTransform& to_screen);

}  // namespace trundle::ui
