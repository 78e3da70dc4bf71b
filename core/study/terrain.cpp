#include "core/study/terrain.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/study/rough_floor.h"

namespace trundle {
namespace {

double dot(const Point& a, const Point& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Point moved(const Point& from, const Point& direction, double distance) {
  return {from[0] + direction[0] * distance, from[1] + direction[1] * distance,
          from[2] + direction[2] * distance};
}

bool is_over(const Feature& feature, const Point& point, double reach) {
  return point[0] >= feature.x_from - reach && point[0] <= feature.x_to + reach &&
         point[1] >= feature.y_from - reach && point[1] <= feature.y_to + reach;
}

double bump_slope(const Feature& bump, double x) {
  const double wave = 2 * std::numbers::pi / (bump.x_to - bump.x_from);
  return bump.height / 2 * wave * std::sin(wave * (x - bump.x_from));
}

/// The x of the bump's nearest point, by golden-section search, which sharp bumps cannot upset.
double nearest_on_bump(const Feature& bump, const Point& centre, double reach) {
  const auto distance = [&](double x) {
    const double rise = centre[2] - feature_height(bump, x);
    return (x - centre[0]) * (x - centre[0]) + rise * rise;
  };
  const double crest = (bump.x_from + bump.x_to) / 2;  // the nearest point is on the way up to it
  double near = std::clamp(centre[0], bump.x_from, bump.x_to);
  double far = std::clamp(crest, centre[0] - reach, centre[0] + reach);
  constexpr double golden = 1 / std::numbers::phi;
  double inner = std::lerp(near, far, golden);
  double at_inner = distance(inner);
  for (int i = 0; i < 16; ++i) {
    const double other = std::lerp(far, near, golden);
    const double at_other = distance(other);
    if (at_other < at_inner) {
      far = std::exchange(inner, other);
      at_inner = at_other;
    } else {
      near = std::exchange(far, other);
    }
  }
  return inner;
}

/// The ground curves far less than a wheel, so the foot of the normal is soon found.
Terrain::Touch rough_touch(const Feature& rough, const Point& centre, double radius) {
  Point foot = centre;
  Point normal{};
  double distance = 0;
  for (int i = 0; i < 5; ++i) {
    const Relief relief = relief_at(rough, foot[0], foot[1]);
    const double length = std::hypot(relief.slope_x, relief.slope_y, 1.0);
    normal = {-relief.slope_x / length, -relief.slope_y / length, 1 / length};
    distance = dot({centre[0] - foot[0], centre[1] - foot[1], centre[2] - relief.height}, normal);
    foot = moved(centre, normal, -distance);
  }
  return {distance - radius, normal, rough.grip};
}

/// Its section is a trapezium. By symmetry, only the half that the sphere is over counts.
Terrain::Touch threshold_touch(const Feature& strip, const Point& centre, double radius) {
  const std::size_t across = strip.is_crossed_along_x() ? 0 : 1;
  const std::size_t along = 1 - across;
  const std::array<Span, 2> spans{{{strip.x_from, strip.x_to}, {strip.y_from, strip.y_to}}};
  const double half = (spans[across].high - spans[across].low) / 2;
  const double offset = centre[across] - spans[across].low - half;
  // From the top of the bevel, outward and upward.
  const double out = std::abs(offset) - (half - strip.bevel);
  const double up = centre[2] - strip.height;
  const double face = std::max(std::hypot(strip.bevel, strip.height), 1e-12);
  const double down_face =
      std::clamp((out * strip.bevel - up * strip.height) / face / face, 0.0, 1.0);
  const double over_face = (out * strip.height + up * strip.bevel) / face;
  const double past_end =
      centre[along] - std::clamp(centre[along], spans[along].low, spans[along].high);

  Point away{};
  away[along] = past_end;
  const bool is_in_section = up <= 0 && over_face <= 0;
  if (is_in_section && past_end == 0)
    return {std::max(up, over_face) - radius, {0, 0, 1}, strip.grip};
  if (!is_in_section) {
    const bool is_over_top = out <= 0;
    away[across] = is_over_top ? 0 : std::copysign(1.0, offset) * (out - down_face * strip.bevel);
    away[2] = is_over_top ? up : up + down_face * strip.height;
  }
  const double length = std::max(std::sqrt(dot(away, away)), 1e-12);
  return {length - radius, {away[0] / length, away[1] / length, away[2] / length}, strip.grip};
}

/// What lies round a gap, as slabs: the floor on each of its sides, and its bottom.
std::array<Feature, 5> bounds_of(const Feature& gap) {
  constexpr double far = 1e4;  // m
  const auto slab = [&](Span x, Span y, double height) {
    return Feature{Feature::Shape::slab, x.low, x.high, y.low, y.high, height, gap.grip};
  };
  constexpr Span all{-far, far};
  return {slab({-far, gap.x_from}, all, 0), slab({gap.x_to, far}, all, 0),
          slab(all, {-far, gap.y_from}, 0), slab(all, {gap.y_to, far}, 0),
          slab(all, all, -gap.depth)};
}

/// In the floor's frame.
Terrain::Touch slab_or_bump_touch(const Feature& feature, const Point& centre, double radius,
                                  double reach) {
  const bool is_bump = feature.shape == Feature::Shape::bump;
  const double x = is_bump ? nearest_on_bump(feature, centre, radius + reach)
                           : std::clamp(centre[0], feature.x_from, feature.x_to);
  const double top = feature_height(feature, x);
  const Point away{centre[0] - x, centre[1] - std::clamp(centre[1], feature.y_from, feature.y_to),
                   centre[2] - std::min(centre[2], top)};
  if (is_over(feature, centre, 0) && (is_bump || centre[2] <= top)) {
    const double slope = is_bump ? bump_slope(feature, x) : 0;
    const double length = std::hypot(slope, 1);
    const Point normal{-slope / length, 0, 1 / length};
    return {dot({away[0], 0, centre[2] - top}, normal) - radius, normal, feature.grip};
  }
  const double length = std::max(std::sqrt(dot(away, away)), 1e-12);
  return {length - radius, {away[0] / length, away[1] / length, away[2] / length}, feature.grip};
}

Terrain::Touch feature_touch(const Feature& feature, const Point& centre, double radius,
                             double reach) {
  if (feature.shape == Feature::Shape::rough) return rough_touch(feature, centre, radius);
  if (feature.shape == Feature::Shape::threshold) return threshold_touch(feature, centre, radius);
  if (feature.shape != Feature::Shape::gap)
    return slab_or_bump_touch(feature, centre, radius, reach);
  Terrain::Touch nearest{HUGE_VAL};
  for (const Feature& bound : bounds_of(feature)) {
    const Terrain::Touch other = slab_or_bump_touch(bound, centre, radius, reach);
    if (other.gap < nearest.gap) nearest = other;
  }
  return nearest;
}

/// Only what stands on the floor may.
bool may_touch(const Feature& feature, const Point& centre, double reach) {
  return feature.shape != Feature::Shape::patch && feature.shape != Feature::Shape::gap &&
         centre[2] - feature.height <= reach && is_over(feature, centre, reach);
}

}  // namespace

double feature_height(const Feature& feature, double x, double y) {
  switch (feature.shape) {
    case Feature::Shape::bump: {
      const double along = (x - feature.x_from) / (feature.x_to - feature.x_from);
      return feature.height / 2 * (1 - std::cos(2 * std::numbers::pi * along));
    }
    case Feature::Shape::slab:
      return feature.height;
    case Feature::Shape::rough:
      return relief_at(feature, x, y).height;
    case Feature::Shape::threshold: {
      const double inside = feature.is_crossed_along_x()
                                ? std::min(x - feature.x_from, feature.x_to - x)
                                : std::min(y - feature.y_from, feature.y_to - y);
      return inside >= feature.bevel
                 ? feature.height
                 : feature.height * std::max(inside, 0.0) / std::max(feature.bevel, 1e-12);
    }
    case Feature::Shape::gap:
      return -feature.depth;
    case Feature::Shape::patch:
      break;
  }
  return 0;
}

Terrain::Terrain(const Slope& slope, std::vector<Feature> features)
    : features_(std::move(features)) {
  const double cos_g = std::cos(slope.grade);
  const double sin_g = std::sin(slope.grade);
  const double cos_c = std::cos(slope.cross_slope);
  const double sin_c = std::sin(slope.cross_slope);
  axes_ = {{{cos_g, 0, sin_g},
            {sin_c * sin_g, cos_c, -sin_c * cos_g},
            {-cos_c * sin_g, sin_c, cos_c * cos_g}}};
}

Point Terrain::to_world(const Point& on_floor) const {
  Point world{};
  for (std::size_t i = 0; i < 3; ++i) {
    world[i] = dot({axes_[0][i], axes_[1][i], axes_[2][i]}, on_floor);
  }
  return world;
}

Point Terrain::to_floor(const Point& in_world) const {
  return {dot(axes_[0], in_world), dot(axes_[1], in_world), dot(axes_[2], in_world)};
}

double Terrain::grip_at(double x, double y) const {
  double grip = 1;
  for (const Feature& feature : features_) {
    if (is_over(feature, {x, y, 0}, 0)) grip = feature.grip;
  }
  return grip;
}

Terrain::Touch Terrain::touch(const Feature& feature, const Point& centre, double radius,
                              double reach) const {
  Touch found = feature_touch(feature, to_floor(centre), radius, reach);
  found.normal = to_world(found.normal);
  found.point = moved(centre, found.normal, -radius - found.gap);
  return found;
}

Terrain::Touch Terrain::ring_touch(const Feature& feature, const Wheel& wheel) const {
  const Point& a = wheel.axle;
  const double level = std::max(std::hypot(a[0], a[1]), 1e-9);
  const Point ahead{a[1] / level, -a[0] / level, 0};
  const Point up{-a[2] * ahead[1], a[2] * ahead[0], a[0] * ahead[1] - a[1] * ahead[0]};
  const double tube = std::min(wheel.width / 2, wheel.radius);
  const auto at = [&](double angle) {
    const double ring = wheel.radius - tube;
    return touch(
        feature,
        moved(moved(wheel.centre, ahead, ring * std::cos(angle)), up, ring * std::sin(angle)), tube,
        wheel.radius);
  };
  Touch nearest = at(0);
  double best = 0;
  double span = std::numbers::pi;
  for (int pass = 0; pass < 4; ++pass, span /= 6) {
    const double around = best;
    for (int i = -6; i <= 6; ++i) {
      const Touch other = at(around + span * i / 6);
      if (other.gap >= nearest.gap) continue;
      nearest = other;
      best = around + span * i / 6;
    }
  }
  return nearest;
}

const Feature* Terrain::gap_under(const Point& local) const {
  const auto found = std::ranges::find_if(features_, [&](const Feature& feature) {
    return feature.shape == Feature::Shape::gap && is_over(feature, local, 0);
  });
  return found == features_.end() ? nullptr : &*found;
}

Terrain::Touch Terrain::wheel_touch(const Feature& feature, const Wheel& wheel,
                                    double reach) const {
  const Touch nearest = touch(feature, wheel.centre, wheel.radius, reach);
  const bool is_beside = std::abs(dot(nearest.normal, wheel.axle)) * wheel.radius > wheel.width / 2;
  return nearest.gap <= reach && is_beside ? ring_touch(feature, wheel) : nearest;
}

void Terrain::touches(const Wheel& wheel, double reach, std::vector<Touch>& found) const {
  const Point local = to_floor(wheel.centre);
  // Rough ground takes the floor's place, and runs level with it about its edges.
  const auto covers_floor = [&](const Feature& feature) {
    return feature.shape == Feature::Shape::rough && is_over(feature, local, wheel.radius + reach);
  };
  if (const Feature* gap = gap_under(local)) {
    for (const Feature& bound : bounds_of(*gap)) {
      const Touch nearest = wheel_touch(bound, wheel, reach);
      if (nearest.gap <= reach) found.push_back(nearest);
    }
  } else if (local[2] - wheel.radius <= reach && std::ranges::none_of(features_, covers_floor)) {
    found.push_back({local[2] - wheel.radius, axes_[2], grip_at(local[0], local[1]),
                     moved(wheel.centre, axes_[2], -local[2])});
  }
  for (const Feature& feature : features_) {
    if (!may_touch(feature, local, wheel.radius + reach)) continue;
    Touch nearest = wheel_touch(feature, wheel, reach);
    if (feature.shape == Feature::Shape::rough) nearest.grip = grip_at(local[0], local[1]);
    if (nearest.gap <= reach) found.push_back(nearest);
  }
}

double Terrain::gap(const Point& centre, double radius) const {
  const Point local = to_floor(centre);
  const Feature* gap = gap_under(local);
  double least = gap != nullptr ? feature_touch(*gap, local, radius, 0).gap : local[2] - radius;
  for (const Feature& feature : features_) {
    if (least > 0 && may_touch(feature, local, radius + least)) {
      least = std::min(least, feature_touch(feature, local, radius, least).gap);
    }
  }
  return least;
}

}  // namespace trundle
