#include "core/analysis/limits/boundaries.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "core/study/motion_limits.h"

namespace trundle {
namespace {

constexpr double unbounded = 1e4;  // stands for no limit at all
constexpr int rays = 96;
constexpr int curve_points = 40;

double used(const Usage& usage, std::size_t which) {
  return which == constraint::count ? std::ranges::max(usage) : usage[which];
}

/// Along `motion(value)`, for one robot and for the worst.
double own_reach(const Capability& robot, std::size_t which, auto motion, double most = unbounded) {
  return greatest_that([&](double value) { return used(robot(motion(value)), which) <= 1; }, most);
}
Reach worst_reach(const Fleet& fleet, std::size_t which, auto motion, double most = unbounded) {
  return fleet_reach(
      fleet,
      [&](const Capability& robot, double value) { return used(robot(motion(value)), which) <= 1; },
      most);
}

Motion speeding(double value) { return {value, 0, 0, 0}; }
Motion turning(double value) { return {0, value, 0, 0}; }
Motion accelerating(double value) { return {0, 0, value, 0}; }
Motion slowing(double value) { return {0, 0, -value, 0}; }
Motion spinning_up(double value) { return {0, 0, 0, value}; }
Motion cornering(double value) { return {.cornering = value}; }

/// Traces each constraint along rays from the origin, with `motion(x, y)`.
void add_boundaries(LimitPlot& plot, const Fleet& fleet, double sweep, auto motion) {
  constexpr double past_the_edge = 3;
  for (std::size_t which = 0; which < constraint::count; ++which) {
    Boundary nominal{which, false};
    Boundary worst{which, true};
    for (int ray = 0; ray <= rays; ++ray) {
      const double x = plot.x.span->high * std::cos(sweep * ray / rays);
      const double y = plot.y.span->high * std::sin(sweep * ray / rays);
      const auto along = [&](double share) { return motion(x * share, y * share); };
      const double own = own_reach(fleet[0], which, along, past_the_edge);
      const double least = worst_reach(fleet, which, along, past_the_edge).value;
      nominal.points.push_back({x * own, y * own});
      worst.points.push_back({x * least, y * least});
    }
    plot.boundaries.insert(plot.boundaries.end(), {nominal, worst});
  }
}

double shown_reach(const Fleet& fleet, auto motion) {
  return std::max(1.3 * own_reach(fleet[0], constraint::count, motion), 0.01);
}

/// Turn rate across, and speed up.
PlotPoints allowed_twists(const Fleet& fleet, const LimitValues& limits) {
  const double turn_rate = limits[limit::turn_rate];
  if (!fleet.is_working()) return rectangle({-turn_rate, 0}, {turn_rate, limits[limit::speed]});
  const CommandBounds b = fleet.bounds(limits);
  const double at_rest = b.least_radius > 0 ? 0 : turn_rate;
  return {{-at_rest, 0},
          {at_rest, 0},
          {b.turning.turn_rate, b.turning.speed},
          {b.cruising.turn_rate, b.cruising.speed},
          {-b.cruising.turn_rate, b.cruising.speed},
          {-b.turning.turn_rate, b.turning.speed},
          {-at_rest, 0}};
}

LimitPlot speed_plot(const Fleet& fleet, const LimitValues& limits) {
  const double widest = shown_reach(fleet, turning);
  LimitPlot plot{LimitPlot::Kind::speed_and_turn_rate,
                 "Speed against turn rate",
                 {"Turn rate", unit::rad_s, Span{-widest, widest}},
                 {"Speed", unit::m_s, Span{0, shown_reach(fleet, speeding)}},
                 allowed_twists(fleet, limits)};
  add_boundaries(plot, fleet, std::numbers::pi, [](double x, double y) {
    return Motion{y, x, 0, 0};
  });
  return plot;
}

LimitPlot accelerations_plot(const Fleet& fleet, const LimitValues& limits) {
  const double widest = shown_reach(fleet, spinning_up);
  const double highest = std::max(shown_reach(fleet, accelerating), shown_reach(fleet, slowing));
  LimitPlot plot{LimitPlot::Kind::both_accelerations,
                 "Acceleration against yaw acceleration",
                 {"Yaw acceleration", unit::rad_s2, Span{-widest, widest}},
                 {"Acceleration", unit::m_s2, Span{-highest, highest}},
                 rectangle({-limits[limit::yaw_acceleration], -limits[limit::braking]},
                           {limits[limit::yaw_acceleration], limits[limit::acceleration]})};
  add_boundaries(plot, fleet, 2 * std::numbers::pi, [](double x, double y) {
    return Motion{0, 0, y, x};
  });
  return plot;
}

/// One constraint's limit on acceleration (`sign` 1) or braking (−1), as a robot's friction
/// changes.
PlotPoints against_friction(const Model& model, Values robot, std::size_t which, double sign,
                            double most_friction) {
  PlotPoints points;
  for (int i = 0; i <= curve_points; ++i) {
    const double friction = robot[model.robot.index(KeyRole::friction)] =
        most_friction * i / curve_points;
    points.push_back(
        {friction, sign * own_reach(model.get<MotionLimits>().of(robot), which,
                                    [&](double value) { return accelerating(sign * value); })});
  }
  return points;
}

LimitPlot friction_plot(const Fleet& fleet, const LimitValues& limits) {
  const Study& study = fleet.study();
  const std::size_t friction = study.model->robot.index(KeyRole::friction);
  const Range* range = study.range_of(friction);
  const Span floors = range ? range->span : Span{study.robot[friction], study.robot[friction]};
  const double highest =
      1.5 * std::max(shown_reach(fleet, accelerating), shown_reach(fleet, slowing));
  LimitPlot plot{
      LimitPlot::Kind::acceleration_and_friction,
      "Acceleration against friction",
      {"Friction", unit::none, Span{0, std::max(1.0, 1.2 * floors.high)}},
      {"Acceleration", unit::m_s2, Span{-highest, highest}},
      rectangle({floors.low, -limits[limit::braking]}, {floors.high, limits[limit::acceleration]})};
  for (const std::size_t which : {constraint::motor, constraint::traction, constraint::tipping}) {
    for (const double sign : {1, -1}) {
      const std::size_t worst =
          worst_reach(fleet, which, [&](double value) { return accelerating(sign * value); }).robot;
      for (const bool is_worst : {false, true}) {
        plot.boundaries.push_back(
            {which, is_worst,
             against_friction(*study.model, fleet.configuration(is_worst ? worst : 0).robot, which,
                              sign, plot.x.span->high)});
      }
    }
  }
  return plot;
}

double or_infinite(double reach) {
  return reach < unbounded ? reach : std::numeric_limits<double>::infinity();
}

}  // namespace

double stopping_distance(const Study& study, double speed, double braking) {
  return speed * speed / (2 * braking) +
         speed * study.robot[study.model->robot.index(KeyRole::reaction_time)];
}

LimitPlot stopping_plot(const Fleet& fleet, const LimitValues& limits, double full_stop) {
  const double fastest =
      std::max(own_reach(fleet[0], constraint::count, speeding), limits[limit::speed]);
  // What a driven stop takes beyond the formula is the controller's lag, a time.
  const double lag =
      (full_stop - stopping_distance(fleet.study(), limits[limit::speed], limits[limit::braking])) /
      limits[limit::speed];
  const auto curve = [&](double braking, double top_speed) {
    PlotPoints points;
    for (int i = 0; i <= curve_points; ++i) {
      const double speed = top_speed * i / curve_points;
      points.push_back({speed, stopping_distance(fleet.study(), speed, braking) + speed * lag});
    }
    return points;
  };
  const auto worst = curve(worst_reach(fleet, constraint::count, slowing).value, fastest);
  const auto recommended = curve(limits[limit::braking], limits[limit::speed]);
  return {
      LimitPlot::Kind::stopping,
      "Stopping distance",
      {"Speed", unit::m_s, Span{0, fastest}},
      {"Distance", unit::m, Span{0, 1.05 * std::max(worst.back().y, recommended.back().y)}},
      recommended,
      {{constraint::count, false, curve(own_reach(fleet[0], constraint::count, slowing), fastest)},
       {constraint::count, true, worst}}};
}

std::vector<LimitPlot> limit_plots(const Fleet& fleet, const LimitValues& recommended,
                                   double full_stop) {
  return {speed_plot(fleet, recommended), friction_plot(fleet, recommended),
          accelerations_plot(fleet, recommended), stopping_plot(fleet, recommended, full_stop)};
}

PlotPoints run_on_plot(LimitPlot::Kind kind, const Model& model, const Values& robot,
                       const Trace& trace) {
  constexpr double interval = 0.04;  // s, over which speeds are differenced
  const double friction = robot[model.robot.index(KeyRole::friction)];
  PlotPoints points;
  for (std::size_t from = 0, to = 1; to < trace.rows() && kind != LimitPlot::Kind::stopping; ++to) {
    const double time = trace.at(to, channel::time) - trace.at(from, channel::time);
    if (time < interval - 1e-9) continue;
    const auto rate = [&](std::size_t column) {
      return (trace.at(to, column) - trace.at(from, column)) / time;
    };
    if (kind == LimitPlot::Kind::speed_and_turn_rate) {
      points.push_back({trace.at(to, channel::yaw_rate), std::abs(trace.at(to, channel::speed))});
    } else {
      points.push_back(
          {kind == LimitPlot::Kind::both_accelerations ? rate(channel::yaw_rate) : friction,
           rate(channel::speed)});
    }
    from = to;
  }
  return points;
}

std::vector<SingleLimit> single_limits(const Fleet& fleet) {
  const Study& study = fleet.study();
  const Capability lumped = study.model->get<MotionLimits>().lumped(study.robot);
  std::vector<SingleLimit> all;
  const auto add = [&](std::string_view quantity, const Unit& unit, Motion (*motion)(double),
                       std::initializer_list<std::size_t> constraints) {
    for (const std::size_t which : constraints) {
      Reach worst = worst_reach(fleet, which, motion);
      worst.value = or_infinite(worst.value);
      all.push_back({quantity, unit, which, or_infinite(own_reach(lumped, which, motion)),
                     or_infinite(own_reach(fleet[0], which, motion)), worst});
    }
  };
  using namespace constraint;
  add("speed", unit::m_s, speeding, {motor});
  add("turn_rate", unit::rad_s, turning, {motor});
  add("acceleration", unit::m_s2, accelerating, {motor, traction, tipping});
  add("braking", unit::m_s2, slowing, {motor, traction, tipping});
  add("yaw_acceleration", unit::rad_s2, spinning_up, {motor, traction});
  add("lateral_acceleration", unit::m_s2, cornering, {sliding, tipping});
  return all;
}

}  // namespace trundle
