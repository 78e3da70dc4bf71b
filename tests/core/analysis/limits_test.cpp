#include "core/analysis/limits/limits.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/limits/boundaries.h"
#include "core/study/format/study_reader.h"
#include "core/study/limits_request.h"
#include "core/study/motion_limits.h"
#include "physics/engines.h"
#include "tests/support/property.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

std::shared_ptr<const Fleet> fleet_of(const std::string& study,
                                      const std::vector<std::string>& assignments = {}) {
  return std::make_shared<const Fleet>(
      std::make_shared<const Study>(load_study(study, assignments)));
}

SingleLimit single(const Fleet& fleet, std::string_view quantity, std::size_t which) {
  const auto all = single_limits(fleet);
  return *std::ranges::find_if(all, [&](const SingleLimit& each) {
    return each.quantity == quantity && each.constraint == which;
  });
}

TEST(Limits, TheShortFormulasGiveTheirTextbookValues) {
  const auto fleet = fleet_of("diff-drive");
  EXPECT_NEAR(single(*fleet, "acceleration", constraint::motor).lumped, 3, 1e-6);
  EXPECT_NEAR(single(*fleet, "acceleration", constraint::traction).lumped, 6.867, 1e-6);
  EXPECT_NEAR(single(*fleet, "yaw_acceleration", constraint::motor).lumped, 6.375, 1e-6);
  EXPECT_NEAR(single(*fleet, "yaw_acceleration", constraint::traction).lumped, 14.59, 0.005);
  EXPECT_NEAR(single(*fleet, "lateral_acceleration", constraint::tipping).lumped, 8.339, 0.001);
}

// μgs/(1 ∓ μh/L), g·(w/2)·s/h and g·x/h, for the base with 40 kg on it.
TEST(Limits, TheWorstCaseAccountsForTheCasterAndTheLoad) {
  const auto fleet = fleet_of("warehouse");
  EXPECT_NEAR(single(*fleet, "acceleration", constraint::traction).worst.value, 2.328, 0.001);
  EXPECT_NEAR(single(*fleet, "braking", constraint::traction).worst.value, 1.360, 0.001);
  EXPECT_NEAR(single(*fleet, "lateral_acceleration", constraint::tipping).worst.value, 3.27, 0.001);
  EXPECT_NEAR(single(*fleet, "acceleration", constraint::tipping).worst.value, 4.67, 0.005);
  EXPECT_EQ(fleet->describe(single(*fleet, "braking", constraint::traction).worst.robot),
            "full-slick");
}

TEST(Limits, HoldForAnyMotionInsideThemOnAnyRobotInTheRanges) {
  for (const char* name : {"warehouse", "diff-drive"}) {
    const auto fleet = fleet_of(name);
    const Study& study = fleet->study();
    const LimitValues most = recommend_limits(*fleet, {0.25}).values;
    check_property(
        [&] {
          Values robot = study.robot;
          for (const Range& range : study.ranges) robot[range.index] = range.at(any_between(0, 1));
          const auto near_an_end = [](double low, double high) {
            return std::clamp(any_between(2 * low - high, 2 * high - low), low, high);
          };
          const Motion motion{near_an_end(0, most[limit::speed]),
                              near_an_end(-1, 1) * most[limit::turn_rate],
                              near_an_end(-most[limit::braking], most[limit::acceleration]),
                              near_an_end(-1, 1) * most[limit::yaw_acceleration]};
          RC_ASSERT(std::ranges::max(study.model->get<MotionLimits>().of(robot)(motion)) <= 0.75);
        },
        500);
  }
}

TEST(Limits, NoneHasRoomToSpare) {
  const auto fleet = fleet_of("warehouse");
  const Recommendation found = recommend_limits(*fleet, {});
  for (std::size_t i = 0; i < limit::count; ++i) {
    LimitValues raised = found.values;
    raised[i] *= 1.1;
    EXPECT_GT(std::ranges::max(greatest_usage((*fleet)[found.bindings[i].robot],
                                              hardest_motions(*fleet, raised))),
              0.8)
        << i;
  }
}

TEST(Limits, AreProvedOnBulletAndTheProofCanFail) {
  const Folder folder;
  EXPECT_EQ(trundle_cli({"limits", "warehouse", "--hold", "speed=1", "--margin", "25%", "--out",
                         folder / "out"})
                .status,
            0);
  const auto rows = records_of(folder / "out/limits.csv", "limit");
  EXPECT_EQ(rows.at(limit::speed).at("value"), "1");
  for (const Record& run : records_of(folder / "out/runs.csv", "scenario")) {
    if (run.at("scenario") != "spin-at-limits") {
      EXPECT_GT(std::stod(run.at("peak_speed_m_s")), 0.98);
    }
  }
  const Reply unstable = trundle_cli(
      {"limits", "warehouse", "--set", "robot.sensor_delay=0.2", "--engine", "textbook"});
  EXPECT_EQ(unstable.status, 1);
  EXPECT_THAT(unstable.out, testing::HasSubstr("Not proved"));
}

TEST(Limits, AreNotProvedByARobotThatDoesNotReachThem) {
  const Words idle{"diff-drive",
                   "--engine",
                   "fast",
                   "--set",
                   "controller.kp_speed=0",
                   "--set",
                   "controller.ki_speed=0",
                   "--set",
                   "controller.kp_yaw=0",
                   "--set",
                   "controller.ki_yaw=0"};
  for (Words words : {Words{"limits"}, Words{"export", "--format", "nav2"}}) {
    words.insert(words.end(), idle.begin(), idle.end());
    const Reply reply = trundle_cli(words);
    EXPECT_EQ(reply.status, 1);
    EXPECT_THAT(reply.out, testing::ContainsRegex("Not proved.*reaches only 0 % of the speed"));
  }
}

TEST(Limits, TheStopThatIsQuotedIsAtLeastEveryOneDriven) {
  const Folder folder;
  EXPECT_EQ(trundle_cli({"limits", "diff-drive", "--out", folder / "out"}).status, 0);
  const double quoted =
      nlohmann::json::parse(text_of(folder / "out/summary.json"))["stopping_distance_m"];
  double longest = 0;
  for (const Record& run : records_of(folder / "out/runs.csv", "scenario")) {
    if (run.at("scenario") != "spin-at-limits")
      longest = std::max(longest, std::stod(run.at("stopping_distance_m")));
  }
  EXPECT_GE(quoted, longest);
  EXPECT_LT(quoted, 1.01 * longest);
}

TEST(Limits, AreFoundForABaseThatNeedsMostOfItsTorqueToTurn) {
  const Reply reply = trundle_cli({"limits", "outdoor"});
  EXPECT_EQ(reply.status, 0);
  EXPECT_THAT(reply.out + reply.errors, testing::HasSubstr("of its torque just to move or turn"));
  EXPECT_THAT(trundle_cli({"limits", "outdoor", "--set", "robot.max_torque=1"}).errors,
              testing::HasSubstr("motors cannot move it"));
}

TEST(Limits, SayWhenThereAreNone) {
  using testing::HasSubstr;
  EXPECT_THAT(trundle_cli({"limits", "balancer"}).errors, HasSubstr("stand on their own"));
  EXPECT_THAT(trundle_cli({"limits", "warehouse", "--hold", "braking=3"}).errors,
              HasSubstr("traction limit is exceeded"));
  EXPECT_THAT(trundle_cli({"limits", "warehouse", "--set", "robot.payload_offset=0.7"}).errors,
              HasSubstr("no motion is safe"));
}

}  // namespace

}  // namespace trundle::test
