#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <array>
#include <cmath>
#include <memory>
#include <numbers>
#include <string_view>
#include <vector>

#include "core/analysis/compare/comparison.h"
#include "core/analysis/envelope/spread.h"
#include "core/control/path_following.h"
#include "core/robots/wheeled/route_coverage.h"
#include "core/study/footprint.h"
#include "core/study/format/route_format.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "tests/support/property.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

Study on_route(std::string_view model, std::string_view waypoints, std::string_view more = "") {
  return study_from(
      fmt::format("{}\nscenarios = [{{ name = 'r', duration = 40, route = {{ waypoints = {} }} }}]",
                  more, waypoints),
      model);
}

TEST(Following, PurePursuitsCheckValues) {
  EXPECT_NEAR(0.5 * pursuit_curvature(std::atan2(2, 3), 1), 0.5547, 5e-5);
  const double curvature = pursuit_curvature(std::asin(0.3 / 1.5), 1.5);
  EXPECT_NEAR(std::atan(0.32 * curvature) / degree, 4.877, 5e-4);
  EXPECT_NEAR(4 * curvature, 1.067, 5e-4);
  FollowerSettings adaptive{};
  adaptive.look_ahead = 0.5;
  adaptive.look_ahead_time = 0.3;
  EXPECT_DOUBLE_EQ(adaptive.look_ahead_at(2), 1.1);
}

TEST(Following, ThePolarLawReachesAPoseAndRefusesUnstableGains) {
  FollowerSettings gains{};
  std::tie(gains.k_rho, gains.k_alpha, gains.k_beta) = std::tuple(0.3, 0.8, -0.15);
  const Pose goal{3, 2, 1.2};
  CommandedMotion robot({}, {});
  for (int i = 0; i < 6000; ++i)
    robot.advance(polar_twist(gains, robot.pose(), goal), {1e9, 1e9, 1e9}, 0.01);
  EXPECT_NEAR(std::hypot(robot.pose().x - goal.x, robot.pose().y - goal.y), 0, 1e-3);
  EXPECT_NEAR(robot.pose().yaw, goal.yaw, 0.01);
  EXPECT_THAT(
      error_of([] { study_from("controller = { follower = 'polar', k_alpha = 0.2 }", "mecanum"); }),
      HasSubstr("k_alpha"));
}

TEST(Following, ARoundedCornerIsAnArc) {
  const Route route({{0, 0}, {2, 0}, {2, 0}, {2, 2}}, 1);
  EXPECT_NEAR(route.length(), 2 + std::numbers::pi / 2, 1e-3);
  const auto nearest = route.nearest(2, 0, {0, route.length()});
  EXPECT_NEAR(std::hypot(nearest.x - 2, nearest.y), std::numbers::sqrt2 - 1, 1e-3);
  EXPECT_FALSE(route.first_bend_under(0.9));
  EXPECT_TRUE(route.first_bend_under(1.5));
}

TEST(Following, EveryLawAndSourceOfPoseGetsThere) {
  for (const auto* settings :
       {"follower = 'polar'", "follower = 'pure-pursuit', look_ahead_time = 0", "steer_by = 'pose'",
        "keep_heading = true"}) {
    const Study study = study_from(fmt::format("controller = {{ {} }}", settings), "mecanum");
    const auto recording = run_nominal(study, "route", "fast");
    EXPECT_TRUE(recording.run.verdict.passed) << settings;
    if (!std::string_view(settings).starts_with("steer")) {
      EXPECT_LT(
          recording.trace.at(recording.trace.row_at(1.015), channel_of(study, "path_error_m")),
          1e-3);
    }
    if (std::string_view(settings).starts_with("keep")) {
      EXPECT_NEAR(last_value(recording.trace, channel::yaw), 0, 1e-3);
    }
  }
}

