#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <string>

#include "core/analysis/limits/limits.h"
#include "core/analysis/limits/manoeuvres.h"
#include "core/analysis/limits/ros_fleet.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "tests/support/property.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

std::shared_ptr<const Fleet> working_fleet(Study study) {
  return std::make_shared<const Fleet>(std::make_shared<const Study>(std::move(study)),
                                       LimitStyle::working);
}

nlohmann::json limits_summary(Words words, const Folder& folder) {
  words.insert(words.begin(), "limits");
  words.insert(words.end(), {"--out", folder / "limits"});
  trundle_cli(words);
  return nlohmann::json::parse(text_of(folder / "limits/summary.json"));
}

// With motors that are slow and strong, only the outer wheel's speed binds: v + ω·track/2.
TEST(WorkingLimits, ShareTheOuterWheelsSpeedBetweenDrivingAndTurning) {
  const auto fleet = working_fleet(
      study_from("[robot]\nwheel_radius = 0.05\ntrack = 0.4\nfree_speed = 5\nmax_torque = 1000\n",
                 "diff-drive"));
  const CommandBounds bounds = fleet->bounds(recommend_limits(*fleet, {}).values);
  for (const Twist& twist : {bounds.cruising, bounds.together, bounds.turning})
    EXPECT_NEAR(twist.speed + 0.2 * twist.turn_rate, 0.8 * 5 * 0.05, 0.002);
  EXPECT_NEAR(bounds.cruising.speed, 0.2 * 28 / 31, 0.002);
}

TEST(WorkingLimits, HoldForAnyMotionInsideThem) {
  for (const char* name : {"warehouse", "mecanum", "ackermann"}) {
    Study study = load_study(name);
    study.ranges.resize(2);
    const auto fleet = working_fleet(std::move(study));
    const CommandBounds b = fleet->bounds(recommend_limits(*fleet, {}).values);
    check_property([&] {
      const double share = any_between(0, 1);
      const double scale = any_between(0, 1);
      Twist twist{
          scale * std::lerp(b.cruising.speed, b.turning.speed, share),
          scale * any_between(-1, 1) * std::lerp(b.cruising.turn_rate, b.turning.turn_rate, share)};
      if (any_index(2) == 0)
        twist = {-scale * b.reverse_speed, scale * any_between(-1, 1) * b.together.turn_rate,
                 any_between(-1, 1) * b.together.sideways};
      const double way = twist.speed < 0 ? -1 : 1;
      const Motion motion{twist.speed,
                          twist.turn_rate,
                          way * any_between(-b.slew.braking, b.slew.acceleration),
                          any_between(-1, 1) * b.slew.yaw_acceleration,
                          0,
                          twist.sideways};
      RC_ASSERT(std::ranges::max((*fleet)[any_index(fleet->size())](motion)) <= 0.81);
    });
  }
}

TEST(WorkingLimits, AreProvedInReverseAndSidewaysAsRosWouldDrive) {
  Study study = load_study("mecanum");
  study.ranges.clear();
  study.configurations.clear();
  const Engine& engine = all_engines().choose(*study.model);
  const auto limits = find_limits(
      fleet_for(std::make_shared<const Study>(study), LimitStyle::working, engine, {}), engine, {});
  EXPECT_TRUE(limits->is_proved()) << limits->verdict();
  EXPECT_EQ(limits->driven->controller_type(), "kinematic");
  const CommandBounds b = limits->bounds();
  double backward = 0;
  double sideways = 0;
  for (const ProofRun& each : limits->proof) {
    if (!each.scenario.name.starts_with("sideways")) continue;
    const Trace trace =
        engine.run(*limits->driven, each.scenario, each.configuration, {true})->trace;
    for (std::size_t row = 0; row < trace.rows(); ++row) {
      backward = std::max(backward, -trace.at(row, channel::speed));
      sideways = std::max(sideways, trace.at(row, channel_of(study, "sideways_speed_m_s")));
    }
  }
  EXPECT_NEAR(backward / b.reverse_speed, 1, 0.1);
  EXPECT_NEAR(sideways / b.together.sideways, 1, 0.1);
}

TEST(WorkingLimits, AreNotProvedByWheelsThatDoNotTurn) {
  const Reply reply =
      trundle_cli({"limits", "hobby-rover", "--style", "working", "--engine", "fast", "--set",
                   "uncertainty={}", "--set", "controller.wheel_kp=0", "--set",
                   "controller.wheel_ki=0", "--set", "controller.wheel_kf=0"});
  EXPECT_EQ(reply.status, 1) << reply.errors;
  EXPECT_THAT(reply.out, HasSubstr("reaches only"));
}

