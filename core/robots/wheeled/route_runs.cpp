#include "core/robots/wheeled/route_runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <optional>
#include <string_view>

#include "core/math/seed.h"
#include "core/math/sequences.h"
#include "core/parts/sensing/sample_moment.h"
#include "core/robots/wheeled/kinematics.h"
#include "core/robots/wheeled/metrics.h"
#include "core/robots/wheeled/parameters.h"
#include "core/robots/wheeled/route_coverage.h"
#include "core/study/capabilities.h"

namespace trundle::wheeled {

namespace {

/// Of the robot on paper, which must keep some speed in hand for its load and its feedback.
WheelDemand wheel_demand(const Study& study) {
  constexpr double usable = 0.9;
  const auto setting = [&](std::string_view key) {
    const auto index = study.model->controller.find(key);
    return index ? study.controller[*index] : 1;
  };
  const auto robot = parameters_from(study.model->get<Layout>(), study.robot);
  const double supply = robot.battery_voltage / robot.rated_voltage;
  const double top =
      robot.free_speed * robot.wheel_radius * std::min(usable * supply, setting("top_wheel_speed"));
  return [top, layout = robot.layout,
          kinematics = Kinematics<double>(robot, setting("track_factor"))](const Twist& twist) {
    const Three<double> motion{twist.speed, twist.sideways, twist.turn_rate};
    double fastest = 0;
    for (std::size_t i = 0; i < kinematics.size(); ++i) {
      const Mount& wheel = layout->wheels[i];
      const double aside = wheel.is_steered ? dot(kinematics.across(i), motion) : 0;
      if (wheel.is_driven)
        fastest = std::max(fastest, std::hypot(dot(kinematics.rolling(i), motion), aside));
    }
    return fastest / top;
  };
}

}  // namespace

struct RouteRuns::Robot {
  Follower follower;
  RouteCoverage coverage;
  Dice dice;
  double noise, heading_noise;
  std::size_t late;  // whole periods
  double lead;       // and a share of one more
  std::optional<Pose> last_truth{};
  std::deque<Pose> poses{};
  double progress = 0;
  Reading cross_track{0, 0};
  std::optional<double> arrival{};

  Pose located(const Pose& now) {
    const Pose last = last_truth.value_or(now);
    last_truth = now;
    const Pose truth{std::lerp(now.x, last.x, lead), std::lerp(now.y, last.y, lead),
                     std::lerp(now.yaw, last.yaw, lead)};
    const auto jitter = [&](double most) { return most * (2 * dice.uniform() - 1); };
    poses.push_back(
        {truth.x + jitter(noise), truth.y + jitter(noise), truth.yaw + jitter(heading_noise)});
    if (poses.size() > late + 1) poses.pop_front();
    return poses.front();
  }
};

RouteRuns::RouteRuns(const Study& study, const Scenario& scenario, std::span<const Values> robots,
                     std::span<const std::uint64_t> seeds, const FollowerSettings& settings,
                     const Slew& slew, double control_period)
    : route_(scenario.route),
      uses_odometry_(settings.source == FollowerSettings::Source::odometry),
      stride_(std::max(1, static_cast<int>(std::lround(1 / settings.rate / control_period)))) {
  if (!route_) return;
  const Model& model = *study.model;
  const double period = stride_ * control_period;
  profile_ = std::make_shared<const SpeedProfile>(*route_, settings, slew, wheel_demand(study));
  const Follower follower(*route_, *profile_, settings, slew,
                          model.get<FollowsRoutes>().least_radius(study.robot), period);
  double tolerance = 0;
  const auto limit_on = [&](std::size_t metric) {
    const auto gate = std::ranges::find(model.gates, metric, &Gate::metric);
    const GateLimit limit =
        study.limit(static_cast<std::size_t>(gate - model.gates.begin()), scenario);
    tolerance = std::max(tolerance, limit.value_or(gate->limit.nominal));
    return limit;
  };
  cross_track_limit_ = limit_on(metric::cross_track);
  goal_limit_ = limit_on(metric::goal);
  const RouteCoverage coverage(*route_, tolerance);
  robots_.reserve(seeds.size());
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    const auto own = parameters_from(model.get<Layout>(), robots[i]);
    const SplitDelay delay(own.pose_delay, period, own.timing);
    robots_.push_back({follower, coverage, Dice(derive_seed(seeds[i], "pose")), own.pose_noise,
                       own.pose_heading_noise, static_cast<std::size_t>(delay.periods),
                       delay.rest / period});
  }
}

RouteRuns::RouteRuns(const RouteRuns& other) = default;
RouteRuns::~RouteRuns() = default;

RouteRuns::Guidance RouteRuns::update(std::size_t robot, const Pose& truth, const Pose& odometry,
                                      double time) {
  // A lane whose run is over may hold anything.
  if (!std::isfinite(truth.x + truth.y + truth.yaw + odometry.x + odometry.y + odometry.yaw))
    return {};
  constexpr double sight = 1;  // m along the route, either way
  Robot& own = robots_[robot];
  const Route::Place place = route_->nearest(
      truth.x, truth.y,
      {std::max(0.0, own.progress - sight), std::min(route_->length(), own.progress + sight)});
  own.progress = place.along;
  const double error = std::hypot(truth.x - place.x, truth.y - place.y);
  if (error > own.cross_track.value) own.cross_track = {error, time};
  own.coverage.see({truth.x, truth.y}, error, time);

  const Twist command = own.follower.update(uses_odometry_ ? odometry : own.located(truth));
  if (own.follower.has_arrived() && !own.arrival) own.arrival = time;
  return {command, {place.x, place.y, place.heading}};
}

RouteRuns::Result RouteRuns::result(std::size_t robot, const Pose& truth, double time) const {
  const Robot& own = robots_[robot];
  const Route::Place& goal = route_->places().back();
  constexpr double never = std::numeric_limits<double>::infinity();
  const double missed_by = std::hypot(truth.x - goal.x, truth.y - goal.y);
  // A run that these gates fail keeps its time, so that its margin still says by how much.
  const bool has_strayed =
      own.cross_track.value > cross_track_limit_.value_or(never) * (1 + 1e-9) ||
      missed_by > goal_limit_.value_or(never) * (1 + 1e-9);
  Reading arrival{never, time};
  if (own.arrival && own.coverage.is_complete()) {
    arrival.value = arrival.time = std::max(*own.arrival, own.coverage.last_gain());
  } else if (own.arrival) {
    arrival = has_strayed ? Reading{*own.arrival, *own.arrival}
                          : Reading{never, own.coverage.last_gain()};
  }
  return {own.cross_track, {missed_by, time}, arrival};
}

std::vector<Remark> RouteRuns::remarks(std::size_t robot) const {
  if (!route_ || robots_[robot].coverage.is_complete()) return {};
  const Robot& own = robots_[robot];
  return {{metric::route_time, fmt::format("{}it covered only the first {} of the route's {}",
                                           own.arrival ? "it believes that it arrived, but " : "",
                                           format_quantity(own.coverage.covered(), unit::m, 2),
                                           format_quantity(route_->length(), unit::m, 3))}};
}

}  // namespace trundle::wheeled