TEST(Following, OdometryErrsWithTheWheelsAndAPoseFromOutsideDoesNot) {
  const auto missed = [](std::string_view source) {
    Study study = on_route("omni", "[[1, 1], [1, 6]]",
                           fmt::format("controller = {{ steer_by = '{}' }}", source));
    study.scenarios[0].robot = {{study.model->robot.index("wheel_radius"), 0.052}};
    return metric_of(study, run_nominal(study, {}, "fast").run, "goal_error_m");
  };
  EXPECT_NEAR(missed("odometry"), 0.04 * 5, 0.02);
  EXPECT_LT(missed("pose"), 0.03);
}

TEST(Following, OddRoutesGetAMessageOrSensibleHandling) {
  for (const auto* waypoints : {"[]", "[[1, 1]]", "[[1, 1], [1, 1]]"}) {
    EXPECT_THAT(error_of([&] { on_route("swerve", waypoints); }),
                HasSubstr("at least two waypoints"));
  }
  EXPECT_THAT(error_of([] { on_route("balancer", "[[0, 0], [1, 0]]"); }),
              HasSubstr("follows no routes"));
  EXPECT_THAT(on_route("ackermann", "[[0, 0], [1, 0], [1, 0.3], [0, 0.3]]").warnings,
              testing::Contains(HasSubstr("tighter than the 0.714 m")));
  const Study distant = on_route("omni", "[[900, 400], [903, 400]]");
  EXPECT_THAT(distant.warnings, testing::IsEmpty());
  EXPECT_EQ(run_nominal(distant, {}, "fast").run.outcome.beyond, "");
  for (const auto* model : {"diff-drive", "tracked", "swerve"}) {
    const Study study = on_route(model, "[[0, 0], [0, 0], [2, 0], [2, 0], [0, 0]]");
    const auto recording = run_nominal(study, {}, "fast");
    EXPECT_LT(metric_of(study, recording.run, "goal_error_m"), 0.1) << model;
    EXPECT_GT(metric_of(study, recording.run, "route_time_s"), 4 / 0.6) << model;
  }
}

TEST(Following, ARobotThatNeverMovesFailsALap) {
  const std::string still = source_path("tests/samples/verdicts/still.toml").string();
  for (const char* engine : {"bullet", "fast"}) {
    for (const char* gate : {"gates.route_time=60", "gates.route_time=false"}) {
      const Reply reply = trundle_cli({"run", still, "--engine", engine, "--set", gate});
      EXPECT_EQ(reply.status, 1) << engine << ' ' << gate;
      EXPECT_THAT(reply.out, HasSubstr("route_time")) << engine << ' ' << gate;
    }
  }
  EXPECT_THAT(trundle_cli({"run", still}).out, HasSubstr("covered only the first 0 m"));
}

TEST(Following, OnlyATrueLapPassesOnAnyRobotAndEngine) {
  for (const char* model :
       {"diff-drive", "skid-steer", "tracked", "mecanum", "omni", "ackermann", "swerve"}) {
    Study study = study_from(
        "controller = { steer_by = 'pose' }\nscenarios = [{ name = 'lap', duration = 30, route = { "
        "waypoints = [[0, 0], [1.5, 0], [1.5, 3], [-1.5, 3], [-1.5, 0], [0, 0]], corner_radius = "
        "1.4 } }]",
        model);
    for (const char* engine : {"fast", "textbook"}) {
      study.scenarios[0].robot.clear();
      EXPECT_LT(metric_of(study, run_nominal(study, {}, engine).run, "route_time_s"), 30)
          << model << ' ' << engine;
      study.scenarios[0].robot = {{study.model->robot.index("max_torque"), 0.001}};
      EXPECT_FALSE(run_nominal(study, {}, engine).run.verdict.passed) << model << ' ' << engine;
    }
  }
}