constexpr std::string_view slow_rover = R"(model = "skid-steer"
robot = { wheel_radius = 0.06, track = 0.36, wheelbase = 0.3, mass = 5.5, yaw_inertia = 0.176, com_height = 0.1, wheel_mass = 0.25, wheel_inertia = 0.0019, max_torque = 2, free_speed = 6, drive = "velocity", gear_ratio = 80, rotor_inertia = 2.5e-7 }
controller = { type = "kinematic", track_factor = 1.69 }
scenarios = [{ name = "stand", duration = 1 }]
)";

TEST(WorkingLimits, LetASlowRoverTurnWhereStrictOnesGetACaveat) {
  const Folder folder;
  const std::string study = folder.write("rover.toml", slow_rover);
  const auto strict = limits_summary({study, "--engine", "fast"}, folder);
  EXPECT_THAT(strict["warnings"].dump(),
              testing::ContainsRegex("turn rate of .* is too low to use.* bound by motor"));
  const auto working =
      limits_summary({study, "--engine", "fast", "--set", "limits.style=working"}, folder);
  EXPECT_EQ(working["verdict"], "pass");
  EXPECT_GT(working["limits"]["turn_rate"], 0.5);
  EXPECT_LT(working["other_style_limits"]["turn_rate"], 0.2);
  EXPECT_EQ(strict["other_style_limits"], working["limits"]);
  EXPECT_THAT(working["warnings"].dump(), testing::Not(HasSubstr("too low")));
}

// At even loads Coulomb friction gives 1 + (wheelbase/track)², whatever the controller assumes.
TEST(TrackFactor, IsWhatTheSimulationShowsUnlessTheRobotWasCalibrated) {
  const auto factor = [](const std::vector<std::string>& assignments) {
    const Study study = load_study("skid-steer", assignments);
    return *track_factor_of(study, all_engines().choose(*study.model), {});
  };
  EXPECT_NEAR(factor({"controller.track_factor=2.5", "robot.wheelbase=0.36"}).value, 1 + 0.8 * 0.8,
              0.04);
  EXPECT_EQ(factor({"controller.track_factor=2.5", "hardware.drawn_track=0.45"}).value, 2.5);
}

TEST(LinkedWheels, ShareASidesTorqueEvenly) {
  const auto left_torques = [](bool is_linked, std::string_view engine) {
    const Study study = study_from(fmt::format(R"(
robot = {{ drive = "velocity", com_offset = -0.06, gear_ratio = 20, rotor_inertia = 5e-5, max_torque = 20, linked_wheels = {} }}
controller = {{ type = "kinematic" }}
scenarios = [{{ name = "spin", duration = 2, commands = [{{ turn_rate = 1, ramp_up = 0.5 }}] }}])",
                                               is_linked),
                                   "skid-steer");
    const Trace trace = run_nominal(study, "spin", engine).trace;
    return std::pair(last_value(trace, channel_of(study, "front_left_torque_n_m")),
                     last_value(trace, channel_of(study, "rear_left_torque_n_m")));
  };
  for (const char* engine : {"bullet", "fast"}) {
    const auto [front, rear] = left_torques(false, engine);
    const auto [linked_front, linked_rear] = left_torques(true, engine);
    EXPECT_GT(rear / front, 3) << engine;
    EXPECT_NEAR(linked_rear / linked_front, 1, 0.1) << engine;
    EXPECT_NEAR((linked_front + linked_rear) / (front + rear), 1, 0.03)
        << engine;  // a belt adds no torque
  }
}

TEST(WorkingLimits, OfThePublicRobotsAreOfUse) {
  const char* data = std::getenv("TRUNDLE_PUBLIC_DATA");
  if (data == nullptr) GTEST_SKIP() << "TRUNDLE_PUBLIC_DATA is not set";
  const auto expect_at_least = [&](const std::string& file, const std::string& torque,
                                   const std::string& top_speed, double speed, double turn_rate) {
    const Folder folder;
    trundle_cli({"import", std::string(data) + "/urdf/" + file, "--out", folder / "robot"});
    const auto summary =
        limits_summary({folder / "robot/study.toml", "--set", "robot.max_torque=" + torque, "--set",
                        "robot.free_speed=" + top_speed},
                       folder);
    EXPECT_EQ(summary["verdict"], "pass") << file;
    EXPECT_GE(summary["limits"]["speed"], speed) << file;
    EXPECT_GE(summary["limits"]["turn_rate"], turn_rate) << file;
  };
  expect_at_least("husky/husky.urdf", "23", "11.4", 0.7, 1);
  expect_at_least("turtlebot3/turtlebot3_burger.urdf", "1.4", "6.67", 0.15, 1.5);
}

}  // namespace
}  // namespace trundle::test
