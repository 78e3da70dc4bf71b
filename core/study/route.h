#pragma once

#include <optional>
#include <vector>

#include "core/study/parameter.h"

namespace trundle {

struct Waypoint {
  double x = 0;  ///< m
  double y = 0;

  bool operator==(const Waypoint&) const = default;
};

inline constexpr std::size_t most_waypoints = 5000;
inline constexpr double longest_route = 5000;  // m
inline constexpr Parameter waypoint_coordinate{"waypoints",   "Waypoint", unit::m,       0,
                                               {-1000, 1000}, {-5, 5},    "On the floor"};
inline constexpr Parameter corner_radius_parameter{
    "corner_radius",
    "Corner radius",
    unit::m,
    0,
    {0, 1000},
    {0, 3},
    "Corners are rounded to this, or to as much as fits"};

/// A path for a robot to follow: straight lines between waypoints, with rounded corners.
class Route {
 public:
  struct Place {
    double along = 0;  ///< m from the beginning
    double x = 0;
    double y = 0;
    double heading = 0;  ///< rad, not wrapped
  };

  /// A bend that a robot with some least turning radius would miss.
  struct TightBend {
    Waypoint at;
    double radius = 0;
  };

  /// Repeated waypoints count once. Throws InputError unless two differ, or if it is too long.
  Route(std::vector<Waypoint> waypoints, double corner_radius);

  const std::vector<Waypoint>& waypoints() const { return waypoints_; }
  double corner_radius() const { return corner_radius_; }
  /// The rounded path, as short lines. Each has the heading of the line that it begins.
  const std::vector<Place>& places() const { return places_; }
  double length() const { return places_.back().along; }
  /// Where it doubles back, and its end, m along it.
  const std::vector<double>& stops() const { return stops_; }

  /// Beyond its ends it runs straight on.
  Place at(double along) const;
  /// The nearest place within `window`, which may reach beyond the ends.
  Place nearest(double x, double y, Span window) const;
  std::optional<TightBend> first_bend_under(double least_radius) const;

 private:
  struct Corner {
    Waypoint at;
    double turn = 0;  ///< rad
    double room = 0;  ///< m; the greatest radius that fits
  };

  void add_place(double x, double y);
  void round_corner(const Corner& corner, double heading);
  std::size_t line_at(double along) const;

  std::vector<Waypoint> waypoints_;
  double corner_radius_;
  std::vector<Corner> corners_;
  std::vector<Place> places_;
  std::vector<double> stops_;
};

}  // namespace trundle