TEST(Following, ARouteIsCoveredOnlyInOrder) {
  const std::vector<Waypoint> square{{0, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 0}};
  const std::vector<Waypoint> looped{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, -1}, {3, -1}};
  const auto covered = [](const std::vector<Waypoint>& wanted, std::vector<Waypoint> driven) {
    const Route route(wanted, 0);
    const Route path(std::move(driven), 0);
    wheeled::RouteCoverage coverage(route, 0.1);
    for (int step = 0; step * 0.01 <= path.length(); ++step) {
      const Route::Place place = path.at(step * 0.01);
      coverage.see({place.x, place.y}, 0, step);
    }
    return coverage.covered();
  };
  EXPECT_EQ(covered(square, square), 8);
  EXPECT_LT(covered(square, {square.rbegin(), square.rend()}), 0.2);
  EXPECT_NEAR(covered(square, {{0, 0}, {2, 0}, {0, 0}}), 2, 0.11);
  EXPECT_NEAR(covered(looped, {{0, 0}, {1, 0}, {1, -1}, {3, -1}}), 1, 0.11);
}

TEST(Following, AComparisonHasEveryStudysCaveatsAndAFailureIsNone) {
  const Folder folder;
  const std::string guessed = folder.write(
      "guessed.toml", "format = 1\nmodel = 'omni'\nrobot.friction = 0.6\nguessed.friction = 0.6");
  const auto caveats = [&](const std::string& second, const char* gate) {
    trundle_cli({"compare", "mecanum", second, "--engine", "fast", "--samples", "1", "--set", gate,
                 "--out", folder / gate});
    return nlohmann::json::parse(text_of(folder / gate + "/summary.json"))["warnings"].get<Words>();
  };
  EXPECT_THAT(caveats(guessed, "gates.goal=0.1"),
              testing::ElementsAre(HasSubstr("friction is guessed")));
  EXPECT_THAT(caveats("omni", "gates.cross_track=0.001"), testing::IsEmpty());
}

TEST(Following, NoRouteMakesANaN) {
  check_property(
      [] {
        const std::array models{"ackermann", "skid-steer", "swerve", "diff-drive"};
        const Study study = study_from("", models.at(any_index(4)));
        std::vector<Waypoint> waypoints{{0, 0}, {0.5, 0}};
        for (std::size_t i = any_index(6); i > 0; --i)
          waypoints.push_back(
              {std::round(any_between(-2, 2)) / 2, std::round(any_between(-2, 2)) / 2});
        const Scenario scenario =
            route_scenario(study, std::make_shared<const Route>(waypoints, any_between(0, 1)));
        const auto run = all_engines()
                             .choose(*study.model, "fast")
                             .run(study, scenario, study.nominal())
                             .value()
                             .run;
        RC_ASSERT(run.outcome.ending == Ending::completed);
        RC_ASSERT(std::isfinite(metric_of(study, run, "cross_track_error_m") +
                                metric_of(study, run, "goal_error_m")));
      },
      20);
}

TEST(Following, TheCorridorOfAStraightRouteIsTheRobotsWidth) {
  const auto study = std::make_shared<const Study>(on_route("mecanum", "[[0, 0], [3, 3]]"));
  SpreadFinder finder(study, all_engines().quickest(*study->model), study->scenarios[0],
                      ConfigurationSet({study->nominal()}));
  const double width = 2 * footprint_bounds(*study, study->robot)[0].y;
  EXPECT_NEAR(width, 0.43, 0.01);
  EXPECT_NEAR(finder.grow_to(1).value().corridor.greatest_width(), width, 0.005);
}

TEST(Following, WaypointsAreReadAsPeopleSaveThem) {
  const Folder folder;
  for (const auto* text :
       {"x,y\n0,0\n1.5,2\n", "\xEF\xBB\xBFMy route\nY (mm);X (mm)\r\n0;0\r\n2000;1500\r\n",
        "0;0\n1,5;2\n", "0,0,0\n1.5,2,0.93\n", "t_s,x_m,y_m\n0,0,0\n1,1.5,2"}) {
    EXPECT_EQ(read_waypoints(folder.write("route.csv", text)),
              (std::vector<Waypoint>{{0, 0}, {1.5, 2}}))
        << text;
  }
  EXPECT_THAT(error_of([&] { read_waypoints(folder.write("bad.csv", "x,y\n0,0\n1,far\n")); }),
              HasSubstr("bad.csv, line 3: y:"));
}

}  // namespace

}  // namespace trundle::test
