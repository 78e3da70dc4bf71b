#include "core/study/route.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr double same_place = 1e-3;  // m
constexpr double doubling_back = 135 * degree;

double gap(const Waypoint& a, const Waypoint& b) { return std::hypot(b.x - a.x, b.y - a.y); }
double bearing(const Waypoint& a, const Waypoint& b) { return std::atan2(b.y - a.y, b.x - a.x); }
double turn_between(double from, double to) { return std::remainder(to - from, 360 * degree); }

Route::Place moved_on(const Route::Place& from, double distance) {
  return {from.along + distance, from.x + distance * std::cos(from.heading),
          from.y + distance * std::sin(from.heading), from.heading};
}

}  // namespace

Route::Route(std::vector<Waypoint> waypoints, double corner_radius)
    : waypoints_(std::move(waypoints)), corner_radius_(corner_radius) {
  if (waypoints_.size() > most_waypoints)
    throw InputError(fmt::format("a route may have at most {} waypoints", most_waypoints));
  std::vector<Waypoint> own;
  for (const Waypoint& each : waypoints_) {
    if (own.empty() || gap(own.back(), each) >= same_place) own.push_back(each);
  }
  if (own.size() < 2)
    throw InputError("a route needs at least two waypoints that are a millimetre or more apart");

  add_place(own[0].x, own[0].y);
  for (std::size_t i = 1; i + 1 < own.size(); ++i) {
    const double heading = bearing(own[i - 1], own[i]);
    const double turn = turn_between(heading, bearing(own[i], own[i + 1]));
    // A line between two corners gives half of itself to each.
    const double reach = std::min(gap(own[i - 1], own[i]) / (i == 1 ? 1 : 2),
                                  gap(own[i], own[i + 1]) / (i + 2 == own.size() ? 1 : 2));
    const bool doubles_back = std::abs(turn) > doubling_back;
    corners_.push_back(
        {own[i], turn, doubles_back ? 0 : reach / std::max(std::tan(std::abs(turn) / 2), 1e-9)});
    round_corner(corners_.back(), heading);
    if (doubles_back) stops_.push_back(length());
  }
  add_place(own.back().x, own.back().y);
  if (places_.size() < 2 || length() > longest_route)
    throw InputError(fmt::format("a route may be at most {:g} m long", longest_route));
  stops_.push_back(length());
}

void Route::add_place(double x, double y) {
  if (places_.empty()) return places_.push_back({0, x, y, 0});
  Place& last = places_.back();
  const double length = std::hypot(x - last.x, y - last.y);
  if (length < 1e-9) return;
  last.heading += turn_between(last.heading, std::atan2(y - last.y, x - last.x));
  places_.push_back({last.along + length, x, y, last.heading});
}

void Route::round_corner(const Corner& corner, double heading) {
  const double radius = std::copysign(std::min(corner_radius_, corner.room), corner.turn);
  const double before = radius * std::tan(corner.turn / 2);
  if (before < same_place) return add_place(corner.at.x, corner.at.y);
  const double centre_x = corner.at.x - before * std::cos(heading) - radius * std::sin(heading);
  const double centre_y = corner.at.y - before * std::sin(heading) + radius * std::cos(heading);
  const int pieces = static_cast<int>(std::ceil(std::abs(corner.turn) / (4 * degree)));
  for (int i = 0; i <= pieces; ++i) {
    const double angle = heading + corner.turn * i / pieces;
    add_place(centre_x + radius * std::sin(angle), centre_y - radius * std::cos(angle));
  }
}

std::size_t Route::line_at(double along) const {
  const auto past =
      std::ranges::upper_bound(places_.begin() + 1, places_.end() - 1, along, {}, &Place::along);
  return static_cast<std::size_t>(past - places_.begin()) - 1;
}

Route::Place Route::at(double along) const {
  const Place& from = places_[line_at(along)];
  return moved_on(from, along - from.along);
}

Route::Place Route::nearest(double x, double y, Span window) const {
  const std::size_t first = line_at(window.low);
  const std::size_t last = std::max(first, line_at(window.high - 1e-9));
  std::size_t best = first;
  double best_along = window.low;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = first; i <= last; ++i) {
    const Place& a = places_[i];
    const Place& b = places_[i + 1];
    const double ahead_x = (b.x - a.x) / (b.along - a.along);
    const double ahead_y = (b.y - a.y) / (b.along - a.along);
    const double along = std::min(std::max(a.along + (x - a.x) * ahead_x + (y - a.y) * ahead_y,
                                           i == first ? window.low : a.along),
                                  i == last ? window.high : b.along);
    const double off_x = x - a.x - (along - a.along) * ahead_x;
    const double off_y = y - a.y - (along - a.along) * ahead_y;
    if (off_x * off_x + off_y * off_y >= least) continue;
    std::tie(least, best, best_along) = std::tuple(off_x * off_x + off_y * off_y, i, along);
  }
  return moved_on(places_[best], best_along - places_[best].along);
}

std::optional<Route::TightBend> Route::first_bend_under(double least_radius) const {
  constexpr double noticeable = 0.05;  // m
  for (const Corner& corner : corners_) {
    const double radius = std::min(corner_radius_, corner.room);
    const double cut =
        (least_radius - radius) * (1 / std::max(std::cos(corner.turn / 2), 1e-3) - 1);
    if (cut > noticeable) return TightBend{corner.at, radius};
    if (corner.room < 0.9 * least_radius) return TightBend{corner.at, corner.room};
  }
  return std::nullopt;
}

}  // namespace trundle
